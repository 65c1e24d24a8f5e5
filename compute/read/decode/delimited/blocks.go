package delimited

import (
	"bytes"
	"errors"
	"io"

	"weft/internal/memory"
)

const (
	// blockBytes is the most that is read at a time. So much fits the processor's cache.
	blockBytes   = 256 << 10
	maxLineBytes = 64 << 20
)

var errLongLine = errors.New("a line is too long")

// blockReader reads text in blocks of whole lines, each ended by LF. No block is used again, so a table may keep it.
type blockReader struct {
	text    io.Reader
	buffer  []byte // an unfinished line, with room for what follows
	total   int    // bytes read
	afterCR bool   // the last of them was CR
	err     error  // io.EOF too
}

// next returns no bytes at the end of the text, and after an error.
func (b *blockReader) next() []byte {
	for b.err == nil {
		unfinished := len(b.buffer)
		b.read()
		end := bytes.LastIndexByte(b.buffer[unfinished:], '\n') + 1
		if end > 0 {
			block := b.buffer[:unfinished+end]
			b.buffer = b.buffer[len(block):]
			return block
		}
		if len(b.buffer) >= maxLineBytes {
			b.err = errLongLine
		}
	}
	return nil
}

// read appends to the buffer. At the end of the text it also ends the last line.
func (b *blockReader) read() {
	const smallest, largest = 64 << 10, 16 << 20
	if len(b.buffer) == cap(b.buffer) {
		size := max(min(b.total, largest), smallest, 2*len(b.buffer))
		b.buffer = append(memory.Make[byte](min(size, maxLineBytes))[:0], b.buffer...)
	}
	room := b.buffer[len(b.buffer):min(len(b.buffer)+blockBytes, cap(b.buffer))]
	n := 0
	for n < len(room) && b.err == nil {
		var more int
		more, b.err = b.text.Read(room[n:])
		n += more
	}
	b.total += n
	b.buffer = b.buffer[:len(b.buffer)+b.unifyEndings(room[:n])]
	if b.err != nil && len(b.buffer) > 0 && b.buffer[len(b.buffer)-1] != '\n' {
		b.buffer = append(b.buffer, '\n')
	}
}

// unifyEndings turns CR LF and CR into LF, and returns the new length of the text.
func (b *blockReader) unifyEndings(text []byte) (length int) {
	for rest := text; len(rest) > 0; {
		if b.afterCR && rest[0] == '\n' {
			rest = rest[1:]
		}
		end := bytes.IndexByte(rest, '\r')
		b.afterCR = end >= 0
		if b.afterCR {
			rest[end] = '\n'
		} else {
			end = len(rest) - 1
		}
		length += copy(text[length:], rest[:end+1])
		rest = rest[end+1:]
	}
	return length
}
