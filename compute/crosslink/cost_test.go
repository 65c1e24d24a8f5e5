package crosslink

import (
	"math"
	"runtime"
	"testing"

	"weft/compute/crosslink/crosslinktest"
	"weft/compute/task"
)

func TestBytesCoverAllThatASearchAllocates(t *testing.T) {
	for _, planted := range []crosslinktest.Planted{
		{Nodes: 70, Steps: 30, Groups: 1, Noise: 0.1},
		{Nodes: 70, Steps: 30, Groups: 1200, Noise: 0.1}, // many small hyperedges
		{Nodes: 30, Steps: 500, Groups: 1, Noise: 0.1},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		s := Standardise(planted.Network(1))
		_, _, err := s.Components(task.WithWorkers(t.Context(), 2), 0.9)
		runtime.ReadMemStats(&after)
		used := int64(after.TotalAlloc - before.TotalAlloc)
		forecast := Bytes(s.Edges(), s.Steps(), 2)
		if err != nil || used > forecast || forecast > 2*used {
			t.Errorf("%+v: used %d bytes, forecast %d, %v", planted, used, forecast, err)
		}
	}
}

func TestASampleGivesTheDensityOfCrossLinks(t *testing.T) {
	t.Parallel()
	for _, groups := range []int{0, 1, 3, 11} {
		s := Standardise(crosslinktest.Planted{Nodes: 70, Steps: 30, Groups: groups, Noise: 0.3}.Network(1))
		threshold := crosslinktest.Must(Rule{}.ThresholdFor(t.Context(), s))
		want := float64(crosslinktest.Must(s.Count(t.Context(), threshold)).Links) / pairs(s.Edges())
		got := crosslinktest.Must(s.SampleDensity(Rule{}))
		if math.Abs(got-want) > 0.2*want+1e-4 {
			t.Errorf("%d groups: the sample gives %v, and all pairs %v", groups, got, want)
		}
	}
}
