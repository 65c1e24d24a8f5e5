package netbuild

import (
	"cmp"
	"context"
	"iter"
	"math"
	"math/bits"
	"slices"

	"weft/compute/index"
	"weft/compute/task"
	"weft/internal/memory"
)

// pairWeights holds the summed weights between a node and a later one.
type pairWeights struct {
	first, second     int32
	forward, backward float64
}

// sortedLinks is a list of links sorted by their earlier node, and then by their later one.
type sortedLinks struct {
	nodeBits uint
	bands    []linkBand
	reciprocity
}

// linkBand has the links whose earlier node lies in a range.
type linkBand struct {
	links []pairLink
	reciprocity
}

// reciprocity counts linked pairs, and compares their two directions.
type reciprocity struct {
	pairs int
	shape Symmetry
}

// count returns the number of links that the pairs give.
func (r reciprocity) count(directed bool) int {
	if directed {
		return r.shape.above + r.shape.below
	}
	return r.pairs
}

// pairLink is a link under a key, which has the bits of its earlier node, those of its later one, and
// then a 1 if it runs from the later one.
type pairLink struct {
	key    uint64
	weight float64
}

func (p *sortedLinks) key(from, to int32) uint64 {
	// There is no branch, since the order of the ends cannot be predicted.
	reversed := (to - from) >> 31
	gap := (to - from) & reversed
	return (uint64(from+gap)<<(p.nodeBits&63)|uint64(to-gap))<<1 | uint64(reversed&1)
}

// sorted leaves out self-loops and NaN. It first distributes the links among a few hundred bands, and then sorts
// each band by radix, so that both stages work in parallel and within the processor's cache.
func (l linkArrays) sorted(ctx context.Context, nodes int) (*sortedLinks, error) {
	const mostBandBits, linksPerBand = 9, 8192
	ctx = task.Named(ctx, "")
	p := &sortedLinks{nodeBits: uint(bits.Len(uint(nodes)))}
	bandBits := min(uint(bits.Len(uint(len(l.weights)/linksPerBand))), mostBandBits, p.nodeBits)
	p.bands = make([]linkBand, 1<<bandBits)
	keyBits := 2*p.nodeBits + 1 - bandBits // those that differ within a band
	if err := p.distribute(ctx, l, keyBits); err != nil {
		return nil, err
	}
	scratch := make([][]pairLink, task.Workers(ctx))
	err := task.Each(ctx, len(p.bands), func(ctx context.Context, worker, item int) error {
		b := &p.bands[item]
		scratch[worker] = slices.Grow(scratch[worker][:0], len(b.links))[:len(b.links)]
		if err := sortByPair(ctx, b.links, scratch[worker], keyBits); err != nil {
			return err
		}
		var r reciprocity
		for pair := range p.pairsOf(b.links) {
			r.pairs++
			r.shape.Add(pair.forward, pair.backward)
		}
		b.reciprocity = r
		return nil
	})
	for _, b := range p.bands {
		p.pairs += b.pairs
		p.shape.join(b.shape)
	}
	return p, err
}

// distribute puts each link in the band that its key has above keyBits.
func (p *sortedLinks) distribute(ctx context.Context, l linkArrays, keyBits uint) error {
	const linksPerPart = 1 << 18
	places := make([][]int, len(l.weights)/linksPerPart+1) // for each part of the list and each band
	var all []pairLink
	// The first pass counts the links, and the second puts them in their places.
	pass := func(_ context.Context, _, part int) error {
		if places[part] == nil {
			places[part] = make([]int, len(p.bands))
		}
		next := places[part]
		for i := part * linksPerPart; i < min((part+1)*linksPerPart, len(l.weights)); i++ {
			if l.from[i] == l.to[i] || math.IsNaN(l.weights[i]) {
				continue
			}
			key := p.key(l.from[i], l.to[i])
			place := &next[key>>(keyBits&63)]
			if all != nil {
				all[*place] = pairLink{key: key, weight: l.weights[i]}
			}
			*place++
		}
		return nil
	}
	if err := task.Each(ctx, len(places), pass); err != nil {
		return err
	}
	all = memory.Make[pairLink](len(l.weights))
	end := 0
	for b := range p.bands {
		start := end
		for _, counts := range places {
			counts[b], end = end, end+counts[b]
		}
		p.bands[b].links = all[start:end]
	}
	return task.Each(ctx, len(places), pass)
}

// sortByPair sorts links by their keys, up to keyBits and without the direction. It sorts those of one pair by
// weight, which makes their sums independent of the order of the rows.
func sortByPair(ctx context.Context, links, scratch []pairLink, keyBits uint) error {
	const mostDigitBits = 10
	passes := max((keyBits+mostDigitBits-2)/mostDigitBits, 1)
	digitBits := (keyBits + passes - 2) / passes
	from, to := links, scratch
	for pass := range passes {
		if err := ctx.Err(); err != nil {
			return err
		}
		shift, mask := (1+pass*digitBits)&63, uint64(1)<<digitBits-1
		var next [1 << mostDigitBits]uint32
		for _, l := range from {
			next[l.key>>shift&mask%uint64(len(next))]++
		}
		var end uint32
		for digit, count := range next[:mask+1] {
			next[digit] = end
			end += count
		}
		for _, l := range from {
			place := &next[l.key>>shift&mask%uint64(len(next))]
			to[*place] = l
			*place++
		}
		from, to = to, from
	}
	copy(links, from)
	// The sum of two is the same in either order.
	for first := 0; first+2 < len(links); first++ {
		if links[first].key>>1 == links[first+2].key>>1 {
			repeats := links[first:][:countSamePair(links[first:])]
			slices.SortFunc(repeats, func(a, b pairLink) int { return cmp.Compare(a.weight, b.weight) })
			first += len(repeats) - 1
		}
	}
	return nil
}

// countSamePair returns the number of links at the start that join the nodes of the first.
func countSamePair(links []pairLink) int {
	count := 1
	for count < len(links) && links[count].key>>1 == links[0].key>>1 {
		count++
	}
	return count
}

// pairsOf yields each pair of some sorted links once.
func (p *sortedLinks) pairsOf(links []pairLink) iter.Seq[pairWeights] {
	return func(yield func(pairWeights) bool) {
		for len(links) > 0 {
			count := countSamePair(links)
			pair := links[0].key >> 1
			first := pair >> (p.nodeBits & 63)
			sum := pairWeights{first: int32(first), second: int32(pair - first<<(p.nodeBits&63))}
			for _, l := range links[:count] {
				// Each weight is added as itself one way and as 0 the other, which needs no branch.
				weight, backward := math.Float64bits(l.weight), -(l.key & 1)
				sum.forward += math.Float64frombits(weight &^ backward)
				sum.backward += math.Float64frombits(weight & backward)
			}
			if !yield(sum) {
				return
			}
			links = links[count:]
		}
	}
}

// merged returns a link for each pair, with the weight that merge gives it. If they are directed, it instead returns
// one for each direction whose weight is not zero. It overwrites room, which it uses if that is large enough.
func (p *sortedLinks) merged(
	ctx context.Context, room linkArrays, directed bool, merge func(forward, backward float64) float64,
) (linkArrays, error) {
	starts := make([]int, len(p.bands)+1)
	for i, b := range p.bands {
		starts[i+1] = starts[i] + b.count(directed)
	}
	count := p.count(directed)
	if cap(room.weights) < count || cap(room.weights) > count+count/8 {
		room = newLinks(count)
	}
	all := room.between(0, count)
	return all, task.Each(task.Named(ctx, ""), len(p.bands), func(_ context.Context, _, item int) error {
		own := all.between(starts[item], starts[item+1])
		i := 0
		for pair := range p.pairsOf(p.bands[item].links) {
			if !directed {
				own.set(i, pair.first, pair.second, merge(pair.forward, pair.backward))
				i++
				continue
			}
			// A link of weight zero is overwritten by the next, which spares a branch that cannot be predicted.
			if i < len(own.weights) {
				own.set(i, pair.first, pair.second, pair.forward)
				i += index.OneIf(pair.forward != 0)
			}
			if i < len(own.weights) {
				own.set(i, pair.second, pair.first, pair.backward)
				i += index.OneIf(pair.backward != 0)
			}
		}
		return nil
	})
}
