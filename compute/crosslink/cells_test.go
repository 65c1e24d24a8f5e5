package crosslink

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"weft/compute/crosslink/crosslinktest"
	"weft/compute/internal/kernel"
	"weft/compute/task"
	"weft/compute/temporal"
)

// withCells returns s with cells of a size, or with none for 0.
func withCells(s *Series, size int) *Series {
	other := *s
	other.cellSize = func(*Series, float64) int { return size }
	return &other
}

// Each threshold lies just below the |r| of one pair, where the bounds are tightest.
func TestCandidatesIncludeEveryCrossLink(t *testing.T) {
	t.Parallel()
	available := kernel.Available()
	rapid.Check(t, func(t *rapid.T) {
		n := crosslinktest.Planted{
			Nodes:   rapid.SampledFrom([]int{5, 21, 30}).Draw(t, "nodes"),
			Steps:   rapid.SampledFrom([]int{3, 4, 5, 8, 17, 30}).Draw(t, "steps"),
			Groups:  rapid.SampledFrom([]int{0, 3, 150}).Draw(t, "groups"),
			Noise:   rapid.SampledFrom([]float64{0.3, 1}).Draw(t, "noise"),
			Opposed: 0.5,
		}.Network(task.Seed(rapid.Uint64().Draw(t, "seed")))
		clear(n.Series(0))
		s := withCells(Standardise(n), rapid.SampledFrom([]int{1, 4, 30, 1000}).Draw(t, "size"))
		s.kernel = &available[rapid.IntRange(0, len(available)-1).Draw(t, "kernel")]
		matrix := crosslinktest.Matrix(n, 0)
		var sizes []float64
		for _, pair := range temporal.Pairs(s.Edges()) {
			sizes = append(sizes, math.Abs(matrix[pair.I][pair.J]))
		}
		slices.Sort(sizes)
		threshold := sizes[len(sizes)-rapid.IntRange(1, s.Edges()).Draw(t, "cross-links")] - 1e-13
		lists := crosslinktest.Must(s.candidates(t.Context(), threshold))
		if lists == nil {
			t.Skip("too many candidates")
		}
		listed := map[temporal.Endpoints]bool{}
		for block, list := range lists {
			for _, c := range list {
				a, b := block*kernel.Block+c.row(), c.columnBlock()*kernel.Block+c.column()
				listed[temporal.Endpoints{I: a, J: b}] = true
			}
		}
		for _, pair := range temporal.Pairs(s.Edges()) {
			if math.Abs(matrix[pair.I][pair.J]) > threshold && !listed[pair] {
				t.Fatalf("%v, with r = %v, is not listed at %v", pair, matrix[pair.I][pair.J], threshold)
			}
		}
	})
}

func TestCellsFindWhatASearchOfAllPairsFinds(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("80 million pairs")
	}
	const threshold = 0.9
	for _, hasHeavyTail := range []bool{false, true} {
		n := crosslinktest.Planted{Nodes: 160, Steps: 30, Groups: 6000, Noise: 0.33, Opposed: 0.5}.Network(1)
		if hasHeavyTail {
			n.Series(1)[29], n.Series(5001)[29] = 100, -100 // a cross-link that lies in the tails alone
		}
		s := withCells(Standardise(n), 50)
		c := crosslinktest.Must(s.cluster(t.Context(), s.Edges()/50, threshold))
		if (c.heads == nil) != hasHeavyTail || !crosslinktest.Must(s.blocks(t.Context(), threshold))[0].isListed {
			t.Fatal("the candidates should be listed, and truncated unless a tail is heavy")
		}
		search := func(s *Series, workers int) (Totals, Hypergraph) {
			totals, components, err := s.Components(task.WithWorkers(t.Context(), workers), threshold)
			if err != nil {
				t.Fatal(err)
			}
			return totals, components
		}
		want, wantComponents := search(withCells(s, 0), 2)
		got, components := search(s, 1)
		if got.Links < 1000 || got.Links != want.Links || !sameHypergraph(components, wantComponents) {
			t.Errorf("got %+v, want %+v", got, want)
		}
		again, sameComponents := search(s, 5)
		if again != got || !reflect.DeepEqual(sameComponents, components) {
			t.Errorf("five workers gave %+v, and one gave %+v", again, got)
		}
	}
}
