package coevolution

import (
	"context"
	"maps"
	"slices"

	"weft/compute/crosslink"
)

// Summary describes the cross-links of one network, observed or surrogate.
type Summary struct {
	// Strength is ν.
	Strength float64

	// The other fields describe the connected components of the cross-links. They are not set for shuffles.

	// Sizes counts them by their size.
	Sizes Histogram
	// Strongest is the largest sum of |r| in one of them.
	Strongest float64
}

// Size is a measure of the size of a hyperedge.
type Size int

// The paper's text counts positive cross-links, and its figures count edges.
const (
	SizeInEdges Size = iota
	SizeInCrossLinks
)

// Of returns the size of a hyperedge.
func (s Size) Of(h crosslink.Hyperedge) int64 {
	if s == SizeInCrossLinks {
		return h.PositiveLinks
	}
	return int64(len(h.Edges))
}

// Histogram counts the hyperedges of a hypergraph by their size.
func (s Size) Histogram(h crosslink.Hypergraph) Histogram {
	counts := Histogram{}
	for _, hyperedge := range h.Hyperedges {
		counts[s.Of(hyperedge)]++
	}
	return counts
}

// Histogram holds the number of hyperedges of each size.
type Histogram map[int64]int

// Add adds the counts of another histogram to h.
func (h Histogram) Add(other Histogram) {
	for size, n := range other {
		h[size] += n
	}
}

// Largest returns the largest size, or 0 if there is no hyperedge.
func (h Histogram) Largest() (largest int64) {
	for size := range h {
		largest = max(largest, size)
	}
	return largest
}

// Totals returns the number of hyperedges, and the sum of their sizes.
func (h Histogram) Totals() (count int, sum int64) {
	for size, n := range h {
		count += n
		sum += size * int64(n)
	}
	return count, sum
}

// Survival returns each distinct size, and the fraction of hyperedges of that size or more.
func (h Histogram) Survival() (sizes, fractions []float64) {
	total, _ := h.Totals()
	smaller := 0
	for _, size := range slices.Sorted(maps.Keys(h)) {
		sizes = append(sizes, float64(size))
		fractions = append(fractions, 1-float64(smaller)/float64(total))
		smaller += h[size]
	}
	return sizes, fractions
}

// Summary describes some cross-links, whose connected components are given.
func (s Size) Summary(totals crosslink.Totals, components crosslink.Hypergraph) Summary {
	summary := Summary{Strength: totals.Strength, Sizes: s.Histogram(components)}
	for _, hyperedge := range components.Hyperedges {
		summary.Strongest = max(summary.Strongest, hyperedge.Strength)
	}
	return summary
}

// summarise finds the cross-links of edge series, and their connected components.
func (o Options) summarise(ctx context.Context, series *crosslink.Series) (Summary, error) {
	threshold, err := o.Rule.ThresholdFor(ctx, series)
	if err != nil {
		return Summary{}, err
	}
	totals, hypergraph, err := series.Components(ctx, threshold)
	return o.Size.Summary(totals, hypergraph), err
}

// strength returns a summary that has only ν, which is quicker than summarise.
func (o Options) strength(ctx context.Context, series *crosslink.Series) (Summary, error) {
	threshold, err := o.Rule.ThresholdFor(ctx, series)
	if err != nil {
		return Summary{}, err
	}
	totals, err := series.Count(ctx, threshold)
	return Summary{Strength: totals.Strength}, err
}
