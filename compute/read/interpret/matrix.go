package interpret

import (
	"cmp"
	"context"
	"math"

	"weft/compute/index"
	"weft/compute/network"
	"weft/compute/note"
	"weft/compute/read/internal/naming"
	"weft/compute/read/interpret/netbuild"
	"weft/compute/task"
	"weft/internal/memory"
	"weft/internal/notation"
)

// matrix reads the table as a matrix of weights from row to column.
func (t *tabular) matrix(ctx context.Context, options NetworkOptions, notes *note.List) (*network.Network, error) {
	values, names, err := t.matrixValues(ctx, notes)
	if err != nil {
		return nil, err
	}
	noteNoWeightColumn(options, notes)
	label := t.reading.column(NodeRole)
	if label >= 0 && t.Header != nil && netbuild.NamesDistance(t.Header[label]) {
		options = options.withLabel(t.Header[label])
	}
	return netbuild.FromMatrix(ctx, t.matrixSize(), values, names, options.rules(), notes)
}

// matrixValues returns the entries of the table's matrix row by row, and the names of its nodes.
func (t *tabular) matrixValues(ctx context.Context, notes *note.List) (values []float64, names []string, err error) {
	m, _ := t.square()
	values, err = m.values(ctx)
	if err != nil {
		return nil, nil, err
	}
	n := len(m.columns)
	kept := m.keptNodes()
	if len(kept) < 2 {
		return nil, nil, &QuestionError{Cause: "a matrix needs at least two columns with the role weight"}
	}
	notes.Add("The table was read as a matrix of weights between %s.", notation.Count(len(kept), "node"))
	if t.kind() == SignalsKind {
		notes.Warn("The matrix is not symmetric and has negative values. " +
			"Check that it is not a time series with as many samples as regions.")
	}
	if m.label >= 0 {
		notes.Add("The names of the rows were read from %s.", t.Title(m.label))
	}
	others := without(filter(t.usedColumns(), t.mayBeWeight), append([]int{m.label}, m.columns...)...)
	if len(others) > 0 {
		notes.Warn("Left out %s without a row of the same name: %s.", notation.Count(len(others), "column"),
			columnTitles(t.Table, others))
	}
	names = naming.LegibleAll(m.nodeNames(notes), notes)
	raggedTriangle := m.leftAligned || t.Length(0) == m.columns[0]+1
	if names == nil && raggedTriangle && !hasConstantDiagonal(n, m.at) {
		notes.Warn("The triangle was taken to include the diagonal. If it does not, add a diagonal of zeros.")
	}
	if len(kept) == n {
		return values, names, nil
	}
	notes.Add("Left out %s and the matching rows, as was set.", notation.Count(n-len(kept), "column"))
	fillMatrix(values, len(kept), func(i, j int) float64 { return values[kept[i]*n+kept[j]] })
	return values[:len(kept)*len(kept)], subset(titlesOrNumbers(names, n), kept), nil
}

// keptNodes returns the nodes whose columns the user has given no other role than weight.
func (m *square) keptNodes() []int {
	return filter(index.Range[int](len(m.columns)), func(node int) bool { return m.t.mayBeWeight(m.columns[node]) })
}

func noteNoWeightColumn(options NetworkOptions, notes *note.List) {
	if options.WeightColumn != "" {
		notes.Add("The weight column that was set does not apply to a matrix.")
	}
}

func (t *tabular) matrixSize() int {
	if t.reading.layout != matrixLayout && t.reading.layout != squareLayout {
		return 0
	}
	m, _ := t.square()
	return len(m.keptNodes())
}

func (t *tabular) fill(values []float64) {
	m, _ := t.square()
	fillMatrix(values, len(m.columns), m.at)
}

// values returns the entries row by row. Only the diagonal may be infinite, as
// that of Fisher-transformed correlations is.
func (m *square) values(ctx context.Context) ([]float64, error) {
	n := len(m.columns)
	values, err := memory.MakeIfRoom[float64](n * n)
	if err != nil {
		return nil, err
	}
	errs := make([]error, n)
	err = task.Each(task.Named(ctx, ""), n, func(_ context.Context, _, i int) error {
		errs[i] = m.fillRow(i, values[i*n:][:n])
		return nil
	})
	// The error that is reported is the first in the file, on any number of workers.
	if err = cmp.Or(err, cmp.Or(errs...)); err != nil {
		return nil, err
	}
	return values, nil
}

func (m *square) fillRow(i int, values []float64) error {
	if !m.leftAligned && m.t.Numbers(values, []int{i}, m.columns) == nil {
		return nil
	}
	for j := range values {
		row, column, written := m.cell(i, j)
		if !written {
			values[j] = math.NaN()
			continue
		}
		value, err := m.t.Number(row, column)
		if err != nil {
			value = m.at(i, j)
			if i != j || !math.IsInf(value, 0) {
				return err
			}
		}
		values[j] = value
	}
	return nil
}

// nodeNames chooses between the names of the rows and of the columns.
func (m *square) nodeNames(notes *note.List) []string {
	rows, columns := m.names()
	if rows == nil || areDescriptive(columns) && !areDescriptive(rows) {
		return columns
	}
	if !areDescriptive(columns) {
		return rows
	}
	matches := m.t.rowsOfColumns(m.label)
	for i, column := range m.columns {
		if matches[column] != i && rows[i] != columns[i] {
			notes.Warn("Rows and columns were taken to be the same nodes in the same order, "+
				"though their names differ, as %s and %s do.", note.Quote(rows[i]), note.Quote(columns[i]))
			break
		}
	}
	return rows
}
