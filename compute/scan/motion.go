package scan

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	leastJump   = 1.5 // times the median DVARS
	nearbySteps = 32  // on each side, with which a step is compared
	longestLull = 5   // samples between jumps of one movement
)

// strictness sets the robust z-scores that make a step a jump.
type strictness struct {
	size     float64 // of its DVARS among all steps
	novelty  float64 // of its length among the nearby steps, along its direction
	quantile float64 // of the nearby steps that gives their scale
}

// MotionSpikes returns, in order, the samples at which the scan jumps as it does
// when the head moves. The signals must have no gaps. Under 32 samples are too
// few to tell.
//
// A step is the change from one sample to the next, with each region scaled by
// its typical change; its root mean square is DVARS (Power et al. 2012). A step
// is a jump when its DVARS is 1.5 times the median and 4 robust standard
// deviations above it. Regions that rise and fall together pass that test by
// chance, so a jump must also be 4 robust standard deviations of the steps
// before it, and of those after it, measured along its own direction. Jumps count
// only in a scan where the head surely moved: one with a jump of 5 and 8
// deviations, or with two in a row of 5 and 5.
//
// The spikes are the samples between jumps that are up to 5 samples apart, and
// on both sides of a lone jump.
func MotionSpikes(s *Signals) []int {
	if s.Regions == 0 || s.Samples < nearbySteps {
		return nil
	}
	steps := scaledSteps(s)
	if !surelyMoved(steps) {
		return nil
	}
	jumps := findJumps(steps, strictness{size: 4, novelty: 4, quantile: 0.5})
	var spikes []int
	for i, t := range jumps {
		switch {
		case i+1 < len(jumps) && jumps[i+1]-t <= longestLull:
			for sample := t + 1; sample <= jumps[i+1]; sample++ {
				spikes = append(spikes, sample)
			}
		case i == 0 || t-jumps[i-1] > longestLull:
			spikes = append(spikes, t, t+1)
		}
	}
	return spikes
}

func surelyMoved(steps [][]float64) bool {
	jumps := findJumps(steps, strictness{size: 5, novelty: 5, quantile: 0.75})
	for i, t := range jumps {
		if i > 0 && jumps[i-1] == t-1 || isNovel(steps, t, strictness{novelty: 8, quantile: 0.75}) {
			return true
		}
	}
	return false
}

// findJumps returns each sample from which the step to the next is a jump.
func findJumps(steps [][]float64, least strictness) []int {
	sizes := make([]float64, len(steps))
	for t, step := range steps {
		sizes[t] = floats.Norm(step, 2)
	}
	deviations := slices.Clone(sizes)
	median := quantile(deviations, 0.5)
	floats.AddConst(-median, deviations)
	limit := max(leastJump*median, median+least.size*robustSD(deviations, 0.5))
	var jumps []int
	for t, size := range sizes {
		if size > limit && isNovel(steps, t, least) {
			jumps = append(jumps, t)
		}
	}
	return jumps
}

// scaledSteps returns, for each sample but the last, every region's change to
// the next sample over the mean size of its changes. A flat region counts as 0.
func scaledSteps(s *Signals) [][]float64 {
	steps := make([][]float64, s.Samples-1)
	for t := range steps {
		steps[t] = make([]float64, s.Regions)
	}
	for r := range s.Regions {
		series := s.Region(r)
		if typical := floats.Distance(series[1:], series[:len(steps)], 1) / float64(len(steps)); typical > 0 {
			for t, step := range steps {
				step[r] = (series[t+1] - series[t]) / typical
			}
		}
	}
	return steps
}

// isNovel reports whether step t is far larger than the steps on each side of it
// are in the same direction.
func isNovel(steps [][]float64, t int, least strictness) bool {
	squaredSize := floats.Dot(steps[t], steps[t])
	for _, side := range [][][]float64{steps[max(t-nearbySteps, 0):t], steps[t+1 : min(t+1+nearbySteps, len(steps))]} {
		if len(side) < nearbySteps/4 {
			continue // too near an end of the scan to judge
		}
		along := make([]float64, len(side))
		for i, step := range side {
			along[i] = floats.Dot(step, steps[t])
		}
		if squaredSize <= least.novelty*robustSD(along, least.quantile) {
			return false
		}
	}
	return true
}

// robustSD estimates the standard deviation of normal values of mean 0 from the
// given quantile of their sizes. It overwrites them.
func robustSD(values []float64, q float64) float64 {
	for i, x := range values {
		values[i] = math.Abs(x)
	}
	return quantile(values, q) / distuv.UnitNormal.Quantile((1+q)/2)
}

// quantile sorts values and returns their quantile q.
func quantile(values []float64, q float64) float64 {
	slices.Sort(values)
	return stat.Quantile(q, stat.Empirical, values, nil)
}

// Censor returns s with the given samples of every region replaced by straight
// lines between the samples that remain, so that windows keep their places.
// Samples outside the scan are ignored.
func Censor(s *Signals, samples []int) *Signals {
	if len(samples) == 0 {
		return s
	}
	censored := *s
	censored.Values = slices.Clone(s.Values)
	for r := range s.Regions {
		censor(censored.Region(r), samples)
	}
	return &censored
}

// censor interpolates across the samples, and across any gaps.
func censor(series []float64, samples []int) {
	for _, t := range samples {
		if t >= 0 && t < len(series) {
			series[t] = math.NaN()
		}
	}
	fillGaps(series)
}
