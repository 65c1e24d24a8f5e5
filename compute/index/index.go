// Package index makes slices of indices and ranks, by which other slices are ordered.
package index

import (
	"cmp"
	"slices"
)

// Range returns 0 to n−1.
func Range[T int | int32](n int) []T {
	indices := make([]T, n)
	for i := range indices {
		indices[i] = T(i)
	}
	return indices
}

// ArgsortDescending returns the indices of the values from the largest to the smallest. Tied values
// keep their order. It makes O(n log n) comparisons.
func ArgsortDescending(values []float64) []int {
	order := Range[int](len(values))
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(values[b], values[a]) })
	return order
}

// OneIf returns 1 if the condition holds, and else 0. It is compiled without a branch, which suits conditions that
// the processor cannot predict.
func OneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
