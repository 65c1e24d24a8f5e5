package table

import (
	"math"
	"unsafe"
)

// rowPage holds some consecutive rows, so that a large sheet grows without being copied.
type rowPage struct {
	text   []byte   // the cells, each followed by one byte; it is not changed once the page is closed
	bounds []uint32 // cell i starts at bounds[i]
	rows   []rowSpan
	// firstRow is the number of the first of the rows in the sheet.
	firstRow int
	// plain has the [page.decimal] of each cell. Only the pages of a small sheet have it.
	plain []float64
}

// rowSpan says which cells of a page make a row, and on which line of the file that stands.
type rowSpan struct{ first, cells, line uint32 }

// written returns a cell with any space around it.
func (p *rowPage) written(cell uint32) []byte { return p.text[p.bounds[cell] : p.bounds[cell+1]-1] }

func (p *rowPage) cell(i uint32) string {
	text := p.written(i)
	return Trim(unsafe.String(unsafe.SliceData(text), len(text)))
}

// decimal returns the value of a cell that [Decimal] reads with a mark, and NaN for any other.
func (p *rowPage) decimal(cell uint32, mark byte) float64 {
	text := p.written(cell)
	for len(text) > 0 && text[len(text)-1] <= ' ' {
		text = text[:len(text)-1]
	}
	for len(text) > 0 && text[0] <= ' ' {
		text = text[1:]
	}
	value, ok := Decimal(text, mark)
	if !ok {
		return math.NaN()
	}
	return value
}

// indexStep is the number of rows for which a sheet has one entry in its index of pages.
const indexStep = 16

// indexPages numbers the rows of the pages, once all have been added.
func (s *Sheet) indexPages() {
	s.pageOf = make([]uint32, 0, s.rows/indexStep+1)
	rows := 0
	for i := range s.pages {
		s.pages[i].firstRow = rows
		rows += len(s.pages[i].rows)
		for len(s.pageOf)*indexStep < rows {
			s.pageOf = append(s.pageOf, uint32(i))
		}
	}
}

// rowsFrom returns the page of a row, with its rows from that one on.
func (s *Sheet) rowsFrom(row int) (*rowPage, []rowSpan) {
	for i := s.pageOf[uint(row)/indexStep]; ; i++ {
		p := &s.pages[i]
		if row-p.firstRow < len(p.rows) {
			return p, p.rows[row-p.firstRow:]
		}
	}
}

// parseIfSmall parses the plain numbers of a sheet so small that the search for its header and the
// roles of its columns visit every cell, and so would parse it several times.
func (s *Sheet) parseIfSmall() {
	if s.cells > maxProfiledCells {
		return
	}
	for i := range s.pages {
		p := &s.pages[i]
		p.plain = make([]float64, len(p.bounds)-1)
		for cell := range p.plain {
			p.plain[cell] = p.decimal(uint32(cell), '.')
		}
	}
}
