package interpret

import (
	"context"
	"fmt"
	"regexp"
	"slices"

	"weft/compute/index"
	"weft/compute/network"
	"weft/compute/note"
	"weft/compute/read/internal/naming"
	"weft/compute/read/interpret/netbuild"
	"weft/internal/notation"
)

const totalWords = "total totals grandtotal sum all"

// rowNamesColumn returns the first column with more than one cell of text, or else the first of a pivot table of
// numbered nodes, or -1.
func (t *tabular) rowNamesColumn() int {
	column := t.firstColumn(func(column int) bool {
		p := t.Profile(column)
		return p.Textual() && p.Words+p.Garbled > 1
	})
	if column < 0 && t.isNumberedPivot() {
		return 0
	}
	return column
}

// isNumberedPivot reports whether the rows and columns are numbered, and the table is too sparse for a time series.
// Counts of spikes are sparse too, but their times are evenly spaced and none is missing.
func (t *tabular) isNumberedPivot() bool {
	if t.Columns < 4 || t.Header == nil || slices.ContainsFunc(t.Header[1:], isNoCode) || !t.canNameNodes(0) {
		return false
	}
	columns := index.Range[int](t.Columns)[1:]
	hasBlanks := slices.ContainsFunc(columns, func(column int) bool { return t.Text(0, column) == "" })
	hasTimes := t.columnCells(0, 0).isEvenlySpaced() || t.headerCodes(columns).isEvenlySpaced()
	return t.emptyShare(columns...) >= 0.5 && (hasBlanks || !hasTimes)
}

// crossColumns returns the columns that may be nodes, in a table with the names of its rows in a column.
func (t *tabular) crossColumns(label int) []int {
	return filter(t.usedColumns(), func(column int) bool {
		// One mistyped cell may be all that a sparse column holds.
		p := t.Profile(column)
		mayBeNumeric := !p.Textual() || p.Words+p.Garbled == 1
		beside := column > label || column < label && label == t.Columns-1
		return beside && mayBeNumeric && t.mayBeWeight(column) && !naming.Among(totalWords, t.key(column))
	})
}

// placeholder matches the headings that programs make up, and those of samples.
var placeholder = regexp.MustCompile(
	`^(|v|x|c|col|column|var|unnamed|t|tr|time|sample|bin|vol|volume|frame|day|week|year|step)\d*$`)

// namedAxesLayout tells, in a table with names above and beside its numbers, a cross-tabulation whose rows and
// columns are partly the same nodes from a two-mode table, in which none are. Otherwise ok is false.
func (t *tabular) namedAxesLayout() (found layout, ok bool) {
	const mostRows = 1 << 16
	label := t.rowNamesColumn()
	if t.Header == nil || label < 0 || t.isDated(label) || t.Uneven != nil || t.Rows > mostRows || t.Rows < 2 {
		return found, false
	}
	columns := t.crossColumns(label)
	if len(columns) < 3 || !areDistinct(t.columnTexts(label, 0)) {
		return found, false
	}
	rows := t.rowsOfColumns(label)
	extra := filter(columns, func(column int) bool { return rows[column] < 0 })
	shared := len(without(rows, -1))
	if shared == t.Rows {
		// Further columns that are full describe the nodes, and sparse ones are nodes without a row.
		return crossLayout, slices.ContainsFunc(extra, func(column int) bool { return t.emptyShare(column) >= 0.5 })
	}
	if shared >= 2 && 4*shared >= min(t.Rows, len(columns)) {
		return crossLayout, true
	}
	last := columns[len(columns)-1]
	if shared > 0 || placeholder.MatchString(t.key(last)) || placeholder.MatchString(naming.Keyword(t.Text(0, label))) {
		return found, false
	}
	if slices.ContainsFunc(columns, func(column int) bool { return t.Profile(column).Negatives > 0 }) {
		return found, false
	}
	if m, isSquare := t.square(); isSquare {
		return twoModeLayout, !m.looksLikeWeights()
	}
	const sparse = 0.2
	return twoModeLayout, !isStepName(t.Header[last]) && t.emptyShare(columns...) >= sparse
}

// emptyShare returns the fraction of the sampled cells in some columns that are zero or missing.
func (t *tabular) emptyShare(columns ...int) float64 {
	var share runningMean
	for _, row := range t.Sample() {
		for _, column := range columns {
			value, _ := t.Value(row, column)
			if orZero(value) == 0 {
				share.add(1)
			} else {
				share.add(0)
			}
		}
	}
	return share.mean()
}

func (t *tabular) isSquare() bool {
	_, ok := t.square()
	return ok
}

// twoModeError refuses a two-mode table, and says how to read a square one as a matrix.
func (t *tabular) twoModeError() error {
	if !t.isSquare() {
		return ErrTwoMode
	}
	same := t.setting(t.reading.column(NodeRole), NodeRole)
	return &QuestionError{
		Cause: ErrTwoMode.Error() +
			", or if they are the same nodes in the same order, give the names the role node",
		Answers: []Answer{{Name: "They are the same nodes", Value: same}},
	}
}

// crossTable reads each cell as a link from the node that names its row to the one that names its column.
func (t *tabular) crossTable(ctx context.Context, options NetworkOptions, notes *note.List) (*network.Network, error) {
	label := t.reading.column(NodeRole)
	columns := t.reading.columns(WeightRole)
	if label < 0 {
		return nil, &QuestionError{Cause: "the rows have no names; give one column the role node"}
	}
	notes.Add("The table was read as a cross-tabulation. Its rows and columns were matched by their names.")
	others := without(t.usedColumns(), append(columns, label)...)
	if len(others) > 0 {
		notes.Add("Left out %s: %s.", notation.Count(len(others), "other column"), columnTitles(t.Table, others))
	}
	nodes := netbuild.NewNodeIndex(0, false, options.Spelling)
	links := netbuild.NewList(t.Rows, options.rules(), t.Position, notes)
	targets := make([]int32, len(columns))
	rowOf := t.rowsOfColumns(label)
	rows := index.Range[int](t.Rows)
	if last := t.Rows - 1; naming.Among(totalWords, naming.Keyword(t.Text(last, label))) {
		notes.Add("Left out the totals in %s.", t.Position(last))
		rows = rows[:last]
	}
	for _, row := range rows {
		if t.Text(row, label) == "" {
			return nil, fmt.Errorf("%s names no node in %s; fill it in or delete the row", t.Position(row),
				t.Title(label))
		}
		nodes.Node(t.Text(row, label))
	}
	for i, name := range subset(titlesOrNumbers(t.Header, t.Columns), columns) {
		if row := rowOf[columns[i]]; row >= 0 {
			name = t.Text(row, label)
		}
		targets[i] = nodes.Node(name)
	}
	for _, row := range rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		source := nodes.Node(t.Text(row, label))
		for i, column := range columns {
			weight, err := t.Number(row, column)
			if err != nil {
				return nil, err
			}
			if orZero(weight) != 0 {
				links.Add(row, source, targets[i], weight)
			}
		}
	}
	names, err := nodes.Finish(notes)
	if err != nil {
		return nil, err
	}
	return links.Network(ctx, len(names), names, notes)
}
