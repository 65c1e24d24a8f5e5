package table

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"weft/compute/note"
	"weft/internal/notation"
)

// The limits of a table. There are rows for 20 million links listed both ways,
// and as many cells as fill 2 GB in double precision.
const (
	maxRows    = 40_001_000
	maxColumns = 1 << 21
	maxCells   = 1 << 28
)

// CheckSize refuses a table that is too large to hold.
func CheckSize(rows, columns, cells int) error {
	switch {
	case rows > maxRows:
		return errors.New("the table has over 40 million rows, and the limit is 20 million links; " +
			"save a part of the data")
	case columns > maxColumns:
		return fmt.Errorf("the table has %s, and the limit is %s; save a part of the data",
			notation.Count(columns, "column"), notation.Count(maxColumns, "column"))
	case cells > maxCells:
		return fmt.Errorf("the table has more than the limit of %s; "+
			"save a part of the data, or a large network as an edge list", notation.Count(maxCells, "cell"))
	}
	return nil
}

// Table is a rectangle of cells, counted from 0. It is not changed once built.
type Table struct {
	Rows, Columns int
	Header        []string  // a name for each column; nil when there are none
	HeaderLine    int       // the line of the file that holds the header, or NoHeader
	Notes         note.List // what the decoder skipped or assumed
	// Uneven, unless nil, describes a row of the wrong length. Only a triangular
	// matrix may have such rows; the cells that they lack are gaps.
	Uneven error
	// NoNumbers, unless nil, says that the table holds only words.
	NoNumbers error
	Array     bool   // the cells were stored as numbers, not as text
	Format    string // of a text file, as in "comma-separated text"

	sheet    *Sheet // nil for an array
	cells    cells
	profiles []Profile
}

// cells is the storage behind a Table.
type cells interface {
	text(row, column int) string
	value(row, column int) (float64, Kind)
	// readRow is a faster value for some columns of a row, but may give NaN for any cell.
	readRow(values []float64, row int, columns []int)
	length(row int) int
	position(row int) string
}

// Text returns a cell as it is written, without surrounding space.
func (t *Table) Text(row, column int) string { return t.cells.text(row, column) }

// Value returns what a cell holds, with NaN unless that is a Number.
func (t *Table) Value(row, column int) (float64, Kind) { return t.cells.value(row, column) }

// Length returns the number of cells in a row, up to the last that is not empty.
func (t *Table) Length(row int) int { return t.cells.length(row) }

// Position says where a row is in the file, as in "line 12".
func (t *Table) Position(row int) string { return t.cells.position(row) }

// Title names a column for a message, as in "column 3 (“weight”)".
func (t *Table) Title(column int) string {
	if t.Header == nil || t.Header[column] == "" {
		return fmt.Sprintf("column %d", column+1)
	}
	return fmt.Sprintf("column %d (%s)", column+1, note.Quote(t.Header[column]))
}

// Number returns a cell that must be a finite number or a gap, which is NaN.
func (t *Table) Number(row, column int) (float64, error) {
	value, kind := t.cells.value(row, column)
	if kind == Gap || kind == Number && !math.IsInf(value, 0) {
		return value, nil
	}
	problem := "which is not a number; correct it, or write NA for a missing value"
	switch {
	case kind != Number && kind != Ambiguous && IsDate(t.Text(row, column)):
		problem = "which is a date and not a number; a spreadsheet may have turned the number into a date, " +
			"so type it again in a cell that is formatted as a number"
	case kind == Number:
		problem = "which is infinite; correct it, or write NA for a missing value"
	case kind == Ambiguous:
		problem = "in which the mark could be a decimal mark or separate thousands; " +
			"save the file with decimal points and no thousands separators"
	}
	return 0, fmt.Errorf("%s has %s in %s, %s", t.Position(row), note.Quote(t.Text(row, column)),
		t.Title(column), problem)
}

// Numbers fills values with the [Table.Number] of some columns in some rows, row by row.
func (t *Table) Numbers(values []float64, rows, columns []int) (err error) {
	for i, row := range rows {
		own := values[i*len(columns):][:len(columns)]
		t.cells.readRow(own, row, columns)
		for j, value := range own {
			if math.Abs(value) <= math.MaxFloat64 {
				continue
			}
			own[j], err = t.Number(row, columns[j])
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// Empty reports whether a column has neither a name nor anything written in it.
func (t *Table) Empty(column int) bool {
	if t.Header != nil && t.Header[column] != "" {
		return false
	}
	for row := range t.Rows {
		if t.Text(row, column) != "" {
			return false
		}
	}
	return true
}

// FromArray returns the table whose cells are given by at, where NaN is a gap. It copies
// nothing, and reads only the rows of [Table.Sample].
func FromArray(rows, columns int, at func(row, column int) float64) *Table {
	return fromNumbers(rows, columns, arrayCells{columns: columns, at: at})
}

func fromNumbers(rows, columns int, numbers cells) *Table {
	t := &Table{Rows: rows, Columns: columns, Array: true, cells: numbers}
	t.profiles = profileColumns(t.cells, t.Sample(), columns)
	return t
}

// FromRows is like [FromArray] for values that are stored row by row, which it reads faster.
func FromRows(rows, columns int, values []float64) *Table {
	at := func(row, column int) float64 { return values[row*columns+column] }
	return fromNumbers(rows, columns, storedRows{arrayCells: arrayCells{columns: columns, at: at}, values: values})
}

type storedRows struct {
	arrayCells
	values []float64
}

func (s storedRows) readRow(values []float64, row int, columns []int) {
	stored := s.values[row*s.columns:][:s.columns]
	for j, column := range columns {
		values[j] = stored[column]
	}
}

type arrayCells struct {
	columns int
	at      func(row, column int) float64
}

func (a arrayCells) text(row, column int) string {
	return strconv.FormatFloat(a.at(row, column), 'f', -1, 64)
}

func (a arrayCells) value(row, column int) (float64, Kind) {
	value := a.at(row, column)
	if math.IsNaN(value) {
		return value, Gap
	}
	return value, Number
}

func (a arrayCells) readRow(values []float64, row int, columns []int) {
	for j, column := range columns {
		values[j] = a.at(row, column)
	}
}

func (a arrayCells) length(int) int          { return a.columns }
func (a arrayCells) position(row int) string { return fmt.Sprintf("row %d", row+1) }
