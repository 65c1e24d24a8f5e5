package simd

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"

	"weft/compute/task"
	"weft/compute/temporal"
)

func reals(rng *rand.Rand, n int) []Real {
	x := make([]Real, n)
	for i := range n * Width {
		x[i/Width][i%Width] = rng.NormFloat64()
	}
	return x
}

func complexes(rng *rand.Rand, n int) (z []Complex) {
	for parts := range slices.Chunk(reals(rng, 2*n), 2) {
		z = append(z, Complex{Re: parts[0], Im: parts[1]})
	}
	return z
}

func partsOf(z []Complex) (parts []Real) {
	for _, value := range z {
		parts = append(parts, value.Re, value.Im)
	}
	return parts
}

func checkClose(t *testing.T, name string, got, want []Real) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b Real) bool { return floats.EqualApprox(a[:], b[:], 1e-11) }) {
		t.Errorf("%s differs for %d values", name, len(want))
	}
}

// The expected values are from gonum's FFTPACK.
func TestTransformAgreesWithGonum(t *testing.T) {
	t.Parallel()
	rng := task.Seed(1).Rand()
	lengths := []int{211, 1017, 1201, 1369, 1920, 2048}
	for n := range 140 {
		lengths = append(lengths, n+1)
	}
	for _, n := range lengths {
		fft := fourier.NewCmplxFFT(n)
		x := complexes(rng, n)
		oracles := map[Direction]func(dst, x []complex128) []complex128{
			Forward:  fft.Coefficients,
			Backward: fft.Sequence,
		}
		for d, oracle := range oracles {
			want := make([]Complex, n)
			series := make([]complex128, n)
			for lane := range Width {
				for i := range x {
					series[i] = x[i].At(lane)
				}
				for k, z := range oracle(nil, series) {
					want[k].Set(lane, z)
				}
			}
			transform := NewTransform(n, d)
			checkClose(t, "the transform", partsOf(transform.Apply(x, transform.Scratch())), partsOf(want))
			plain := x
			for _, p := range newStockham(n, d).passes {
				dst := make([]Complex, n)
				splitPlain(dst, plain, &p)
				plain = dst
			}
			checkClose(t, "the plain transform", partsOf(plain), partsOf(want))
		}
	}
}

func TestSeriesLoopsMatchPlain(t *testing.T) {
	t.Parallel()
	rng := task.Seed(2).Rand()
	for n := 1; n < 20; n++ {
		a := reals(rng, n)
		b := reals(rng, n)
		x := complexes(rng, 3*n)
		y := complexes(rng, n)
		low, high := Range(a)
		limits := []Real{a[0], a[0]}
		widenPlain(&limits[0], &limits[1], a)
		checkClose(t, "Range", []Real{low, high}, limits)

		sums := []Real{low, low}
		AddPower(&sums[0], y, a, b)
		addPowerPlain(&sums[1], y, a, b)
		checkClose(t, "AddPower", sums[:1], sums[1:])

		var plain Moments
		moved := slices.Clone(b)
		affinePlain(&plain, moved, &low, &high)
		m := Affine(b, low, high)
		checkClose(t, "Affine", append(b, m.Sum, m.Squares), append(moved, plain.Sum, plain.Squares))

		by := make([]complex128, n)
		weights := low[:1+n%3]
		for i := range by {
			by[i] = y[i].At(0)
		}
		for name, pair := range map[string][2]func([]Complex){
			"Multiply": {
				func(dst []Complex) { Multiply(dst, x, by) },
				func(dst []Complex) { multiplyPlain(dst, x, by) },
			},
			"Cross": {
				func(dst []Complex) { Cross(dst, x, y) },
				func(dst []Complex) { crossPlain(dst, x, y) },
			},
			"Blend": {
				func(dst []Complex) { Blend(dst, x, weights) },
				func(dst []Complex) { blendPlain(dst, x, weights) },
			},
		} {
			got, want := slices.Clone(x), slices.Clone(x) // what lies past n must stay
			pair[0](got[:n])
			pair[1](want[:n])
			checkClose(t, name, partsOf(got), partsOf(want))
		}
	}
}

func TestPairLoopsMatchPlain(t *testing.T) {
	t.Parallel()
	rng := task.Seed(3).Rand()
	for n := 1; n < 12; n++ {
		const runs, count = 3, 6
		rows, columns := reals(rng, Rows*runs*2*n), reals(rng, count*runs*2*n)
		for name, pair := range map[string][2]func([]Strip){
			"Products": {
				func(out []Strip) {
					out[0][0][0] = 1 // to be overwritten
					Products(out, rows[:Rows*n], columns, 3)
					AddProducts(out, rows[:Rows*n], columns, 2)
				},
				func(out []Strip) {
					addProductsPlain(out, rows[:Rows*n], columns, 3)
					addProductsPlain(out, rows[:Rows*n], columns, 2)
				},
			},
			"Coherences": {
				func(out []Strip) { Coherences(out, rows, columns, runs) },
				func(out []Strip) { coherencesPlain(out, rows, columns, runs, n, 1.0/runs) },
			},
			"Alignments": {
				func(out []Strip) { Alignments(out, rows, columns) },
				func(out []Strip) { alignmentsPlain(out, rows, columns, runs*n, 1/float64(runs*n)) },
			},
		} {
			var got, want [count + 1]Strip
			pair[0](got[:count])
			pair[1](want[:count])
			for j := range got {
				checkClose(t, name, got[j][:], want[j][:])
			}
		}
	}
}

// labelled are the layers from a step on, whose weights encode their ends and their step.
type labelled int

func label(i, j, step int) float64 { return float64(1_000_000*i + 1000*j + step) }

func (step labelled) Compare(_ context.Context, out []Strip, row, column int) {
	for j := range out {
		for k := range Rows * Width {
			out[j][k/Width][k%Width] = label(row+k/Width, column+j, int(step)+k%Width)
		}
	}
}

func TestFillPutsEachWeightInItsPlace(t *testing.T) {
	t.Parallel()
	for _, nodes := range []int{3, 4, 5, 64, 67, 130, 259} {
		net := temporal.New(nodes, 3+nodes%41)
		var groups []Layers
		for g := range Groups(net.Steps) {
			groups = append(groups, labelled(g*Width))
		}
		if err := Fill(t.Context(), net, 0, groups); err != nil {
			t.Fatal(err)
		}
		for edge, ends := range temporal.Pairs(nodes) {
			for step, got := range net.Series(edge) {
				if want := label(ends.I, ends.J, step); got != want {
					t.Fatalf("%d nodes: got %v, want %v", nodes, got, want)
				}
			}
		}
	}
}

func BenchmarkTransform(b *testing.B) {
	for _, n := range []int{64, 873, 1017, 1200, 1201, 1920} {
		transform := NewTransform(n, Forward)
		x := complexes(task.Seed(1).Rand(), n)
		scratch := transform.Scratch()
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				transform.Apply(x, scratch)
			}
		})
	}
}
