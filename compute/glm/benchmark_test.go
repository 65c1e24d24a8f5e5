package glm

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"weft/compute/task"
)

// multisite has the shape of ABIDE: 20 sites, and age, sex and motion.
func multisite(subjects int, random *rand.Rand) *study {
	s := &study{Model: Model{
		Effect: []Variable{factor("group", 2)},
		Adjust: []Variable{factor("site", 20), {Name: "age"}, factor("sex", 2), {Name: "motion"}},
		Blocks: "site",
	}}
	for i := range subjects {
		group := float64(random.IntN(2))
		values := []float64{group, float64(i % 20), random.NormFloat64(), float64(random.IntN(2)), random.ExpFloat64()}
		s.add(observation{subject: i, values: values, sd: 1, effect: group})
	}
	return s
}

func BenchmarkFamily(b *testing.B) {
	for _, measures := range []int{1, 13, 36, 130} {
		b.Run(fmt.Sprint(measures), func(b *testing.B) {
			random := task.Seed(1).Rand()
			s := multisite(762, random)
			values := s.measures(slices.Repeat([]float64{0.3}, measures), random)
			for b.Loop() {
				mustTest(b, mustDesign(b, s.Model), values...)
			}
		})
	}
}

func BenchmarkComponents(b *testing.B) {
	sizes := []struct{ subjects, nodes int }{
		{subjects: 40, nodes: 100}, {subjects: 762, nodes: 110}, {subjects: 12_000, nodes: 28},
	}
	for _, size := range sizes {
		b.Run(fmt.Sprintf("%d subjects, %d nodes", size.subjects, size.nodes), func(b *testing.B) {
			random := task.Seed(1).Rand()
			s := multisite(size.subjects, random)
			edges := transposed(s.measures(slices.Repeat([]float64{1}, size.nodes*(size.nodes-1)/2), random))
			c := mustDesign(b, s.Model).Contrasts[0]
			for b.Loop() {
				_, err := c.Components(b.Context(), edges, size.nodes, NBSOptions{}, 1)
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
