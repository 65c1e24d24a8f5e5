package crosslink

import (
	"context"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"weft/compute/internal/kernel"
	"weft/compute/significance"
	"weft/compute/task"
)

// MaxMatrixNodes is the largest network for an analysis that holds something for
// every pair of edges.
const MaxMatrixNodes = 256

// Mixing describes how the cross-links are distributed over edges that lie within and between
// communities of nodes (Bassett et al. 2014, Fig. 2d).
type Mixing struct {
	// Cross-links per possible pair of two within edges, of two between edges, and
	// of one of each. NaN where there is no such pair.
	Within, Between, Across float64
	// Chance is the density over all pairs, which is what each type would have if
	// the labels were random.
	Chance float64
	// The two-sided p of each difference, when the edges' labels are permuted:
	// (1 + permutations that differ at least as much)/(permutations + 1). NaN with
	// no permutations, or where the difference is undefined.
	PWithinAcross, PBetweenAcross, PWithinBetween float64
}

// Mixing returns the density of cross-links, links / possible pairs, for the three types of pair,
// and tests their differences by permuting the labels. The slice within reports whether each edge lies
// within a community. The cost is one pair search, O(E²T), and O(E²) for each permutation.
func (s *Series) Mixing(
	ctx context.Context, threshold float64, within []bool, permutations int, seed task.Seed,
) (Mixing, error) {
	if s.Nodes() > MaxMatrixNodes {
		return Mixing{}, fmt.Errorf("the network has %d nodes, too many to compare the types of cross-link: "+
			"use at most %d", s.Nodes(), MaxMatrixNodes)
	}
	if permutations < 0 {
		return Mixing{}, fmt.Errorf("the number of permutations is %d: choose 0 or more", permutations)
	}
	if err := s.checkLabelCount(len(within)); err != nil {
		return Mixing{}, err
	}
	links, err := s.adjacency(ctx, threshold)
	if err != nil {
		return Mixing{}, err
	}
	mixing := links.mixing(within)
	nulls, err := task.Map(ctx, permutations, func(_ context.Context, i int) (Mixing, error) {
		labels := slices.Clone(within)
		seed.At(i).Rand().Shuffle(len(labels), func(a, b int) { labels[a], labels[b] = labels[b], labels[a] })
		return links.mixing(labels), nil
	})
	if err != nil {
		return Mixing{}, err
	}
	mixing.PWithinAcross = twoSidedP(mixing, nulls, func(m Mixing) float64 { return m.Within - m.Across })
	mixing.PBetweenAcross = twoSidedP(mixing, nulls, func(m Mixing) float64 { return m.Between - m.Across })
	mixing.PWithinBetween = twoSidedP(mixing, nulls, func(m Mixing) float64 { return m.Within - m.Between })
	return mixing, nil
}

func twoSidedP(observed Mixing, nulls []Mixing, difference func(Mixing) float64) float64 {
	sizes := make([]float64, len(nulls))
	for i, null := range nulls {
		sizes[i] = math.Abs(difference(null))
	}
	const tieTolerance = 1e-12 // so that ties count despite rounding
	return significance.MonteCarloP(math.Abs(difference(observed))*(1-tieTolerance), sizes)
}

// adjacency has a bit for each cross-link of an edge to a later one. The row of
// edge a starts at firstWord(a).
type adjacency struct {
	rows    [][]uint64
	words   int   // in a whole row
	degrees []int // the cross-links of each edge
	links   int64
}

func firstWord(edge int) int { return edge / kernel.Block * kernel.Words }

func (s *Series) adjacency(ctx context.Context, threshold float64) (*adjacency, error) {
	m := &adjacency{rows: make([][]uint64, s.Edges()), words: firstWord(s.Edges()) + kernel.Words}
	for edge := range m.rows {
		m.rows[edge] = make([]uint64, m.words-firstWord(edge))
	}
	totals, err := s.Search(ctx, threshold, func(_ int, tile *Tile) {
		for i := range min(kernel.Rows, s.Edges()-tile.row) {
			copy(m.rows[tile.row+i][firstWord(tile.column)-firstWord(tile.row):], tile.marks.Passed[i][:])
		}
	})
	m.links = totals.Links
	m.degrees = make([]int, s.Edges())
	for edge, row := range m.rows {
		m.degrees[edge] += countBits(row)
		for w, word := range row {
			for ; word != 0; word &= word - 1 {
				m.degrees[64*(firstWord(edge)+w)+bits.TrailingZeros64(word)]++
			}
		}
	}
	return m, err
}

// mixing returns the densities under one labelling.
func (m *adjacency) mixing(within []bool) Mixing {
	mask := make([]uint64, m.words)
	for edge, isWithin := range within {
		if isWithin {
			mask[edge/64] |= 1 << (edge % 64)
		}
	}
	// A cross-link of an edge within goes either to another such edge, or across.
	var bothWithin, ends int
	for edge, row := range m.rows {
		if !within[edge] {
			continue
		}
		ends += m.degrees[edge]
		for w, word := range mask[firstWord(edge):][:len(row)] {
			bothWithin += bits.OnesCount64(row[w] & word)
		}
	}
	across := ends - 2*bothWithin
	inside := countTrue(within)
	outside := len(within) - inside
	return Mixing{
		Within:  float64(bothWithin) / pairs(inside),
		Between: float64(m.links-int64(bothWithin+across)) / pairs(outside),
		Across:  float64(across) / float64(inside*outside),
		Chance:  float64(m.links) / pairs(len(within)),
	}
}

func countTrue(flags []bool) (n int) {
	for _, flag := range flags {
		if flag {
			n++
		}
	}
	return n
}
