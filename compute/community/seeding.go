package community

import (
	"cmp"
	"context"
	"slices"

	"weft/compute/internal/kernel"
)

// seed forms the first groups, from one node in 16. Neighbouring edges are alike, so the sample is of single nodes and
// not of batches. Where communities are large, these groups decide which optimum the run reaches. The other nodes then
// join them all at once, which saves reading most of the matrix.
func (m *localMover) seed(ctx context.Context) error {
	const passes = 3
	sample := m.random.Perm(len(m.groupOf))[:len(m.batches)]
	for range passes {
		for _, i := range sample {
			if err := ctx.Err(); err != nil {
				return err
			}
			m.begin(int32(i / kernel.Lanes))
			m.improve(int32(i))
		}
	}
	m.flush()
	groupOf, decided := m.bestGroups()
	if !decided {
		return nil
	}
	counted := slices.Clone(m.groupOf)
	for i, g := range groupOf {
		if g != counted[i] {
			m.groupOf[i] = g
			m.aloneMask[i] = 0
			m.sizes[g]++
		}
	}
	return m.recount(ctx, counted)
}

// bestGroups returns groupOf with each node that is alone in its best group, if that is better than any partner. It
// reports whether most nodes gain four times as much as from a partner. If not, the sample has missed the communities,
// and joining its groups would lower the final Q.
func (m *localMover) bestGroups() (groupOf []int32, decided bool) {
	groupOf = slices.Clone(m.groupOf)
	attracted := 0
	var best kernel.ColumnMaxima
	for m.first = 0; m.first < len(groupOf); m.first += kernel.Lanes {
		m.findBestOthers(&best, m.nonEmpty)
		for lane := range min(kernel.Lanes, len(groupOf)-m.first) {
			i := m.first + lane
			partner := int32(m.partnerBound[i])
			if groupOf[i] == alone && best.Value[lane] > partner {
				groupOf[i] = best.Row[lane]
			}
			if best.Value[lane] > 4*partner {
				attracted++
			}
		}
	}
	return groupOf, 2*attracted > len(groupOf)
}

// recount makes the sums those of the present groups, given the group whose sums count each node. It starts from an
// earlier run's sums if fewer rows differ from those. Sums are exact, so that changes no result.
func (m *localMover) recount(ctx context.Context, counted []int32) error {
	fewest := 0
	for i, g := range m.groupOf {
		if g != counted[i] {
			fewest++
		}
	}
	var nearest *earlierRun
	var matches []int32
	for i := range m.earlier {
		groups, differences := m.earlier[i].match(m.groupOf, len(m.sums))
		if differences < fewest {
			nearest, matches, fewest = &m.earlier[i], groups, differences
		}
	}
	if nearest != nil {
		m.copySums(nearest, matches)
		for i, g := range nearest.groupOf {
			counted[i] = matches[g]
		}
	}
	// Nodes in the order of their groups make each flush touch few sums.
	for _, i := range newMemberIndex(m.groupOf, len(m.sums)).items {
		from, to := counted[i], m.groupOf[i]
		if from == to {
			continue
		}
		if from != alone {
			m.subtract(from, m.matrix.rows[i])
		}
		if to != alone {
			m.add(to, m.matrix.rows[i])
		}
		m.flushIfFull()
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// copySums replaces the sums of each group by those of the earlier run's groups that match it.
func (m *localMover) copySums(r *earlierRun, matches []int32) {
	for _, g := range m.nonEmpty {
		clear(m.sums[g])
		m.changeOf(g) // so that the next flush stamps it
	}
	for i, row := range r.sums {
		if g := matches[i]; g != alone {
			sums := m.sums[g][:len(row)]
			for j, weight := range row {
				sums[j] += weight
			}
		}
	}
	m.flush()
}

// A localMover keeps the largest groups of its latest runs. Runs end in a few optima, so one of those is usually
// close to the start of the next.
const (
	references      = 8
	referenceGroups = 12
)

// earlierRun has the largest groups at the end of a run.
type earlierRun struct {
	sums    [][]int32 // by group
	groupOf []uint8   // by node; referenceGroups if it is in none of them
}

// remember adds the present groups to the references, in place of the oldest.
func (m *localMover) remember() {
	var r earlierRun
	if len(m.earlier) == references {
		r = m.earlier[0]
		m.earlier = slices.Delete(m.earlier, 0, 1)
	}
	largest := m.groupsBySize()
	largest = largest[:min(len(largest), referenceGroups)]
	r.sums = slices.Grow(r.sums[:0], referenceGroups)[:len(largest)]
	numbers := slices.Repeat([]uint8{referenceGroups}, len(m.sums)+1) // by group, after alone
	for i, g := range largest {
		r.sums[i] = append(r.sums[i][:0], m.sums[g]...)
		numbers[g-alone] = uint8(i)
	}
	r.groupOf = r.groupOf[:0]
	for _, g := range m.groupOf {
		r.groupOf = append(r.groupOf, numbers[g-alone])
	}
	m.earlier = append(m.earlier, r)
}

// groupsBySize returns the groups with members, largest first.
func (m *localMover) groupsBySize() []int32 {
	groups := slices.Clone(m.nonEmpty)
	slices.SortStableFunc(groups, func(a, b int32) int { return cmp.Compare(m.sizes[b], m.sizes[a]) })
	return groups
}

// match returns, for each value of r.groupOf, the group in groupOf that has most of its nodes. That may be alone. It
// also counts the nodes that are not in the match of their group.
func (r *earlierRun) match(groupOf []int32, groups int) (matches []int32, differences int) {
	shared := make([][referenceGroups + 1]int32, groups+1) // by group, after alone
	for i, g := range groupOf {
		shared[g-alone][r.groupOf[i]]++
	}
	matches = slices.Repeat([]int32{alone}, referenceGroups+1)
	differences = len(groupOf) - int(shared[0][referenceGroups])
	for own := range r.sums {
		best := 0
		for g := range shared {
			if shared[g][own] > shared[best][own] {
				best = g
			}
		}
		matches[own] = int32(best + alone)
		differences -= int(shared[best][own])
	}
	return matches, differences
}
