package delimited

import (
	"bytes"
	"context"

	"weft/compute/read/decode/table"
	"weft/compute/task"
)

// piece is a record or a run of plain lines, with the number of its first line.
type piece struct {
	line   int
	record string
	plain  []byte
}

// batch holds pieces until there are enough to split in parallel.
type batch struct {
	sheet     *table.Sheet
	splitters []*splitter // one for each worker
	pieces    []piece
	starts    []int // of the groups of pieces that a worker takes at a time
	bytes     int   // in the last group
}

func newBatch(ctx context.Context, sheet *table.Sheet, separator byte) *batch {
	b := &batch{sheet: sheet, starts: []int{0}}
	for range task.Workers(ctx) {
		b.splitters = append(b.splitters, newSplitter(separator))
	}
	return b
}

func (b *batch) add(ctx context.Context, p piece) error {
	const groupsPerWorker = 8
	b.pieces = append(b.pieces, p)
	b.bytes += len(p.record) + len(p.plain)
	if b.bytes < blockBytes/2 {
		return nil
	}
	if len(b.starts) == groupsPerWorker*len(b.splitters) {
		return b.flush(ctx)
	}
	b.starts = append(b.starts, len(b.pieces))
	b.bytes = 0
	return nil
}

// flush adds the pieces to the sheet.
func (b *batch) flush(ctx context.Context) error {
	b.starts = append(b.starts, len(b.pieces))
	err := b.sheet.AddAll(ctx, len(b.starts)-1, func(to *table.Sheet, worker, group int) error {
		for _, p := range b.pieces[b.starts[group]:b.starts[group+1]] {
			if err := p.addTo(to, b.splitters[worker]); err != nil {
				return err
			}
		}
		return nil
	})
	b.pieces = b.pieces[:0]
	b.starts = b.starts[:1]
	b.bytes = 0
	return err
}

func (p piece) addTo(sheet *table.Sheet, s *splitter) error {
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
