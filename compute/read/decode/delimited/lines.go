package delimited

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text turns bytes into UTF-8 by their byte-order mark. Without one they pass
// unchanged, so that names in another encoding stay different from each other.
func Text(r io.Reader) io.Reader {
	buffered := bufio.NewReaderSize(r, 16)
	first, _ := buffered.Peek(1) // The next read meets any error again.
	if len(first) == 1 && first[0] < utf8.RuneSelf {
		return buffered // No mark starts so, and the decoder would copy the text twice.
	}
	return transform.NewReader(buffered, unicode.BOMOverride(transform.Nop))
}

// marks are the characters that may start a quotation or a comment.
const marks = `"#%/`

// lines reads text a line at a time, whatever ends the lines, or many at a time where they are plain.
type lines struct {
	ctx    context.Context
	blocks blockReader
	block  []byte   // the rest of the present block
	ahead  [][]byte // the further blocks that peek has read
	number int      // of the last line that was returned
	// fromMarks has, for each mark, the length of the block from where it next takes effect. Once the block is
	// shorter than that, the mark has been passed.
	fromMarks [len(marks)]int
}

func newLines(ctx context.Context, r io.Reader) *lines {
	return &lines{ctx: ctx, blocks: blockReader{text: Text(r)}}
}

// peek returns the first lines without consuming them, which are enough to detect the separator.
func (l *lines) peek() (first []string) {
	const mostLines, fewestLines, enoughBytes = 500, 8, 16 << 10
	var block []byte
	for size := 0; len(first) < mostLines && (size < enoughBytes || len(first) < fewestLines); {
		if len(block) == 0 {
			block = l.blocks.next()
			if block == nil {
				break
			}
			l.ahead = append(l.ahead, block)
		}
		var line string
		line, block = cutLine(block)
		first = append(first, line)
		if !startsAsComment(line) {
			size += len(line)
		}
	}
	return first
}

// cutLine returns the first line of a block, which shares its memory, and the other lines.
func cutLine(block []byte) (line string, rest []byte) {
	end := bytes.IndexByte(block, '\n')
	return unsafe.String(&block[0], end), block[end+1:]
}

func (l *lines) next() (line string, ok bool) {
	l.number++
	if !l.hasMore() {
		return "", false
	}
	line, l.block = cutLine(l.block)
	return line, true
}

// hasMore moves to another block if need be, and reports whether a line is left.
func (l *lines) hasMore() bool {
	if len(l.block) > 0 || l.ctx.Err() != nil {
		return len(l.block) > 0
	}
	if len(l.ahead) > 0 {
		l.block, l.ahead = l.ahead[0], l.ahead[1:]
	} else {
		l.block = l.blocks.next()
	}
	for i := range l.fromMarks {
		l.fromMarks[i] = math.MaxInt
	}
	return len(l.block) > 0
}

// nextPlain returns the lines before the next comment or needed quotation mark, unless they are too few to be
// worth a page.
func (l *lines) nextPlain(separator byte) []byte {
	const fewestBytes = 2 << 10
	if !l.hasMore() {
		return nil
	}
	end := len(l.block)
	for i := 0; i < len(marks) && end >= fewestBytes; i++ {
		if l.fromMarks[i] > len(l.block) {
			l.fromMarks[i] = len(l.block) - indexOfMark(l.block, marks[i], separator)
		}
		end = min(end, len(l.block)-l.fromMarks[i])
	}
	if end < fewestBytes {
		return nil
	}
	end = bytes.LastIndexByte(l.block[:end], '\n') + 1
	if end < fewestBytes {
		return nil
	}
	plain := l.block[:end]
	l.block = l.block[end:]
	l.number += bytes.Count(plain, []byte{'\n'})
	return plain
}

// indexOfMark returns where a mark first takes effect in a block, or else the length of the block.
// A % or a / does so only at the start of a line, and a quotation mark only if its cell needs it.
func indexOfMark(block []byte, mark, separator byte) int {
	for at := 0; ; at++ {
		skipped := bytes.IndexByte(block[at:], mark)
		if skipped < 0 {
			return len(block)
		}
		at += skipped
		if mark == '"' {
			closing := endOfNeedlessQuotes(block, at, separator)
			if closing < 0 {
				return at
			}
			at = closing
			continue
		}
		before := bytes.TrimRight(block[:at], " ")
		if mark == '#' || len(before) == 0 || before[len(before)-1] == '\n' {
			return at
		}
	}
}

// endOfNeedlessQuotes returns the place of the closing quotation mark, if the marks enclose a whole cell that would
// be the same without them, as most names that R writes are. Otherwise it returns -1.
func endOfNeedlessQuotes(block []byte, opening int, separator byte) int {
	endsCell := func(b byte) bool { return b == separator || b == '\n' }
	closing := opening + 1
	for block[closing] != '"' && block[closing] != '\t' && !endsCell(block[closing]) {
		closing++
	}
	isWritten := closing > opening+1 && block[opening+1] != ' '
	startsCell := opening == 0 || endsCell(block[opening-1])
	if isWritten && startsCell && block[closing] == '"' && endsCell(block[closing+1]) {
		return closing
	}
	return -1
}

func (l *lines) err() error {
	switch err := l.blocks.err; {
	case errors.Is(err, errLongLine):
		return fmt.Errorf("line %d is over %d MB long, so this is not a table; save the data with one row on each line",
			l.number, maxLineBytes>>20)
	case errors.Is(err, io.EOF):
		return l.ctx.Err()
	default:
		return cmp.Or(l.ctx.Err(), err)
	}
}
