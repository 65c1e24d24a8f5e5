package table

import (
	"iter"
	"math"
)

// Column fills values with the [Table.Value] of a column, from a row on.
func (t *Table) Column(values []float64, first, column int) {
	if view, ok := t.cells.(sheetView); ok {
		for i, cell := range view.cellsOf(column, first, len(values)) {
			values[i] = math.NaN()
			if cell.page != nil {
				values[i] = view.decimal(cell.page, cell.index)
			}
			if math.IsNaN(values[i]) {
				values[i], _ = t.Value(first+i, column)
			}
		}
		return
	}
	for i := range values {
		values[i], _ = t.Value(first+i, column)
	}
}

// WholeNumbers fills numbers from a column, from a row on. A cell gives a number only if its [Table.Text] is
// that number in plain digits, without a sign or leading zeros. Any cell may instead give -1, and long numbers do.
func (t *Table) WholeNumbers(numbers []int32, first, column int) {
	for i := range numbers {
		numbers[i] = -1
	}
	switch stored := t.cells.(type) {
	case sheetView:
		for i, cell := range stored.cellsOf(column, first, len(numbers)) {
			if cell.page == nil {
				continue
			}
			text := cell.page.written(cell.index)
			number, length := LeadingDigits(text)
			if length == len(text) && (length == 1 || length > 1 && text[0] != '0') {
				numbers[i] = int32(number)
			}
		}
	case storedRows:
		for i := range numbers {
			value := stored.at(first+i, column)
			if !math.Signbit(value) && value < 1e8 && value == math.Trunc(value) {
				numbers[i] = int32(value)
			}
		}
	}
}

// cellPlace is where a cell is stored. It has no page if its row is too short.
type cellPlace struct {
	page  *rowPage
	index uint32
}

// cellsOf yields the cells of a column in so many rows from the first, which it numbers from 0.
func (v sheetView) cellsOf(column, first, count int) iter.Seq2[int, cellPlace] {
	return func(yield func(int, cellPlace) bool) {
		for i := 0; i < count; {
			p, rows := v.rowsFrom(v.top + first + i)
			for _, r := range rows[:min(len(rows), count-i)] {
				cell := cellPlace{page: p, index: r.first + uint32(column)}
				if uint32(column) >= r.cells {
					cell.page = nil
				}
				if !yield(i, cell) {
					return
				}
				i++
			}
		}
	}
}
