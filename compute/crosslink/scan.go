package crosslink

import (
	"context"

	"weft/compute/internal/kernel"
	"weft/compute/task"
)

// Tally sums up a set of cross-links.
type Tally struct {
	Links, Positive int64   // unordered pairs: all of them, and those with r > 0
	Strength        float64 // ν, the signed sum of r over ordered pairs
}

func (t *Tally) add(other Tally) {
	t.Links += other.Links
	t.Positive += other.Positive
	t.Strength += other.Strength
}

// Count tallies the pairs of edges with |r| > threshold.
func (s *Series) Count(ctx context.Context, threshold float64) (Tally, error) {
	return s.Scan(ctx, threshold, func(int, *Strip) {})
}

// Scan is Count that also hands each cross-link to visit, once, in a strip that
// is valid only during the call. Calls run in parallel, but never two with the
// same worker, which is below task.Workers(ctx), nor two that share the lower
// edge of a cross-link.
func (s *Series) Scan(ctx context.Context, threshold float64, visit func(worker int, strip *Strip)) (Tally, error) {
	if err := checkThreshold(threshold); err != nil {
		return Tally{}, err
	}
	blocks, err := s.blocks(ctx)
	if err != nil {
		return Tally{}, err
	}
	scanners := make([]*scanner, task.Workers(ctx))
	tallies := make([]Tally, len(blocks))
	err = task.Each(ctx, len(blocks), func(ctx context.Context, worker, i int) (err error) {
		if scanners[worker] == nil {
			scanners[worker] = &scanner{series: s, threshold: threshold, worker: worker, visit: visit}
		}
		tallies[i], err = scanners[worker].band(ctx, blocks[i:])
		return err
	})
	if err != nil {
		return Tally{}, err
	}
	var total Tally
	for _, tally := range tallies {
		total.add(tally)
	}
	return total, nil
}

// crowd is the number of float64 checks that cost as much as a strip of float32
// products.
const crowd = 16

// scanner is one worker of a scan. A strip is screened in int8, and the few pairs
// left are checked in float64. If many are left, or the strip before was crowded,
// it is multiplied in float32 instead, and only the pairs within rounding of the
// threshold are checked.
type scanner struct {
	strip         Strip
	rows, columns exact
	series        *Series
	threshold     float64
	worker        int
	visit         func(worker int, strip *Strip)
	tally         Tally // of the band so far
	crowded       bool
}

// band scans the first of blocks against itself and each of the others.
func (s *scanner) band(ctx context.Context, blocks []block) (Tally, error) {
	s.tally, s.crowded = Tally{}, false
	for i := range blocks {
		if err := ctx.Err(); err != nil {
			return Tally{}, err
		}
		s.scan(&blocks[0], &blocks[i])
	}
	return s.tally, nil
}

func (s *scanner) scan(rows, columns *block) {
	screen, useful := s.series.kernel.Screen(rows.coarse, columns.coarse, s.threshold)
	strip := &s.strip
	for row := 0; row < rows.count; row += kernel.Rows {
		screened := useful && !s.crowded
		if screened {
			if row = screen.Next(&strip.marks.Doubtful, row); row >= rows.count {
				return
			}
		}
		strip.row, strip.column = rows.first+row, columns.first
		var sum float64
		if screened && strip.marks.Doubtful.Count() <= crowd {
			strip.marks.Kept, strip.marks.Positive = kernel.Marks{}, kernel.Marks{}
		} else {
			sum = s.multiply(rows, row, columns)
		}
		sum += s.settleDoubts()
		links := strip.marks.Kept.Count()
		s.crowded = links > crowd/2
		if links > 0 {
			s.tally.add(Tally{int64(links), int64(strip.marks.Positive.Count()), 2 * sum})
			s.visit(s.worker, strip)
		}
	}
}

// multiply fills the strip from float32 products, and returns the sum of r over
// its certain cross-links.
func (s *scanner) multiply(rows *block, row int, columns *block) float64 {
	strip := &s.strip
	s.series.kernel.Multiply(&strip.r, rows.fine(), row, columns.fine())
	if columns == rows {
		for i := range strip.r {
			clear(strip.r[i][:row+i+1]) // the diagonal and what lies below it
		}
	}
	slack := kernel.FineError(s.series.Steps())
	return s.series.kernel.Sift(&strip.marks, &strip.r, float32(s.threshold-slack), float32(s.threshold+slack))
}

// settleDoubts decides the doubtful pairs of the strip in float64, and returns
// the sum of r over those that pass.
func (s *scanner) settleDoubts() (sum float64) {
	strip := &s.strip
	for i, j := range strip.marks.Doubtful.All() {
		a, b := strip.row+i, strip.column+j
		if a >= b || b >= s.series.Edges() {
			continue
		}
		r := s.correlation(a, b)
		if r > s.threshold || r < -s.threshold {
			sum += r
			strip.r[i][j] = float32(r)
			strip.marks.Kept.Set(i, j)
			if r > 0 {
				strip.marks.Positive.Set(i, j)
			}
		}
	}
	return sum
}

func (s *scanner) correlation(a, b int) float64 {
	return correlation(s.rows.read(s.series, a), s.columns.read(s.series, b))
}
