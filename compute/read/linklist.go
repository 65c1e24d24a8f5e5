package read

import (
	"math"

	"weft/compute/read/note"
)

// linkList gathers links in any order, and keeps count of those that it leaves out.
type linkList struct {
	options  NetworkOptions
	declared Direction           // by the file
	place    func(at int) string // says where a link stands in the file
	ends     [][2]int32
	weights  []float64

	loops, missing, zero, negative note.Tally
}

func newLinkList(capacity int, options NetworkOptions, place func(at int) string) *linkList {
	return &linkList{options: options, place: place, ends: make([][2]int32, 0, capacity), weights: make([]float64, 0, capacity)}
}

// add takes a link whose weight is finite, or NaN when it is missing, and
// reports whether it is kept.
func (l *linkList) add(at int, ends [2]int32, weight float64) bool {
	switch {
	case ends[0] == ends[1]:
		l.loops.Mark(at)
	case math.IsNaN(weight):
		l.missing.Mark(at)
	case weight == 0:
		l.zero.Mark(at)
	default:
		if weight < 0 {
			if l.negative.Mark(at); !l.options.Magnitudes {
				return false
			}
		}
		l.ends, l.weights = append(l.ends, ends), append(l.weights, l.options.strength(math.Abs(weight)))
		return true
	}
	return false
}

// mirrorLast adds the link that was kept last again, the other way round.
func (l *linkList) mirrorLast() {
	last := len(l.ends) - 1
	l.ends, l.weights = append(l.ends, [2]int32{l.ends[last][1], l.ends[last][0]}), append(l.weights, l.weights[last])
}

func noteLoops(loops note.Tally, place func(at int) string, notes *note.List) {
	if loops.Count > 0 {
		notes.Add("Left out %s from a node to itself, starting with %s.", note.Count(loops.Count, "link"), place(loops.First))
	}
}

func (l *linkList) noteLeftOut(notes *note.List) {
	noteLoops(l.loops, l.place, notes)
	if l.missing.Count > 0 {
		notes.Warn("Left out %s without a weight, starting with %s.", note.Count(l.missing.Count, "link"), l.place(l.missing.First))
	}
	if l.zero.Count > 0 {
		notes.Add("Left out %s of weight zero, starting with %s.", note.Count(l.zero.Count, "link"), l.place(l.zero.First))
	}
	noteNegatives(l.negative.Count, l.options, notes)
}

func noteNegatives(count int, options NetworkOptions, notes *note.List) {
	switch {
	case count == 0:
	case options.Magnitudes:
		notes.Add("Dropped the sign of %s.", note.Count(count, "negative weight"))
	default:
		notes.Warn("Left out %s. Choose magnitudes to keep them without their sign.", note.Count(count, "negative weight"))
	}
}
