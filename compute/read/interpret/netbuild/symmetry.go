package netbuild

import (
	"math"

	"weft/compute/index"
	"weft/compute/note"
)

// Symmetry compares the two triangles of a matrix. The zero value has seen no entries.
type Symmetry struct {
	above, below, both                 int // entries that are not zero, and pairs of them
	largest, total                     float64
	largestDifference, totalDifference float64 // of the differences between mirrored entries
	smallest                           float64 // of the entries whose mirror image is not zero
	largestLone                        float64 // of the entries whose mirror image is zero
}

// Add counts the two entries of a pair.
func (s *Symmetry) Add(above, below float64) {
	hasAbove, hasBelow := index.OneIf(above != 0), index.OneIf(below != 0)
	s.above += hasAbove
	s.below += hasBelow
	if hasAbove&hasBelow == 0 {
		s.largestLone = max(s.largestLone, math.Abs(above+below))
	} else {
		least := min(math.Abs(above), math.Abs(below))
		if s.both == 0 || least < s.smallest {
			s.smallest = least
		}
		s.both++
		size := max(math.Abs(above), math.Abs(below))
		difference := math.Abs(above - below)
		s.largest = max(s.largest, size)
		s.total += size
		s.largestDifference = max(s.largestDifference, difference)
		s.totalDifference += difference
	}
}

// join counts the entries that another has seen.
func (s *Symmetry) join(other Symmetry) {
	if other.both > 0 && (s.both == 0 || other.smallest < s.smallest) {
		s.smallest = other.smallest
	}
	s.above += other.above
	s.below += other.below
	s.both += other.both
	s.largest = max(s.largest, other.largest)
	s.total += other.total
	s.largestDifference = max(s.largestDifference, other.largestDifference)
	s.totalDifference += other.totalDifference
	s.largestLone = max(s.largestLone, other.largestLone)
}

// Empty reports whether every entry was zero.
func (s Symmetry) Empty() bool { return s.above+s.below == 0 }

// Triangular reports whether exactly one triangle has entries that are not zero.
func (s Symmetry) Triangular() bool { return (s.above == 0) != (s.below == 0) }

// NearlySymmetric reports whether the pattern of zeros is symmetric but for rounding, no difference is over
// 5% of the largest weight, and the differences add up to at most 1% of the weights.
func (s Symmetry) NearlySymmetric() bool {
	return s.samePattern() && s.largestDifference <= 0.05*s.largest && s.totalDifference <= 0.01*s.total
}

// samePattern reports whether any entries that face a zero may be due to rounding, as 0.001 and 0.000 are:
// they are few, they are fractions, and none is larger than any other entry or than 2% of the largest.
func (s Symmetry) samePattern() bool {
	lone := s.above + s.below - 2*s.both
	areSmall := s.largestLone < 1 && s.largestLone <= min(s.smallest, 0.02*s.largest)
	return lone == 0 || areSmall && 20*lone <= s.both
}

// merge returns the weight of an undirected pair from its two entries.
func (s *Symmetry) merge(above, below float64) float64 {
	switch {
	case s.Triangular():
		return above + below
	case above == below:
		return above
	}
	return above/2 + below/2
}

// NoteAveraged adds a note if merging the triangles averages entries that differ by more than rounding.
func (s Symmetry) NoteAveraged(notes *note.List) {
	const rounding = 1e-9
	if !s.Triangular() && (!s.NearlySymmetric() || s.largestDifference > rounding*s.largest) {
		notes.Add("The weights on the two sides of the diagonal were averaged.")
	}
}

// MergeWithGaps returns the weight of an undirected pair from its two entries, which may be NaN: the entry
// in the filled triangle, or the one that is not missing, or else their mean.
func (s Symmetry) MergeWithGaps(above, below float64) float64 {
	switch {
	case s.Triangular() && s.below == 0:
		return above
	case s.Triangular(), math.IsNaN(above):
		return below
	case math.IsNaN(below):
		return above
	}
	return s.merge(above, below)
}

func (s Symmetry) isDirected(direction Direction, notes *note.List) bool {
	reason := AsSet
	switch {
	case direction != AutoDirection:
	case s.Triangular():
		direction, reason = Undirected, "because only one triangle of the matrix is filled"
	case s.NearlySymmetric():
		direction, reason = Undirected, "because the matrix is symmetric, or nearly so"
	default:
		direction, reason = Directed, "because the matrix is not symmetric"
	}
	noteDirection(direction, reason, notes)
	if direction == Directed {
		notes.Add("Links run from the row to the column.")
	} else {
		s.NoteAveraged(notes)
	}
	return direction == Directed
}
