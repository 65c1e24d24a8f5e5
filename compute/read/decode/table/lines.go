package table

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// Blanks is the separator that stands for any run of spaces and tabs.
const Blanks = ' '

// AddLines is like Add for each line of a text without quotation marks or comments, but many times as fast.
// Each line must end with LF. Lines of nothing but spaces are passed over. The sheet keeps the text, which must
// not be changed afterwards.
func (s *Sheet) AddLines(firstLine int, text []byte, separator byte) error {
	s.closePage()
	p := splitLines(firstLine, text, separator)
	kept := p.rows[:0]
	for _, r := range p.rows {
		switch {
		case p.isWritten(r, separator):
			kept = append(kept, r)
			s.count(int(r.cells))
		case p.isEmptyRow(r, separator):
			s.blank = append(s.blank, int(r.line))
		}
	}
	p.rows = kept
	if len(kept) > 0 {
		s.pages = append(s.pages, p)
	}
	s.hasCommas = s.hasCommas || separator != ',' && bytes.IndexByte(text, ',') >= 0
	return CheckSize(s.rows+len(s.blank), s.widest, s.cells)
}

// isWritten reports whether some cell of a row is not empty.
func (p *rowPage) isWritten(r rowSpan, separator byte) bool {
	for cell := r.first; cell < r.first+r.cells; cell++ {
		first := p.text[p.bounds[cell]]
		if isVisible(first) && first != separator || p.cell(cell) != "" {
			return true
		}
	}
	return false
}

// isEmptyRow reports whether a line in which nothing is written holds more than spaces.
func (p *rowPage) isEmptyRow(r rowSpan, separator byte) bool {
	if separator == Blanks {
		return r.cells > 0
	}
	return len(bytes.Trim(p.text[p.bounds[r.first]:p.bounds[r.first+r.cells]], " \n")) > 0
}

// splitLines returns a page with a row for each line. It takes 64 bytes at a time, as a bit for each, and so
// has no branch that depends on the length of a cell.
func splitLines(firstLine int, text []byte, separator byte) rowPage {
	rows := make([]rowSpan, 0, bytes.Count(text, []byte{'\n'}))
	mostCells := cap(rows) + bytes.Count(text, []byte{separator})
	tabs := 0
	if separator == Blanks {
		tabs = bytes.Count(text, []byte{'\t'})
		mostCells = min(mostCells+tabs, len(text)/2)
	}
	bounds := make([]uint32, mostCells+1)
	cells, firstOfRow := 0, 0
	carry := uint64(1) // the byte before the chunk ends a cell
	for at := 0; at < len(text); at += 64 {
		var last [64]byte
		chunk := &last
		if len(text)-at >= len(chunk) {
			chunk = (*[64]byte)(text[at:])
		} else {
			copy(last[:], text[at:])
		}
		lineEnds := placesOf(chunk, '\n')
		ends := lineEnds | placesOf(chunk, separator)
		cannotStart := ^uint64(0) << min(len(text)-at, 64)
		if tabs > 0 {
			ends |= placesOf(chunk, '\t')
		}
		if separator == Blanks {
			cannotStart |= ends
		}
		starts := (ends<<1 | carry) &^ cannotStart
		carry = ends >> 63
		for ; lineEnds != 0; lineEnds &= lineEnds - 1 {
			next := cells + bits.OnesCount64(starts&(lineEnds^(lineEnds-1)))
			line := uint32(firstLine + len(rows))
			rows = append(rows, rowSpan{first: uint32(firstOfRow), cells: uint32(next - firstOfRow), line: line})
			firstOfRow = next
		}
		for ; starts != 0; starts &= starts - 1 {
			bounds[cells] = uint32(at + bits.TrailingZeros64(starts))
			cells++
		}
	}
	bounds[cells] = uint32(len(text))
	return rowPage{text: text[:len(text):len(text)], bounds: bounds[:cells+1], rows: rows}
}

// placesOf returns a bit for each byte of a chunk, which is set where that equals an ASCII character.
func placesOf(chunk *[64]byte, character byte) uint64 {
	pattern := eachByte * uint64(character)
	eight := func(at int) uint64 {
		const lows, gather = 0x7f * eachByte, 0x0002040810204081
		word := binary.LittleEndian.Uint64(chunk[at:])
		differing := (word&lows ^ pattern) + lows | word | lows
		return ^differing * gather >> 56 << at
	}
	return eight(0) | eight(8) | eight(16) | eight(24) | eight(32) | eight(40) | eight(48) | eight(56)
}
