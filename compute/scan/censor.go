package scan

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// inside returns, in order, those of the samples that are below n.
func inside(samples []int, n int) []int {
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(samples))), func(t int) bool { return t < 0 || t >= n })
}

// repair takes movements out of a series. It is linear and does not depend on the
// values, so it does the same to signals, to their surrogates and to confounds.
type repair struct {
	censored   []int
	recoveries []recovery
}

// recovery is the stretch after a movement, in which signals drift to a new level.
// That is too slow to count as jumps, yet moves many regions together.
type recovery struct {
	stretch
	decays [][]float64 // fit the drift; they are orthonormal, and of mean 0
	before stretch     // shows the old level; empty if either level is unsure
}

// stretch is the samples from start up to end.
type stretch struct{ start, end int }

func (s stretch) length() int                   { return s.end - s.start }
func (s stretch) of(series []float64) []float64 { return series[s.start:s.end] }

func newRepair(censored []int, samples int) repair {
	const (
		longest = 48 // samples in a stretch
		settled = 16 // samples that show a level
	)
	r := repair{censored: inside(censored, samples)}
	var before stretch
	start := 0
	for _, end := range append(slices.Clone(r.censored), samples) {
		after := recovery{stretch: stretch{start, min(end, start+longest)}}
		if after.length() >= settled {
			after.before, before = before, stretch{max(start, end-longest), end}
		}
		if start > 0 && after.length() > 0 {
			after.decays = decays(after.length())
			r.recoveries = append(r.recoveries, after)
		}
		start = end + 1
	}
	return r
}

// undo takes away the drift, and brings the rest of the series back to the old level.
func (r recovery) undo(series []float64) {
	after := r.of(series)
	last := after[len(after)-1]
	reject(after, r.decays)
	floats.AddConst(last-after[len(after)-1], after) // it must still meet what follows
	if r.before.length() > 0 {
		floats.AddConst(stat.Mean(r.before.of(series), nil)-stat.Mean(after, nil), series[r.start:])
	}
}

// decays returns a basis for the exponentials that die out within a length.
func decays(length int) [][]float64 {
	basis := extend(nil, slices.Repeat([]float64{1}, length))
	for _, lifetime := range []float64{1.5, 4, 12} {
		if 4*lifetime > float64(length) {
			break
		}
		decay := make([]float64, length)
		for t := range decay {
			decay[t] = math.Exp(-float64(t) / lifetime)
		}
		basis = extend(basis, decay)
	}
	return basis[1:]
}

// apply returns the repaired signals, or s itself if nothing is censored.
func (r repair) apply(s *Signals) *Signals {
	if len(r.censored) == 0 {
		return s
	}
	repaired := s.clone()
	for region := range s.Regions {
		series := repaired.Region(region)
		for _, after := range r.recoveries {
			after.undo(series)
		}
		for _, t := range r.censored {
			series[t] = math.NaN()
		}
		fillGaps(series)
	}
	return repaired
}
