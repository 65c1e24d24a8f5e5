package scan

import (
	"slices"
	"testing"

	"weft/compute/task"
)

// jolt adds to each of the samples a shift of 4 that all regions share, and one
// of standard deviation 2 for each region.
func jolt(s *Signals, samples []int, seed task.Seed) {
	rng := seed.For("jolts").Rand()
	for _, t := range samples {
		shift := float64(4 - 8*rng.IntN(2))
		for r := range s.Regions {
			s.Region(r)[t] += shift + 2*rng.NormFloat64()
		}
	}
}

func TestMotionSpikesAreFound(t *testing.T) {
	for name, samples := range map[string][]int{
		"single":      {100, 350, 700},
		"at the ends": {0, 400, 899},
		"in bursts":   {200, 201, 202, 203, 600, 601, 602},
	} {
		s := staticNoise(40, 900, 1)
		jolt(s, samples, 1)
		found := MotionSpikes(s)
		missed := slices.DeleteFunc(slices.Clone(samples), func(t int) bool { return slices.Contains(found, t) })
		if len(missed) > 0 || len(found) > len(samples)+longestLull || !slices.IsSorted(found) {
			t.Errorf("%s: found %v, want %v", name, found, samples)
		}
	}
}

func TestAStillScanHasNoMotionSpikes(t *testing.T) {
	flat := &Signals{Regions: 3, Samples: 100, Values: make([]float64, 300)}
	scans := []*Signals{{}, flat, staticNoise(3, 2, 1)}
	for seed := range task.Seed(20) {
		scans = append(scans, staticNoise(3, 900, seed), staticNoise(40, 900, seed))
	}
	for i, s := range scans {
		if found := MotionSpikes(s); found != nil {
			t.Errorf("scan %d has spikes at %v", i, found)
		}
	}
}

func TestCensorInterpolatesAndLeavesTheRest(t *testing.T) {
	s := signalsOf([]float64{9, 1, 9, 5, 6}, []float64{9, 0, 9, 4, 2})
	censor := repair{censored: inside([]int{2, 0, -1, 5}, s.Samples)}
	if got, want := censor.apply(s).Values, []float64{1, 1, 3, 5, 6, 0, 0, 2, 4, 2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if s.Values[0] != 9 {
		t.Error("the input was changed")
	}
}

func BenchmarkMotionSpikes(b *testing.B) {
	s := staticNoise(112, 1920, 1)
	for b.Loop() {
		MotionSpikes(s)
	}
}
