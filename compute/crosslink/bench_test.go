package crosslink

import (
	"context"
	"testing"

	"weft/compute/crosslink/crosslinktest"
	"weft/compute/task"
)

// BenchmarkShuffledNull gives each worker one surrogate at a time, as the workflows do.
func BenchmarkShuffledNull(b *testing.B) {
	n, want := crosslinktest.Oscillators(b)
	s := Standardise(n)
	b.ResetTimer()
	crosslinktest.Must(task.Map(b.Context(), b.N, func(ctx context.Context, i int) (Totals, error) {
		return s.Shuffled(task.Seed(i)).Count(ctx, want.Threshold)
	}))
}

func BenchmarkComponents(b *testing.B) {
	for name, planted := range map[string]crosslinktest.Planted{
		"112 nodes, noise":        {Nodes: 112, Steps: 30, Noise: 1},
		"112 nodes, 5% linked":    {Nodes: 112, Steps: 30, Groups: 20, Noise: 0.3},
		"112 nodes, 50% linked":   {Nodes: 112, Steps: 30, Groups: 2, Noise: 0.3},
		"112 nodes, 2000 steps":   {Nodes: 112, Steps: 2000, Noise: 1},
		"400 nodes, white noise":  {Nodes: 400, Steps: 30, Noise: 1},
		"400 nodes, 0.1% linked":  {Nodes: 400, Steps: 30, Groups: 1000, Noise: 0.3},
		"400 nodes, all linked":   {Nodes: 400, Steps: 30, Groups: 1, Noise: 0.1},
		"1000 nodes, white noise": {Nodes: 1000, Steps: 30, Noise: 1},
	} {
		b.Run(name, func(b *testing.B) {
			n := planted.Network(1)
			threshold := crosslinktest.Must(Rule{}.Threshold(n.Edges(), n.Steps))
			for b.Loop() {
				if _, _, err := Standardise(n).Components(b.Context(), threshold); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkMixing(b *testing.B) {
	n, want := crosslinktest.Oscillators(b)
	s := Standardise(n)
	within := make([]bool, n.Edges())
	for edge := range 960 {
		within[edge] = true
	}
	for name, permutations := range map[string]int{"no test": 0, "1000 permutations": 1000} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				crosslinktest.Must(s.Mixing(b.Context(), want.Threshold, within, permutations, 1))
			}
		})
	}
}
