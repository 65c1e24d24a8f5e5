package table

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"weft/compute/note"
)

// NoHeader is the header line of a table whose columns have no names in any of its rows.
const NoHeader = 0

// Line is a row as it stands in the file.
type Line struct {
	Number int // counted from 1
	Text   string
}

// FirstLines returns at most so many rows from the top of the file, and nil for an array.
func (t *Table) FirstLines(most int) []Line {
	const mostCells = 8
	if t.sheet == nil {
		return nil
	}
	v := sheetView{Sheet: t.sheet}
	lines := make([]Line, min(most, v.rows))
	for row := range lines {
		cells := v.row(row)
		lines[row] = Line{Number: v.line(row), Text: strings.Join(cells[:min(len(cells), mostCells)], " ")}
	}
	return lines
}

// WithHeader returns the table with its header on a line of the file, or with [NoHeader]. The data start
// below the header. The time is linear in the number of cells.
func (t *Table) WithHeader(ctx context.Context, line int) (*Table, error) {
	if line == t.HeaderLine {
		return t, nil
	}
	if t.sheet == nil {
		return nil, errors.New("an array of numbers has no header row to choose")
	}
	sheet := *t.sheet
	sheet.numberFormat = unmarked
	sheet.Caption = nil
	f := newBodyFinder(&sheet)
	top := line
	if line == NoHeader {
		top = t.HeaderLine
	}
	row := 0
	for row < f.rows-1 && f.line(row) < top {
		row++
	}
	header, first := row, row+1
	if line == NoHeader {
		header, first = -1, row
	} else if f.line(row) != line || first == f.rows {
		return nil, fmt.Errorf("%s cannot be the header, because it is empty, is a comment, or has no data below it",
			f.lineName(line))
	}
	end := f.rows
	if f.sample != nil {
		// Rows of words directly below the header hold units or descriptions.
		for header >= 0 && first < f.rows-1 && !f.hasCell(first, IsNumber) && f.countCells(first).texts > 0 {
			first++
		}
		end = f.endRow(first)
	}
	changed, err := f.table(ctx, header, first, end)
	if err != nil {
		return nil, err
	}
	if changed.HeaderLine != line {
		return nil, fmt.Errorf("%s cannot be the header, because it does not have a name for each column",
			f.quote(row))
	}
	changed.Format = t.Format
	return changed, nil
}

// BelowRow returns the table whose header is one of the data rows of t, which must not be the last.
// It reads only a sample of the rows.
func (t *Table) BelowRow(row int) *Table {
	below := *t
	below.Rows = t.Rows - row - 1
	below.Header = make([]string, t.Columns)
	for column := range below.Header {
		below.Header[column] = t.Text(row, column)
	}
	below.cells = lowerCells{cells: t.cells, top: row + 1}
	if view, ok := t.cells.(sheetView); ok {
		below.HeaderLine = view.line(row)
		below.cells = sheetView{Sheet: view.Sheet, top: view.top + row + 1}
	}
	below.Notes = slices.Clone(t.Notes)
	below.Notes.Add("The names of the columns were read from %s, though there are numbers at the top.",
		t.Position(row))
	below.profiles = profileColumns(below.cells, below.Sample(), below.Columns)
	return &below
}

// lowerCells shows the rows from top on.
type lowerCells struct {
	cells
	top int
}

func (c lowerCells) text(row, column int) string { return c.cells.text(c.top+row, column) }
func (c lowerCells) length(row int) int          { return c.cells.length(c.top + row) }
func (c lowerCells) position(row int) string     { return c.cells.position(c.top + row) }
func (c lowerCells) value(row, column int) (float64, Kind) {
	return c.cells.value(c.top+row, column)
}

func (c lowerCells) readRow(values []float64, row int, columns []int) {
	c.cells.readRow(values, c.top+row, columns)
}

// WithColumns returns a table that has a header with further columns of text, whose cells are given by at.
func (t *Table) WithColumns(names []string, at func(row, added int) string, why note.Note) *Table {
	wider := *t
	wider.Columns += len(names)
	wider.Header = slices.Concat(t.Header, names)
	wider.Notes = append(slices.Clone(t.Notes), why)
	wider.cells = widerCells{cells: t.cells, stored: t.Columns, columns: wider.Columns, at: at}
	wider.profiles = profileColumns(wider.cells, wider.Sample(), wider.Columns)
	return &wider
}

// widerCells adds computed columns to the stored ones.
type widerCells struct {
	cells
	stored, columns int
	at              func(row, added int) string
}

func (c widerCells) length(int) int { return c.columns }

func (c widerCells) text(row, column int) string {
	if column < c.stored {
		return c.cells.text(row, column)
	}
	return c.at(row, column-c.stored)
}

func (c widerCells) value(row, column int) (float64, Kind) {
	if column < c.stored {
		return c.cells.value(row, column)
	}
	return unmarked.parse(c.text(row, column))
}

func (c widerCells) readRow(values []float64, row int, columns []int) {
	for j, column := range columns {
		values[j], _ = c.value(row, column)
	}
}
