package glm

import (
	"math/rand/v2"
	"slices"
	"testing"

	"weft/compute/task"
)

// keptStatistics collects the statistics as they are.
type keptStatistics struct{ all []float32 }

func (k *keptStatistics) add(_ int, statistics []float32) { k.all = append(k.all, statistics...) }
func (k *keptStatistics) finish() bool                    { return true }

// A floor may only turn statistics below it into 0.
func TestAFloorLosesNoStatisticThatReachesIt(t *testing.T) {
	t.Parallel()
	large := []scenario{
		{name: "multisite", make: func(random *rand.Rand) *study { return multisite(400, random) }},
		{name: "20 v 180, skewed", make: skewed(groups([]int{20, 180}, 4, 1))},
		{name: "100 pairs, adjusted", make: sessions(true, []int{100}, 1)},
		{name: "5 groups", make: skewed(groups([]int{3, 4, 6, 20, 30}, 3, 1, 1, 2, 1))},
	}
	for _, s := range slices.Concat(scenarios, large) {
		random := task.Seed(4).Rand()
		study := s.make(random)
		c := mustDesign(t, study.Model).Contrasts[0]
		measures := study.measures(make([]float64, batchSize+5), random)
		statistics := func(floor float32) []float32 {
			p := must(c.newPermuter(t.Context(), len(measures), func(m int) []float64 {
				return c.values.apply(measures[m])
			}))
			if floor > 0 {
				p.ignoreBelow(floor)
			}
			kept := new(keptStatistics)
			err := p.run(t.Context(), newSchedule(c.exchange, 150, 0, 5), func(int) collector { return kept })
			if err != nil {
				t.Fatal(err)
			}
			return kept.all
		}
		floor := float32(3 + 2*c.EffectDF)
		screened := statistics(floor)
		reached, ruledOut := 0, 0
		for i, want := range statistics(0) {
			if screened[i] == 0 && abs(want) < floor {
				ruledOut++
				continue
			}
			if abs(want) >= floor {
				reached++
			}
			assertNear(t, s.name, float64(screened[i]), float64(want), 1e-3*float64(abs(want))+1e-5)
		}
		if reached == 0 || ruledOut == 0 {
			t.Errorf("%s: %d statistics reach the floor and %d are ruled out", s.name, reached, ruledOut)
		}
	}
}
