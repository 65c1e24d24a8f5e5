package cascade

import (
	"math/bits"

	"weft/compute/internal/kernel"
)

// prepareSets gives each arc the slot of its pair of nodes, and returns the number of slots.
func (net *Network) prepareSets() (slots int) {
	net.sources = new([kernel.SetNodes]uint64)
	net.cascade.sets = new(kernel.Generations)
	for arc, from := range net.arcs.From {
		to := net.arcs.To[arc]
		net.slotOf[arc] = kernel.SetNodes*from + to
		net.sources[to] |= 1 << from
	}
	return kernel.SetNodes * kernel.SetNodes
}

func (net *Network) spreadSets(origin uint64, limit int) {
	c := &net.cascade
	c.sets[0] = 1 << origin
	steps, reached := net.slots.SpreadSets(c.sets, limit)
	c.steps, c.size = steps, bits.OnesCount64(reached)
}

// reinforceSets reinforces the arcs of a step of the latest cascade. Each target has at least one, so a single loop
// can take them all, and only its end is mispredicted.
func (l *Learner) reinforceSets(step int) {
	sets := l.net.cascade.sets
	sources, senders := l.net.sources, sets[step-1]
	for targets, left := sets[step], senders; targets != 0; {
		to := bits.TrailingZeros64(targets)
		left &= sources[to]
		l.reinforce(int32(kernel.SetNodes*bits.TrailingZeros64(left) + to))
		left &= left - 1
		done := uint64(bit(left == 0))
		targets &= targets - done
		left |= senders & -done
	}
}
