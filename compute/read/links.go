package read

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/bits"
	"slices"

	"weft/compute/network"
	"weft/compute/read/note"
	"weft/compute/task"
)

// pair holds the summed weights between a node and a later one.
type pair struct {
	first, second int32
	forth, back   float64
}

// pairs is a list of links sorted by their earlier node, and then by their later one.
type pairs struct {
	starts []int // the links of node i are links[starts[i]:starts[i+1]]
	links  []halfLink
}

type halfLink struct {
	later  int32
	within uint16 // the place of the earlier node in its band, while sorting
	back   bool   // it runs from the later node
	weight float64
}

// sorted first files the links under some hundreds of bands of nodes, and then
// sorts the bands in parallel, so that both stages work within the cache.
func (l *linkList) sorted(ctx context.Context, nodes int) (pairs, error) {
	p := pairs{make([]int, nodes+1), make([]halfLink, len(l.ends))}
	width := min(bits.Len(uint(nodes>>9)), 16) // a band has 2^width nodes
	bands := nodes>>width + 1
	starts := make([]int, bands+1)
	for _, ends := range l.ends {
		earlier, _ := inOrder(ends)
		starts[earlier>>width+1]++
	}
	for band := range bands {
		starts[band+1] += starts[band]
	}
	next := slices.Clone(starts)
	for i, ends := range l.ends {
		if i%4096 == 0 && ctx.Err() != nil {
			return p, ctx.Err()
		}
		earlier, later := inOrder(ends)
		p.links[next[earlier>>width]] = halfLink{later, uint16(earlier & (1<<width - 1)), ends[0] > ends[1], l.weights[i]}
		next[earlier>>width]++
	}
	scratch := make([][]halfLink, task.Workers(ctx))
	return p, task.Each(task.Named(ctx, ""), bands, func(ctx context.Context, worker, band int) error {
		scratch[worker] = append(scratch[worker][:0], p.links[starts[band]:starts[band+1]]...)
		return p.sortBand(ctx, scratch[worker], starts[band], p.starts[band<<width+1:min((band+1)<<width, nodes)+1])
	})
}

// inOrder has no branch, as the order of the ends cannot be predicted.
func inOrder(ends [2]int32) (earlier, later int32) {
	gap := (ends[1] - ends[0]) & ((ends[1] - ends[0]) >> 31)
	return ends[0] + gap, ends[1] - gap
}

// sortBand puts the links of a band in their places, from first on, and fills in
// where those of each of its nodes end.
func (p pairs) sortBand(ctx context.Context, links []halfLink, first int, ends []int) error {
	for _, l := range links {
		ends[l.within]++
	}
	start := first
	for node, count := range ends {
		ends[node], start = start, start+count
	}
	for _, l := range links {
		p.links[ends[l.within]] = l
		ends[l.within]++
	}
	for _, end := range ends {
		if err := ctx.Err(); err != nil {
			return err
		}
		// Sorting by weight too makes sums independent of the order of the rows.
		slices.SortFunc(p.links[first:end], func(a, b halfLink) int {
			if a.later != b.later {
				return int(a.later - b.later)
			}
			return cmp.Compare(a.weight, b.weight)
		})
		first = end
	}
	return nil
}

// all yields each linked pair once, and stops early when ctx is cancelled.
func (p pairs) all(ctx context.Context) iter.Seq[pair] {
	return func(yield func(pair) bool) {
		for node := 0; node < len(p.starts)-1 && ctx.Err() == nil; node++ {
			for links := p.links[p.starts[node]:p.starts[node+1]]; len(links) > 0; {
				sum := pair{first: int32(node), second: links[0].later}
				for ; len(links) > 0 && links[0].later == sum.second; links = links[1:] {
					if links[0].back {
						sum.back += links[0].weight
					} else {
						sum.forth += links[0].weight
					}
				}
				if !yield(sum) {
					return
				}
			}
		}
	}
}

// reciprocity counts linked pairs, those linked both ways, and those of them with equal weights.
type reciprocity struct{ pairs, mutual, equal int }

func (r reciprocity) mirrored() bool { return r.equal == r.pairs }

// network sums parallel links and settles the direction.
func (l *linkList) network(ctx context.Context, nodes int, names []string, notes *note.List) (*network.Network, error) {
	sorted, err := l.sorted(ctx, nodes)
	if err != nil {
		return nil, err
	}
	l.ends, l.weights = nil, nil
	var r reciprocity
	for p := range sorted.all(ctx) {
		r.pairs++
		if p.forth > 0 && p.back > 0 {
			r.mutual++
		}
		if p.forth == p.back {
			r.equal++
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	directed, count := l.isDirected(r, notes), r.pairs
	if directed {
		count += r.mutual
	}
	if repeats := len(sorted.links) - r.pairs - r.mutual; repeats > 0 {
		notes.Add("Added the weight of %s to an earlier link between the same nodes.", note.Count(repeats, "repeated link"))
	}
	l.noteLeftOut(notes)

	g, err := newNetwork(nodes, count, l.negative.Count)
	if err != nil {
		return nil, err
	}
	g.Directed, g.Names = directed, names
	for p := range sorted.all(ctx) {
		switch {
		case directed:
			link(g, p.first, p.second, p.forth)
			link(g, p.second, p.first, p.back)
		case r.mirrored():
			link(g, p.first, p.second, p.forth)
		default:
			link(g, p.first, p.second, p.forth+p.back)
		}
	}
	if slices.Contains(g.Weight, math.Inf(1)) {
		return nil, errors.New("the weights of repeated links are too large to add up; divide all weights by the same number")
	}
	return g, ctx.Err()
}

func (l *linkList) isDirected(r reciprocity, notes *note.List) bool {
	direction, reason := l.options.Direction, asSet
	switch {
	case direction != AutoDirection:
	case l.declared != AutoDirection:
		direction, reason = l.declared, "as the file declares"
	case r.mutual == 0:
		direction, reason = Undirected, "because no pair of nodes is listed both ways"
	case r.mirrored():
		direction, reason = Undirected, "because every link is listed both ways with the same weight"
	default:
		direction, reason = Directed, fmt.Sprintf("because it has %s of nodes listed both ways", note.Count(r.mutual, "pair"))
	}
	noteDirection(direction, reason, notes)
	switch {
	case direction == Directed || r.mutual == 0:
	case r.mirrored():
		notes.Add("Each link and its mirror image count as one link.")
	default:
		notes.Add("Added up the two weights of %s listed both ways.", note.Count(r.mutual, "pair"))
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

// newNetwork returns a network with room for its links, if their number is allowed.
func newNetwork(nodes, links, negatives int) (*network.Network, error) {
	switch {
	case links > maxLinks:
		return nil, fmt.Errorf("the network has %s, and the limit is 20 million; keep only the strongest, or a part of the network", note.Count(links, "link"))
	case links == 0 && negatives > 0:
		return nil, fmt.Errorf("the network has no links with a positive weight, and %s; choose magnitudes to keep those without their sign", note.Count(negatives, "negative weight"))
	case links == 0:
		return nil, errors.New("the network has no links: every weight is zero or missing, or joins a node to itself; check that the right data were saved")
	}
	return &network.Network{Nodes: nodes, From: make([]int32, 0, links), To: make([]int32, 0, links), Weight: make([]float64, 0, links)}, nil
}

// link adds a link to g, unless its weight is zero.
func link(g *network.Network, from, to int32, weight float64) {
	if weight > 0 {
		g.From, g.To, g.Weight = append(g.From, from), append(g.To, to), append(g.Weight, weight)
	}
}
