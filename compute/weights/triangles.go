package weights

import "context"

// triangleCounter finds the triangles of a large undirected graph, and meets each
// only once. Nodes are renumbered by rising degree and links point uphill, so that
// no node has more than √(2m) targets, and each triangle is found from its lowest
// corner (Chiba and Nishizeki 1985). It only holds memory for reuse.
type triangleCounter struct {
	degree, height []int32 // of each node
	above          lists   // by height; a place among its items stands for a link
	onPlace        []int32 // the triangles of each link
	marks          []int32 // by height: one more than the place of the link from the present corner
	hits           []int32
	onLink         []int32
}

// count returns the number of triangles on each link of g, and sets t.degree.
func (t *triangleCounter) count(ctx context.Context, g graph) ([]int32, error) {
	if err := t.orient(ctx, g); err != nil {
		return nil, err
	}
	t.onPlace, t.marks = zeroed(t.onPlace, len(g.links)), zeroed(t.marks, g.nodes)
	t.hits = resized(t.hits, g.nodes+1)
	warmed := int32(0)
	for v := range int32(g.nodes) {
		if end := t.above.start[v+1]; end > warmed {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			from := warmed
			warmed = min(end+batch, int32(len(g.links)))
			t.above.warm(t.above.items[from:warmed])
		}
		if t.above.size(v) > 1 {
			t.closeAt(v)
		}
	}
	return t.onLink, inChunks(ctx, len(g.links), func(lo, hi int) {
		for i, place := range t.onLink[lo:hi] {
			t.onLink[lo+i] = t.onPlace[place]
		}
	})
}

// orient fills t.above, and leaves the place of each link in t.onLink.
func (t *triangleCounter) orient(ctx context.Context, g graph) (err error) {
	if t.degree, err = g.degrees(ctx, t.degree); err != nil {
		return err
	}
	t.height = resized(t.height, g.nodes)
	next := zeroed(t.marks, g.nodes) // height, for each degree
	for _, k := range t.degree {
		next[k]++
	}
	countsToStarts(next)
	for v, k := range t.degree {
		t.height[v] = next[k]
		next[k]++
	}
	t.marks = next

	t.above.reset(g.nodes)
	t.onLink, t.onPlace = resized(t.onLink, len(g.links)), resized(t.onPlace, len(g.links))
	lower, upper := t.onLink, t.onPlace // not yet needed for the counts
	err = inChunks(ctx, len(g.links), func(lo, hi int) {
		for i := lo; i < hi; i++ {
			a, b := t.height[g.links[i][0]], t.height[g.links[i][1]]
			gap := (b - a) & ((b - a) >> 31)
			lower[i], upper[i] = a+gap, b-gap
		}
		for _, v := range lower[lo:hi] {
			t.above.expect(v)
		}
	})
	if err != nil {
		return err
	}
	t.above.allot()
	return inChunks(ctx, len(g.links), func(lo, hi int) {
		for i := lo; i < hi; i++ {
			t.onLink[i] = t.above.claim(lower[i])
		}
		for i := lo; i < hi; i++ {
			t.above.items[t.onLink[i]] = upper[i]
		}
	})
}

// closeAt credits the three links of each triangle whose lowest corner is v.
func (t *triangleCounter) closeAt(v int32) {
	first, targets := t.above.start[v], t.above.of(v)
	for i, u := range targets {
		t.marks[u] = first + int32(i) + 1
	}
	for i, u := range targets {
		onward := t.above.of(u)
		hits, onOnward := findMarked(t.marks, onward, t.hits), t.onPlace[t.above.start[u]:]
		for _, hit := range hits {
			onOnward[hit]++
			t.onPlace[t.marks[onward[hit]]-1]++
		}
		t.onPlace[int(first)+i] += int32(len(hits))
	}
	for _, u := range targets {
		t.marks[u] = 0
	}
}

// findMarked returns where the marked nodes are, in the memory of hits. It has no
// branch on the marks, which cannot be predicted. Inlined, it would lose its registers.
//
//go:noinline
func findMarked(marks, nodes, hits []int32) []int32 {
	n := uint32(0)
	for i, v := range nodes {
		hits[n] = int32(i)
		n += uint32(-marks[v]) >> 31
	}
	return hits[:n]
}
