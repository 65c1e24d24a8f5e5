package interpret

import (
	"fmt"
	"slices"
	"strings"

	"weft/compute/read/decode/array"
	"weft/compute/read/decode/table"
	"weft/internal/notation"
)

// arrayContent gives a variable the form that suits its shape. Axes of length 1 do not count.
func arrayContent(v array.Variable) content {
	axes := v.SqueezedShape()
	switch {
	case v.Unusable != "":
		return unusable(v.Unusable)
	case len(v.Texts) > 0:
		return labels(v.Texts)
	case v.Sparse != nil && len(v.Shape) == 2:
		return &sparseMatrix{rows: v.Shape[0], columns: v.Shape[1], Sparse: v.Sparse}
	case len(v.Values) == 0:
		return emptyVariable
	case len(axes) < 2:
		return vector(v.Values)
	case len(axes) == 2:
		return newTabular(table.FromRows(axes[0], axes[1], v.Values))
	case len(axes) == 3:
		return newArray3D([3]int(axes), v.Values)
	}
	return unusable(fmt.Sprintf("a %d-D array (%s)", len(axes), dimensions(v.Shape...)))
}

// unusable is a variable that Weft has no use for, such as "complex numbers".
type unusable string

const emptyVariable unusable = "nothing"

func (unusable) kind() Kind               { return OtherKind }
func (u unusable) summary() string        { return string(u) }
func (u unusable) describe() string       { return "a variable that holds " + string(u) }
func (unusable) preview(_, _ int) Preview { return Preview{} }

// vector is a single row or column of numbers.
type vector []float64

func (vector) kind() Kind        { return OtherKind }
func (v vector) summary() string { return notation.Count(len(v), "number") }
func (v vector) describe() string {
	return "a vector of " + v.summary()
}

func (v vector) preview(rows, columns int) Preview {
	cell := func(row, _ int) string { return formatNumber(v[row]) }
	return previewGrid{header: nil, rows: len(v), columns: 1, cell: cell}.preview(rows, columns)
}

// labels is a cell of strings, or the rows of a character matrix.
type labels []string

func (labels) kind() Kind         { return OtherKind }
func (l labels) summary() string  { return notation.Count(len(l), "label") }
func (l labels) describe() string { return "a list of " + l.summary() }

func (l labels) preview(rows, columns int) Preview {
	cell := func(row, _ int) string { return l[row] }
	return previewGrid{header: nil, rows: len(l), columns: 1, cell: cell}.preview(rows, columns)
}

func (l labels) labels(count int) []string {
	if len(l) != count {
		return nil
	}
	names := slices.Clone(l)
	for i, name := range names {
		names[i] = strings.Trim(name, " \x00") // the padding of a character matrix
	}
	return names
}
