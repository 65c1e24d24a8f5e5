package netbuild

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"weft/compute/network"
	"weft/compute/note"
	"weft/internal/notation"
)

// List gathers links in any order, and counts those that it leaves out.
type List struct {
	// Declared is the direction that the file states, if it states one.
	Declared Direction

	linkArrays
	options  Options
	position func(at int) string
	// negativeEnds are those of the negative links that were left out.
	negativeEnds [][2]int32

	loops, missing, zero, negative note.Occurrences
}

// NewList returns an empty list with room for capacity links. For messages, position says where the link
// with an index stands in the file, as in "line 12". If the values will be inverted, a note says so.
func NewList(capacity int, options Options, position func(at int) string, notes *note.List) *List {
	return &List{linkArrays: newLinks(capacity), options: options.resolveValues(notes), position: position}
}

// WeightBuffer returns the list's own memory for weights, in which a caller may parse them all before it
// adds the first link. Adding link i overwrites no element beyond i.
func (l *List) WeightBuffer() []float64 { return l.weights[:cap(l.weights)] }

// Add takes the link with the index at, whose weight is finite, or NaN when it is missing. It reports
// whether the link is kept. A distance of 0 is kept with the weight 0, for resolveZeroDistances.
func (l *List) Add(at int, from, to int32, weight float64) bool {
	switch {
	case from == to:
		l.loops.Mark(at)
	case math.IsNaN(weight):
		l.missing.Mark(at)
	case weight == 0:
		l.zero.Mark(at)
		if l.options.Values == Distances {
			l.push(from, to, 0)
			return true
		}
	default:
		if weight < 0 {
			l.negative.Mark(at)
			if !l.options.Magnitudes {
				l.negativeEnds = append(l.negativeEnds, [2]int32{from, to})
				return false
			}
		}
		l.push(from, to, l.options.strength(math.Abs(weight)))
		return true
	}
	return false
}

// MirrorLast adds the link that was kept last again, the other way round.
func (l *List) MirrorLast() {
	last := len(l.weights) - 1
	l.push(l.to[last], l.from[last], l.weights[last])
}

// resolveZeroDistances makes the links of distance 0 the strongest, since 1/0 is no weight. But a list
// with a row for every pair is a matrix written out, in which 0 stands for no link.
func (l *List) resolveZeroDistances(nodes int, notes *note.List) {
	if l.options.Values != Distances || l.zero.Count == 0 {
		return
	}
	strongest := min(2*slices.Max(l.weights), math.MaxFloat64)
	rows := len(l.weights) + l.missing.Count
	listsEveryPair := rows == network.Pairs(nodes, false) || rows == network.Pairs(nodes, true)
	if !listsEveryPair && strongest > 0 {
		for i, weight := range l.weights {
			l.weights[i] = cmp.Or(weight, strongest)
		}
		notes.Add("Gave %s of distance 0 twice the largest weight of the others, starting with %s.",
			notation.Count(l.zero.Count, "link"), l.position(l.zero.First))
		l.zero = note.Occurrences{}
		return
	}
	kept := 0
	for i, weight := range l.weights {
		if weight > 0 {
			l.set(kept, l.from[i], l.to[i], weight)
			kept++
		}
	}
	l.linkArrays = l.between(0, kept)
}

// NoteSelfLoops adds a note on the links from a node to itself that were left out, if there are any.
func NoteSelfLoops(loops note.Occurrences, position func(at int) string, notes *note.List) {
	if loops.Count > 0 {
		notes.Add("Left out %s from a node to itself, starting with %s.", notation.Count(loops.Count, "link"),
			position(loops.First))
	}
}

func (l *List) noteOmitted(notes *note.List) {
	NoteSelfLoops(l.loops, l.position, notes)
	if l.missing.Count > 0 {
		notes.Warn("Left out %s without a weight, starting with %s.", notation.Count(l.missing.Count, "link"),
			l.position(l.missing.First))
	}
	if l.zero.Count > 0 {
		notes.Add("Left out %s of weight zero, starting with %s.", notation.Count(l.zero.Count, "link"),
			l.position(l.zero.First))
	}
	noteNegatives(l.negative.Count, l.options, notes)
}

func noteNegatives(count int, options Options, notes *note.List) {
	switch {
	case count == 0:
	case options.Magnitudes:
		notes.Add("Dropped the sign of %s.", notation.Count(count, "negative weight"))
	default:
		notes.Warn("Left out %s. Choose magnitudes to keep them without their sign.",
			notation.Count(count, "negative weight"))
	}
}

// mirrored reports whether every link is listed both ways with nearly the same weight, by the rule
// for a matrix.
func (r reciprocity) mirrored() bool { return r.shape.NearlySymmetric() }

// Network returns the network of the links, whose nodes count from 0, and leaves the list unusable. It adds
// up parallel links, decides the direction, and keeps only the strongest pairs of a dense network. For m
// links it takes O(m + nodes) time, besides sorting the weights of parallel links, and O(m + nodes) memory.
func (l *List) Network(ctx context.Context, nodes int, names []string, notes *note.List) (*network.Network, error) {
	l.resolveZeroDistances(nodes, notes)
	sorted, err := l.sorted(ctx, nodes)
	if err != nil {
		return nil, err
	}
	r := sorted.reciprocity
	directed := l.isDirected(r, notes)
	repeats := len(l.weights) - r.count(true)
	if repeats > 0 {
		notes.Add("Added the weight of %s to an earlier link between the same nodes.",
			notation.Count(repeats, "repeated link"))
	}
	l.noteOmitted(notes)

	if err := checkLinkCount(r.count(directed), l.negative.Count); err != nil {
		return nil, err
	}
	merge := func(forward, backward float64) float64 { return forward + backward }
	if r.mirrored() {
		// The mean of the least weight and 0 would be rounded to 0.
		merge = func(forward, backward float64) float64 {
			return max(r.shape.merge(forward, backward), math.SmallestNonzeroFloat64)
		}
	}
	merged, err := sorted.merged(ctx, l.linkArrays, directed, merge)
	if err != nil {
		return nil, err
	}
	l.linkArrays = linkArrays{}
	g := merged.network(nodes)
	g.Directed = directed
	g.Names = names
	g.Inverted = l.options.Values == Distances
	if slices.Contains(g.Weight, math.Inf(1)) {
		return nil, errors.New("the weights of repeated links are too large to add up; " +
			"divide all weights by the same number")
	}
	return g, l.cutIfDense(ctx, g, notes)
}

// cutIfDense leaves only the strongest links in g if it is dense, by the rule for a matrix.
func (l *List) cutIfDense(ctx context.Context, g *network.Network, notes *note.List) error {
	filled := newFilledPairs(g.Nodes)
	for i, from := range g.From {
		filled.add(from, g.To[i])
	}
	if !g.Directed {
		for i, ends := range l.negativeEnds {
			l.negativeEnds[i] = [2]int32{min(ends[0], ends[1]), max(ends[0], ends[1])}
		}
	}
	slices.SortFunc(l.negativeEnds, func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) })
	for _, ends := range slices.Compact(l.negativeEnds) {
		filled.add(ends[0], ends[1])
	}
	pairs := filled.pairsIfDense(g.Directed)
	if pairs == 0 {
		return ctx.Err()
	}
	weakest, kept, err := threshold(ctx, g.Weight, l.options, pairs, notes)
	if err != nil {
		return err
	}
	g.UncutLinks = g.Links()
	*g = *g.Filter(func(link int) bool { return g.Weight[link] >= weakest })
	g.Cut = kept < filled.count
	g.Dense = true
	g.UncutPairs = pairs
	return nil
}

func (l *List) isDirected(r reciprocity, notes *note.List) bool {
	direction, reason := l.options.Direction, AsSet
	switch {
	case direction != AutoDirection:
	case l.Declared != AutoDirection:
		direction, reason = l.Declared, "as the file declares"
	case r.shape.both == 0:
		direction, reason = Undirected, "because no pair of nodes is listed both ways"
	case r.mirrored():
		direction = Undirected
		reason = "because every link is listed both ways with the same weight, or nearly so"
	default:
		direction = Directed
		reason = fmt.Sprintf("because it has %s of nodes listed both ways", notation.Count(r.shape.both, "pair"))
	}
	noteDirection(direction, reason, notes)
	switch {
	case direction == Directed || r.shape.both == 0:
	case r.mirrored():
		notes.Add("Each link and its mirror image count as one link.")
	default:
		notes.Add("Added up the two weights of %s listed both ways.", notation.Count(r.shape.both, "pair"))
	}
	return direction == Directed
}

func noteDirection(direction Direction, reason string, notes *note.List) {
	word := "undirected"
	if direction == Directed {
		word = "directed"
	}
	notes.Add("The network was read as %s, %s.", word, reason)
}
