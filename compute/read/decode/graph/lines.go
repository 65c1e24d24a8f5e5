package graph

import (
	"bytes"
	"slices"
	"strings"
)

// lines is the tokeniser of the formats that are made of lines of fields. What
// it returns is valid until it moves to another line.
type lines struct {
	*builder
	tokens    tokens
	comments  string // the marks that begin a line to be skipped
	separator [256]bool
	block     []byte // the whole lines that have been read ahead
	rest      []byte // of the current line, from its next field
}

// newLines splits fields at white space and at the given separators.
func newLines(b *builder, comments, separators string) *lines {
	l := &lines{builder: b, tokens: newTokens(b, scanWholeLines, largestRead), comments: comments}
	for c := range l.separator {
		l.separator[c] = c <= ' ' || strings.IndexByte(separators, byte(c)) >= 0
	}
	return l
}

// scanWholeLines is a [bufio.SplitFunc] that takes all the whole lines there are.
func scanWholeLines(data []byte, atEOF bool) (advance int, block []byte, err error) {
	if atEOF {
		advance = len(data)
	} else if bytes.IndexByte(data, '\n') >= 0 { // This search is the faster one in a very long line.
		advance = bytes.LastIndexByte(data, '\n') + 1
	}
	if advance == 0 {
		return 0, nil, nil
	}
	return advance, data[:advance], nil
}

// hasBlock reads ahead if need be, and reports whether a line is left.
func (l *lines) hasBlock() bool {
	if len(l.block) == 0 {
		l.block, _ = l.tokens.next()
	}
	return len(l.block) > 0 && l.ok()
}

// nextLine moves to the next line that is neither blank nor a comment.
func (l *lines) nextLine() bool {
	for {
		l.rest = nil
		if !l.hasBlock() {
			return false
		}
		l.rest, l.block, _ = bytes.Cut(l.block, []byte{'\n'})
		l.line++
		l.skip(0)
		if l.hasField() && strings.IndexByte(l.comments, l.rest[0]) < 0 {
			return true
		}
	}
}

// skip passes over so many bytes and the separators after them.
func (l *lines) skip(count int) {
	rest := l.rest
	for count < len(rest) && l.separator[rest[count]] {
		count++
	}
	l.rest = rest[count:]
}

// hasField reports whether the current line goes on.
func (l *lines) hasField() bool { return len(l.rest) > 0 && l.ok() }

// more moves to the next field, on this line or a later one.
func (l *lines) more() bool { return l.hasField() || l.nextLine() }

// field returns the next field of the line without its quotation marks, or
// nothing at the end of the line.
func (l *lines) field() []byte {
	rest := l.rest
	if len(rest) > 0 && rest[0] == '"' {
		return l.quoted()
	}
	end := 0
	for end < len(rest) && !l.separator[rest[end]] {
		end++
	}
	l.skip(end)
	return rest[:end]
}

// quoted reads up to a quotation mark that ends a field, or else the whole line.
func (l *lines) quoted() []byte {
	rest := l.rest
	for end := 1; end < len(rest); end++ {
		if rest[end] == '"' && (end+1 == len(rest) || l.separator[rest[end+1]]) {
			l.skip(end + 1)
			return rest[1:end]
		}
	}
	l.rest = nil
	return bytes.TrimSpace(rest[1:])
}

// value returns the number that the line must have next.
func (l *lines) value() float64 {
	if !l.hasField() {
		l.failExpected(nil, "the weight of its link")
	}
	return l.number(l.field())
}

// endLine checks that nothing is left of the line.
func (l *lines) endLine() {
	if l.hasField() {
		l.failExpected(l.field(), "the end of the line")
	}
}

// entry returns the next number of a matrix, whose rows may be broken anywhere.
func (l *lines) entry(row, col int) float64 {
	if !l.more() {
		l.failCutShort("before row %d, column %d of its matrix", row+1, col+1)
	}
	return l.number(l.field())
}

// endMatrix checks that the last matrix of a file is followed by nothing.
func (l *lines) endMatrix() {
	if l.more() {
		l.failLine("has more values than a matrix of the declared size, starting with %s", quote(l.field()))
	}
}

// checkLastWeight refuses a file that stops in the middle of a line, just
// before the weight that all its other links have.
func (l *lines) checkLastWeight(weights *column, lastLinkAt int) {
	endsInLink := l.input.unterminated && lastLinkAt == l.line
	onlyLastLacksWeight := weights.given > 0 && weights.given == l.links()-1 && len(weights.Values) < l.links()
	if endsInLink && onlyLastLacksWeight {
		l.failCutShort("before the weight of its last link")
	}
}

// oneOf returns the next field in lower case, which must be among the words.
func (l *lines) oneOf(words ...string) string {
	field := l.field()
	word := lower(field)
	if !slices.Contains(words, word) {
		l.failExpected(field, "the word "+strings.Join(words, " or "))
	}
	return word
}
