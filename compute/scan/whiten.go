package scan

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// whitened returns a copy of s whose changes from one sample to the next are about
// equally large in every direction. Each region is scaled by its mean change, and the
// leading principal components of the changes are shrunk to the size of the rest. The
// length of a change is then close to its Mahalanobis distance, at a cost of
// O(regions × samples). All scales are robust, so that outliers stay outliers.
func whitened(s *Signals) *Signals {
	w := s.clone()
	n := s.Samples - 1
	for r := range s.Regions {
		series := w.Region(r)
		scale := float64(n) / floats.Distance(series[1:], series[:n], 1)
		if isGap(scale) {
			scale = 0
		}
		floats.AddConst(-series[0], series)
		floats.Scale(scale, series)
	}
	// The squared length of a change varies by about √regions times the variance of the rest. One component
	// that comes near that would give it a long tail, whose values would be taken for jumps.
	harmless := math.Sqrt(float64(s.Regions)) / 2
	changes := w.zeroed(n)
	const maxRounds = 5
	most := s.Regions / 3
	for range min(max(most/maxComponents, 1), maxRounds) {
		if shrinkComponents(w, changes, min(most, maxComponents)) <= harmless {
			break
		}
	}
	return w
}

// shrinkComponents shrinks some leading principal components of the changes of w to the size of the rest. It
// returns the variance that the weakest of them had, as a multiple of that of the rest. It overwrites changes.
func shrinkComponents(w, changes *Signals, count int) (weakest float64) {
	for r := range w.Regions {
		floats.SubTo(changes.Region(r), w.Region(r)[1:], w.Region(r)[:changes.Samples])
	}
	directions := principalComponents(changes, count)
	if len(directions) == 0 {
		return 0
	}
	spreads := make([]float64, len(directions))
	squares := changes.squaredLengths()
	for k, direction := range directions {
		scores := changes.project(direction)
		for t, x := range scores {
			squares[t] -= x * x
		}
		// A component that is active for only a part of the scan gets the size that it has then.
		spreads[k] = robustSD(scores, 0.9)
	}
	rest := math.Sqrt(max(median(squares), 0) / float64(w.Regions-len(directions)))
	for k, direction := range directions {
		if spreads[k] <= rest {
			continue
		}
		scores := w.project(direction)
		for r, weight := range direction {
			floats.AddScaled(w.Region(r), (rest/spreads[k]-1)*weight, scores)
		}
	}
	ratio := floats.Min(spreads) / rest
	return ratio * ratio
}
