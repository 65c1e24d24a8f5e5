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
	restless    = 2.5 // robust standard deviations of DVARS, for a step near a jump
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
// A movement seldom stands out so far from start to end, so up to 5 samples from a
// jump, a DVARS that is 2.5 deviations above the median makes a jump too. The spikes
// are the samples between jumps that are up to 5 samples apart, and on both sides of
// a lone jump.
func MotionSpikes(s *Signals) []int {
	if s.Regions == 0 || s.Samples < nearbySteps {
		return nil
	}
	steps := newSteps(s)
	if !steps.surelyMoved() {
		return nil
	}
	jumps := steps.around(steps.jumps(strictness{size: 4, novelty: 4, quantile: 0.5}))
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

// steps are those from each sample of a scan but the last.
type steps struct {
	signals        *Signals
	scales         []float64   // 1 over the mean size of each region's changes; 0 if it is flat
	sizes          []float64   // the length of each step
	median, spread float64     // of the sizes
	vectors        [][]float64 // nil until they are asked for
}

func newSteps(s *Signals) *steps {
	n := s.Samples - 1
	st := &steps{signals: s, scales: make([]float64, s.Regions), sizes: make([]float64, n), vectors: make([][]float64, n)}
	for r := range s.Regions {
		from, to := s.Region(r)[:n], s.Region(r)[1:][:n]
		if scale := float64(n) / floats.Distance(to, from, 1); !isGap(scale) {
			st.scales[r] = scale
			addSquaredChanges(st.sizes, from, to, scale)
		}
	}
	for t, square := range st.sizes {
		st.sizes[t] = math.Sqrt(square)
	}
	deviations := slices.Clone(st.sizes)
	st.median = quantile(deviations, 0.5)
	floats.AddConst(-st.median, deviations)
	st.spread = robustSD(deviations, 0.5)
	return st
}

func addSquaredChanges(sums, from, to []float64, scale float64) {
	for t := range sums {
		change := scale * (to[t] - from[t])
		sums[t] += change * change
	}
}

// vector returns every region's scaled change from sample t to the next.
func (st *steps) vector(t int) []float64 {
	if st.vectors[t] == nil {
		st.vectors[t] = slices.Clone(st.scales)
		for r := range st.scales {
			series := st.signals.Region(r)
			st.vectors[t][r] *= series[t+1] - series[t]
		}
	}
	return st.vectors[t]
}

func (st *steps) surelyMoved() bool {
	jumps := st.jumps(strictness{size: 5, novelty: 5, quantile: 0.75})
	for i, t := range jumps {
		if i > 0 && jumps[i-1] == t-1 || st.isNovel(t, strictness{novelty: 8, quantile: 0.75}) {
			return true
		}
	}
	return false
}

// jumps returns each sample from which the step to the next is a jump.
func (st *steps) jumps(least strictness) (jumps []int) {
	limit := max(leastJump*st.median, st.median+least.size*st.spread)
	for t, size := range st.sizes {
		if size > limit && st.isNovel(t, least) {
			jumps = append(jumps, t)
		}
	}
	return jumps
}

// around returns the jumps together with the large steps near them.
func (st *steps) around(jumps []int) (all []int) {
	for t, size := range st.sizes {
		next, _ := slices.BinarySearch(jumps, t-longestLull)
		if next < len(jumps) && jumps[next] <= t+longestLull && size > st.median+restless*st.spread {
			all = append(all, t)
		}
	}
	return all
}

// isNovel reports whether step t is far larger than the steps on each side of it
// are in the same direction.
func (st *steps) isNovel(t int, least strictness) bool {
	for _, side := range [][2]int{{max(t-nearbySteps, 0), t}, {t + 1, min(t+1+nearbySteps, len(st.sizes))}} {
		along := make([]float64, side[1]-side[0])
		if len(along) < nearbySteps/4 {
			continue // too near an end of the scan to judge
		}
		for i := range along {
			along[i] = floats.Dot(st.vector(side[0]+i), st.vector(t))
		}
		if st.sizes[t]*st.sizes[t] <= least.novelty*robustSD(along, least.quantile) {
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
