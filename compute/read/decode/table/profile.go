package table

import (
	"math"

	"weft/compute/index"
)

// Profile counts the kinds of cell in a sample of one column.
type Profile struct {
	Numbers   int // ambiguous ones included
	Fractions int // numbers that are not whole
	Negatives int
	Words     int
	Garbled   int
	Dates     int // words and garbled cells that are dates or times of day
}

// Numeric reports whether the column is one of numbers, if with some mistakes.
func (p Profile) Numeric() bool { return p.Numbers > 0 && p.Numbers >= p.Words }

// Textual reports whether the column is one of names, dates or other text. A
// column of gaps is neither numeric nor textual.
func (p Profile) Textual() bool { return !p.Numeric() && p.Words+p.Garbled > 0 }

// Dated reports whether the column is one of dates or times of day.
func (p Profile) Dated() bool { return 2*p.Dates > p.Numbers+p.Words+p.Garbled }

// Profile describes a column from the rows of Sample.
func (t *Table) Profile(column int) Profile { return t.profiles[column] }

// Sample returns rows spread over the table: all of them, when it is small.
func (t *Table) Sample() []int { return profileRows(t.Rows, t.Columns) }

const maxProfiledCells = 1 << 18

func profileRows(rows, columns int) []int {
	const mostRows = 256
	return SampleRows(rows, min(mostRows, max(8, maxProfiledCells/max(columns, 1))))
}

// SampleRows returns at most so many rows, evenly spaced from the first to the last.
func SampleRows(rows, most int) []int {
	sample := make([]int, min(rows, most))
	for i := range sample {
		sample[i] = i * (rows - 1) / max(len(sample)-1, 1)
	}
	return sample
}

func profileColumns(c cells, rows []int, columns int) []Profile {
	profiles := make([]Profile, columns)
	all := index.Range[int](columns)
	values := make([]float64, columns)
	for _, row := range rows {
		written := min(columns, c.length(row))
		c.readRow(values, row, all[:written])
		for column, value := range values[:written] {
			if !math.IsNaN(value) {
				profiles[column].countNumber(value)
				continue
			}
			value, kind := c.value(row, column)
			profiles[column].count(value, kind)
			if (kind == Word || kind == Garbled) && IsDate(c.text(row, column)) {
				profiles[column].Dates++
			}
		}
	}
	return profiles
}

func (p *Profile) count(value float64, kind Kind) {
	switch kind {
	case Number:
		p.countNumber(value)
	case Ambiguous:
		p.Numbers++
		p.Fractions++
	case Word:
		p.Words++
	case Garbled:
		p.Garbled++
	}
}

func (p *Profile) countNumber(value float64) {
	p.Numbers++
	p.Fractions += index.OneIf(value != math.Trunc(value))
	p.Negatives += index.OneIf(value < 0)
}
