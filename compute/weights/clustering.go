package weights

import (
	"cmp"
	"context"
	"math"
	"math/bits"

	"weft/compute/network"
)

// LinkClustering returns the link clustering, or neighbourhood overlap, of each link (Pajevic and
// Plenz 2012, Eq. 1):
//
//	C_L = |Γᵢ ∩ Γⱼ| / |Γᵢ ∪ Γⱼ|,
//
// where Γᵢ and Γⱼ are the neighbours of its ends, without the ends themselves. 0/0 is 0. It costs
// O(N + m^1.5) at worst (Chiba and Nishizeki 1985), except in a dense network, where it costs O(m·N/64).
func LinkClustering(ctx context.Context, g *network.Network, nb Neighbourhood) ([]float64, error) {
	if err := nb.check(); err != nil {
		return nil, err
	}
	return new(clusteringCounter).linkClustering(ctx, topologyOf(g, nb), nb)
}

// NodeClustering returns the clustering coefficient of each node, C = e/(k(k−1)), where e is the
// number of arcs among its k neighbours and an undirected link is two arcs (Pajevic and Plenz 2012,
// Eq. S1). It is NaN where k < 2. It costs as much as [LinkClustering].
func NodeClustering(ctx context.Context, g *network.Network, nb Neighbourhood) ([]float64, error) {
	if err := nb.check(); err != nil {
		return nil, err
	}
	return new(clusteringCounter).nodeClustering(ctx, topologyOf(g, nb), nb)
}

// clusteringCounter counts the triangles of graphs from topologyOf. Its slices are buffers
// that are reused, so each result is valid until the same method is called again.
type clusteringCounter struct {
	neighbours, targets lists
	intersector
	triangles        triangleCounter
	arcs             []link  // each node with each of its neighbours, for All
	degree           []int32 // the number of neighbours of each node
	shared           []int32 // the neighbours that the ends of each link share, after linkClustering
	perLink, perNode []float64
}

// findNeighbours fills c.neighbours.
func (c *clusteringCounter) findNeighbours(ctx context.Context, g graph, nb Neighbourhood) error {
	if !g.directed || nb != All {
		return c.neighbours.setNeighbours(ctx, g)
	}
	// Ignoring direction lists a node twice where arcs run both ways.
	if err := c.neighbours.setNeighbours(ctx, graph{nodes: g.nodes, links: g.links}); err != nil {
		return err
	}
	c.arcs = resized(c.arcs, 2*len(g.links))[:0]
	c.marked = zeroed(c.marked, g.nodes)
	err := inChunks(ctx, g.nodes, func(lo, hi int) {
		for v := int32(lo); v < int32(hi); v++ {
			for _, u := range c.neighbours.of(v) {
				if c.marked[u] == 0 {
					c.arcs = append(c.arcs, link{v, u})
					c.marked[u] = 1
				}
			}
			mark(c.marked, c.neighbours.of(v), 0)
		}
	})
	if err != nil {
		return err
	}
	return c.neighbours.setNeighbours(ctx, graph{nodes: g.nodes, directed: true, links: c.arcs})
}

// common returns the number of neighbours that the two ends of each link share,
// and sets c.degree.
func (c *clusteringCounter) common(ctx context.Context, g graph, nb Neighbourhood) ([]int32, error) {
	if g.suitsTriangleCounter() {
		common, err := c.triangles.count(ctx, g)
		c.degree = c.triangles.degree
		return common, err
	}
	if !g.directed || nb != All && fitsBitRows(g.nodes, len(g.links)) {
		return c.commonByRows(ctx, g)
	}
	if err := c.findNeighbours(ctx, g, nb); err != nil {
		return nil, err
	}
	c.degree = c.neighbours.sizes(c.degree)
	return c.count(ctx, &c.neighbours, &c.neighbours, g.links)
}

// commonByRows is common for a small or dense graph, whose neighbours need no lists.
func (c *clusteringCounter) commonByRows(ctx context.Context, g graph) ([]int32, error) {
	words := wordsFor(g.nodes)
	c.rows[0] = g.asRows(c.rows[0])
	c.degree = zeroed(c.degree, g.nodes)
	for v := range c.degree {
		for _, word := range c.rows[0][v*words:][:words] {
			c.degree[v] += int32(bits.OnesCount64(word))
		}
	}
	c.counts = resized(c.counts, len(g.links))
	return c.counts, c.byRows(ctx, c.rows[0], c.rows[0], words, g.links)
}

func (c *clusteringCounter) linkClustering(ctx context.Context, g graph, nb Neighbourhood) ([]float64, error) {
	common, err := c.common(ctx, g, nb)
	if err != nil {
		return nil, err
	}
	c.shared = common
	// mutual is 1 for a link whose source is also a neighbour of its target.
	var mutual []int32
	if g.directed && nb != All {
		if err := c.findNeighbours(ctx, g, nb); err != nil {
			return nil, err
		}
		mutual, err = new(intersector).count(ctx, &c.neighbours, singletons(g.nodes), reversed(g.links))
		if err != nil {
			return nil, err
		}
	}
	c.perLink = resized(c.perLink, len(g.links))
	return c.perLink, inChunks(ctx, len(g.links), func(lo, hi int) {
		for i := lo; i < hi; i++ {
			ends := int32(2)
			if mutual != nil {
				ends = 1 + mutual[i]
			}
			all := c.degree[g.links[i][0]] + c.degree[g.links[i][1]] - ends - common[i]
			c.perLink[i] = float64(common[i]) / float64(max(all, 1))
		}
	})
}

// neighbourPairs returns each node v with each of its neighbours u, as pairs, and the size
// of N(v) ∩ targets(u). An undirected link stands for both its pairs. It sets c.degree.
func (c *clusteringCounter) neighbourPairs(
	ctx context.Context, g graph, nb Neighbourhood,
) (pairs []link, common []int32, err error) {
	if !g.directed || nb != All {
		common, err = c.common(ctx, g, nb)
		return g.links, common, err
	}
	if err := cmp.Or(c.findNeighbours(ctx, g, nb), c.targets.setNeighbours(ctx, g)); err != nil {
		return nil, nil, err
	}
	c.degree = c.neighbours.sizes(c.degree)
	common, err = c.count(ctx, &c.neighbours, &c.targets, c.arcs)
	return c.arcs, common, err
}

// nodeClustering counts the arcs among the neighbours N(v) of a node as the sum,
// over u in N(v), of |N(v) ∩ targets(u)|.
func (c *clusteringCounter) nodeClustering(ctx context.Context, g graph, nb Neighbourhood) ([]float64, error) {
	if g.suitsTriangleCounter() {
		triangles, err := c.triangles.countAtNodes(ctx, g)
		if err != nil {
			return nil, err
		}
		c.perNode = resized(c.perNode, g.nodes)
		for v, height := range c.triangles.height {
			c.perNode[v] = coefficient(2*float64(triangles[height]), c.triangles.degree[v])
		}
		return c.perNode, nil
	}
	pairs, common, err := c.neighbourPairs(ctx, g, nb)
	if err != nil {
		return nil, err
	}
	return c.sumAtNodes(ctx, g, pairs, common)
}

// nodeClusteringAfterLinks is nodeClustering for the graph that linkClustering was
// last given. It avoids a second count where it can.
func (c *clusteringCounter) nodeClusteringAfterLinks(
	ctx context.Context, g graph, nb Neighbourhood,
) ([]float64, error) {
	if g.directed && nb == All {
		return c.nodeClustering(ctx, g, nb)
	}
	return c.sumAtNodes(ctx, g, g.links, c.shared)
}

func (c *clusteringCounter) sumAtNodes(ctx context.Context, g graph, pairs []link, common []int32) ([]float64, error) {
	c.perNode = zeroed(c.perNode, g.nodes)
	err := inChunks(ctx, len(pairs), func(lo, hi int) {
		for i := lo; i < hi; i++ {
			c.perNode[pairs[i][0]] += float64(common[i])
			if !g.directed {
				c.perNode[pairs[i][1]] += float64(common[i])
			}
		}
	})
	for v, arcs := range c.perNode {
		c.perNode[v] = coefficient(arcs, c.degree[v])
	}
	return c.perNode, err
}

// coefficient returns the clustering of a node with that many arcs among its k
// neighbours. Where k < 2 that is 0/0, or NaN.
func coefficient(arcs float64, k int32) float64 { return arcs / (float64(k) * float64(k-1)) }

// clustering returns C, the mean over the nodes with two neighbours or more, or
// NaN if there are none.
func (c *clusteringCounter) clustering(ctx context.Context, g graph, nb Neighbourhood) (float64, error) {
	perNode, err := c.nodeClustering(ctx, g, nb)
	return meanOfDefined(perNode), err
}

func meanOfDefined(values []float64) float64 {
	var sum, count float64
	for _, value := range values {
		if !math.IsNaN(value) {
			sum += value
			count++
		}
	}
	return sum / count
}

// ClusteringProducts returns C_i·C_j for each link (Pajevic and Plenz 2012, Eq. 3). It is NaN where an
// end has fewer than two neighbours. It costs as much as [NodeClustering].
func ClusteringProducts(ctx context.Context, g *network.Network, nb Neighbourhood) ([]float64, error) {
	c, err := NodeClustering(ctx, g, nb)
	if err != nil {
		return nil, err
	}
	products := make([]float64, g.Links())
	for i := range products {
		products[i] = c[g.From[i]] * c[g.To[i]]
	}
	return products, nil
}
