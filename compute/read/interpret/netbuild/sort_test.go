package netbuild

import (
	"maps"
	"math"
	"slices"
	"testing"

	"weft/compute/task"
)

// naiveSums adds up the weights of each ordered pair, from the least.
func naiveSums(l linkArrays) map[[2]int32]float64 {
	listed := map[[2]int32][]float64{}
	for i, weight := range l.weights {
		if l.from[i] != l.to[i] && !math.IsNaN(weight) {
			ends := [2]int32{l.from[i], l.to[i]}
			listed[ends] = append(listed[ends], weight)
		}
	}
	sums := map[[2]int32]float64{}
	for ends, weights := range listed {
		slices.Sort(weights)
		for _, weight := range weights {
			sums[ends] += weight
		}
	}
	return sums
}

func TestSortedLinksAgreeWithAMap(t *testing.T) {
	t.Parallel()
	random := task.Seed(1).Rand()
	for _, c := range []struct{ nodes, links int }{
		{1, 3}, {2, 0}, {2, 20_000}, {9, 40}, {64, 20_000}, {1000, 270_000}, {20_000_000, 30_000},
	} {
		var l linkArrays
		for range c.links {
			weight := []float64{0, math.NaN(), 1, -1, random.Float64(), random.Float64()}[random.IntN(6)]
			l.push(random.Int32N(int32(c.nodes)), random.Int32N(int32(c.nodes)), weight)
		}
		sums := naiveSums(l)
		pairs := map[int64]bool{}
		for ends := range sums {
			pairs[int64(min(ends[0], ends[1]))<<32|int64(max(ends[0], ends[1]))] = true
		}
		var arcs, edges linkArrays
		var shape Symmetry
		for _, pair := range slices.Sorted(maps.Keys(pairs)) {
			first, second := int32(pair>>32), int32(pair)
			forward, backward := sums[[2]int32{first, second}], sums[[2]int32{second, first}]
			shape.Add(forward, backward)
			edges.push(first, second, forward-backward)
			if forward != 0 {
				arcs.push(first, second, forward)
			}
			if backward != 0 {
				arcs.push(second, first, backward)
			}
		}

		ctx := task.WithWorkers(t.Context(), 3)
		sorted, err := l.sorted(ctx, c.nodes)
		if err != nil {
			t.Fatal(err)
		}
		// The totals are added in another order.
		totalsDiffer := math.Abs(sorted.shape.total - shape.total)
		if totalsDiffer+math.Abs(sorted.shape.totalDifference-shape.totalDifference) < 1e-6 {
			shape.total, shape.totalDifference = sorted.shape.total, sorted.shape.totalDifference
		}
		if sorted.shape != shape {
			t.Errorf("%+v: got %+v, want %+v", c, sorted.shape, shape)
		}
		difference := func(forward, backward float64) float64 { return forward - backward }
		for directed, want := range map[bool]linkArrays{true: arcs, false: edges} {
			got, err := sorted.merged(ctx, l, directed, difference)
			if err != nil || !slices.Equal(got.from, want.from) || !slices.Equal(got.to, want.to) ||
				!slices.Equal(got.weights, want.weights) {
				t.Errorf("%+v: the links differ where directed is %t, %v", c, directed, err)
			}
		}
	}
}
