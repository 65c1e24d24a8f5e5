package graph

import "bytes"

// gmlTokens cuts GML into words, strings and brackets. What it returns is valid
// until it is next called.
type gmlTokens struct {
	*builder
	tokens       tokens
	pendingLines int // the line endings within the last string
}

func newGMLTokens(b *builder) *gmlTokens {
	t := &gmlTokens{builder: b}
	b.line = 1
	t.tokens = newTokens(b, t.split, bufferBytes)
	return t
}

// split is a bufio.SplitFunc that also counts lines.
func (t *gmlTokens) split(data []byte, atEOF bool) (advance int, token []byte, err error) {
	start := 0
	t.line += t.pendingLines
	t.pendingLines = 0
	for ; start < len(data) && data[start] <= ' '; start++ {
		if data[start] == '\n' {
			t.line++
		}
	}
	rest := data[start:]
	if len(rest) == 0 {
		return start, nil, nil
	}
	length := gmlTokenLength(rest)
	if length <= 0 {
		if !atEOF {
			return start, nil, nil
		}
		length = len(rest)
		if rest[0] == '"' {
			t.fail("the string that opens on line %d is never closed; %s", t.line, truncatedAdvice)
		}
	}
	if rest[0] == '"' {
		t.pendingLines = bytes.Count(rest[:length], []byte("\n"))
	}
	return start + length, rest[:length], nil
}

// gmlTokenLength returns the length of the first token, or at most 0 if the token may go on beyond the text.
func gmlTokenLength(text []byte) int {
	switch text[0] {
	case '[', ']':
		return 1
	case '#':
		return bytes.IndexByte(text, '\n')
	case '"':
		inner := bytes.IndexByte(text[1:], '"')
		if inner >= 0 {
			return inner + 2
		}
		return 0
	}
	for i, c := range text {
		if c <= ' ' || c == '[' || c == ']' || c == '"' {
			return i
		}
	}
	return 0
}

// next returns the next token that is no comment, or nil.
func (t *gmlTokens) next() []byte {
	for {
		token, ok := t.tokens.next()
		if !ok || !t.ok() {
			return nil
		}
		// Text from a web page may have no-break spaces, which would hide a key.
		token = bytes.TrimSpace(token)
		if len(token) > 0 && token[0] != '#' {
			return token
		}
	}
}

// gmlList is the position in one list of keys and values.
type gmlList struct {
	depth    int // 0 for the file itself
	openedAt int
	key      []byte
	value    []byte // without quotation marks; empty for a list
	quoted   bool
	nested   bool // the value is a list that has not been entered
}

// enter begins the list that is the current value of outer. The inner list is
// passed in so that its memory is reused.
func (t *gmlTokens) enter(outer, inner *gmlList) *gmlList {
	outer.nested = false
	*inner = gmlList{depth: outer.depth + 1, openedAt: t.line, key: inner.key}
	t.checkDepth(inner.depth)
	return inner
}

// nextPair moves to the next key and value, and reports whether the list goes on.
func (t *gmlTokens) nextPair(list *gmlList) bool {
	if list.nested {
		t.skipList(list)
	}
	key := t.next()
	switch {
	case key == nil:
		t.endOfFile(list.depth, list.openedAt)
		return false
	case key[0] == ']' && list.depth > 0:
		return false
	case key[0] == ']' || key[0] == '[' || key[0] == '"' || startsNumber(key):
		t.failExpected(key, "a key such as node or label")
		return false
	}
	list.key = append(list.key[:0], key...)
	value := t.next()
	if value == nil {
		t.failCutShort("before the value of %s", quote(list.key))
		return false
	}
	list.value = value
	list.nested = value[0] == '['
	list.quoted = value[0] == '"'
	switch {
	case list.nested:
		list.value = nil
	case list.quoted:
		list.value = unescape(value[1 : len(value)-1])
	case value[0] == ']':
		t.failLine("lacks the value of %s", quote(list.key))
	}
	return t.ok()
}

// skipList passes over the list that is the current value of outer.
func (t *gmlTokens) skipList(outer *gmlList) {
	openedAt := t.line
	for depth := outer.depth + 1; depth > outer.depth && t.ok(); {
		t.checkDepth(depth)
		token := t.next()
		switch {
		case token == nil:
			t.endOfFile(depth, openedAt)
		case token[0] == '[':
			depth++
		case token[0] == ']':
			depth--
		}
	}
	outer.nested = false
}

func (t *gmlTokens) endOfFile(depth, openedAt int) {
	if depth > 0 {
		t.failCutShort("before the bracket of line %d is closed", openedAt)
	}
}
