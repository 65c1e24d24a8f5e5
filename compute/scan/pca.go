package scan

import (
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// maxComponents bounds the principal components that are computed together.
const maxComponents = 8

// principalComponents returns up to count leading directions of the samples of s,
// about the origin. They are orthonormal, and come from a few rounds of subspace
// iteration, at a cost of O(count × regions × samples). No sample counts for more than
// one of the median length, so that outliers do not decide them.
func principalComponents(s *Signals, count int) (directions [][]float64) {
	const rounds = 3
	weights := s.squaredLengths()
	medianSquare := median(slices.Clone(weights))
	for t, square := range weights {
		weights[t] = medianSquare / max(square, medianSquare, math.SmallestNonzeroFloat64)
	}
	for k := range count {
		directions = append(directions, s.selectSamples([]int{(2*k + 1) * s.Samples / (2 * count)}).Values)
	}
	for range rounds {
		var next [][]float64
		for _, direction := range directions {
			scores := s.project(direction)
			floats.Mul(scores, weights)
			for r := range direction {
				direction[r] = floats.Dot(s.Region(r), scores)
			}
			length := floats.Norm(direction, 2)
			if length > 0 {
				floats.Scale(1/length, direction)
				next = extendBasis(next, direction)
			}
		}
		directions = next
	}
	return directions
}

// project projects each sample on a direction, which has a weight for each region.
func (s *Signals) project(direction []float64) []float64 {
	return s.projectAll([][]float64{direction})[0]
}

// projectAll is like project for several directions, and reads the signals from memory only once.
func (s *Signals) projectAll(directions [][]float64) [][]float64 {
	scores := make([][]float64, len(directions))
	for k := range scores {
		scores[k] = make([]float64, s.Samples)
	}
	for from, to := range s.cacheBlocks() {
		for r := range s.Regions {
			for k, direction := range directions {
				floats.AddScaled(scores[k][from:to], direction[r], s.Region(r)[from:to])
			}
		}
	}
	return scores
}

// cacheBlocks yields the bounds of runs of samples, so short that a dozen of them fit the processor's cache.
func (s *Signals) cacheBlocks() iter.Seq2[int, int] {
	const length = 2048
	return func(yield func(from, to int) bool) {
		for from := 0; from < s.Samples && yield(from, min(from+length, s.Samples)); {
			from += length
		}
	}
}

// squaredLengths returns the sum of squares of each sample, over the regions.
func (s *Signals) squaredLengths() []float64 {
	squares := make([]float64, s.Samples)
	for r := range s.Regions {
		for t, x := range s.Region(r) {
			squares[t] += x * x
		}
	}
	return squares
}
