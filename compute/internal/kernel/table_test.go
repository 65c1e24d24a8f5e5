package kernel

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"weft/compute/task"
)

func TestChosenVectorsOfATableGiveTheBlocksOfThoseVectorsAlone(t *testing.T) {
	t.Parallel()
	forEachKernel(t, func(t *testing.T, p *PairKernel) {
		random := task.Seed(1).Rand()
		for _, steps := range lengths {
			const count = 50
			z := unitVectors(random, count, steps)
			table := p.NewInt8Table(count, steps)
			for i := range count {
				table.Set(i, z[i*steps:][:steps])
			}
			var chosen [Block]int32
			for j := range chosen {
				chosen[j] = random.Int32N(count)
			}
			fill := func(vector []float64, j int) { copy(vector, z[int(chosen[j])*steps:]) }
			all, few := p.Quantise(Block, steps, fill), p.Quantise(7, steps, fill)
			gathered := table.Columns()
			table.Gather(gathered, &chosen)
			rows, columns := table.Rows(chosen[:7]), table.Select(chosen[:9]).Slice(0, 7).Columns()
			if !bytes.HasPrefix(gathered.columns, all.columns) || !bytes.HasPrefix(columns.columns, few.columns) ||
				!slices.Equal(rows.rows, few.rows) {
				t.Fatalf("T %d: the blocks differ", steps)
			}
			if min(gathered.rounding-all.rounding, rows.rounding-few.rounding, columns.rounding-few.rounding) < -1e-15 {
				t.Fatalf("T %d: a rounding error is too small", steps)
			}
		}
	})
}

// It needs no processor that has the screen for this layout.
func TestQuantiseLaysOutWordsOfFourShiftedBytes(t *testing.T) {
	t.Parallel()
	p := PairKernel{packing: shiftedFours, transpose: transposePlain}
	for _, steps := range lengths {
		const count = 7
		z := unitVectors(task.Seed(steps).Rand(), count, steps)
		block, integers := p.Quantise(count, steps, filler(z)), rounded(z)
		for i := range 2 * Rows {
			vector := make([]float64, 4*block.words)
			if i < count {
				copy(vector, integers[i*steps:][:steps])
			}
			unshift := int32(binary.LittleEndian.Uint32(block.columns[4*i:]))
			for step, want := range vector {
				row := uint8(block.rows[i/Rows*block.words+step/4][i%Rows] >> (8 * (step % 4)))
				column := int8(block.columns[4*((1+step/4)*Block+i)+step%4])
				isRight := float64(row) == want+int8Scale && float64(column) == want
				if !isRight || float64(unshift) != -int8Scale*floats.Sum(vector) {
					t.Fatalf("T %d, vector %d, step %d: got %d and %d for %v", steps, i, step, row, column, want)
				}
			}
		}
	}
}

func TestOnePairPassesAtItsProductAndNotWellAboveIt(t *testing.T) {
	t.Parallel()
	forEachKernel(t, func(t *testing.T, p *PairKernel) {
		for _, steps := range lengths {
			const count = 20
			z := unitVectors(task.Seed(steps).Rand(), count, steps)
			table := p.NewInt8Table(count, steps)
			for i := range count {
				table.Set(i, z[i*steps:][:steps])
			}
			slack := 3 * math.Sqrt(float64(steps)) / int8Scale
			for pair := range count * count {
				i, j := pair/count, pair%count
				r := math.Abs(product(z, i, z, j, steps))
				if !table.MayPass(i, j, r) || table.MayPass(i, j, r+slack) {
					t.Fatalf("T %d: the pair %d, %d with r = %v is misjudged", steps, i, j, r)
				}
			}
		}
	})
}

func TestListGivesTheMarkedColumns(t *testing.T) {
	t.Parallel()
	forEachKernel(t, func(t *testing.T, p *PairKernel) {
		random := task.Seed(1).Rand()
		for _, density := range []float64{0, 0.02, 0.5, 1} {
			var marks PairMask
			var want []int32
			for j := range Block {
				if random.Float64() < density {
					marks.Set(0, j)
					want = append(want, int32(1000+j))
				}
			}
			var indexes [Block]int32
			got := indexes[:p.List(&indexes, &marks[0], 1000)]
			if !slices.Equal(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		}
	})
}

func TestRepresentableVectorsAreNearAndRoundExactly(t *testing.T) {
	t.Parallel()
	p := Available()[0]
	for _, steps := range lengths {
		for vector := range slices.Chunk(unitVectors(task.Seed(1).Rand(), 20, steps), steps) {
			near := Representable(vector)
			isNear := floats.Distance(near, vector, 2) <= math.Sqrt(float64(steps))/int8Scale+0.01
			if floats.Norm(near, 2) > 1 || !isNear || p.Quantise(1, steps, filler(near)).rounding > 1e-14 {
				t.Errorf("%v became %v", vector, near)
			}
		}
	}
}
