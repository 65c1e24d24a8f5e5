package cascade

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"

	"weft/compute/internal/kernel"
	"weft/compute/internal/wyrand"
	"weft/compute/network"
	"weft/compute/task"
)

// minTotalWeight is the smallest Σw by which probabilities are scaled without overflow.
const minTotalWeight = 1e-250

// Network is a network through which cascades spread. It is not safe for
// concurrent use.
//
// Each arc has a slot. A network of up to 64 nodes has a slot for every pair, and holds each generation as a set of
// bits (sets.go). A larger one has the slots of each node side by side, and holds lists of nodes (lists.go).
type Network struct {
	arcs   *network.Network // with the initial weights
	slotOf []int32          // the slot of each arc
	slots  kernel.Arcs

	gain      float64 // σ·N
	total     float64 // Σw
	boundedAt float64 // Σw when the bounds were last tightened
	// The bounds on 128·p for a weight of 1, until they are tightened again.
	floorPerWeight, ceilingPerWeight float64

	cascade Cascade
	sources *[kernel.SetNodes]uint64 // of the arcs to each node, if generations are sets
	lists   listSpreader             // if they are not
}

// Cascade is the nodes that were active in each generation.
type Cascade struct {
	size, steps int
	sets        *kernel.Generations // nil if the generations are lists
	nodes       []int32
	start       []int32 // generation t of lists is nodes[start[t]:start[t+1]]
}

// Size returns the number of nodes that were active.
func (c *Cascade) Size() int { return c.size }

// Steps returns the number of generations after the first node.
func (c *Cascade) Steps() int { return c.steps }

// Generation returns the nodes that were active at time t, from 0 to Steps. The list is valid until the next call.
func (c *Cascade) Generation(t int) []int32 {
	if c.sets == nil {
		return c.nodes[c.start[t]:c.start[t+1]]
	}
	nodes := c.nodes[:0]
	for set := c.sets[t]; set != 0; set &= set - 1 {
		nodes = append(nodes, int32(bits.TrailingZeros64(set)))
	}
	return nodes
}

// NewNetwork prepares g for cascades in which a node fires sigma arcs on average. An undirected
// link becomes two arcs. It costs O(N + m).
func NewNetwork(g *network.Network, sigma float64, seed task.Seed) (*Network, error) {
	if err := validateSigma(sigma); err != nil {
		return nil, err
	}
	if g.Links() == 0 {
		return nil, errors.New("the network has no links, so nothing can spread; choose another network")
	}
	arcs := asArcs(g)
	net := &Network{
		arcs:    arcs,
		slotOf:  make([]int32, arcs.Links()),
		gain:    sigma * float64(g.Nodes),
		total:   floats.Sum(arcs.Weight),
		cascade: Cascade{nodes: make([]int32, g.Nodes+1)},
	}
	if !(net.total > minTotalWeight) || math.IsInf(net.total, 0) {
		return nil, fmt.Errorf("the weights add up to %g, which gives no probabilities; rescale them", net.total)
	}
	assignSlots := net.prepareLists
	if g.Nodes <= kernel.SetNodes {
		assignSlots = net.prepareSets
	}
	slots := assignSlots()
	net.slots = kernel.Arcs{
		Floor:   make([]byte, slots+kernel.ArcBlock),
		Ceiling: make([]byte, slots+kernel.ArcBlock),
		Weight:  make([]float64, slots),
		Random:  wyrand.Source(seed.Source().Uint64()),
	}
	for arc, slot := range net.slotOf {
		net.slots.Weight[slot] = arcs.Weight[arc]
	}
	net.tightenBounds()
	return net, nil
}

func validateSigma(sigma float64) error {
	const maxSigma = 1e6
	if !(sigma >= 0 && sigma <= maxSigma) {
		return fmt.Errorf("the branching ratio σ is %g; use a number from 0 to %g, where 1 is critical",
			sigma, maxSigma)
	}
	return nil
}

// asArcs returns g when it is directed, and otherwise its links followed by their
// reverses.
func asArcs(g *network.Network) *network.Network {
	if g.Directed {
		return g
	}
	return &network.Network{
		Nodes:    g.Nodes,
		Directed: true,
		Names:    g.Names,
		From:     slices.Concat(g.From, g.To),
		To:       slices.Concat(g.To, g.From),
		Weight:   slices.Concat(g.Weight, g.Weight),
	}
}

// Weighted returns the arcs with their present weights.
func (net *Network) Weighted() *network.Network {
	weight := make([]float64, len(net.slotOf))
	for arc, slot := range net.slotOf {
		weight[arc] = net.slots.Weight[slot]
	}
	return net.arcs.WithWeights(weight)
}

// Spread runs one cascade from a random node, in which an arc of weight w fires with probability
// min(1, σ·N·w/Σw) (Pajevic and Plenz 2012). The cascade is valid until the next call. It costs
// O(a), where a is the number of arcs that leave the active nodes.
func (net *Network) Spread() *Cascade { return net.spread(unlimited) }

const unlimited = math.MaxInt

// spread runs a cascade for at most the given number of steps.
func (net *Network) spread(steps int) *Cascade {
	origin, _ := bits.Mul64(net.slots.Random.Uint64(), uint64(net.arcs.Nodes))
	net.slots.Gain = net.gain / net.total
	if net.sources != nil {
		net.spreadSets(origin, steps)
	} else {
		net.spreadLists(int32(origin), steps)
	}
	return &net.cascade
}

// staleGrowth is the factor by which Σw may grow before the bounds are tightened. Weights only grow, which lowers
// every other arc's p, so the ceilings stay valid, and the floors allow for this much.
const staleGrowth = 1.01

func (net *Network) tightenBounds() {
	net.boundedAt = net.total
	net.ceilingPerWeight = kernel.BoundScale * net.gain / net.total
	net.floorPerWeight = net.ceilingPerWeight / staleGrowth
	for _, slot := range net.slotOf {
		net.setBounds(slot)
	}
}

func (net *Network) setBounds(slot int32) {
	w := net.slots.Weight[slot]
	net.slots.Floor[slot] = byte(min(kernel.BoundScale, int(w*net.floorPerWeight)))
	net.slots.Ceiling[slot] = byte(min(kernel.BoundScale, int(w*net.ceilingPerWeight)+1))
}

// bit returns 1 for true and 0 for false, which compiles without a branch.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
