package scan

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"weft/compute/task"
)

// Steady returns a maker of stationary surrogates of s, which is safe for concurrent
// use. Put them, and s, through the Network of this same plan.
//
// They are drawn from the prepared signals. In the raw ones, random phases would
// spread spikes and confounds over the scan, where no preparation could find them
// again. They are then prepared once more, so that they lose the same samples and
// degrees of freedom as the data (compare Freedman and Lane 1983).
//
// Each region's straight line is kept out of the draw, and added back. The Fourier
// transform would take it for a sawtooth, and turn its jump into slow waves that
// all regions share.
func (p Plan) Steady(ctx context.Context, s *Signals) (func(task.Seed) *Signals, error) {
	s, err := p.Prepare(ctx, s)
	if err != nil {
		return nil, err
	}
	line := floats.Span(make([]float64, s.Samples), -1, 1)
	// The signals hold what the censoring has left of their lines.
	left := slices.Clone(newRepair(p.Censored, s.Samples).apply(&Signals{Regions: 1, Samples: s.Samples, Values: line}).Values)
	floats.AddConst(-stat.Mean(left, nil), left)
	level, slopes, squares := s.clone(), make([]float64, s.Regions), floats.Dot(left, left)
	for r := range slopes {
		slopes[r] = floats.Dot(s.Region(r), left) / squares
		floats.AddScaled(level.Region(r), -slopes[r], left)
	}
	surrogates := NewSurrogates(level)
	return func(seed task.Seed) *Signals {
		drawn := surrogates.Stationary(seed)
		for r, slope := range slopes {
			floats.AddScaled(drawn.Region(r), slope, line)
		}
		return drawn
	}, nil
}
