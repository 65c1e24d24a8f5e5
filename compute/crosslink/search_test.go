package crosslink

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"weft/compute/crosslink/crosslinktest"
	"weft/compute/internal/kernel"
	"weft/compute/task"
	"weft/compute/temporal"
	"weft/compute/unionfind"
)

func naiveHypergraph(nodes int, matrix [][]float64, together func(a, b int) bool) Hypergraph {
	h := Hypergraph{Nodes: nodes}
	placed := make([]bool, len(matrix))
	for first := range matrix {
		var hyperedge Hyperedge
		for a := first; a < len(matrix); a++ {
			if placed[a] || !together(first, a) {
				continue
			}
			for _, b := range hyperedge.Edges {
				hyperedge.Strength += math.Abs(matrix[a][b])
				if matrix[a][b] > 0 {
					hyperedge.PositiveLinks++
				}
			}
			placed[a] = true
			hyperedge.Edges = append(hyperedge.Edges, int32(a))
		}
		if len(hyperedge.Edges) > 1 {
			h.Hyperedges = append(h.Hyperedges, hyperedge)
		}
	}
	slices.SortStableFunc(h.Hyperedges, func(a, b Hyperedge) int { return len(b.Edges) - len(a.Edges) })
	return h
}

var someThresholds = []float64{0, 0.02, 0.3, 0.6, 0.8, 0.95, 0.9999}

// drawNetwork returns a small network with one constant edge.
func drawNetwork(t *rapid.T) *temporal.Network {
	n := crosslinktest.Planted{
		Nodes:   rapid.SampledFrom([]int{2, 3, 4, 9, 20, 21, 30}).Draw(t, "nodes"),
		Steps:   rapid.SampledFrom([]int{3, 4, 7, 30, 33}).Draw(t, "steps"),
		Groups:  rapid.SampledFrom([]int{0, 1, 3, 40, 150}).Draw(t, "groups"),
		Noise:   rapid.SampledFrom([]float64{0.01, 0.3, 1}).Draw(t, "noise"),
		Opposed: 0.3,
	}.Network(task.Seed(rapid.Uint64().Draw(t, "seed")))
	clear(n.Series(n.Edges() / 2))
	return n
}

func TestSearchMatchesNaive(t *testing.T) {
	t.Parallel()
	available := kernel.Available()
	rapid.Check(t, func(t *rapid.T) {
		n := drawNetwork(t)
		threshold := rapid.SampledFrom(someThresholds).Draw(t, "threshold")
		matrix := crosslinktest.Matrix(n, threshold)
		s := withCells(Standardise(n), rapid.SampledFrom([]int{0, 0, 10}).Draw(t, "cell size"))
		s.kernel = &available[rapid.IntRange(0, len(available)-1).Draw(t, "kernel")]
		var want Totals
		sets := unionfind.New(len(matrix))
		for a, row := range matrix {
			for b, r := range row[:a] {
				if r != 0 {
					want.add(Totals{Links: 1, Positive: int64(math.Ceil(r / 2)), Strength: 2 * r})
					sets.Join(int32(a), int32(b))
				}
			}
		}
		got, components, err := s.Components(t.Context(), threshold)
		if err != nil || got.Links != want.Links || got.Positive != want.Positive ||
			math.Abs(got.Strength-want.Strength) > 5e-7*float64(want.Links) {
			t.Fatalf("got %+v, %v; want %+v", got, err, want)
		}
		connected := func(a, b int) bool { return sets.Root(int32(a)) == sets.Root(int32(b)) }
		if want := naiveHypergraph(n.Nodes, matrix, connected); !sameHypergraph(components, want) {
			t.Fatalf("components: got %v, want %v", components, want)
		}
		labels := make([]int32, len(matrix))
		for edge := 1; edge < len(labels); edge++ {
			labels[edge] = int32(edge%2 + 1) // edge 0 is alone
		}
		groups := crosslinktest.Must(s.HyperedgesFromLabels(t.Context(), threshold, labels))
		sameLabel := func(a, b int) bool { return labels[a] == labels[b] }
		if want := naiveHypergraph(n.Nodes, matrix, sameLabel); !sameHypergraph(groups, want) {
			t.Fatalf("groups: got %v, want %v", groups, want)
		}
		crosslinktest.Must(s.Search(task.WithWorkers(t.Context(), 1), threshold, func(_ int, tile *Tile) {
			for link := range tile.Links() {
				if link.A >= link.B || math.Abs(float64(link.R)-matrix[link.A][link.B]) > 1e-6 {
					t.Errorf("got %+v, want r %v", link, matrix[link.A][link.B])
				}
			}
		}))
	})
}

func TestKernelsFindTheSameCrossLinks(t *testing.T) {
	t.Parallel()
	for _, planted := range []crosslinktest.Planted{
		{Nodes: 30, Steps: 30, Groups: 100, Noise: 0.5, Opposed: 0.5},
		{Nodes: 30, Steps: 101, Groups: 3, Noise: 0.6, Opposed: 0.5},
	} {
		s := Standardise(planted.Network(1))
		var first []Link
		for i, available := range kernel.Available() {
			var links []Link
			s.kernel = &available
			crosslinktest.Must(s.Search(task.WithWorkers(t.Context(), 1), 0.7, func(_ int, tile *Tile) {
				links = slices.AppendSeq(links, tile.Links())
			}))
			if i == 0 {
				first = links
			}
			if len(links) == 0 || !slices.Equal(links, first) {
				t.Errorf("%+v: the %d cross-links of %s differ from the %d of %s",
					planted, len(links), available.Name, len(first), kernel.Available()[0].Name)
			}
		}
	}
}

// A threshold at one pair's own |r| must drop that pair, and the next float64
// below must keep it: in sparse and dense results, and in long series.
func TestThresholdIsExactToTheLastBit(t *testing.T) {
	t.Parallel()
	for _, planted := range []crosslinktest.Planted{
		{Nodes: 21, Steps: 30, Groups: 100, Noise: 0.3, Opposed: 0.5},
		{Nodes: 21, Steps: 101, Groups: 2, Noise: 0.3, Opposed: 0.5},
		{Nodes: 21, Steps: 30, Groups: 1, Noise: 1e-4},
		{Nodes: 8, Steps: 3001, Noise: 1},
	} {
		s := Standardise(planted.Network(1))
		var sizes []float64
		for _, pair := range temporal.Pairs(s.Edges()) {
			sizes = append(sizes, math.Abs(s.Correlation(pair.I, pair.J)))
		}
		slices.Sort(sizes)
		for above := 1; above < len(sizes); above *= 2 {
			size := sizes[len(sizes)-above]
			for _, threshold := range []float64{size, math.Nextafter(size, 0)} {
				failing, _ := slices.BinarySearch(sizes, math.Nextafter(threshold, 2))
				got := crosslinktest.Must(s.Count(t.Context(), threshold))
				if int(got.Links) != len(sizes)-failing {
					t.Errorf("%+v at %v: got %d, want %d", planted, threshold, got.Links, len(sizes)-failing)
				}
			}
		}
	}
}

func TestOscillators(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("33 million pairs")
	}
	n, want := crosslinktest.Oscillators(t)
	s := Standardise(n)
	got, h, err := s.Components(t.Context(), crosslinktest.Must(Rule{}.Threshold(s.Edges(), s.Steps())))
	if err != nil || got.Links != want.CrossLinks || !scalar.EqualWithinRel(got.Strength, want.Strength, 1e-7) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	// The paper finds a single component, and a shuffle leaves almost nothing.
	if len(h.Hyperedges) != 1 || h.Hyperedges[0].PositiveLinks != got.Positive {
		t.Errorf("got %d components", len(h.Hyperedges))
	}
	null := crosslinktest.Must(s.Shuffled(1).Count(t.Context(), want.Threshold))
	if null.Links > 50 {
		t.Errorf("shuffled: %+v", null)
	}
}

func TestWhiteNoiseGivesOneCrossLinkOnAverage(t *testing.T) {
	t.Parallel()
	links := make([]float64, 200)
	for i := range links {
		s := Standardise(crosslinktest.Planted{Nodes: 20, Steps: 30, Noise: 1}.Network(task.Seed(i)))
		threshold := crosslinktest.Must(Rule{}.Threshold(s.Edges(), s.Steps()))
		links[i] = float64(crosslinktest.Must(s.Count(t.Context(), threshold)).Links)
	}
	if mean := stat.Mean(links, nil); math.Abs(mean-1) > 0.25 { // 3.5 standard errors
		t.Errorf("got %v", mean)
	}
}

func TestOneSignalGivesOneHyperedge(t *testing.T) {
	t.Parallel()
	s := Standardise(crosslinktest.Planted{Nodes: 40, Steps: 12, Groups: 1}.Network(1))
	totals, h, err := s.Components(t.Context(), 0.99)
	const edges = 780
	if err != nil || totals.Links != edges*(edges-1)/2 || len(h.Hyperedges) != 1 ||
		len(h.Hyperedges[0].Edges) != edges {
		t.Errorf("got %+v, %d hyperedges, %v", totals, len(h.Hyperedges), err)
	}
}

func TestDegrees(t *testing.T) {
	t.Parallel()
	// Among 5 nodes, edges 0, 1 and 4 are the triangle 0-1-2; 2 and 7 are 0-3 and 2-3.
	h := Hypergraph{Nodes: 5, Hyperedges: []Hyperedge{{Edges: []int32{0, 1, 4}}, {Edges: []int32{2, 7}}}}
	if got := h.Degrees(); !slices.Equal(got, []int{2, 1, 2, 1, 0}) {
		t.Errorf("got %v", got)
	}
}

func TestWorkersDoNotChangeResults(t *testing.T) {
	t.Parallel()
	s := Standardise(crosslinktest.Planted{Nodes: 60, Steps: 30, Groups: 25, Noise: 0.6, Opposed: 0.3}.Network(1))
	type results struct {
		Totals
		Hypergraph
		Mixing
		levels      []SweepPoint
		discoveries int64
	}
	run := func(workers int) results {
		ctx := task.WithWorkers(t.Context(), workers)
		totals, h, err := s.Components(ctx, 0.78)
		if err != nil {
			t.Fatal(err)
		}
		return results{
			Totals:      totals,
			Hypergraph:  h,
			Mixing:      crosslinktest.Must(s.Mixing(ctx, 0.78, everyNth(s.Edges(), 7), 20, 1)),
			levels:      crosslinktest.Must(s.Shuffled(1).Sweep(ctx, []float64{0.4, 0.6})),
			discoveries: discoveries(ctx, s, 0.05),
		}
	}
	one, eight := run(1), run(8)
	if one.Links == 0 || !reflect.DeepEqual(one, eight) {
		t.Errorf("got %v and %v", one, eight)
	}
}

func TestSearchStopsWhenCancelled(t *testing.T) {
	t.Parallel()
	s := Standardise(crosslinktest.Planted{Nodes: 60, Steps: 10, Groups: 1}.Network(1))
	ctx, cancel := context.WithCancel(task.WithWorkers(t.Context(), 1))
	defer cancel()
	tiles := 0
	_, err := s.Search(ctx, 0.5, func(int, *Tile) {
		tiles++
		cancel()
	})
	if !errors.Is(err, context.Canceled) || tiles > 48 {
		t.Errorf("got %v after %d strips", err, tiles)
	}
}

func TestEmptyNetworksHaveNoCrossLinks(t *testing.T) {
	t.Parallel()
	for _, size := range []struct{ nodes, steps int }{{0, 5}, {1, 5}, {4, 0}, {4, 1}} {
		n := temporal.New(size.nodes, size.steps)
		totals, h, err := Standardise(n).Shuffled(1).Components(t.Context(), 0)
		if err != nil || totals != (Totals{}) || h.Hyperedges != nil {
			t.Errorf("%+v: got %v, %v, %v", n, totals, h, err)
		}
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	t.Parallel()
	s := Standardise(temporal.New(3, 5))
	if _, err := s.Count(t.Context(), math.NaN()); err == nil {
		t.Error("a NaN threshold was accepted")
	}
	if _, err := s.Sweep(t.Context(), []float64{0.5, 2}); err == nil {
		t.Error("a threshold of 2 was accepted")
	}
	for _, labels := range [][]int32{{0, 0}, {0, 0, -1}, {0, 0, 3}} {
		if _, err := s.HyperedgesFromLabels(t.Context(), 0.5, labels); err == nil {
			t.Errorf("labels %v were accepted", labels)
		}
	}
}

// sameHypergraph reports whether two hypergraphs are equal, with strengths to the precision of a float32.
func sameHypergraph(a, b Hypergraph) bool {
	return a.Nodes == b.Nodes && slices.EqualFunc(a.Hyperedges, b.Hyperedges, func(a, b Hyperedge) bool {
		return slices.Equal(a.Edges, b.Edges) && a.PositiveLinks == b.PositiveLinks &&
			math.Abs(a.Strength-b.Strength) <= 1e-5*b.Strength+1e-6
	})
}
