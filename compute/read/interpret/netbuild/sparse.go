package netbuild

import (
	"context"
	"fmt"
	"math"
	"slices"

	"weft/compute/network"
	"weft/compute/note"
	"weft/compute/read/decode/array"
)

// FromSparse is like [FromMatrix], for the stored entries of a matrix, of which repeated ones are added up.
// For m entries it takes O(m + nodes) time and memory, besides sorting repeated entries.
func FromSparse(
	ctx context.Context, nodes int, entries *array.Sparse, options Options, notes *note.List,
) (*network.Network, error) {
	omitted, err := countOmissions(entries)
	if err != nil {
		return nil, err
	}
	sorted, err := linkArrays{from: entries.Row, to: entries.Column, weights: entries.Value}.sorted(ctx, nodes)
	if err != nil {
		return nil, err
	}
	directed := sorted.shape.isDirected(options.Direction, notes)
	omitted.note(notes)
	merged, err := sorted.merged(ctx, linkArrays{}, directed, sorted.shape.merge)
	if err != nil {
		return nil, err
	}
	w := matrixEntries{n: nodes, values: merged.weights, listed: merged}
	return w.toNetwork(ctx, directed, slices.Values([]linkArrays{merged}), options, notes)
}

// countOmissions counts the entries that are on the diagonal or missing, and refuses any other that is infinite.
func countOmissions(entries *array.Sparse) (omitted omissions, err error) {
	for k, value := range entries.Value {
		row, column := entries.Row[k], entries.Column[k]
		switch {
		case row == column:
			if math.Abs(value) > 0 {
				omitted.diagonal++
			}
		case math.IsInf(value, 0):
			return omitted, fmt.Errorf("the weight in row %d and column %d is infinite; "+
				"correct it, or make it NaN for a missing value", row+1, column+1)
		case math.IsNaN(value):
			omitted.missing++
		}
	}
	return omitted, nil
}
