package kernel

import (
	"encoding/binary"
	"math/bits"

	"weft/compute/internal/wyrand"
)

const (
	// BoundScale is the bound that stands for a probability of 1.
	BoundScale = 128
	// ArcBlock is the number of arcs whose bounds are compared at once.
	ArcBlock = 32
	// SetNodes is the number of nodes that fit in a set, which is one word.
	SetNodes = 64
)

// Arcs decides which arcs fire in a cascade. The arc in slot i fires with probability p = min(1, Gain·Weight[i]),
// and Floor[i] ≤ 128p ≤ Ceiling[i]. Seven random bits are compared with both bounds, for a block of arcs at once,
// which decides nearly all of them. The others get a draw of their own. That is exact for any valid bounds.
type Arcs struct {
	Floor, Ceiling []byte // with ArcBlock spare bytes at the end
	Weight         []float64
	Gain           float64
	Random         wyrand.Source
}

// Fires decides an arc that its bounds have left undecided.
func (a *Arcs) Fires(slot int32) bool {
	floor, ceiling := int64(a.Floor[slot]), int64(a.Ceiling[slot])
	draw := floor<<53 + int64(a.Random.Uint64()>>11)*(ceiling-floor)
	return float64(draw) < a.Gain*drawScale*a.Weight[slot]
}

// drawScale is the draw that stands for a probability of 1.
const drawScale = BoundScale << 53

// randomBlock has a random byte for each arc of a block.
type randomBlock [ArcBlock / 8]uint64

func (a *Arcs) drawBlock() randomBlock {
	return randomBlock{a.Random.Uint64(), a.Random.Uint64(), a.Random.Uint64(), a.Random.Uint64()}
}

// blockSource is four generators of the kind xoroshiro128+ (Blackman and Vigna 2021), which fit a vector.
type blockSource [2]randomBlock

func (s *blockSource) next(block *randomBlock) {
	for i := range block {
		x, y := s[0][i], s[1][i]
		block[i] = x + y
		y ^= x
		s[0][i], s[1][i] = bits.RotateLeft64(x, 24)^y^y<<16, bits.RotateLeft64(y, 37)
	}
}

// compareBlock returns a bit for each arc of a block that fires for sure, and for each that may fire. A bound b passes
// with probability b/128: that is how often b plus 7 random bits carries into the top bit of its byte.
func (a *Arcs) compareBlock(first int, random *randomBlock) (sure, possible uint32) {
	const (
		lowBits = 0x7f7f7f7f7f7f7f7f
		gather  = 0x0002040810204081 // moves the top bit of byte i to bit 56+i
	)
	pass := func(bounds *[ArcBlock]byte, i int) uint32 {
		carries := (binary.LittleEndian.Uint64(bounds[8*i:]) + random[i]&lowBits) &^ lowBits
		return uint32(carries*gather>>56) << (8 * i)
	}
	floor, ceiling := (*[ArcBlock]byte)(a.Floor[first:]), (*[ArcBlock]byte)(a.Ceiling[first:])
	return pass(floor, 0) | pass(floor, 1) | pass(floor, 2) | pass(floor, 3),
		pass(ceiling, 0) | pass(ceiling, 1) | pass(ceiling, 2) | pass(ceiling, 3)
}

// Slots are the slots of one node's arcs, from From up to To.
type Slots struct{ From, To int32 }

// Screen compares the bounds of the arcs of some nodes. It writes the slots that fire for sure and those that are
// undecided, and returns their numbers. Both lists need room for all those arcs, and for ArcBlock more.
func (a *Arcs) Screen(sure, undecided, nodes []int32, out []Slots) (sureCount, undecidedCount int) {
	return screenArcs(a, sure, undecided, nodes, out)
}

func screenArcsPlain(a *Arcs, sure, undecided, nodes []int32, out []Slots) (sureCount, undecidedCount int) {
	for _, node := range nodes {
		for first, end := out[node].From, out[node].To; first < end; first += ArcBlock {
			random := a.drawBlock()
			fired, possible := a.compareBlock(int(first), &random)
			own := uint32(uint64(1)<<min(end-first, ArcBlock) - 1)
			sureCount += listBits(sure[sureCount:], fired&own, first)
			undecidedCount += listBits(undecided[undecidedCount:], possible&^fired&own, first)
		}
	}
	return sureCount, undecidedCount
}

// listBits writes first plus the position of each set bit, and returns their number. It always writes two, which
// costs less than a mispredicted branch.
func listBits(list []int32, mask uint32, first int32) int {
	count := bits.OnesCount32(mask)
	for i := 0; i < 2 || mask != 0; i++ {
		list[i] = first + int32(bits.TrailingZeros32(mask))
		mask &= mask - 1
	}
	return count
}

// Generations holds the nodes that are active at each time of a cascade, as sets.
type Generations [SetNodes + 1]uint64

// SpreadSets runs a cascade from the nodes in g[0], for at most limit steps, on a network of up to SetNodes nodes. The
// arc from i to j must be in slot SetNodes·i + j, and the other slots must have bounds of 0. The limit is at least 1.
// It returns the number of steps, and the set of all the active nodes.
func (a *Arcs) SpreadSets(g *Generations, limit int) (steps int, reached uint64) {
	const slots = SetNodes * SetNodes
	_, _, _ = a.Floor[slots-1], a.Ceiling[slots-1], a.Weight[slots-1]
	return spreadSets(a, g, limit)
}

func spreadSetsPlain(a *Arcs, g *Generations, limit int) (steps int, reached uint64) {
	source := blockSource{a.drawBlock(), a.drawBlock()}
	var low, high randomBlock
	reached = g[0]
	for ; steps < limit; steps++ {
		before := reached
		for active := g[steps]; active != 0; active &= active - 1 {
			first := SetNodes * bits.TrailingZeros64(active)
			source.next(&low)
			source.next(&high)
			sureLow, possibleLow := a.compareBlock(first, &low)
			sureHigh, possibleHigh := a.compareBlock(first+ArcBlock, &high)
			reached |= uint64(sureHigh)<<ArcBlock | uint64(sureLow)
			undecided := (uint64(possibleHigh)<<ArcBlock | uint64(possibleLow)) &^ reached
			for ; undecided != 0; undecided &= undecided - 1 {
				target := bits.TrailingZeros64(undecided)
				if a.Fires(int32(first + target)) {
					reached |= 1 << target
				}
			}
		}
		if reached == before {
			break
		}
		g[steps+1] = reached &^ before
	}
	return steps, reached
}
