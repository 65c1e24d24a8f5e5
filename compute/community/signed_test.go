package community

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"
	"pgregory.net/rapid"

	"weft/compute/crosslink"
	"weft/compute/crosslink/crosslinktest"
	"weft/compute/task"
	"weft/compute/temporal"
)

// naiveModularity returns the matrix B, and Σ|Λ′|.
func naiveModularity(links [][]float64, gamma float64) (b [][]float64, total float64) {
	for _, row := range links {
		b = append(b, slices.Clone(row))
	}
	for _, sign := range []float64{1, -1} {
		k := make([]float64, len(links))
		for i, row := range links {
			for _, r := range row {
				k[i] += max(sign*r, 0)
			}
		}
		if sum := floats.Sum(k); sum > 0 {
			total += sum
			for i := range b {
				floats.AddScaled(b[i], -sign*gamma*k[i]/sum, k)
			}
		}
	}
	return b, total
}

// form is one way of holding B.
type form string

const dense, sparse form = "dense", "sparse"

func (f form) build(ctx context.Context, s *crosslink.Series, threshold, gamma float64) *Signed {
	mostListed := int64(s.Edges()) * int64(s.Edges())
	if f != sparse {
		mostListed /= 16 // so that some networks are listed, and others are searched again
	}
	isSparse := func(edgeStats) bool { return f == sparse }
	return crosslinktest.Must(newSigned(ctx, s, threshold, gamma, mostListed, isSparse))
}

// drawSigned returns a random modularity matrix in one of the forms, and its
// cross-links by the textbook formula.
func drawSigned(t *rapid.T, forms ...form) (*Signed, [][]float64) {
	n := crosslinktest.Planted{
		Nodes:   rapid.SampledFrom([]int{2, 3, 5, 9, 14, 22}).Draw(t, "nodes"),
		Steps:   12,
		Groups:  rapid.SampledFrom([]int{0, 1, 4, 40}).Draw(t, "groups"),
		Noise:   0.7,
		Opposed: rapid.SampledFrom([]float64{0, 0.3}).Draw(t, "opposed"),
	}.Network(task.Seed(rapid.Uint64().Draw(t, "seed")))
	threshold := rapid.SampledFrom([]float64{0.1, 0.5, 0.8}).Draw(t, "threshold")
	gamma := rapid.SampledFrom([]float64{0, 1, 1.8, 4, 20}).Draw(t, "gamma")
	form := rapid.SampledFrom(forms).Draw(t, "form")
	return form.build(t.Context(), crosslink.Standardise(n), threshold, gamma), crosslinktest.Matrix(n, threshold)
}

func TestOptimiseLeavesNothingToMerge(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		m, links := drawSigned(t, dense, sparse)
		b, total := naiveModularity(links, m.gamma)
		p := crosslinktest.Must(m.Optimise(t.Context(), 1, 1))[0]
		if m.dense != nil && rapid.Bool().Draw(t, "without sums") {
			p = crosslinktest.Must(m.optimiseDense(t.Context(), 1, 1, 0))[0]
		}
		if !slices.Equal(p, Canonical(p)) {
			t.Fatalf("%v is not canonical", p)
		}
		var q float64
		between := make([]float64, p.Count()*p.Count()) // minus a tolerance for the rounding to int16
		for i, row := range b {
			for j, weight := range row {
				if p[i] != p[j] {
					between[int(p[i])*p.Count()+int(p[j])] += weight - 1e-4*(1+m.gamma)
					continue
				}
				q += weight
				if i != j && floats.Norm(links[i], 1) == 0 {
					t.Fatalf("edge %d has no cross-links, but is with edge %d", i, j)
				}
			}
		}
		if gain := slices.Max(between); gain > 0 {
			t.Fatalf("a merger would gain %v", gain)
		}
		got := crosslinktest.Must(m.Modularity(t.Context(), p))
		if !scalar.Same(got, q/total) && !scalar.EqualWithinAbs(got, q/total, 1e-6) {
			t.Fatalf("Q is %v, want %v", got, q/total)
		}
	})
}

func TestPlantedCommunitiesAreFound(t *testing.T) {
	t.Parallel()
	for _, groups := range []int{1, 5, 100} {
		s := crosslink.Standardise(crosslinktest.Planted{Nodes: 25, Steps: 60, Groups: groups, Noise: 0.2}.Network(1))
		ps := crosslinktest.Must(crosslinktest.Must(NewSigned(t.Context(), s, 0.8, 0.9)).Optimise(t.Context(), 10, 1))
		want := labelled(s.Edges(), func(i int) int { return i % groups })
		if got := crosslinktest.Must(Consensus(t.Context(), ps, 1)); !slices.Equal(got, want) {
			t.Errorf("%d groups: got %v", groups, got)
		}
	}
}

func TestOscillators(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("100 runs on 8128 edges")
	}
	n, want := crosslinktest.Oscillators(t)
	s := crosslink.Standardise(n)
	m := crosslinktest.Must(NewSigned(t.Context(), s, want.Threshold, want.Gamma))
	p := crosslinktest.Must(Consensus(t.Context(), crosslinktest.Must(m.Optimise(t.Context(), 100, 1)), 1))
	q := crosslinktest.Must(m.Modularity(t.Context(), p))
	if !scalar.EqualWithinAbs(q, want.BestQ, 1e-6) {
		t.Errorf("Q is %v, want %v", q, want.BestQ)
	}
	// A few edges make next to no difference to Q, and fall either way with the seed.
	hyperedges := crosslinktest.Must(s.HyperedgesFromLabels(t.Context(), want.Threshold, p)).Hyperedges
	for i, size := range want.ConsensusSizes {
		got := len(hyperedges[i].Edges)
		if got < size-2 || got > size+2 {
			t.Errorf("hyperedge %d has %d edges, want %d", i, got, size)
		}
	}
	blocks := make(Partition, n.Edges()) // the pair of 16-node communities that an edge joins
	for edge, ends := range temporal.Pairs(n.Nodes) {
		blocks[edge] = int32(ends.I/16*8 + ends.J/16)
	}
	if z := RandZ(p, blocks); !scalar.EqualWithinAbs(z, want.ConsensusRandZ, 0.5) {
		t.Errorf("z is %v, want %v", z, want.ConsensusRandZ)
	}
}

func noisySeries() *crosslink.Series {
	planted := crosslinktest.Planted{Nodes: 32, Steps: 15, Groups: 12, Noise: 1, Opposed: 0.2}
	return crosslink.Standardise(planted.Network(1))
}

// outcome returns the partitions of 20 runs and their consensus, and Q of the first.
func outcome(ctx context.Context, form form) ([]Partition, float64) {
	m := form.build(ctx, noisySeries(), 0.6, 3)
	ps := crosslinktest.Must(m.Optimise(ctx, 20, 1))
	return append(ps, crosslinktest.Must(Consensus(ctx, ps, 1))), crosslinktest.Must(m.Modularity(ctx, ps[0]))
}

func TestWorkersDoNotChangeResults(t *testing.T) {
	t.Parallel()
	for _, form := range []form{dense, sparse} {
		one, q1 := outcome(task.WithWorkers(t.Context(), 1), form)
		eight, q8 := outcome(task.WithWorkers(t.Context(), 8), form)
		if q1 != q8 || !reflect.DeepEqual(one, eight) || slices.Equal(one[0], one[1]) {
			t.Errorf("Q is %v and %v; runs must differ from each other, and not with the workers", q1, q8)
		}
	}
}

// The checksums are those of the plain Go kernels on amd64. They change with the
// order of the moves, but must then be the same for every processor again.
func TestKernelsDoNotChangePartitions(t *testing.T) {
	t.Parallel()
	for form, want := range map[form]uint32{dense: 0x47ef1be2, sparse: 0x740a235} {
		ps, _ := outcome(t.Context(), form)
		if got := crc32.ChecksumIEEE(fmt.Append(nil, ps)); got != want {
			t.Errorf("form %v: the checksum is %#x, want %#x", form, got, want)
		}
	}
}

func TestFormFollowsDensity(t *testing.T) {
	t.Parallel()
	for groups, wantSparse := range map[int]bool{1: false, 150: true} {
		s := crosslink.Standardise(crosslinktest.Planted{Nodes: 25, Steps: 60, Groups: groups, Noise: 0.2}.Network(1))
		m := crosslinktest.Must(NewSigned(t.Context(), s, 0.8, 1))
		if (m.sparse != nil) != wantSparse || (m.dense != nil) == wantSparse {
			t.Errorf("%d groups have the wrong form", groups)
		}
	}
}

func TestSetResolutionMatchesANewMatrix(t *testing.T) {
	t.Parallel()
	s := noisySeries()
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, form := range []form{dense, sparse} {
		m := form.build(t.Context(), s, 0.6, 3)
		_, err := m.Optimise(cancelled, 5, 1)
		if !errors.Is(err, context.Canceled) {
			t.Errorf("Optimise: got %v", err)
		}
		if form == dense {
			if err := m.SetResolution(cancelled, 2); !errors.Is(err, context.Canceled) {
				t.Errorf("SetResolution: got %v", err)
			}
			if _, err := m.Optimise(t.Context(), 5, 1); err == nil {
				t.Error("an unfinished matrix was used")
			}
		}
		for _, gamma := range []float64{2, 5, 0.3, 1} { // γ = 5 has another scale
			if err := m.SetResolution(t.Context(), gamma); err != nil {
				t.Fatal(err)
			}
		}
		fresh := form.build(t.Context(), s, 0.6, 1)
		got := crosslinktest.Must(m.Optimise(t.Context(), 5, 1))
		want := crosslinktest.Must(fresh.Optimise(t.Context(), 5, 1))
		if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(m.dense, fresh.dense) {
			t.Errorf("form %v: the matrix at the new resolution differs from a new one", form)
		}
	}
}

// As the budget shrinks, first fewer workers fit, and then runs do without sums.
func TestWorkersDoNotChangeResultsWhenMemoryIsShort(t *testing.T) {
	t.Parallel()
	m := dense.build(t.Context(), noisySeries(), 0.6, 3)
	unlimited := crosslinktest.Must(m.Optimise(t.Context(), 8, 1))
	for groups, fits := range map[int]bool{len(m.linked) / 4: true, 3: false} {
		budget := moverBytes(groups, len(m.linked))
		one := crosslinktest.Must(m.optimiseDense(task.WithWorkers(t.Context(), 1), 8, 1, budget))
		eight := crosslinktest.Must(m.optimiseDense(task.WithWorkers(t.Context(), 8), 8, 1, budget))
		if !reflect.DeepEqual(one, eight) || reflect.DeepEqual(one, unlimited) != fits {
			t.Errorf("room for %d groups gives the wrong partitions", groups)
		}
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		nodes            int
		threshold, gamma float64
	}{{MaxNodes + 1, 0.5, 1}, {3, -1, 1}, {3, 0.5, -1}, {3, 0.5, math.NaN()}, {3, 0.5, math.Inf(1)}} {
		s := crosslink.Standardise(temporal.New(c.nodes, 3))
		if _, err := NewSigned(t.Context(), s, c.threshold, c.gamma); err == nil {
			t.Errorf("%+v was accepted", c)
		}
	}
	m := crosslinktest.Must(NewSigned(t.Context(), crosslink.Standardise(temporal.New(3, 3)), 0.5, 1))
	if _, err := m.Optimise(t.Context(), -1, 1); err == nil {
		t.Error("−1 runs were accepted")
	}
	if _, err := m.Modularity(t.Context(), Partition{0}); err == nil {
		t.Error("a short partition was accepted")
	}
}
