package community

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"weft/compute/crosslink"
)

// MaxNodes is the largest network whose cross-links can be divided into
// communities. Its modularity matrix takes up to 2.1 GB.
const MaxNodes = crosslink.MaxMatrixNodes

// Signed is the modularity matrix of a set of cross-links Λ′,
//
//	B = Λ′ − γ(k⁺k⁺ᵀ/Σk⁺ − k⁻k⁻ᵀ/Σk⁻),
//
// where k⁺ and k⁻ sum the magnitudes of an edge's positive and negative
// cross-links (Traag and Bruggeman 2009). Its methods may run at the same time,
// except for SetResolution.
type Signed struct {
	series           *crosslink.Series
	threshold, gamma float64
	plus, minus      strengths
	linked           []int32 // by node: its edge. Edges without cross-links are not nodes.
	nodeOf           []int32 // by edge; alone if it has no cross-links
	totals           crosslink.Totals

	// B is held in one of two forms, whichever is quicker to optimise.
	sparse *graph
	dense  *matrix
	ready  bool // whether that form is complete
}

// NewSigned builds the matrix B of [Signed] for the cross-links with |r| > threshold, at the
// resolution gamma. It costs a pair search of O(E²T), or two if over an eighth of the pairs are
// cross-links, and at most O(E²) memory.
func NewSigned(ctx context.Context, s *crosslink.Series, threshold, gamma float64) (*Signed, error) {
	// The lists of an eighth of all pairs take a quarter of the memory of the dense form. The sparse form has fewer.
	mostListed := int64(s.Edges()) * int64(s.Edges()) / 16
	return newSigned(ctx, s, threshold, gamma, mostListed, edgeStats.sparse)
}

// newSigned is NewSigned with a choice of the rule that selects the sparse form, which needs the
// cross-links to be at most mostListed.
func newSigned(
	ctx context.Context, s *crosslink.Series, threshold, gamma float64, mostListed int64, sparse func(edgeStats) bool,
) (*Signed, error) {
	if s.Nodes() > MaxNodes {
		return nil, fmt.Errorf("the network has %d nodes, and communities of cross-links need "+
			"too much memory above %d: use connected components, or fewer nodes", s.Nodes(), MaxNodes)
	}
	if err := checkGamma(gamma); err != nil {
		return nil, err
	}
	c, err := measureEdges(ctx, s, threshold, mostListed)
	if err != nil {
		return nil, err
	}
	m := &Signed{
		series:    s,
		threshold: threshold,
		plus:      c.plus,
		minus:     c.minus,
		totals:    c.totals,
		nodeOf:    slices.Repeat([]int32{alone}, s.Edges()),
	}
	for edge, degree := range c.degree {
		if degree > 0 {
			m.nodeOf[edge] = int32(len(m.linked))
			m.linked = append(m.linked, int32(edge))
		}
	}
	if sparse(c) {
		m.sparse, err = m.listLinks(ctx, c.later)
	} else {
		m.dense, err = newMatrix(ctx, len(m.linked))
	}
	if err != nil {
		return nil, err
	}
	if err := m.setResolution(ctx, gamma, c.later); err != nil {
		return nil, err
	}
	return m, nil
}

// Totals returns the totals of the cross-links, as [crosslink.Series.Count] does.
func (m *Signed) Totals() crosslink.Totals { return m.totals }

func checkGamma(gamma float64) error {
	const limit = 1000 // beyond this, an int16 keeps too little of Λ′
	if gamma >= 0 && gamma <= limit {
		return nil
	}
	return fmt.Errorf("the resolution γ is %v: choose one from 0 to %d", gamma, limit)
}

var errUnfinished = errors.New("the change of resolution was interrupted: run it again")

// SetResolution makes m what NewSigned would return for another gamma, in the same
// memory. It costs O(E) for the sparse form. For the dense one it costs O(E²), and a pair search if γ passes 4, 16,
// 64 or 256. If it is cancelled, Optimise fails until a later call succeeds.
func (m *Signed) SetResolution(ctx context.Context, gamma float64) error {
	return m.setResolution(ctx, gamma, nil)
}

// setResolution takes the cross-links from the lists of [edgeStats], unless those are nil.
func (m *Signed) setResolution(ctx context.Context, gamma float64, later [][]link) error {
	if err := checkGamma(gamma); err != nil {
		return err
	}
	m.gamma = gamma
	m.ready = false
	u, v := m.plus.factors(m.linked, gamma), m.minus.factors(m.linked, gamma)
	if m.sparse != nil {
		m.sparse.repel, m.sparse.attract = u, v
	} else if err := m.fill(ctx, u, v, later); err != nil {
		return err
	}
	m.ready = true
	return nil
}

// listLinks returns Λ′ as a graph, still without the null terms. It overwrites the lists of [edgeStats].
func (m *Signed) listLinks(ctx context.Context, byEdge [][]link) (*graph, error) {
	later := make([][]link, len(m.linked)) // by the lower node
	for a, edge := range m.linked {
		later[a] = byEdge[edge]
		for i, l := range later[a] {
			const grid = 1 << 24 // Sums of multiples of 1/grid are exact in any order.
			later[a][i] = link{to: m.nodeOf[l.to], weight: float32(math.Round(float64(l.weight)*grid) / grid)}
		}
	}
	lists := make([][]link, len(later))
	for a, links := range later {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		slices.SortFunc(links, func(x, y link) int { return cmp.Compare(x.to, y.to) })
		lists[a] = slices.Concat(lists[a], links)
		for _, l := range links {
			lists[l.to] = append(lists[l.to], link{to: int32(a), weight: l.weight})
		}
	}
	return newGraph(len(lists), listSource(lists)), nil
}

// Modularity returns Q = Σ B δ / Σ|Λ′|, summed over ordered pairs of edges in the same
// community (Bassett et al. 2014, supplement). It works from the correlations, not from the
// rounded matrix, and so costs one pair search, O(E²T). It is NaN if there are no cross-links.
func (m *Signed) Modularity(ctx context.Context, p Partition) (float64, error) {
	if err := m.series.CheckLabels(p); err != nil {
		return 0, err
	}
	inside := make([]fixed, len(p)) // by the lower edge
	_, err := m.series.Search(ctx, m.threshold, func(_ int, tile *crosslink.Tile) {
		for link := range tile.Links() {
			if p[link.A] == p[link.B] {
				inside[link.A] += toFixed(link.R)
			}
		}
	})
	if err != nil {
		return 0, err
	}
	q := float64(m.gamma * (m.minus.expected(p) - m.plus.expected(p)))
	for _, sum := range inside {
		q += 2 * sum.float()
	}
	return q / (m.plus.total + m.minus.total), nil
}
