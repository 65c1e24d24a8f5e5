package cascade

import (
	"context"

	"weft/compute/network"
	"weft/compute/task"
)

// Counts holds how many cascades had each value, up to the largest that occurred.
type Counts []int

func (c *Counts) add(value, times int) {
	for len(*c) <= value {
		*c = append(*c, 0)
	}
	(*c)[value] += times
}

// Pooled returns the counts of both.
func (c Counts) Pooled(other Counts) Counts {
	var both Counts
	for _, counts := range []Counts{c, other} {
		for value, times := range counts {
			both.add(value, times)
		}
	}
	return both
}

// Total returns the number of cascades.
func (c Counts) Total() (total int) {
	for _, times := range c {
		total += times
	}
	return total
}

// Mean returns the mean value, or NaN without cascades.
func (c Counts) Mean() float64 {
	sum := 0
	for value, times := range c {
		sum += value * times
	}
	return float64(sum) / float64(c.Total())
}

// Tally describes cascades on frozen weights.
type Tally struct {
	// Sizes are in nodes, and Durations in generations. Both are 1 for a lone seed.
	Sizes, Durations Counts
	// Ends counts how often each node was in the last generation. A lone seed is.
	Ends []float64
}

// Probe runs cascades on g, which learns nothing from them.
func Probe(ctx context.Context, g *network.Network, sigma float64, cascades int, seed task.Seed) (Tally, error) {
	medium, err := NewMedium(g, sigma, seed)
	if err != nil {
		return Tally{}, err
	}
	tally := Tally{Ends: make([]float64, g.Nodes)}
	err = repeat(ctx, cascades, func() *Cascade {
		c := medium.Spread()
		tally.Sizes.add(c.Size(), 1)
		tally.Durations.add(c.Steps()+1, 1)
		for _, node := range c.Generation(c.Steps()) {
			tally.Ends[node]++
		}
		return c
	})
	return tally, err
}
