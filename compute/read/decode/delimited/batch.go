package delimited

import (
	"bytes"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"weft/compute/read/decode/table"
	"weft/compute/task"
)

// textPiece is a record or a run of plain lines, with the number of its first line.
type textPiece struct {
	line   int
	record string
	plain  []byte
}

// batch holds pieces until there are enough to split in parallel.
type batch struct {
	sheet     *table.Sheet
	splitters []*splitter // one for each worker
	pieces    []textPiece
	starts    []int          // of the groups of pieces that a worker takes at a time
	bytes     int            // in the last group
	splitting errgroup.Group // the batch before, while this one is read
}

func newBatch(ctx context.Context, sheet *table.Sheet, separator byte) *batch {
	b := &batch{sheet: sheet, starts: []int{0}}
	for range task.Workers(ctx) {
		b.splitters = append(b.splitters, newSplitter(separator))
	}
	return b
}

func (b *batch) add(ctx context.Context, p textPiece) error {
	const groupsPerWorker = 8
	b.pieces = append(b.pieces, p)
	b.bytes += len(p.record) + len(p.plain)
	if b.bytes < blockBytes/2 {
		return nil
	}
	if len(b.starts) == groupsPerWorker*len(b.splitters) {
		return b.start(ctx)
	}
	b.starts = append(b.starts, len(b.pieces))
	b.bytes = 0
	return nil
}

// start begins to add the pieces to the sheet, once the batch before has been added.
func (b *batch) start(ctx context.Context) error {
	if err := b.splitting.Wait(); err != nil {
		return err
	}
	add := b.take(ctx)
	if len(b.splitters) == 1 {
		return add()
	}
	b.splitting.Go(add)
	return nil
}

// finish returns when all pieces have been added to the sheet.
func (b *batch) finish(ctx context.Context) error {
	if err := b.splitting.Wait(); err != nil {
		return err
	}
	return b.take(ctx)()
}

// take empties the batch, and returns the function that adds its pieces to the sheet.
func (b *batch) take(ctx context.Context) func() error {
	pieces, starts := b.pieces, append(slices.Clone(b.starts), len(b.pieces))
	b.pieces = make([]textPiece, 0, len(pieces))
	b.starts = b.starts[:1]
	b.bytes = 0
	return func() (err error) {
		defer task.Recover(&err)
		return b.sheet.AddAll(ctx, len(starts)-1, func(to *table.Sheet, worker, group int) error {
			for _, p := range pieces[starts[group]:starts[group+1]] {
				if err := p.addTo(to, b.splitters[worker]); err != nil {
					return err
				}
			}
			return nil
		})
	}
}

func (p textPiece) addTo(sheet *table.Sheet, s *splitter) error {
	if p.plain != nil {
		blankQuotes(p.plain)
		return sheet.AddLines(p.line, p.plain, s.separator)
	}
	cells := s.split(withoutTrailingComment(p.record))
	if len(cells) == 0 {
		return nil
	}
	return sheet.Add(p.line, cells)
}

// blankQuotes turns quotation marks into spaces, which are trimmed from the cells.
func blankQuotes(text []byte) {
	for at := bytes.IndexByte(text, '"'); at >= 0; at = bytes.IndexByte(text, '"') {
		text[at] = ' '
		text = text[at+1:]
	}
}
