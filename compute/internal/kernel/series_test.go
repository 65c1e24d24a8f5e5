package kernel

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"weft/compute/task"
)

func TestLoopsOnASeriesMatchGonum(t *testing.T) {
	t.Parallel()
	c := Standardisation{Power: 0.25, Origin: 0.3, Mean: -0.01, Factor: 1.7}
	for _, steps := range lengths {
		vectors := unitVectors(task.Seed(steps).Rand(), 2, steps)
		a, b := vectors[:steps], vectors[steps:]
		if math.Abs(Dot(a, b)-floats.Dot(a, b)) > 1e-14 {
			t.Errorf("T %d: the product is %v, want %v", steps, Dot(a, b), floats.Dot(a, b))
		}
		low, high := Range(slices.Insert(slices.Clone(a), steps/2, math.NaN()))
		if low != floats.Min(a) || high != floats.Max(a) {
			t.Errorf("T %d: the range is %v to %v", steps, low, high)
		}
		want := floats.ScaleTo(make([]float64, steps), c.Power*c.Factor, a)
		floats.AddConst(-(c.Origin+c.Mean)*c.Factor, want)
		got := make([]float64, steps)
		sum := c.Apply(got, a)
		if !floats.EqualApprox(got, want, 1e-14) || math.Abs(sum-floats.Sum(want)) > 1e-11 {
			t.Errorf("T %d: the scaled values or their sum differ", steps)
		}
	}
}

func TestLoopsOnASeriesGiveTheBitsOfPlainGo(t *testing.T) {
	t.Parallel()
	c := &Standardisation{Power: 0.25, Origin: 0.3, Mean: -0.01, Factor: 1.7}
	for steps := 0; steps <= 64; steps += 4 {
		vectors := unitVectors(task.Seed(steps).Rand(), 2, steps+1)
		a, b := vectors[:steps], vectors[steps+1:]
		got, want := make([]float64, steps), make([]float64, steps)
		sameSums := dotFours(a, b) == dotFoursPlain(a, b) && scaleFours(got, a, c) == scaleFoursPlain(want, a, c)
		if !sameSums || !slices.Equal(got, want) {
			t.Errorf("T %d: the product or the scaled values differ", steps)
		}
		gotBytes, wantBytes := make([]byte, steps), make([]byte, steps)
		sum, squares := roundFours(gotBytes, a)
		wantSum, wantSquares := roundFoursPlain(wantBytes, a)
		if sum != wantSum || squares != wantSquares || !bytes.Equal(gotBytes, wantBytes) {
			t.Errorf("T %d: the rounded values differ", steps)
		}
	}
}
