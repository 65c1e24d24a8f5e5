package weights

import (
	"context"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
)

// cells splits a graph into pieces that fit the processor's cache. The nodes are
// assigned to groups at random, and a cell holds the links from one group to
// another. Exchanging two of its targets gives links of the same cell, so each
// cell can be rewired independently. The slices are buffers that are reused.
type cells struct {
	groups  int
	groupOf []uint8  // the group of each node
	cellOf  []uint16 // the cell of each link
	end     []int    // where each cell ends among the sorted links
	spare   []link
}

// linksPerCell is the size at which a cell and its filter take under 300 kB.
const linksPerCell = 3500

// groupsFor returns the number of groups that gives g cells of the right size, or
// fewer if a hub would then fill its group and find few others to swap with.
func groupsFor(g graph, degree []int32) int {
	const (
		maxGroups   = 255 // so that 16 bits number the cells
		hubsInGroup = 16  // a group has at least this many times the links of the largest hub
	)
	pairs := float64(len(g.links)) / linksPerCell
	ends := len(g.links)
	if pairs <= 1 {
		return 1
	}
	if !g.directed {
		pairs *= 2
		ends *= 2
	}
	forCache := int(math.Ceil(math.Sqrt(pairs)))
	forHubs := ends / hubsInGroup / int(slices.Max(degree))
	return max(1, min(forCache, forHubs, maxGroups))
}

// assign sorts the links of g into new cells. An undirected link is reversed if necessary to start
// in the lower group.
func (c *cells) assign(ctx context.Context, g *graph, groups int, random *rand.PCG) error {
	c.groups = groups
	c.end = zeroed(c.end, groups*groups)
	c.cellOf = resized(c.cellOf, len(g.links))
	c.spare = resized(c.spare, len(g.links))
	hash := newPairHash(true, random)
	c.groupOf = resized(c.groupOf, g.nodes)
	groupOf := c.groupOf
	for v := range int32(len(groupOf)) {
		groupOf[v] = uint8(hash.of(v, v) >> 32 * uint64(groups) >> 32)
	}
	unordered := g.numbering().unordered
	links := g.links
	cellOf := c.cellOf
	next := c.end
	sorted := c.spare
	err := inChunks(ctx, len(links), func(lo, hi int) {
		for i := lo; i < hi; i++ {
			a, b := links[i][0], links[i][1]
			from, to := int32(groupOf[a]), int32(groupOf[b])
			reverse := (to - from) >> 31 & unordered // all ones to exchange the ends without a branch, else 0
			links[i] = link{a ^ (a^b)&reverse, b ^ (a^b)&reverse}
			cell := (from^(from^to)&reverse)*int32(groups) + (to ^ (from^to)&reverse)
			cellOf[i] = uint16(cell)
			next[cell]++
		}
	})
	if err != nil {
		return err
	}
	countsToStarts(next)
	g.links = sorted
	c.spare = links
	return inChunks(ctx, len(links), func(lo, hi int) {
		for i, cell := range cellOf[lo:hi] {
			sorted[next[cell]] = links[lo+i]
			next[cell]++
		}
	})
}

// of yields the cells of g, from the last call of assign, that have links to swap. Those
// between two groups are directed, since their links must keep an end in each.
func (c *cells) of(g graph) iter.Seq[graph] {
	return func(yield func(graph) bool) {
		start := 0
		for cell, end := range c.end {
			between := cell/c.groups != cell%c.groups
			part := graph{nodes: g.nodes, directed: g.directed || between, links: g.links[start:end]}
			if len(part.links) > 1 && !yield(part) {
				return
			}
			start = end
		}
	}
}
