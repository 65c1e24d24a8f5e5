package delimited

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"weft/compute/note"
	"weft/compute/read/decode/table"
)

// Decode reads delimited text in UTF-8 or UTF-16, and detects its separator from the first lines. Quoting
// follows RFC 4180, except that stray quotation marks are allowed. Lines that start with #, % or // are
// comments. Lines are split in parallel, in time and memory linear in the size of the text.
func Decode(ctx context.Context, r io.Reader) (*table.Table, error) {
	in := newLines(ctx, r)
	firstLines := in.peek()
	s := newSplitter(findSeparator(firstLines))
	commentLines := newComments(s, firstLines)
	sheet := &table.Sheet{Spaced: s.separator == blanks, DecimalComma: s.separator == ';'}

	pending := newBatch(ctx, sheet, s.separator)
	err := gather(ctx, in, commentLines, pending)
	if err := cmp.Or(err, pending.finish(ctx)); err != nil {
		return nil, err
	}
	t, err := sheet.Table(ctx)
	if err != nil {
		return nil, err
	}
	commentLines.addNotes(&t.Notes)
	t.Format = separatorName(s.separator) + "-separated text"
	return t, nil
}

// gather adds all the lines that are neither blank nor comments to a batch.
func gather(ctx context.Context, in *lines, commentLines *comments, pending *batch) (err error) {
	s := commentLines.splitter
	for started := false; ; {
		next := textPiece{line: in.number + 1}
		if started {
			next.plain = in.nextPlain(s.separator)
		}
		if next.plain == nil {
			line, ok := in.next()
			if !ok {
				return in.err()
			}
			if strings.TrimLeft(line, " ") == "" || commentLines.consume(next.line, line) {
				continue
			}
			if !started {
				started = true
				pending.sheet.Caption = commentLines.caption()
			}
			next.record, err = wholeRecord(in, s, line)
			if err != nil {
				return err
			}
		}
		if err := pending.add(ctx, next); err != nil {
			return err
		}
	}
}

// wholeRecord adds to a line the following ones, if a quoted cell runs on.
func wholeRecord(in *lines, s *splitter, line string) (string, error) {
	const mostLines = 20
	first := in.number
	record := line
	for s.unclosed(record) {
		more, ok := in.next()
		if err := in.err(); err != nil {
			return "", err
		}
		if !ok || in.number > first+mostLines {
			return "", fmt.Errorf("line %d (%s) opens a quotation mark that is not closed; "+
				"close or remove it, and check that the file is complete", first, note.Quote(line))
		}
		record += " " + more
	}
	return record, nil
}
