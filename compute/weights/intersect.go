package weights

import (
	"context"
	"math/bits"
)

// intersector counts the nodes that pairs of lists have in common. Its slices are
// buffers that are reused.
type intersector struct {
	rows   [2][]uint64
	byEnd  lists
	marked []uint8
	counts []int32
	walked []int32 // the owner of the shorter list of each pair, in the order of byEnd
}

// count returns |a(i) ∩ b(j)| for each pair (i, j). The result is valid until
// the next call.
func (x *intersector) count(ctx context.Context, a, b *lists, pairs []link) ([]int32, error) {
	x.counts = resized(x.counts, len(pairs))
	if fitsBitRows(a.owners(), len(a.items)) {
		x.rows = [2][]uint64{a.asRows(x.rows[0]), b.asRows(x.rows[1])}
		return x.counts, x.byRows(ctx, x.rows[0], x.rows[1], wordsFor(a.owners()), pairs)
	}
	return x.counts, x.byMarks(ctx, [2]*lists{a, b}, pairs)
}

// fitsBitRows reports whether lists with that many items in all are better stored as
// rows of bits: when a row has no more words than a list has nodes.
func fitsBitRows(nodes, items int) bool { return nodes*wordsFor(nodes) <= items }

func wordsFor(nodes int) int { return (nodes + 63) / 64 }

// asRows returns the lists as the rows of a bit matrix, in the memory of rows.
func (s *lists) asRows(rows []uint64) []uint64 {
	words := wordsFor(s.owners())
	rows = zeroed(rows, s.owners()*words)
	for i := range s.owners() {
		for _, j := range s.of(int32(i)) {
			rows[i*words+int(j>>6)] |= 1 << (j & 63)
		}
	}
	return rows
}

// asRows returns the neighbours of each node as the rows of a bit matrix, in the memory of rows. In a directed graph
// they are its targets.
func (g graph) asRows(rows []uint64) []uint64 {
	words := wordsFor(g.nodes)
	rows = zeroed(rows, g.nodes*words)
	for _, l := range g.links {
		rows[int(l[0])*words+int(l[1]>>6)] |= 1 << (l[1] & 63)
		if !g.directed {
			rows[int(l[1])*words+int(l[0]>>6)] |= 1 << (l[0] & 63)
		}
	}
	return rows
}

// byRows fills x.counts from two bit matrices with rows of some words.
func (x *intersector) byRows(ctx context.Context, rowsA, rowsB []uint64, words int, pairs []link) error {
	counts := x.counts
	return inChunks(ctx, len(pairs), func(lo, hi int) {
		for p := lo; p < hi; p++ {
			rowA := rowsA[int(pairs[p][0])*words:][:words]
			rowB := rowsB[int(pairs[p][1])*words:][:words]
			common := 0
			for w := range rowA {
				common += bits.OnesCount64(rowA[w] & rowB[w])
			}
			counts[p] = int32(common)
		}
	})
}

// byMarks marks the longer list of each pair and walks the shorter one. Pairs
// that share their longer list are taken together, so a hub is marked once and
// never walked: O(m^1.5) at worst (Chiba and Nishizeki 1985).
func (x *intersector) byMarks(ctx context.Context, sides [2]*lists, pairs []link) error {
	if err := x.groupByLongerEnd(ctx, sides, pairs); err != nil {
		return err
	}
	x.marked = zeroed(x.marked, sides[0].owners())
	steps := 0
	prefetched := int32(0)
	for end := range int32(x.byEnd.owners()) {
		if x.byEnd.size(end) == 0 {
			continue
		}
		side := end & 1
		longer := sides[side].of(end >> 1)
		other := sides[side^1]
		mark(x.marked, longer, 1)
		for at := x.byEnd.start[end]; at < x.byEnd.start[end+1]; at++ {
			if at == prefetched {
				prefetched = min(at+batchSize, int32(len(pairs)))
				other.prefetch(x.walked[at:prefetched])
			}
			shorter := other.of(x.walked[at])
			x.counts[x.byEnd.items[at]] = countMarked(x.marked, shorter)
			steps += len(shorter) + 1
			if steps > chunkSize {
				steps = 0
				if ctx.Err() != nil {
					return ctx.Err()
				}
			}
		}
		mark(x.marked, longer, 0)
	}
	return nil
}

// groupByLongerEnd groups the pairs by 2·node + side of its end with the
// longer list.
func (x *intersector) groupByLongerEnd(ctx context.Context, sides [2]*lists, pairs []link) error {
	x.byEnd.reset(2 * sides[0].owners())
	ends := x.counts // not yet needed for the counts
	err := inChunks(ctx, len(pairs), func(lo, hi int) {
		for p := lo; p < hi; p++ {
			side := uint32(sides[0].size(pairs[p][0])-sides[1].size(pairs[p][1])) >> 31 // 1 if side 1 is longer
			ends[p] = 2*pairs[p][side] + int32(side)
			x.byEnd.expect(ends[p])
		}
	})
	if err != nil {
		return err
	}
	x.byEnd.allocate()
	x.walked = resized(x.walked, len(pairs))
	return inChunks(ctx, len(pairs), func(lo, hi int) {
		for p := lo; p < hi; p++ {
			at := x.byEnd.claim(ends[p])
			x.byEnd.items[at] = int32(p)
			x.walked[at] = pairs[p][ends[p]&1^1]
		}
	})
}

func mark(marked []uint8, nodes []int32, value uint8) {
	for _, v := range nodes {
		marked[v] = value
	}
}

// countMarked counts the nodes that are marked. If it were inlined, its variables would spill from registers.
//
//go:noinline
func countMarked(marked []uint8, nodes []int32) (count int32) {
	for _, v := range nodes {
		count += int32(marked[v])
	}
	return count
}
