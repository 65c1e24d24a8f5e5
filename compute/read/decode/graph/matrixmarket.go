package graph

import (
	"bytes"
	"context"
	"io"
	"math"

	"weft/internal/notation"
)

// DecodeMatrixMarket reads a square Matrix Market matrix, whose entry in row i
// and column j is a link from i to j. A symmetric matrix is undirected and a
// general one unstated. The zeros of an array are no links.
//
// The format is that of Boisvert, Pozo and Remington, NISTIR 5935 (1996).
func DecodeMatrixMarket(ctx context.Context, text io.Reader, limits Limits) (*Graph, error) {
	return decode(ctx, text, limits, func(b *builder) {
		m := matrixMarket{lines: newLines(b, "", ""), weight: b.weights(math.NaN())}
		m.banner()
		m.size()
		if m.dense {
			m.array()
		} else {
			m.coordinates()
		}
	})
}

type matrixMarket struct {
	*lines
	weight    *column
	dense     bool
	pattern   bool // the entries have no values
	direction Direction
}

func (m *matrixMarket) banner() {
	if !m.nextLine() {
		m.failCutShort("before its %%%%MatrixMarket line")
	}
	word := m.field()
	if lower(bytes.TrimLeft(word, "%")) != "matrixmarket" {
		m.failExpected(word, "%%MatrixMarket")
	}
	m.oneOf("matrix")
	m.dense = m.oneOf("coordinate", "array") == "array"
	values := m.oneOf("real", "integer", "pattern", "complex", "double", "unsigned-integer")
	symmetry := m.oneOf("general", "symmetric", "skew-symmetric", "hermitian")
	m.pattern = values == "pattern"
	switch {
	case values == "complex":
		m.fail("line %d declares a complex matrix, whose entries cannot be weights; "+
			"save their magnitudes as a real matrix", m.line)
	case symmetry == "skew-symmetric":
		m.fail("line %d declares a skew-symmetric matrix, in which each weight is minus its reverse; "+
			"save the weights as a general matrix", m.line)
	case m.dense && m.pattern:
		m.failLine("declares an array without values")
	case symmetry != "general":
		m.direction = Undirected
	}
	m.comments = "%"
}

func (m *matrixMarket) size() {
	if !m.nextLine() {
		m.failCutShort("before the size of its matrix")
	}
	rows := m.wholeNumber(m.field(), "the number of rows")
	cols := m.wholeNumber(m.field(), "the number of columns")
	if rows != cols {
		m.failRectangular(rows, cols)
	}
	m.growNodes(rows)
}

func (m *matrixMarket) coordinates() {
	declared := m.declaredLinks(m.field())
	m.endLine()
	// A failed attempt at many plain lines wastes a block's work, so the next waits for about a block.
	const linesAfterFailure = 1 << 16
	for nextAttempt := 0; m.nextLine(); {
		if m.links() == declared {
			m.failLine("goes beyond the %s that the file declares", notation.Count(declared, "link"))
		}
		m.addLink(m.nodeWithNumber(m.field(), 1), m.nodeWithNumber(m.field(), 1), m.direction)
		m.countCells(m.direction, 1)
		if !m.pattern {
			m.set(m.weight, m.value())
		}
		m.endLine()
		if !m.pattern && m.links() >= nextAttempt {
			added := m.addPlainLinks(m.weight, m.direction, declared)
			m.countCells(m.direction, added)
			nextAttempt = m.links()
			if len(m.block) > 0 {
				nextAttempt += linesAfterFailure
			}
		}
	}
	m.expectCount(m.links(), declared, "link")
}

// array reads column by column, from the diagonal down when symmetric.
func (m *matrixMarket) array() {
	m.endLine()
	for col := 0; col < m.graph.Nodes && m.ok(); col++ {
		row := 0
		if m.direction == Undirected {
			row = col
		}
		for ; row < m.graph.Nodes && m.ok(); row++ {
			m.addCell(row, col, m.direction, m.weight, m.entry(row, col))
		}
	}
	m.endMatrix()
}
