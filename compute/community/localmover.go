package community

import (
	"context"
	"errors"
	"math/bits"
	"math/rand/v2"
	"slices"

	"weft/compute/internal/kernel"
)

// localMover is the first level of Louvain on a dense matrix: each node in turn moves
// to wherever it adds most to Q. Weights are integers, so every move gains and
// the process ends. It reuses its memory between runs on one matrix.
//
// Three things save it from reading a node's whole row at each visit. Each
// group keeps its summed weight to every node, which changes only on a move.
// The nodes that are alone are searched for a partner only if a bound shows that one
// could be the best move. And the nodes whose sums share a cache line are visited as a
// batch, in random order, so that one pass over the groups that have changed serves them all.
// A run begins with a sample of the nodes; see seeding.go.
type localMover struct {
	groupSums
	matrix    *matrix
	maxGroups int

	random       *rand.Rand
	groupOf      []int32 // by node
	aloneMask    []int16 // by node: −1 if it is alone, else 0
	partnerBound []int16 // by node: an upper bound on its weight to any node that is alone
	batches      []batch
	first        int                  // the first node of the current batch
	bestOthers   *kernel.ColumnMaxima // those of the current batch
	softLimit    int                  // weak pairs do not form while there are this many groups
	weak         int16                // half the largest weight; a pair with less is weak
	overflowed   bool                 // whether a move needed more than maxGroups groups
	fetched      int16                // never read: it keeps the compiler from dropping a fetch
	links        []link               // the memory of the graph between the groups
	earlier      []earlierRun         // the ends of the latest runs, oldest first
}

// batch caches the best other group of each of its nodes. No group that has stayed the
// same since the last visit has more weight to the node than that one had.
type batch struct {
	bestOthers kernel.ColumnMaxima
	visited    int // groupSums.clock at the last visit
}

// initialSoftLimit is the number of groups beyond which weak pairs must wait, or thousands
// would form and soon break up. The limit doubles whenever the moves end with that many
// groups, so it changes only the order of the moves.
const initialSoftLimit = 256

var errTooManyGroups = errors.New("there are more communities than the memory set aside for them can hold")

// moveUntilStable starts with every node alone, and moves them until none can gain. It
// returns errTooManyGroups if that takes too many groups at once.
func (m *localMover) moveUntilStable(ctx context.Context, random *rand.Rand) error {
	m.start(random)
	if err := m.seed(ctx); err != nil {
		return err
	}
	for ; ; m.softLimit *= 2 {
		if err := m.repeatPasses(ctx); err != nil {
			return err
		}
		if m.overflowed {
			return errTooManyGroups
		}
		if len(m.nonEmpty) < m.softLimit {
			m.remember()
			return nil
		}
	}
}

// start makes every node alone.
func (m *localMover) start(random *rand.Rand) {
	n := len(m.matrix.rows)
	width := kernel.Padded(n)
	m.reset(width)
	m.random = random
	m.softLimit = initialSoftLimit
	m.overflowed = false
	m.groupOf = slices.Repeat([]int32{alone}, width)[:n]
	m.aloneMask = slices.Repeat([]int16{-1}, width)
	m.partnerBound = make([]int16, width)
	copy(m.partnerBound, m.matrix.rowMax)
	m.weak = kernel.Max(m.partnerBound) / 2
	m.batches = make([]batch, (n+kernel.Lanes-1)/kernel.Lanes)
}

// repeatPasses visits the batches until none has a move. Each pass begins without pending moves, so the last one sees
// exact sums throughout.
func (m *localMover) repeatPasses(ctx context.Context) error {
	visits := 0
	return repeatPasses(ctx, len(m.batches), m.random, func(number int32) bool {
		if visits%len(m.batches) == 0 {
			m.flush()
		}
		visits++
		return m.improveBatch(number)
	})
}

// improveBatch visits the nodes of one batch, and reports whether any moved.
func (m *localMover) improveBatch(number int32) (moved bool) {
	if m.overflowed {
		return false
	}
	m.begin(number)
	var buffer cacheLine
	nodes := m.mayImprove(buffer[:0])
	if len(nodes) > 1 {
		word := m.random.Uint64() // 16! is below 2⁴⁵, so one word has enough bits for the shuffle of Fisher and Yates
		for last := range nodes {
			var place uint64
			place, word = bits.Mul64(word, uint64(last+1))
			nodes[last], nodes[place] = nodes[place], nodes[last]
		}
	}
	for _, i := range nodes {
		moved = m.improve(i) || moved
	}
	return moved
}

// begin ends one batch, and starts another.
func (m *localMover) begin(number int32) {
	m.flushIfFull()
	b := &m.batches[number]
	changed := m.since(b.visited)
	m.first = int(number) * kernel.Lanes
	m.bestOthers = &b.bestOthers
	b.visited = m.clock
	if 2*len(changed) >= len(m.nonEmpty) {
		m.findBestOthers(m.bestOthers, m.nonEmpty)
		return
	}
	var fresh kernel.ColumnMaxima
	m.findBestOthers(&fresh, changed)
	for lane, value := range fresh.Value {
		if value >= b.bestOthers.Value[lane] {
			b.bestOthers.Value[lane] = value
			b.bestOthers.Row[lane] = fresh.Row[lane]
		}
	}
}

func (m *localMover) findBestOthers(bestOthers *kernel.ColumnMaxima, among []int32) {
	own := (*cacheLine)(m.groupOf[m.first : m.first+kernel.Lanes])
	kernel.FindColumnMaxima(bestOthers, m.sums, among, m.first, own)
}

// mayImprove appends the nodes of a new batch that may gain by moving, as far as the sums without the pending moves
// show. It fetches the batch's columns of their rows, so that the waits for memory overlap.
func (m *localMover) mayImprove(nodes []int32) []int32 {
	first, sums := m.first, m.sums
	groupOf := m.groupOf[first:min(first+kernel.Lanes, len(m.groupOf))]
	partnerBounds := m.partnerBound[first:][:len(groupOf)]
	others := m.bestOthers.Value[:len(groupOf)]
	for lane, own := range groupOf {
		var current int32
		if own != alone {
			current = sums[own][first+lane]
		}
		if max(others[lane], int32(partnerBounds[lane])) > current {
			m.fetched = m.matrix.rows[first+lane][first]
			nodes = append(nodes, int32(first+lane))
		}
	}
	return nodes
}

// improve moves node i to its best group, and reports whether that is a new one.
func (m *localMover) improve(i int32) bool {
	to, best := m.bestGroup(i)
	row := m.matrix.rows[i]
	if int32(m.partnerBound[i]) > best && !m.mustWait(i) {
		m.partnerBound[i] = kernel.MaskedMax(row, m.aloneMask)
	}
	if int32(m.partnerBound[i]) > best {
		if m.mustWait(i) {
			return false // to take the second best instead would lower the final Q
		}
		if len(m.nonEmpty) == m.maxGroups {
			m.overflowed = true
			return false
		}
		to = m.open()
		m.move(int32(kernel.MaskedIndex(row, m.aloneMask, m.partnerBound[i])), to)
	}
	if to == m.groupOf[i] {
		return false
	}
	m.move(i, to)
	return true
}

// mustWait reports whether node i has only weak partners, and the soft limit forbids such a pair.
func (m *localMover) mustWait(i int32) bool {
	return len(m.nonEmpty) >= m.softLimit && m.partnerBound[i] < m.weak
}

// bestGroup returns the group to which i has most weight, and that weight. It is
// alone, with weight 0, if all the groups have a negative weight to i.
func (m *localMover) bestGroup(i int32) (to, best int32) {
	m.focus(i)
	to = alone
	own := m.groupOf[i]
	if own != alone && m.weight(own, i) >= 0 {
		to = own
		best = m.weight(own, i)
	}
	consider := func(groups ...int32) {
		for _, g := range groups {
			if g != alone && m.weight(g, i) > best {
				to = g
				best = m.weight(g, i)
			}
		}
	}
	lane := i % kernel.Lanes
	consider(m.bestOthers.Row[lane])
	consider(m.changed...)
	// The cached best group has lost weight, and the second best is unknown.
	if m.bestOthers.Value[lane] > best {
		m.findBestOthers(m.bestOthers, m.nonEmpty)
		consider(m.nonEmpty...)
	}
	return to, best
}

// move puts node i in a group, or alone. A node that it leaves by itself is alone
// too: groups of one could outnumber the others a hundred times, and each would
// keep a row of sums.
func (m *localMover) move(i, to int32) {
	from, row := m.groupOf[i], m.matrix.rows[i]
	m.groupOf[i] = to
	if to != alone {
		m.aloneMask[i] = 0
		m.join(to, row)
	} else {
		m.aloneMask[i] = -1
		kernel.Raise(m.partnerBound, row)
	}
	if from != alone {
		m.leave(from, row)
		if m.sizes[from] == 1 {
			m.move(int32(slices.Index(m.groupOf, from)), alone)
		}
	}
}

// aggregate returns the graph between the groups, after moveUntilStable. Whatever has no
// positive weight to anything else can never merge. So nodes that are alone are left out,
// and such a group gets no links.
func (m *localMover) aggregate(ctx context.Context) (*graph, error) {
	members := newMemberIndex(m.groupOf, len(m.sums))
	// between calls visit for each pair of groups, which must be in order of falling
	// size: a weight is summed over the members of the smaller.
	between := func(groups []int32, visit func(a, b int32, weight int64)) error {
		for place, a := range groups {
			if err := ctx.Err(); err != nil {
				return err
			}
			sums := m.sums[a]
			for _, b := range groups[place+1:] {
				var weight int64
				for _, i := range members.of(b) {
					weight += int64(sums[i])
				}
				visit(a, b, weight)
			}
		}
		return nil
	}
	groups := m.groupsBySize()
	canMerge := make([]bool, len(m.sums))
	err := between(groups, func(a, b int32, weight int64) {
		if weight > 0 {
			canMerge[a], canMerge[b] = true, true
		}
	})
	if err != nil {
		return nil, err
	}
	groups = slices.DeleteFunc(groups, func(g int32) bool { return !canMerge[g] })
	need := len(groups) * len(groups)
	if need > cap(m.links) {
		m.links = make([]link, need)
	}
	lists := make([][]link, len(m.sums))
	for place, g := range groups {
		lists[g] = m.links[place*len(groups):][:0]
	}
	return newGraph(len(lists), listSource(lists)), between(groups, func(a, b int32, weight int64) {
		lists[a] = append(lists[a], link{to: b, weight: float32(weight)})
		lists[b] = append(lists[b], link{to: a, weight: float32(weight)})
	})
}
