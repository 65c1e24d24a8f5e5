// Package layout places the nodes of a network in the plane, for a drawing.
package layout

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"weft/compute/network"
	"weft/compute/task"
	"weft/compute/unionfind"
)

// MostNodes is how many nodes a drawing holds. More could not be told apart on a page.
const MostNodes = 500

// Drawing is a network, or a part of it, laid out.
type Drawing struct {
	// Nodes are those that are shown, and Places says where.
	Nodes  []int32
	Places []r2.Vec
	// Core says that the largest component was too large, so that this is the largest
	// connected part among its MostNodes nodes of greatest strength. Otherwise it has
	// as many whole components as fit, largest first, and no node without links.
	Core bool
}

// Draw lays out g, whatever the direction of its links. The weights only decide which
// nodes of a large network are shown.
func Draw(ctx context.Context, g *network.Network, seed task.Seed) (Drawing, error) {
	var d Drawing
	parts := components(g)
	if d.Core = len(parts) > 0 && len(parts[0]) > MostNodes; d.Core {
		parts = [][]int32{core(g, parts[0])}
	}
	var sizes []int
	for _, nodes := range parts {
		if len(d.Nodes)+len(nodes) > MostNodes {
			break
		}
		d.Nodes, sizes = append(d.Nodes, nodes...), append(sizes, len(nodes))
	}
	shown, _ := g.Among(d.Nodes)
	far, err := distances(ctx, shown)
	if err != nil {
		return Drawing{}, err
	}
	var pieces [][]r2.Vec
	first := 0
	for i, size := range sizes {
		piece, err := relax(ctx, size, func(a, b int) float64 { return far[first+a][first+b] }, seed.At(i))
		if err != nil {
			return Drawing{}, err
		}
		pieces, first = append(pieces, piece), first+size
	}
	d.Places = pack(pieces)
	return d, nil
}

// components returns the nodes of each weakly connected part with links, largest first.
func components(g *network.Network) [][]int32 {
	sets := unionfind.New(g.Nodes)
	for i, from := range g.From {
		sets.Join(from, g.To[i])
	}
	members := make([][]int32, g.Nodes)
	for node := range int32(g.Nodes) {
		root := sets.Root(node)
		members[root] = append(members[root], node)
	}
	members = slices.DeleteFunc(members, func(nodes []int32) bool { return len(nodes) < 2 })
	slices.SortStableFunc(members, func(a, b []int32) int { return len(b) - len(a) })
	return members
}

// core returns the largest connected part among the strongest of some nodes, or the
// very strongest if they have no links to each other.
func core(g *network.Network, nodes []int32) (kept []int32) {
	strength := g.Strengths()
	slices.SortFunc(nodes, func(a, b int32) int { return cmp.Or(cmp.Compare(strength[b], strength[a]), cmp.Compare(a, b)) })
	strongest, _ := g.Among(nodes[:MostNodes])
	for _, i := range append(components(strongest), []int32{0})[0] {
		kept = append(kept, nodes[i])
	}
	return kept
}

// pack sets pieces in columns, from the top left, so that they fill a wide page.
func pack(pieces [][]r2.Vec) (places []r2.Vec) {
	const aspect = 1.7
	boxes := make([]r2.Box, len(pieces))
	var area, height float64
	for i, piece := range pieces {
		box := r2.Box{Min: piece[0], Max: piece[0]}
		for _, p := range piece {
			box = r2.Box{Min: r2.Vec{X: min(box.Min.X, p.X), Y: min(box.Min.Y, p.Y)}, Max: r2.Vec{X: max(box.Max.X, p.X), Y: max(box.Max.Y, p.Y)}}
		}
		box.Max = r2.Add(box.Max, r2.Vec{X: 2, Y: 2}) // a margin of about one link
		boxes[i], area, height = box, area+box.Size().X*box.Size().Y, max(height, box.Size().Y)
	}
	height = max(height, math.Sqrt(area/aspect))
	var corner r2.Vec
	width := 0.0
	for i, piece := range pieces {
		size := boxes[i].Size()
		if corner.Y+size.Y > height {
			corner, width = r2.Vec{X: corner.X + width}, 0
		}
		for _, p := range piece {
			p = r2.Add(corner, r2.Sub(p, boxes[i].Min))
			places = append(places, r2.Vec{X: p.X, Y: -p.Y})
		}
		corner.Y, width = corner.Y+size.Y, max(width, size.X)
	}
	return places
}
