package table

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"weft/compute/note"
)

// Sheet gathers rows of text cells as they stand in a file, with any titles and
// footers. The zero value is an empty sheet.
type Sheet struct {
	// Spaced says that cells were split at blanks, as any sentence can be.
	Spaced bool
	// DecimalComma says that the separator is usual where the decimal mark is a comma.
	DecimalComma bool
	// Grid says that the rows are those of a spreadsheet: all as long as the
	// longest, and with a point in each number that is not stored as text.
	Grid bool
	// Caption holds the cells of a comment that may name the columns.
	Caption []string

	pages        []rowPage
	pageOf       []uint32  // the page of each row whose number is a multiple of indexStep
	open         rowPage   // the page that Add fills
	scratch      []rowPage // the open page of each worker of AddAll
	rows         int
	cells        int
	widest       int
	blank        []int // the lines that hold separators only
	hasCommas    bool  // in some cell
	numberFormat numberFormat
}

// Add appends the row that stands on the given line, counted from 1.
func (s *Sheet) Add(line int, cells []string) error {
	if err := CheckSize(s.rows+len(s.blank)+1, len(cells), s.cells+len(cells)); err != nil {
		return err
	}
	p := &s.open
	if len(p.bounds) == 0 {
		p.bounds = append(p.bounds, 0)
	}
	text, bounds := p.text, p.bounds
	for _, cell := range cells {
		text = append(append(text, Trim(cell)...), 0)
		bounds = append(bounds, uint32(len(text)))
	}
	if len(text) == len(p.text)+len(cells) {
		s.blank = append(s.blank, line)
		return nil
	}
	p.rows = append(p.rows, rowSpan{first: uint32(len(p.bounds) - 1), cells: uint32(len(cells)), line: uint32(line)})
	p.text, p.bounds = text, bounds
	s.count(len(cells))
	const fullPage = 64 << 10
	if len(text) >= fullPage {
		s.closePage()
	}
	return nil
}

// count records a row of so many cells.
func (s *Sheet) count(cells int) {
	s.rows++
	s.cells += cells
	s.widest = max(s.widest, cells)
}

// Empty reports whether nothing is written in the sheet.
func (s *Sheet) Empty() bool { return s.rows == 0 }

// closePage moves a copy of the open page to the others, unless it is empty.
func (s *Sheet) closePage() {
	p := s.open
	if len(p.rows) == 0 {
		return
	}
	s.hasCommas = s.hasCommas || bytes.IndexByte(p.text, ',') >= 0
	closed := rowPage{text: slices.Clone(p.text), bounds: slices.Clone(p.bounds), rows: slices.Clone(p.rows)}
	s.pages = append(s.pages, closed)
	s.open = rowPage{text: p.text[:0], bounds: p.bounds[:0], rows: p.rows[:0]}
}

func isVisible(b byte) bool { return b > ' ' && b < utf8.RuneSelf }

// Trim removes spaces and invisible characters from the ends of a cell.
func Trim(cell string) string {
	if cell == "" || isVisible(cell[0]) && isVisible(cell[len(cell)-1]) {
		return cell
	}
	return trimPadded(cell)
}

func trimPadded(cell string) string {
	cell = strings.TrimSpace(cell)
	if cell == "" || isVisible(cell[0]) && isVisible(cell[len(cell)-1]) {
		return cell
	}
	return strings.TrimFunc(cell, func(r rune) bool {
		return r < ' ' || unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff'
	})
}

// sheetView shows the rows of a sheet from top on.
type sheetView struct {
	*Sheet
	top int
}

func (v sheetView) locate(row int) (*rowPage, rowSpan) {
	p, rows := v.rowsFrom(v.top + row)
	return p, rows[0]
}

// fields returns the number of cells in a row, empty ones included.
func (v sheetView) fields(row int) int {
	if v.Grid {
		return v.widest
	}
	return v.storedCells(row)
}

func (v sheetView) storedCells(row int) int {
	_, r := v.locate(row)
	return int(r.cells)
}

func (v sheetView) text(row, column int) string {
	p, r := v.locate(row)
	if uint32(column) >= r.cells {
		return ""
	}
	return p.cell(r.first + uint32(column))
}

func (v sheetView) value(row, column int) (float64, Kind) {
	p, r := v.locate(row)
	if uint32(column) >= r.cells {
		return math.NaN(), Gap
	}
	value := v.decimal(p, r.first+uint32(column))
	if !math.IsNaN(value) {
		return value, Number
	}
	return v.numberFormat.parse(p.cell(r.first + uint32(column)))
}

// decimal returns the value of a cell that is plainly a number with the sheet's decimal mark, and else NaN.
func (s *Sheet) decimal(p *rowPage, cell uint32) float64 {
	if p.plain != nil && s.numberFormat&decimalComma == 0 {
		return p.plain[cell]
	}
	return p.decimal(cell, s.numberFormat.mark())
}

func (v sheetView) readRow(values []float64, row int, columns []int) {
	p, r := v.locate(row)
	mark := v.numberFormat.mark()
	for j, column := range columns {
		switch {
		case uint32(column) >= r.cells:
			values[j] = math.NaN()
		case p.plain != nil && mark == '.':
			values[j] = p.plain[r.first+uint32(column)]
		default:
			values[j] = p.decimal(r.first+uint32(column), mark)
		}
	}
}

func (v sheetView) length(row int) int {
	n := v.storedCells(row)
	for n > 0 && v.text(row, n-1) == "" {
		n--
	}
	return n
}

func (v sheetView) line(row int) int {
	_, r := v.locate(row)
	return int(r.line)
}

func (v sheetView) position(row int) string { return v.lineName(v.line(row)) }

func (s *Sheet) lineName(line int) string {
	if s.Grid {
		return fmt.Sprintf("row %d", line)
	}
	return fmt.Sprintf("line %d", line)
}

// row returns the cells of a row, up to the last that is not empty.
func (v sheetView) row(row int) []string {
	cells := make([]string, v.length(row))
	for column := range cells {
		cells[column] = v.text(row, column)
	}
	return cells
}

// quote shows a row in a message, as in "line 1 (“Title”)".
func (v sheetView) quote(row int) string {
	return fmt.Sprintf("%s (%s)", v.position(row), note.Quote(strings.Join(v.row(row), " ")))
}
