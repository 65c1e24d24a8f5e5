package netbuild

import (
	"context"
	"iter"
	"math"

	"weft/compute/index"
	"weft/compute/network"
	"weft/compute/note"
	"weft/internal/notation"
)

// matrixEntries holds entries of an n × n matrix of weights. For a dense matrix they are all of them, row by row.
type matrixEntries struct {
	n      int
	values []float64
	names  []string
	listed linkArrays // the same values with their nodes, unless the matrix is dense
}

// symmetry compares the triangles of a dense matrix. It stops early when ctx is cancelled.
func (w matrixEntries) symmetry(ctx context.Context) (s Symmetry) {
	for i := 0; i < w.n && ctx.Err() == nil; i++ {
		for j := range i {
			s.Add(w.values[j*w.n+i], w.values[i*w.n+j])
		}
	}
	return s
}

// omissions counts the entries of a matrix that make no link.
type omissions struct{ diagonal, missing int }

func (o omissions) note(notes *note.List) {
	NoteDiagonal(o.diagonal, notes)
	if o.missing > 0 {
		notes.Warn("Read %s as no link.", notation.Count(o.missing, "missing value"))
	}
}

// NoteDiagonal adds a note on the non-zero values that were left out on a diagonal, if there are any.
func NoteDiagonal(count int, notes *note.List) {
	if count > 0 {
		notes.Add("Left out %s on the diagonal.", notation.Count(count, "non-zero value"))
	}
}

// FromMatrix returns the network of a square matrix of weights from row to column. The values are given
// row by row, and are overwritten. Off the diagonal they must be finite, or NaN where they are missing.
// The names may be nil. It takes O(nodes²) time, and no memory beyond the result.
func FromMatrix(
	ctx context.Context, nodes int, values []float64, names []string, options Options, notes *note.List,
) (*network.Network, error) {
	w := matrixEntries{n: nodes, values: values, names: names}
	unitDiagonal := w.hasUnitDiagonal()
	omitted := w.zeroDiagonalAndGaps()
	shape := w.symmetry(ctx)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	directed := shape.isDirected(options.Direction, notes)
	if !directed {
		w.foldToUpper(ctx, shape)
	}
	if shape.Triangular() {
		omitted.missing -= nodes * (nodes - 1) / 2
	}
	omitted.note(notes)
	correlations := w.correlations(unitDiagonal, options)
	g, err := w.toNetwork(ctx, directed, w.rows(directed), options, notes)
	if err == nil && correlations != nil && !directed && !g.Inverted {
		setOrigin(g, &network.Origin{Correlations: correlations}, options)
	}
	return g, err
}

// rows yields the rows of a dense matrix as links. Unless it is directed, they have only the upper triangle.
func (w matrixEntries) rows(directed bool) iter.Seq[linkArrays] {
	return func(yield func(linkArrays) bool) {
		row := linkArrays{from: make([]int32, w.n), to: index.Range[int32](w.n)}
		for i := range w.n {
			first := (i + 1) * index.OneIf(!directed)
			for j := first; j < w.n; j++ {
				row.from[j] = int32(i)
			}
			row.weights = w.values[i*w.n:]
			if !yield(row.between(first, w.n)) {
				return
			}
		}
	}
}

// toNetwork applies the options for signs and distances, and keeps the strongest values of a dense
// network. The parts hold all the values that are not zero, in the same memory, with their nodes.
func (w matrixEntries) toNetwork(
	ctx context.Context, directed bool, parts iter.Seq[linkArrays], options Options, notes *note.List,
) (*network.Network, error) {
	filled := newFilledPairs(w.n)
	options = options.resolveValues(notes)
	if options.Values == Distances {
		notes.Add("A distance of 0 is no link.")
	}
	negative := 0
	for part := range parts {
		negative += part.toStrengths(options, filled)
	}
	noteNegatives(negative, options, notes)
	weakest := 0.0
	count := filled.count
	pairs := filled.pairsIfDense(directed)
	if !options.Magnitudes {
		count -= negative
	}
	uncutLinks := 0
	if pairs > 0 && count > 0 {
		uncutLinks = count
		var err error
		weakest, count, err = threshold(ctx, w.values, options, pairs, notes)
		if err != nil {
			return nil, err
		}
	}

	if err := checkLinkCount(count, negative); err != nil {
		return nil, err
	}
	kept := w.listed
	if count < len(w.values) {
		kept = strongest(parts, max(weakest, math.SmallestNonzeroFloat64), count)
	}
	g := kept.network(w.n)
	g.Directed = directed
	g.Names = w.names
	g.Inverted = options.Values == Distances
	g.Cut = weakest > 0 && count < filled.count
	g.Dense = pairs > 0
	g.UncutPairs = pairs
	g.UncutLinks = uncutLinks
	return g, ctx.Err()
}

// strongest returns the links of at least some weight, of which there are count.
func strongest(parts iter.Seq[linkArrays], weakest float64, count int) linkArrays {
	kept := newLinks(count)
	for part := range parts {
		for k, weight := range part.weights {
			if weight >= weakest {
				kept.push(part.from[k], part.to[k], weight)
			}
		}
	}
	return kept
}

// zeroDiagonalAndGaps zeroes the diagonal and the missing values off it, and counts both.
func (w matrixEntries) zeroDiagonalAndGaps() (omitted omissions) {
	for k := 0; k < len(w.values); k += w.n + 1 {
		if math.Abs(w.values[k]) > 0 {
			omitted.diagonal++
		}
		w.values[k] = 0
	}
	for k, value := range w.values {
		if math.IsNaN(value) {
			w.values[k] = 0
			omitted.missing++
		}
	}
	return omitted
}

// foldToUpper leaves the weight of each pair in the upper triangle.
func (w matrixEntries) foldToUpper(ctx context.Context, shape Symmetry) {
	for i := 0; i < w.n && ctx.Err() == nil; i++ {
		for j := range i {
			above, below := &w.values[j*w.n+i], &w.values[i*w.n+j]
			*above, *below = shape.merge(*above, *below), 0
		}
	}
}

// toStrengths turns negative values into their magnitudes, or else into zeros, and inverts distances.
// It adds the links that are not zero to filled, and returns how many were negative.
func (l linkArrays) toStrengths(options Options, filled *filledPairs) (negative int) {
	dropsNegatives := index.OneIf(!options.Magnitudes)
	for k, value := range l.weights {
		if value == 0 {
			continue
		}
		filled.add(l.from[k], l.to[k])
		// The signs of correlations cannot be predicted, so they decide no branch.
		isNegative := index.OneIf(value < 0)
		negative += isNegative
		kept := uint64(isNegative&dropsNegatives - 1)
		l.weights[k] = math.Float64frombits(math.Float64bits(options.strength(math.Abs(value))) & kept)
	}
	return negative
}
