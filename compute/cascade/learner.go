package cascade

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"weft/compute/internal/wyrand"
	"weft/compute/network"
	"weft/compute/task"
)

// saturatedFraction is the fraction of the maximum weight above which an arc is saturated.
const saturatedFraction = 0.9

// Learner is a [Network] whose weights are updated after each cascade.
type Learner struct {
	net             *Network
	streams         wyrand.Source // seeds each cascade, so that truncating one changes no other
	rule            Rule
	rate, maxWeight float64
	saturated       int // the number of saturated arcs
}

// Start returns a learner on the links of topology, with new weights that are uniform within
// Spread of 1 unless OwnWeights is set. With the same seed, it learns the same weights as Run. It costs O(N + m).
func (l LearningConfig) Start(topology *network.Network, seed task.Seed) (*Learner, error) {
	if err := l.Validate(); err != nil {
		return nil, err
	}
	learner := &Learner{rule: l.Rule, rate: l.Rate, maxWeight: l.MaxWeight}
	arcs := asArcs(topology)
	weight := l.firstWeights(arcs, seed.For("weights"))
	for _, w := range weight {
		learner.saturated += learner.countSaturated(w)
	}
	var err error
	learner.net, err = NewNetwork(arcs.WithWeights(weight), l.Sigma, seed.For("cascades"))
	if err != nil {
		return nil, err
	}
	learner.streams = learner.net.slots.Random
	return learner, nil
}

func (l LearningConfig) firstWeights(arcs *network.Network, seed task.Seed) []float64 {
	weights := make([]float64, arcs.Links())
	if l.OwnWeights {
		return floats.ScaleTo(weights, 1/stat.Mean(arcs.Weight, nil), arcs.Weight)
	}
	rng := seed.Rand()
	for arc := range weights {
		weights[arc] = 1 + l.Spread*(2*rng.Float64()-1)
	}
	return weights
}

// Learn runs one cascade, and applies w += Rate·w·(1 − w/MaxWeight) to the arcs of the steps that
// the rule chooses (Pajevic and Plenz 2012, Eq. 6, with the rate that its text describes). The cascade
// is valid until the next call. The cost is that of [Network.Spread], plus O(m) whenever Σw has grown by 1%.
func (l *Learner) Learn() *Cascade { return l.learn(unlimited) }

// learnTruncated changes the weights exactly as Learn does, but stops the cascade once later steps
// cannot affect the result. In a large network that skips nearly all the work.
func (l *Learner) learnTruncated() *Cascade { return l.learn(l.rule.stepsNeeded()) }

func (l *Learner) learn(steps int) *Cascade {
	net := l.net
	net.slots.Random = wyrand.Source(l.streams.Uint64())
	cascade := net.spread(steps)
	first, last := l.rule.stepRange(cascade.Steps())
	for step := first; step <= last; step++ {
		if net.sources != nil {
			l.reinforceSets(step)
		} else {
			l.reinforceLists(step)
		}
	}
	if net.total > staleGrowth*net.boundedAt {
		net.tightenBounds()
	}
	return cascade
}

// reinforce raises the weight of a slot.
func (l *Learner) reinforce(slot int32) {
	net := l.net
	w := net.slots.Weight[slot]
	growth := float64(l.rate * w * (1 - w/l.maxWeight))
	if w+growth <= w { // at the largest weight, or within rounding of it
		return
	}
	net.slots.Weight[slot] = w + growth
	net.total += growth
	net.setBounds(slot)
	l.saturated += l.countSaturated(w+growth) - l.countSaturated(w)
}

// countSaturated returns 1 for a saturated weight, and otherwise 0.
func (l *Learner) countSaturated(weight float64) int {
	return bit(weight > saturatedFraction*l.maxWeight)
}

// Saturated returns the fraction of arcs whose weight is above 0.9·MaxWeight.
func (l *Learner) Saturated() float64 { return float64(l.saturated) / float64(l.net.arcs.Links()) }

// Network returns the arcs with their present weights.
func (l *Learner) Network() *network.Network { return l.net.Weighted() }
