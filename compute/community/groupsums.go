package community

import (
	"slices"
	"sort"

	"weft/compute/internal/kernel"
)

// groupSums keeps the summed weight from each group of nodes to every node. Moves are pending until there are
// several, so that their rows are read from memory together.
type groupSums struct {
	sums     [][]int32 // by group
	sizes    []int     // by group
	stamps   []int     // by group: the clock at its last change
	nonEmpty []int32   // the groups with members, in ascending order of their stamps
	empty    []int32   // the others, whose sums are all 0
	clock    int       // counts the stamps
	width    int       // of a row of sums

	changed []int32            // the groups with pending moves
	changes []kernel.RowUpdate // their moves
	pending int                // the number of rows in those
	offsets []int32            // by group: what those add to the column that was last given to focus
}

// fullQueue is the number of pending rows at which the sums are updated.
const fullQueue = 16

type cacheLine = [kernel.Lanes]int32

// reset forgets all the groups, but keeps their memory.
func (l *groupSums) reset(width int) {
	*l = groupSums{sums: l.sums[:0], width: width, changes: l.changes[:0]}
}

// open returns an empty group, which must then be joined.
func (l *groupSums) open() (g int32) {
	last := len(l.empty) - 1
	if last >= 0 {
		g, l.empty = l.empty[last], l.empty[:last]
	} else {
		g = int32(len(l.sums))
		l.sums = slices.Grow(l.sums, 1)[:g+1]
		l.sizes = append(l.sizes, 0)
		l.stamps = append(l.stamps, 0)
		l.offsets = append(l.offsets, 0)
		if l.sums[g] == nil {
			l.sums[g] = newSums(l.width, int(g))
		}
		clear(l.sums[g]) // left by an earlier run
	}
	l.stamp(g)
	return g
}

// stamp records that g has changed, and puts it at the end of nonEmpty.
func (l *groupSums) stamp(g int32) {
	l.clock++
	l.stamps[g] = l.clock
	l.nonEmpty = append(l.nonEmpty, g)
}

// unlist removes g from nonEmpty.
func (l *groupSums) unlist(g int32) {
	place := len(l.nonEmpty) - len(l.since(l.stamps[g])) - 1
	l.nonEmpty = slices.Delete(l.nonEmpty, place, place+1)
}

// since returns the groups with members that have changed after a reading of the clock.
func (l *groupSums) since(clock int) []int32 {
	first := sort.Search(len(l.nonEmpty), func(i int) bool { return l.stamps[l.nonEmpty[i]] > clock })
	return l.nonEmpty[first:]
}

const skews = 64 // cache lines in a page

// newSums returns the i-th row of sums. Rows that all began on a page would compete for the same few cache lines.
func newSums(width, i int) []int32 {
	return make([]int32, width+skews*kernel.Lanes)[i%skews*kernel.Lanes:][:width]
}

// join adds a node, given by its row of the matrix, to group g.
func (l *groupSums) join(g int32, row []int16) {
	l.add(g, row)
	l.sizes[g]++
}

// leave removes a node, given by its row of the matrix, from group g.
func (l *groupSums) leave(g int32, row []int16) {
	l.subtract(g, row)
	l.sizes[g]--
	if l.sizes[g] == 0 {
		l.unlist(g)
		l.empty = append(l.empty, g)
	}
}

func (l *groupSums) add(g int32, row []int16) {
	change := l.changeOf(g)
	change.Added = append(change.Added, row)
	l.pending++
}

func (l *groupSums) subtract(g int32, row []int16) {
	change := l.changeOf(g)
	change.Removed = append(change.Removed, row)
	l.pending++
}

// changeOf returns the pending moves of a group.
func (l *groupSums) changeOf(g int32) *kernel.RowUpdate {
	place := slices.Index(l.changed, g)
	if place < 0 {
		place = len(l.changed)
		l.changed = append(l.changed, g)
		l.changes = slices.Grow(l.changes, 1)[:place+1]
		old := l.changes[place]
		l.changes[place] = kernel.RowUpdate{Sums: l.sums[g], Added: old.Added[:0], Removed: old.Removed[:0]}
	}
	return &l.changes[place]
}

// focus prepares weight for node i, until the next move.
func (l *groupSums) focus(i int32) {
	for place, g := range l.changed {
		var offset int32
		for _, row := range l.changes[place].Added {
			offset += int32(row[i])
		}
		for _, row := range l.changes[place].Removed {
			offset -= int32(row[i])
		}
		l.offsets[g] = offset
	}
}

// weight returns the weight from group g to the node in focus, with the pending moves.
func (l *groupSums) weight(g, i int32) int32 { return l.sums[g][i] + l.offsets[g] }

// flushIfFull calls flush once enough moves are pending.
func (l *groupSums) flushIfFull() {
	if l.pending >= fullQueue {
		l.flush()
	}
}

// flush applies the pending moves to the sums.
func (l *groupSums) flush() {
	kernel.Apply(l.changes)
	for _, g := range l.changed {
		l.offsets[g] = 0
		if l.sizes[g] > 0 {
			l.unlist(g)
			l.stamp(g)
		}
	}
	l.changed = l.changed[:0]
	l.changes = l.changes[:0]
	l.pending = 0
}
