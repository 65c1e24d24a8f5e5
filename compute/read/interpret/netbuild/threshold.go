package netbuild

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"weft/compute/index"
	"weft/compute/network"
	"weft/compute/note"
	"weft/internal/notation"
)

// filledPairs counts the pairs that have a weight of either sign, and the nodes at their ends. Other nodes
// do not count, since a list cannot name them, and a network must be as dense in one format as in another.
type filledPairs struct {
	count int
	seen  []bool
}

func newFilledPairs(nodes int) *filledPairs { return &filledPairs{seen: make([]bool, nodes)} }

func (f *filledPairs) add(from, to int32) {
	f.count++
	f.seen[from] = true
	f.seen[to] = true
}

func (f *filledPairs) nodes() (count int) {
	for _, seen := range f.seen {
		if seen {
			count++
		}
	}
	return count
}

// pairsIfDense returns the number of all pairs if over half of them are filled, and else 0.
func (f *filledPairs) pairsIfDense(directed bool) int {
	nodes := f.nodes()
	pairs := network.Pairs(nodes, directed)
	if nodes >= network.MinNodesToThreshold && 2*f.count > pairs {
		return pairs
	}
	return 0
}

// keep returns the fraction of all pairs that is kept of a dense network.
func (o Options) keep() float64 {
	const defaultFraction = 0.1
	return cmp.Or(o.Keep, defaultFraction)
}

// cut returns the cut of a dense network with a number of pairs.
func (o Options) cut(pairs int) network.Cut {
	return network.Cut{Links: max(1, int(math.Round(o.keep()*float64(pairs)))), WithTies: true}
}

// threshold returns the weakest weight among the strongest fraction of all pairs,
// and how many links reach it. Links that tie with it are kept, since choosing
// among them would depend on the order of the nodes.
func threshold(
	ctx context.Context, values []float64, options Options, pairs int, notes *note.List,
) (weakest float64, kept int, err error) {
	fraction := options.keep()
	target := options.cut(pairs).Links
	weakest, err = nthLargest(ctx, values, target)
	if err != nil {
		return 0, 0, err
	}
	positive := 0
	for _, weight := range values {
		isPositive := index.OneIf(weight > 0)
		positive += isPositive
		kept += isPositive & index.OneIf(weight >= weakest)
	}
	text := fmt.Sprintf("Over half of all pairs have a weight, so the strongest %.4g%% of pairs were kept: %s",
		100*fraction, notation.Count(kept, "link"))
	if kept < positive {
		text += fmt.Sprintf(" of weight %.4g or more, leaving out %s", weakest,
			notation.Count(positive-kept, "weaker link"))
	}
	if kept > target {
		text += fmt.Sprintf(". That is %s more than this share, because weights tie at the cut",
			notation.Count(kept-target, "link"))
	}
	notes.Warn("%s.", text)
	return weakest, kept, nil
}

// nthLargest returns the rank-th largest of values that are not negative, counting from 1. Such floats are ordered
// as their bits are, so it finds them a few bits at a time. It copies only the values that share the first bits.
func nthLargest(ctx context.Context, values []float64, rank int) (float64, error) {
	const digitBits = 16
	var found uint64
	counts := make([]int32, 1<<digitBits)
	for shift := 64 - digitBits; shift >= 0; shift -= digitBits {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		digitOf := func(value float64) uint16 { return uint16(math.Float64bits(value) >> shift) }
		clear(counts)
		for _, value := range values {
			counts[digitOf(math.Abs(value))]++
		}
		digit := len(counts) - 1
		for ; digit > 0 && int(counts[digit]) < rank; digit-- {
			rank -= int(counts[digit])
		}
		found = found<<digitBits | uint64(digit)
		var sharing []float64
		for _, value := range values {
			if digitOf(value) == uint16(digit) && value > 0 {
				sharing = append(sharing, value)
			}
		}
		values = sharing
	}
	return math.Float64frombits(found), nil
}
