package crosslink

import (
	"context"
	"slices"

	"weft/compute/internal/kernel"
)

// maxExactChecks is the number of float64 checks that cost about as much as a tile of
// float32 products. It is the same for every kernel, so that all round alike.
const maxExactChecks = 16

// searcher is one worker of a pair search. A tile is screened in int8, unless its candidates
// are listed, and the few pairs left are checked in float64. If many are left, or the previous tile
// had many cross-links, it is multiplied in float32 instead, and only the pairs within rounding
// error of the threshold are checked.
type searcher struct {
	tile          Tile
	rows, columns seriesCache
	series        *Series
	thresholds    []float64 // ascending
	worker        int
	visit         func(worker int, tile *Tile)
	totals        []Totals    // of the current row of blocks, by level
	listed        []candidate // those of the current row of blocks that are still to come
	dense         bool        // whether the previous tile had many cross-links
}

// searchBlockRow compares the first of blocks with itself and each of the others, and
// returns the totals at each level.
func (s *searcher) searchBlockRow(ctx context.Context, blocks []block) ([]Totals, error) {
	clear(s.totals)
	s.dense = false
	s.listed = blocks[0].candidates
	for i := range blocks {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s.searchBlocks(&blocks[0], &blocks[i])
	}
	return slices.Clone(s.totals), nil
}

// searchBlocks visits the cross-links between two blocks, one tile at a time.
func (s *searcher) searchBlocks(rows, columns *block) {
	screen, useful := s.screen(rows, columns)
	tile := &s.tile
	for row := 0; row < rows.count; row += kernel.Rows {
		candidates := kernel.Rows * kernel.Block
		if useful && !s.dense {
			if rows.isListed {
				row, s.listed = nextCandidates(s.listed, &tile.marks.Passed, columns.first/kernel.Block, row)
			} else {
				row = screen.Next(&tile.marks.Passed, row)
			}
			if row >= rows.count {
				return
			}
			candidates = tile.marks.Passed.Count()
		}
		tile.row = rows.first + row
		tile.column = columns.first
		if candidates > maxExactChecks {
			s.multiply(rows, row, columns)
		}
		tile.level = 0
		links := s.applyThreshold(candidates)
		s.dense = links > maxExactChecks/2
		for tile.level++; tile.level < len(s.thresholds) && links > 0; tile.level++ {
			links = s.applyThreshold(links)
		}
	}
}

// screen prepares the int8 screen of two blocks. It is not useful if it cannot rule out any pair.
func (s *searcher) screen(rows, columns *block) (_ kernel.Screen, useful bool) {
	if rows.isListed {
		return kernel.Screen{}, true
	}
	if rows.heads != nil && columns.heads != nil {
		return s.series.kernel.Screen(rows.heads, columns.heads, headThreshold)
	}
	return s.series.kernel.Screen(rows.int8Block(), columns.int8Block(), s.thresholds[0])
}

// multiply fills the tile with float32 products.
func (s *searcher) multiply(rows *block, row int, columns *block) {
	s.series.kernel.Multiply(&s.tile.r, rows.float32Block(), row, columns.float32Block())
	if columns == rows {
		for i := range s.tile.r {
			clear(s.tile.r[i][:row+i+1]) // the diagonal and what lies below it
		}
	}
}

// applyThreshold finds, counts and visits the tile's cross-links at its level, and
// returns their number. Up to maxExactChecks candidates must be marked in marks.Passed.
// For more, the tile must hold all its products.
func (s *searcher) applyThreshold(candidates int) int {
	tile := &s.tile
	threshold := s.thresholds[s.tile.level]
	var sum float64
	if candidates > maxExactChecks {
		slack := kernel.Float32Error(s.series.Steps())
		sum = s.series.kernel.Classify(&tile.marks, &tile.r, float32(threshold-slack), float32(threshold+slack))
	} else {
		tile.marks = kernel.Classified{Uncertain: tile.marks.Passed}
	}
	sum += s.checkUncertain(threshold)
	links := tile.marks.Passed.Count()
	if links > 0 {
		positive := tile.marks.Positive.Count()
		s.totals[tile.level].add(Totals{Links: int64(links), Positive: int64(positive), Strength: 2 * sum})
		tile.sum = sum
		s.visit(s.worker, tile)
	}
	return links
}

// checkUncertain decides the uncertain pairs of the tile in float64, and returns
// the sum of r over those that pass.
func (s *searcher) checkUncertain(threshold float64) (sum float64) {
	tile := &s.tile
	for i, j := range tile.marks.Uncertain.All() {
		a, b := tile.row+i, tile.column+j
		if a >= b || b >= s.series.Edges() {
			continue
		}
		r := correlation(s.rows.read(s.series, a), s.columns.read(s.series, b))
		if r > threshold || r < -threshold {
			sum += r
			tile.r[i][j] = float32(r)
			tile.marks.Passed.Set(i, j)
			if r > 0 {
				tile.marks.Positive.Set(i, j)
			}
		}
	}
	return sum
}
