package model

import (
	"math"
	"slices"
	"testing"

	"weft/app/workflow"
	"weft/compute/task"
)

func TestTheDensityOnAGridIsNearlyTheExactOne(t *testing.T) {
	t.Parallel()
	random := task.Seed(1).Rand()
	values := make(workflow.Sample, 300)
	for i := range values {
		values[i] = random.ExpFloat64()
	}
	bandwidth := 1.06 * values.SD() * math.Pow(300, -0.2)
	exact := workflow.Map(values, func(y float64) (density float64) {
		for _, other := range values {
			z := (y - other) / bandwidth
			density += math.Exp(-z * z / 2)
		}
		return density
	})
	density := relativeDensity(values)
	for i, y := range values {
		if want := exact[i] / slices.Max(exact); math.Abs(density(y)-want) > 0.02 {
			t.Errorf("at %v: got %v, want %v", y, density(y), want)
		}
	}
}
