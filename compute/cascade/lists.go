package cascade

import (
	"math"

	"weft/compute/internal/kernel"
)

// listSpreader is what a Network needs to hold generations as lists. Branch mispredictions would take most of the
// time, so the loops write every candidate and then advance their count by 0 or 1.
type listSpreader struct {
	out    []kernel.Slots // by node
	target []int32        // by slot
	// reached holds the tick of the generation in which each node was last active.
	// Ticks run on from one cascade to the next, so it seldom needs clearing.
	reached        []int32
	tick           int32
	found, pending []int32 // reused for lists of slots
}

// prepareLists gives each arc its slot, and returns the number of slots.
func (net *Network) prepareLists() (slots int) {
	arcs := net.arcs
	s := listSpreader{
		target:  make([]int32, arcs.Links()),
		reached: make([]int32, arcs.Nodes),
		found:   make([]int32, arcs.Links()+kernel.ArcBlock),
		pending: make([]int32, arcs.Links()+kernel.ArcBlock),
	}
	degree := make([]int32, arcs.Nodes)
	for _, from := range arcs.From {
		degree[from]++
	}
	var end int32
	for _, k := range degree {
		s.out = append(s.out, kernel.Slots{From: end, To: end})
		end += k
	}
	for arc, from := range arcs.From {
		slot := s.out[from].To
		s.out[from].To++
		net.slotOf[arc] = slot
		s.target[slot] = arcs.To[arc]
	}
	net.lists = s
	net.cascade.start = []int32{0}
	return arcs.Links()
}

func (net *Network) spreadLists(origin int32, limit int) {
	s, c := &net.lists, &net.cascade
	if int(s.tick)+len(c.nodes)+1 >= math.MaxInt32 {
		clear(s.reached)
		s.tick = 0
	}
	s.tick++
	startTick := s.tick
	c.nodes[0] = origin
	s.reached[origin] = startTick
	start := c.start[:1]
	for from, to := 0, 1; from < to; {
		start = append(start, int32(to))
		s.tick++
		if len(start)-2 == limit {
			break
		}
		from, to = to, s.reach(net.fire(c.nodes[from:to]), c.nodes, to, startTick)
	}
	c.start = start
	c.steps, c.size = len(start)-2, int(start[len(start)-1])
}

// fire returns the slots that fire, among those of some nodes.
func (net *Network) fire(nodes []int32) []int32 {
	fired, undecided := net.lists.found, net.lists.pending
	count, undecidedCount := net.slots.Screen(fired, undecided, nodes, net.lists.out)
	for _, slot := range undecided[:undecidedCount] {
		fired[count] = slot
		count += bit(net.slots.Fires(slot))
	}
	return fired[:count]
}

// reach writes the targets of the fired slots that are newly reached after the first count of nodes, and returns the
// new count.
func (s *listSpreader) reach(fired, nodes []int32, count int, startTick int32) int {
	target, reached, now := s.target, s.reached, s.tick
	for i, slot := range fired {
		fired[i] = target[slot] // in a loop of their own, the waits for memory overlap
	}
	for _, node := range fired {
		tick := reached[node]
		joins := (tick - startTick) >> 31 // all ones or 0
		nodes[count], reached[node] = node, tick+(now-tick)&joins
		count -= int(joins)
	}
	return count
}

// reinforceLists reinforces the arcs of a step of the latest cascade.
func (l *Learner) reinforceLists(step int) {
	s, c := &l.net.lists, &l.net.cascade
	tick := s.tick - int32(1+c.steps-step)
	count := 0
	for _, node := range c.Generation(step - 1) {
		out := s.out[node]
		count += findReached(s.found[count:], s.target[out.From:out.To], s.reached, out.From, tick)
	}
	for _, slot := range s.found[:count] {
		l.reinforce(slot)
	}
}

// findReached writes the slots of the targets that were reached at a tick, and returns their number. If it were
// inlined, its variables would spill from registers.
//
//go:noinline
func findReached(found, targets, reached []int32, slot, tick int32) (count int) {
	for _, target := range targets {
		found[count] = slot
		slot++
		count += bit(reached[target] == tick)
	}
	return count
}
