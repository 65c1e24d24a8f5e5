package kernel

import (
	"math"
	"slices"
	"testing"

	"weft/compute/task"
)

func TestRowLoopsMatchPlainAtEveryLength(t *testing.T) {
	random := task.Seed(5).Rand()
	const guard = 20 // values past the end, which must stay as they are
	for n := range 100 {
		row, mask, counts := make([]int16, n+1)[1:], make([]int16, n+guard), make([]int16, n+guard)
		sums := make([]int32, n+guard)
		for j := range row {
			row[j] = []int16{math.MinInt16, -7, 7, int16(random.Uint32())}[random.IntN(4)]
			mask[j], sums[j], counts[j] = -int16(random.IntN(2)), random.Int32()/2, int16(j)
		}
		for name, pair := range map[string][2]func([]int32, []int16){"Add": {Add, addPlain}, "Subtract": {Subtract, subtractPlain}} {
			got, want := slices.Clone(sums), slices.Clone(sums)
			pair[0](got, row)
			pair[1](want, row)
			if !slices.Equal(got, want) {
				t.Errorf("%s of %d: got %v, want %v", name, n, got, want)
			}
		}
		if got, want := MaskedMax(row, mask), maskedMaxPlain(row, mask); got != want {
			t.Errorf("MaskedMax of %d: got %d, want %d", n, got, want)
		}
		if got, want := Max(row), slices.Max(append([]int16{0}, row...)); got != want {
			t.Errorf("Max of %d: got %d, want %d", n, got, want)
		}
		for _, value := range row {
			if got, want := MaskedIndex(row, mask, value), maskedIndexPlain(row, mask, value); got != want {
				t.Errorf("MaskedIndex of %d: got %d, want %d", n, got, want)
			}
		}
		want := slices.Clone(counts)
		CountEqual(counts, row, -7)
		countEqualPlain(want, row, -7)
		if !slices.Equal(counts, want) {
			t.Errorf("CountEqual of %d: got %v, want %v", n, counts, want)
		}
	}
}

func TestCombineMatchesPlainAtEveryLength(t *testing.T) {
	random := task.Seed(7).Rand()
	for n := range 100 {
		x, y := make([]float32, n), make([]float32, n)
		for j := range x {
			x[j], y[j] = float32(random.IntN(20000)), 100*random.Float32()*float32(j%2) // some are exact halves
		}
		got, want := make([]int16, n+16), make([]int16, n+16)
		Combine(got[:n], 1.5, x, 310.7, y)
		combinePlain(want[:n], 1.5, x, 310.7, y)
		if !slices.Equal(got, want) {
			t.Errorf("length %d: got %v, want %v", n, got, want)
		}
	}
}

func TestFindRivalsMatchesPlain(t *testing.T) {
	random := task.Seed(8).Rand()
	var rows [][]int32
	for count := range 40 {
		var own [Lanes]int32
		for lane := range own {
			own[lane] = int32(random.IntN(count+1) - 1)
		}
		var got, want Rivals
		FindRivals(&got, rows, count%Lanes, &own)
		findRivalsPlain(&want, rows, count%Lanes, &own)
		if got != want {
			t.Errorf("%d rows: got %v, want %v", count, got, want)
		}
		row := make([]int32, 2*Lanes)
		for j := range row {
			row[j] = int32(random.IntN(20)-12) << 24 // with ties
		}
		rows = append(rows, row)
	}
}
