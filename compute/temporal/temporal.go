// Package temporal holds undirected networks whose weights change over time.
//
// A [Network] has a series of T weights for each of its E edges. [Contacts] is a list of timed
// contacts, which a [Grid] divides into windows. [Network.Shifted] and [Episodes.Swapped] make
// surrogates of them.
package temporal

import (
	"iter"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"weft/compute/task"
	"weft/internal/memory"
)

// Network has one series of weights for each of the E = N(N−1)/2 pairs of
// nodes. Edges are numbered along the rows of the upper triangle: (0,1), (0,2),
// … (1,2), …
type Network struct {
	Nodes, Steps int
	Weights      []float64 // edge e at step t is Weights[e*Steps+t]
}

// New returns a network of zero weights.
func New(nodes, steps int) *Network {
	return &Network{Nodes: nodes, Steps: steps, Weights: memory.Make[float64](EdgeCount(nodes) * steps)}
}

// Clone returns a copy of n.
func (n *Network) Clone() *Network {
	return &Network{Nodes: n.Nodes, Steps: n.Steps, Weights: slices.Clone(n.Weights)}
}

// EdgeCount returns the number of pairs among nodes.
func EdgeCount(nodes int) int { return nodes * (nodes - 1) / 2 }

// Endpoints are the two nodes of an edge, with I < J.
type Endpoints struct{ I, J int }

// Pairs yields the number and the ends of every edge among nodes, in order.
func Pairs(nodes int) iter.Seq2[int, Endpoints] {
	return func(yield func(int, Endpoints) bool) {
		edge := 0
		for i := range nodes {
			for j := i + 1; j < nodes; j++ {
				if !yield(edge, Endpoints{I: i, J: j}) {
					return
				}
				edge++
			}
		}
	}
}

// AllEndpoints returns the ends of every edge among nodes, by the edge's number.
func AllEndpoints(nodes int) []Endpoints {
	all := make([]Endpoints, EdgeCount(nodes))
	for edge, ends := range Pairs(nodes) {
		all[edge] = ends
	}
	return all
}

// Edge returns the number of the edge between two different nodes. Among N nodes and for
// i < j, that is E − (N−i)(N−i−1)/2 + j − i − 1.
func Edge(nodes, i, j int) int {
	i, j = min(i, j), max(i, j)
	return EdgeCount(nodes) - EdgeCount(nodes-i) + j - i - 1
}

// Edges returns E.
func (n *Network) Edges() int { return EdgeCount(n.Nodes) }

// Series returns the weights of one edge, without copying them.
func (n *Network) Series(edge int) []float64 { return n.Weights[edge*n.Steps : (edge+1)*n.Steps] }

// EdgeSDs returns the sample standard deviation over time of each edge, in O(ET).
func (n *Network) EdgeSDs() []float64 {
	sd := make([]float64, n.Edges())
	for edge := range sd {
		sd[edge] = stat.StdDev(n.Series(edge), nil)
	}
	return sd
}

// Profile returns S(t), the mean weight of k given edges at each step (Bassett et al. 2014), in O(kT).
func (n *Network) Profile(edges []int32) []float64 {
	mean := make([]float64, n.Steps)
	for _, edge := range edges {
		floats.Add(mean, n.Series(int(edge)))
	}
	floats.Scale(1/float64(len(edges)), mean)
	return mean
}

// Shifted returns n with each edge's series rotated in time by its own random
// amount. That keeps all its values and nearly all of its autocorrelation, and
// breaks its timing against the other edges. The cost is O(ET).
func (n *Network) Shifted(seed task.Seed) *Network {
	shifted := New(n.Nodes, n.Steps)
	random := seed.Rand()
	for edge := range n.Edges() {
		from := n.Series(edge)
		to := shifted.Series(edge)
		offset := random.IntN(n.Steps)
		copy(to[offset:], from)
		copy(to, from[n.Steps-offset:])
	}
	return shifted
}

// Renumbered returns n with each node i as node to[i].
func (n *Network) Renumbered(to []int) *Network {
	renumbered := New(n.Nodes, n.Steps)
	for edge, ends := range Pairs(n.Nodes) {
		copy(renumbered.Series(Edge(n.Nodes, to[ends.I], to[ends.J])), n.Series(edge))
	}
	return renumbered
}
