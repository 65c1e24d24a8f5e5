package weights

import (
	"context"
	"math/rand/v2"
)

// linkMatrix holds a small or dense graph as a bit for each ordered pair of
// nodes. An undirected link sets only the bit whose row is its lower node.
// The diagonal is set, so that a loop is refused like a parallel link.
type linkMatrix struct {
	numbering
	words []uint64
}

func (s *linkMatrix) bit(pair uint64) uint64 { return s.words[pair/64] >> (pair % 64) & 1 }

// flip inverts the bit of pair if when is 1, and leaves it if when is 0.
func (s *linkMatrix) flip(pair, when uint64) { s.words[pair/64] ^= when << (pair % 64) }

func (s *linkMatrix) fill(ctx context.Context, g graph) error {
	s.numbering = g.numbering()
	s.words = zeroed(s.words, wordsFor(g.nodes*g.nodes))
	for v := range int32(g.nodes) {
		s.flip(s.pair(v, v), 1)
	}
	return inChunks(ctx, len(g.links), func(lo, hi int) {
		for _, l := range g.links[lo:hi] {
			s.flip(s.pair(l[0], l[1]), 1)
		}
	})
}

// rewire attempts swapsPerLink swaps for each link of g, in place.
func (s *linkMatrix) rewire(ctx context.Context, g graph, swapsPerLink int, random *rand.PCG) error {
	if err := s.fill(ctx, g); err != nil {
		return err
	}
	swap := s.swap
	if g.directed {
		swap = s.swapArcs
	}
	return sweep(ctx, g, swapsPerLink, random, func(first int, partners []uint32) { swap(g.links, first, partners) })
}

// swap attempts to exchange the target of link first+i with the end partners[i],
// for each i in turn. It has no branch on refusal, which in a small graph is too
// common to predict.
func (s *linkMatrix) swap(links []link, first int, partners []uint32) {
	for i, end := range partners {
		one, other := &links[first+i], &links[end/2]
		a, b := one[0], one[1]
		c, d := other[end&1^1], other[end&1]
		ad, cb := s.pair(a, d), s.pair(c, b)
		allowed := (s.bit(ad) | s.bit(cb)) ^ 1
		s.flip(ad, allowed)
		s.flip(cb, allowed)
		s.flip(s.pair(a, b), allowed)
		s.flip(s.pair(c, d), allowed)
		change := (b ^ d) & -int32(allowed)
		one[1], other[end&1] = b^change, d^change
	}
}

// swapArcs is swap for a directed graph, which needs no ordering of each pair.
func (s *linkMatrix) swapArcs(links []link, first int, partners []uint32) {
	words, nodes := s.words, uint32(s.nodes)
	for i, end := range partners {
		one, other := &links[first+i], &links[end/2]
		fromA, fromC := uint32(one[0])*nodes, uint32(other[0])*nodes
		b, d := uint32(one[1]), uint32(other[1])
		ad, cb := fromA+d, fromC+b
		allowed := ^(words[ad/64]>>(ad%64) | words[cb/64]>>(cb%64)) & 1
		change := (b ^ d) & -uint32(allowed)
		one[1], other[1] = int32(b^change), int32(d^change)
		words[ad/64] ^= allowed << (ad % 64)
		words[cb/64] ^= allowed << (cb % 64)
		ab, cd := fromA+b, fromC+d
		words[ab/64] ^= allowed << (ab % 64)
		words[cd/64] ^= allowed << (cd % 64)
	}
}

// appendMissing appends the links that g, which fills s, could have but has not.
func (s *linkMatrix) appendMissing(links []link, g graph) []link {
	for a := range int32(g.nodes) {
		first := a
		if g.directed {
			first = 0
		}
		for b := first; b < int32(g.nodes); b++ {
			if s.bit(s.pair(a, b)) == 0 {
				links = append(links, link{a, b})
			}
		}
	}
	return links
}
