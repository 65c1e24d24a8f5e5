package simd

import (
	"context"

	"weft/compute/task"
	"weft/compute/temporal"
)

// Table holds equally many values for each node, one node after another.
type Table[T any] struct {
	Length int // values for each node
	values []T
}

// NewTable returns a table of zeros.
func NewTable[T any](nodes, length int) Table[T] {
	return Table[T]{Length: length, values: make([]T, nodes*length)}
}

// Of returns the values of count nodes from first on, without copying them.
func (t Table[T]) Of(first, count int) []T { return t.values[first*t.Length:][:count*t.Length] }

// Layers are Width successive steps of a temporal network, one in each lane.
type Layers interface {
	// Compare sets out[j][i] to the weights between nodes row+i and column+j. Row,
	// column and len(out) are multiples of Rows, so it is also asked about the
	// nodes that pad the last strip. It may give up once ctx is cancelled.
	Compare(ctx context.Context, out []Strip, row, column int)
}

// A tile has few enough pairs and groups of layers that their features and their
// weights stay in the cache.
const (
	tileColumns = 32
	tileGroups  = 8
)

// tileRows returns the rows of a tile. More rows read the features of the columns less often, but
// leave a small network with too few tiles for its workers.
func tileRows(nodes int) int {
	if nodes > 256 {
		return 64
	}
	return 16
}

// tile holds the weights of the pairs from a corner on.
type tile struct {
	corner temporal.Endpoints
	// One spare column keeps the groups from sharing cache sets.
	strips [][tileGroups][tileColumns + 1]Strip
}

// Fill sets the weights of all edges from the given step on, Width steps for each group. For N
// nodes it compares O(N²) pairs in each group, in parallel.
func Fill(ctx context.Context, net *temporal.Network, step int, groups []Layers) error {
	var corners []temporal.Endpoints
	for row := 0; row < net.Nodes; row += tileRows(net.Nodes) {
		for column := row; column < net.Nodes; column += tileColumns {
			corners = append(corners, temporal.Endpoints{I: row, J: column})
		}
	}
	tiles := make([]*tile, task.Workers(ctx))
	return task.Each(ctx, len(corners), func(ctx context.Context, worker, item int) error {
		if tiles[worker] == nil {
			tiles[worker] = &tile{strips: make([][tileGroups][tileColumns + 1]Strip, tileRows(net.Nodes)/Rows)}
		}
		t := tiles[worker]
		t.corner = corners[item]
		for g := 0; g < len(groups) && ctx.Err() == nil; g += tileGroups {
			some := groups[g:min(g+tileGroups, len(groups))]
			t.compare(ctx, some, Padded(net.Nodes))
			t.store(net, step+g*Width, min(step+(g+len(some))*Width, net.Steps))
		}
		return ctx.Err()
	})
}

// compare fills the strips that reach above the diagonal.
func (t *tile) compare(ctx context.Context, groups []Layers, nodes int) {
	end := min(tileColumns, nodes-t.corner.J)
	for g, layers := range groups {
		for strip := range t.strips {
			row := t.corner.I + strip*Rows
			first := max(row-t.corner.J, 0)
			if first < end {
				layers.Compare(ctx, t.strips[strip][g][first:end], row, t.corner.J+first)
			}
		}
	}
}

// store copies the weights of the network's own pairs, from one step up to another.
func (t *tile) store(net *temporal.Network, from, to int) {
	end := min(tileColumns, net.Nodes-t.corner.J)
	whole := (to - from) / Width
	for i := range len(t.strips) * Rows {
		first := max(t.corner.I+i+1-t.corner.J, 0)
		groups := &t.strips[i/Rows]
		edge := temporal.Edge(net.Nodes, t.corner.I+i, t.corner.J+first)
		for j := first; j < end; j, edge = j+1, edge+1 {
			series := net.Series(edge)[from:to]
			for g := range whole {
				dst, weights := series[g*Width:][:Width], &groups[g][j][i%Rows]
				dst[0], dst[1], dst[2], dst[3] = weights[0], weights[1], weights[2], weights[3]
			}
			for step := whole * Width; step < len(series); step++ {
				series[step] = groups[whole][j][i%Rows][step%Width]
			}
		}
	}
}
