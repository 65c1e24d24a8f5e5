package graph

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
)

const (
	bufferBytes   = 64 << 10
	largestRead   = 1 << 20
	maxTokenBytes = 64 << 20 // of one line, string or tag
)

// input turns every line ending into LF, and stops when its context is
// cancelled. It never returns no bytes without an error.
type input struct {
	ctx          context.Context
	text         io.Reader
	afterCR      bool
	unterminated bool  // the last line so far has no ending
	err          error // io.EOF too
}

func (in *input) Read(p []byte) (n int, err error) {
	for n == 0 && len(p) > 0 && in.err == nil {
		in.err = in.ctx.Err()
		if in.err == nil {
			n, in.err = in.text.Read(p[:min(len(p), largestRead)])
			n = in.unifyEndings(p[:n])
		}
	}
	if n > 0 {
		in.unterminated = p[n-1] != '\n'
	}
	return n, in.err
}

// unifyEndings rewrites p in place and returns its new length.
func (in *input) unifyEndings(p []byte) int {
	if !in.afterCR && bytes.IndexByte(p, '\r') < 0 {
		return len(p)
	}
	n := 0
	for _, c := range p {
		repeated := c == '\n' && in.afterCR
		in.afterCR = c == '\r'
		if in.afterCR {
			c = '\n'
		}
		if !repeated {
			p[n] = c
			n++
		}
	}
	return n
}

// failure returns what kept the text from being read to its end, if anything.
func (in *input) failure() error {
	if errors.Is(in.err, io.EOF) {
		return nil
	}
	return in.err
}

// tokens cuts the input into pieces of bounded size.
type tokens struct {
	b       *builder
	scanner *bufio.Scanner
}

func newTokens(b *builder, split bufio.SplitFunc, bufferBytes int) tokens {
	scanner := bufio.NewScanner(&b.input)
	scanner.Buffer(make([]byte, bufferBytes), maxTokenBytes)
	scanner.Split(split)
	return tokens{b: b, scanner: scanner}
}

// next returns a piece that is valid until the next call.
func (t tokens) next() (token []byte, ok bool) {
	if t.b.ok() && t.scanner.Scan() {
		return t.scanner.Bytes(), true
	}
	if errors.Is(t.scanner.Err(), bufio.ErrTooLong) {
		t.b.failTooLong()
	}
	return nil, false
}
