// Package network holds static weighted networks.
package network

import (
	"slices"

	"weft/compute/unionfind"
)

// Network is a weighted network without self-loops or parallel links, whose
// weights are finite and positive. An undirected link is listed once. A Network
// is not changed once it is built, so copies may share their slices.
type Network struct {
	Nodes    int
	Directed bool
	From, To []int32
	Weight   []float64
	Names    []string // of the nodes; nil when they have none
	// Cut marks the strongest entries of a full matrix, whose weaker ones were left out.
	Cut bool
}

// Links returns the number of links, or of arcs when g is directed.
func (g *Network) Links() int { return len(g.From) }

// WithWeights returns g with other weights on the same links.
func (g *Network) WithWeights(weight []float64) *Network {
	reweighted := *g
	reweighted.Weight, reweighted.Cut = weight, false
	return &reweighted
}

// Strengths returns the summed weight of the links at each node, whatever their direction.
func (g *Network) Strengths() []float64 {
	strength := make([]float64, g.Nodes)
	for i, weight := range g.Weight {
		strength[g.From[i]] += weight
		strength[g.To[i]] += weight
	}
	return strength
}

// Components returns the nodes of each weakly connected part with links, largest first.
func (g *Network) Components() [][]int32 {
	sets := unionfind.New(g.Nodes)
	for i, from := range g.From {
		sets.Join(from, g.To[i])
	}
	members := make([][]int32, g.Nodes)
	for node := range int32(g.Nodes) {
		root := sets.Root(node)
		members[root] = append(members[root], node)
	}
	members = slices.DeleteFunc(members, func(nodes []int32) bool { return len(nodes) < 2 })
	slices.SortStableFunc(members, func(a, b []int32) int { return len(b) - len(a) })
	return members
}

// Among returns the network of some distinct nodes, numbered in their order, and the
// place in g of each of its links.
func (g *Network) Among(nodes []int32) (part *Network, links []int) {
	part = &Network{Nodes: len(nodes), Directed: g.Directed, Cut: g.Cut}
	number := make([]int32, g.Nodes) // from 1, and 0 for the others
	for i, node := range nodes {
		if number[node] = int32(i + 1); g.Names != nil {
			part.Names = append(part.Names, g.Names[node])
		}
	}
	for i, weight := range g.Weight {
		if from, to := number[g.From[i]], number[g.To[i]]; from > 0 && to > 0 {
			part.From, part.To, part.Weight = append(part.From, from-1), append(part.To, to-1), append(part.Weight, weight)
			links = append(links, i)
		}
	}
	return part, links
}
