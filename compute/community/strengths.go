package community

import (
	"context"
	"math"
	"sync/atomic"

	"weft/compute/crosslink"
	"weft/compute/task"
)

// fixed is a sum of correlations in fixed point, which unlike a float does not
// depend on the order in which workers add them.
type fixed int64

const fixedUnit = 1 << 46 // leaves room for the cross-links of one edge

func toFixed(r float32) fixed { return fixed(r * fixedUnit) }

func (f fixed) float() float64 { return float64(f) / fixedUnit }

// strengths holds k, the summed magnitude of each edge's cross-links of one sign.
type strengths struct {
	of    []float64
	total float64
}

// edgeStats holds the positive strength, the negative strength and the degree of each edge.
type edgeStats struct {
	plus, minus strengths
	degree      []int // the number of cross-links
	totals      crosslink.Totals
	// later lists each edge's cross-links to later edges. It is nil if they are too many to keep.
	later [][]link
}

// linkLists collects cross-links by their lower edge, until there is no more room.
type linkLists struct {
	later [][]link
	room  atomic.Int64
}

func (l *linkLists) add(tile *crosslink.Tile) {
	if l.room.Load() < 0 {
		return
	}
	var added int64
	for found := range tile.Links() {
		l.later[found.A] = append(l.later[found.A], link{to: int32(found.B), weight: found.R})
		added++
	}
	l.room.Add(-added)
}

// measureEdges also lists the cross-links, if they are at most mostListed.
func measureEdges(ctx context.Context, s *crosslink.Series, threshold float64, mostListed int64) (edgeStats, error) {
	const positive, negative, count = 0, 1, 2
	partial := make([][][3]fixed, task.Workers(ctx)) // by worker and edge
	for worker := range partial {
		partial[worker] = make([][3]fixed, s.Edges())
	}
	lists := &linkLists{later: make([][]link, s.Edges())}
	lists.room.Store(mostListed)
	totals, err := s.Search(ctx, threshold, func(worker int, tile *crosslink.Tile) {
		lists.add(tile)
		sums := partial[worker]
		for link := range tile.Links() {
			r := toFixed(link.R)
			sign := math.Float32bits(link.R) >> 31
			a, b := &sums[link.A], &sums[link.B]
			a[sign] += r
			b[sign] += r
			a[count]++
			b[count]++
		}
	})
	c := edgeStats{totals: totals}
	if lists.room.Load() >= 0 {
		c.later = lists.later
	}
	for edge := range s.Edges() {
		var total [3]fixed
		for _, sums := range partial {
			for i, sum := range sums[edge] {
				total[i] += sum
			}
		}
		c.plus.add(total[positive].float())
		c.minus.add(-total[negative].float())
		c.degree = append(c.degree, int(total[count]))
	}
	return c, err
}

// sparse reports whether Louvain should follow the cross-links, rather than add
// whole rows of B. The measured costs of a run are in the ratio 800 for each
// cross-link to n(n + 32g), for n linked edges that fall into g groups at first.
// The estimate of g, Σ 1/(degree + 1), is exact for separate cliques.
func (c edgeStats) sparse() bool {
	var links, n, groups float64
	for _, degree := range c.degree {
		if degree > 0 {
			links += float64(degree) / 2
			n++
			groups += 1 / float64(degree+1)
		}
	}
	return 800*links <= n*(n+32*groups)
}

// add appends the strength of the next edge.
func (k *strengths) add(strength float64) {
	k.of = append(k.of, strength)
	k.total += strength
}

// factors returns, for the given edges, the vector u with uuᵀ = γ·kkᵀ/Σk.
func (k strengths) factors(edges []int32, gamma float64) []float64 {
	u := make([]float64, len(edges))
	if k.total > 0 {
		for i, edge := range edges {
			u[i] = k.of[edge] * math.Sqrt(gamma/k.total)
		}
	}
	return u
}

// expected returns the sum of kkᵀ/Σk inside the communities of p.
func (k strengths) expected(p Partition) (sum float64) {
	if k.total == 0 {
		return 0
	}
	byCommunity := make([]float64, p.Count())
	for edge, community := range p {
		byCommunity[community] += k.of[edge]
	}
	for _, strength := range byCommunity {
		sum += float64(strength * strength)
	}
	return sum / k.total
}
