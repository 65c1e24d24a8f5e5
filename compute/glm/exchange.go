package glm

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"weft/compute/significance"
	"weft/compute/task"
)

// exchange is a group of rearrangements of n subjects that are equally likely when there is no effect.
//
// A rearrangement gives each subject's residual a row of the model: i for row i, and n + i for row i with its
// sign flipped.
type exchange interface {
	// count returns the number of distinct rearrangements, or +Inf if there are very many.
	count() float64
	// list sets rows to the rearrangement with a number below count.
	list(rows []int32, number int)
	// draw sets rows to a random rearrangement.
	draw(rows []int32, source *rand.PCG)
	// keeps reports whether a column is the same after every rearrangement.
	keeps(column []float64) bool
}

// signFlips changes the signs of within-subject differences, or of residuals.
type signFlips struct{ subjects int }

// count leaves out the flips of the last subject, as flipping every sign changes no two-sided statistic.
func (s signFlips) count() float64 { return math.Ldexp(1, s.subjects-1) }

func (s signFlips) list(rows []int32, number int) {
	for i := range rows {
		rows[i] = int32(i + s.subjects*(number>>i&1))
	}
}

func (s signFlips) draw(rows []int32, source *rand.PCG) {
	var signs uint64
	for i := range rows {
		if i%64 == 0 {
			signs = source.Uint64()
		}
		rows[i] = int32(i + s.subjects*int(signs&1))
		signs >>= 1
	}
}

func (signFlips) keeps([]float64) bool { return false }

// permutations exchanges subjects within their blocks.
type permutations []block

type block struct {
	subjects []int32
	// alike groups the subjects whose rows of the model are the same. Exchanging them changes nothing.
	alike [][]int32
	// ways is the number of distinct orders.
	ways float64
}

func newPermutations(blocks [][]int32, columns [][]float64) (all permutations) {
	for _, subjects := range blocks {
		b := block{subjects: subjects, ways: 1}
		kinds := map[string]int{} // by the bytes of a row
		for i, subject := range subjects {
			var row []byte
			for _, x := range columns {
				row = binary.LittleEndian.AppendUint64(row, math.Float64bits(cmp.Or(x[subject], 0))) // −0 is 0.
			}
			at, seen := kinds[string(row)]
			if !seen {
				at = len(b.alike)
				kinds[string(row)] = at
				b.alike = append(b.alike, nil)
			}
			b.alike[at] = append(b.alike[at], subject)
			b.ways = b.ways * float64(i+1) / float64(len(b.alike[at]))
		}
		all = append(all, b)
	}
	return all
}

func (p permutations) count() float64 {
	count := 1.0
	for _, b := range p {
		count *= b.ways
	}
	return count
}

func (p permutations) list(rows []int32, number int) {
	for _, b := range p {
		b.list(rows, number%int(b.ways))
		number /= int(b.ways)
	}
}

// list sets the block's rows to the order with a number below ways, counting in lexicographic order.
func (b block) list(rows []int32, number int) {
	unused := slices.Clone(b.alike)
	ways := int(b.ways)
	for i, subject := range b.subjects {
		for kind, left := range unused {
			starting := ways * len(left) / (len(b.subjects) - i)
			if number < starting {
				rows[subject], unused[kind] = left[0], left[1:]
				ways = starting
				break
			}
			number -= starting
		}
	}
}

func (p permutations) draw(rows []int32, source *rand.PCG) {
	for _, b := range p {
		for i, subject := range b.subjects {
			j, _ := bits.Mul64(source.Uint64(), uint64(i+1))
			other := b.subjects[j]
			rows[subject] = rows[other]
			rows[other] = subject
		}
	}
}

func (p permutations) keeps(column []float64) bool {
	for _, b := range p {
		for _, subject := range b.subjects {
			if math.Abs(column[subject]-column[b.subjects[0]]) > rounding {
				return false
			}
		}
	}
	return true
}

// schedule says which rearrangements a test uses.
type schedule struct {
	exchange exchange
	total    int
	// exact is set if they are all that there are. Otherwise they are drawn at random.
	exact bool
	seed  task.Seed
}

// newSchedule lists every rearrangement if there are at most maxListed, and else draws some.
func newSchedule(e exchange, draws, maxListed int, seed task.Seed) schedule {
	if e.count() <= float64(maxListed) {
		return schedule{exchange: e, total: int(e.count()), exact: true}
	}
	return schedule{exchange: e, total: draws, seed: seed}
}

// newTally returns a tally that stops random draws early only if p, times a number of comparisons, is not
// significant.
func (s schedule) newTally(comparisons int) significance.Tally {
	if s.exact {
		return significance.Tally{Enough: s.total}
	}
	const fewest = 100
	significant := float64(s.total+1) * significance.Level / float64(comparisons)
	return significance.Tally{Enough: max(fewest, int(significant)+1)}
}

func (s schedule) p(tally significance.Tally) float64 {
	if s.exact {
		// The data as they are count, even if rounding should hide that.
		return max(tally.Fraction(), 1/float64(s.total))
	}
	return tally.P()
}
