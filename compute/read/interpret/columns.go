package interpret

import (
	"slices"
	"strings"

	"weft/compute/index"
	"weft/compute/note"
	"weft/compute/read/decode/table"
	"weft/compute/read/internal/naming"
)

// isCounter reports whether a column numbers the rows.
func (t *tabular) isCounter(column int) bool { return t.columnCells(column, 0).isCounter() }

// isConstant reports whether all cells of a column are the same.
func (t *tabular) isConstant(column int) bool {
	for row := 1; row < t.Rows; row++ {
		if t.Text(row, column) != t.Text(0, column) {
			return false
		}
	}
	return true
}

// usedColumns returns the columns that are not empty.
func (t *tabular) usedColumns() []int {
	columns := make([]int, 0, t.Columns)
	for column := range t.Columns {
		if t.Profile(column).Numbers > 0 || !t.Empty(column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// columnTexts returns the cells of a column from row top on.
func (t *tabular) columnTexts(column, top int) []string {
	texts := make([]string, t.Rows-top)
	for i := range texts {
		texts[i] = t.Text(top+i, column)
	}
	return texts
}

// headings returns the names of columns: the first row when top is 1, and else
// the header, which may be nil.
func (t *tabular) headings(columns []int, top int) []string {
	if top == 0 && t.Header == nil {
		return nil
	}
	names := make([]string, len(columns))
	for i, column := range columns {
		if top == 1 {
			names[i] = t.Text(0, column)
		} else {
			names[i] = t.Header[column]
		}
	}
	return names
}

func (t *tabular) isNumeric(column int) bool { return t.Profile(column).Numeric() }
func (t *tabular) isTextual(column int) bool { return t.Profile(column).Textual() }
func (t *tabular) isDated(column int) bool   { return t.Profile(column).Dated() }

func (t *tabular) numericColumns() []int { return filter(t.usedColumns(), t.isNumeric) }

// firstColumn returns the first column that passes the test, or -1.
func (t *tabular) firstColumn(test func(column int) bool) int {
	return slices.IndexFunc(index.Range[int](t.Columns), test)
}

// columnNamed returns the column that has the earliest of the words as its name, or -1.
func (t *tabular) columnNamed(words string) int {
	for word := range strings.FieldsSeq(words) {
		if column, ok := t.firstWithKey[word]; ok {
			return column
		}
	}
	return -1
}

// nonEmptyColumnNamed is like columnNamed, but returns -1 for a column in which nothing is written.
func (t *tabular) nonEmptyColumnNamed(words string) int {
	column := t.columnNamed(words)
	if column < 0 || !slices.ContainsFunc(t.columnTexts(column, 0), func(cell string) bool { return cell != "" }) {
		return -1
	}
	return column
}

// key returns the keyword of a column's name; it is empty without a header.
func (t *tabular) key(column int) string {
	if len(t.keys) == 0 {
		return ""
	}
	return t.keys[column]
}

// columnTitles lists columns for a message.
func columnTitles(t *table.Table, columns []int) string {
	list := make([]string, len(columns))
	for i, column := range columns {
		list[i] = t.Title(column)
	}
	return note.Join(list)
}

// textOrEmpty returns a cell of text, which is empty if it is marked as missing. "None"
// and "-" may be the names of groups.
func (t *tabular) textOrEmpty(row, column int) string {
	text := t.Text(row, column)
	if slices.Contains([]string{"n/a", "na", "nan", "#n/a"}, strings.ToLower(text)) {
		return ""
	}
	return naming.Legible(text)
}
