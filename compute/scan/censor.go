package scan

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Censor returns s with the given samples of every region replaced by straight
// lines between the samples that remain, so that windows keep their places.
// Samples outside the scan are ignored. Unlike [Preparation.Censored], it leaves
// the after-effects of a movement in.
func Censor(s *Signals, samples []int) *Signals {
	return repair{censored: inside(samples, s.Samples)}.apply(s)
}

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

// recovery is the stretch after a movement, in which signals drift back to their
// level (Power et al. 2014). That is too slow to count as jumps, yet moves many
// regions together. It is fitted by decaying exponentials, beside a constant.
type recovery struct {
	start, length int
	decays        [][]float64 // orthonormal, and of mean 0
}

func newRepair(censored []int, samples int) repair {
	const longest = 48 // samples in a recovery
	r := repair{censored: inside(censored, samples)}
	for i, t := range r.censored {
		end := samples
		if i+1 < len(r.censored) {
			end = r.censored[i+1]
		}
		if length := min(end-t-1, longest); length > 0 {
			r.recoveries = append(r.recoveries, recovery{t + 1, length, decays(length)})
		}
	}
	return r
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
			stretch := series[after.start:][:after.length]
			last := stretch[after.length-1]
			reject(stretch, after.decays)
			floats.AddConst(last-stretch[after.length-1], stretch) // it must still meet what follows
		}
		for _, t := range r.censored {
			series[t] = math.NaN()
		}
		fillGaps(series)
	}
	return repaired
}
