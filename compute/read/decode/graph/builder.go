package graph

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"weft/internal/notation"
)

// builder gathers a graph within the limits, and keeps the first error.
type builder struct {
	graph  Graph
	limits Limits
	input  input
	line   int // where the tokeniser is
	err    error
	cells  int // links that are cells of a whole square matrix

	ids          identifiers
	columns      columns
	nodeDefaults []nodeDefault
}

// decode runs the reader of one format.
func decode(ctx context.Context, text io.Reader, limits Limits, read func(*builder)) (*Graph, error) {
	limits.Nodes = min(limits.Nodes, math.MaxInt32)
	limits.Links = min(limits.Links, math.MaxInt32)
	b := &builder{limits: limits, input: input{ctx: ctx, text: text}}
	read(b)
	if b.ok() {
		b.finishNodes()
		b.finishNodeColumns()
		b.finishColumns()
	}
	// A failed read looks like a short file to the tokenisers.
	for _, err := range []error{ctx.Err(), b.input.failure(), b.err} {
		if err != nil {
			return nil, err
		}
	}
	graph := b.graph
	graph.Matrix = b.cells > 0 && b.cells == b.links()
	return &graph, nil
}

func (b *builder) links() int { return len(b.graph.From) }

// addLink adds a link. Its attributes are set afterwards.
func (b *builder) addLink(from, to int32, direction Direction) {
	b.checkLinks(b.links() + 1)
	if b.ok() {
		g := &b.graph
		g.From = push(g.From, from)
		g.To = push(g.To, to)
		g.Direction = push(g.Direction, direction)
	}
}

// addCell adds the link in a cell of a matrix, where zero means that there is none.
func (b *builder) addCell(row, col int, direction Direction, weights *column, value float64) {
	if value != 0 {
		b.addLink(int32(row), int32(col), direction)
		b.set(weights, value)
		b.countCells(direction, 1)
	}
}

// countCells records that the last links are cells of a matrix. Half a matrix has a direction, and is a list.
func (b *builder) countCells(direction Direction, count int) {
	if direction == Unstated {
		b.cells += count
	}
}

func (b *builder) checkLinks(count int) {
	if count > b.limits.Links {
		b.failOverLimit(count, b.limits.Links, "link")
	}
}

// declaredLinks reads the number of links that a file says it has.
func (b *builder) declaredLinks(text []byte) int {
	count := b.wholeNumber(text, "the number of links")
	b.checkLinks(count)
	return count
}

// note adds a sentence to the notes, unless it is there already.
func (b *builder) note(format string, values ...any) {
	text := fmt.Sprintf(format, values...)
	if !slices.Contains(b.graph.Notes, text) {
		b.graph.Notes = append(b.graph.Notes, text)
	}
}

// ignoredFeatures is what a file may hold that a single, flat and static network cannot.
type ignoredFeatures struct{ time, nesting, networks bool }

func (b *builder) noteIgnored(p ignoredFeatures) {
	if p.time {
		b.note("The network changes over time. Time was passed over, and every link is kept.")
	}
	if p.nesting {
		b.note("Some nodes hold other nodes. The grouping was passed over, and each group is kept as a node.")
	}
	if p.networks {
		b.note("The file holds several networks. Only the first was read.")
	}
}

func (b *builder) noteTwoMode(first int) {
	b.note("The network has two kinds of node, with %s of the first kind before %s of the second.",
		notation.Count(first, "node"), notation.Count(b.graph.Nodes-first, "node"))
}

// push appends an item, and doubles the capacity of a full slice. The built-in append
// grows a long slice by less, and so copies it several times as often.
func push[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, len(list))
	}
	return append(list, item)
}

// direction reads the ways in which GML, GraphML and GEXF state one.
func (b *builder) direction(word []byte) Direction {
	switch string(word) {
	case "1", "true", "directed":
		return Directed
	case "0", "false", "undirected", "mutual":
		return Undirected
	}
	folded := bytes.ToLower(word)
	if !bytes.Equal(folded, word) {
		return b.direction(folded)
	}
	b.failExpected(word, "a direction")
	return Unstated
}
