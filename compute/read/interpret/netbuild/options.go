package netbuild

import (
	"math"

	"weft/compute/note"
)

// Direction says whether links run one way.
type Direction int

// The directions. Under AutoDirection, a matrix is undirected when it is
// triangular or nearly symmetric. An edge list is directed when some pair occurs
// both ways, unless every link is mirrored with nearly the same weight.
const (
	AutoDirection Direction = iota
	Directed
	Undirected
)

// Spelling says what to do with names in a list that differ only in letter case,
// spacing or a final full stop.
type Spelling int

// The choices. Under AskSpellings, such names are a [*SpellingError].
const (
	AskSpellings Spelling = iota
	MergeSpellings
	KeepSpellings
)

// Values says what the numbers on the links are.
type Values int

// Under AutoValues they are distances if they are named as a distance, length, cost or travel time.
// Distances are inverted, before repeated links are added up and before the strongest pairs are kept.
const (
	AutoValues Values = iota
	Strengths
	Distances
)

// Options are the rules by which values become links. The zero value is the default.
type Options struct {
	Direction Direction
	// Keep is the fraction of all pairs that is kept of a dense network; 0 means 0.1.
	Keep float64
	// Magnitudes keeps negative weights without their sign, rather than leaving them out.
	Magnitudes bool
	Values     Values
	// Label is the name that the file gives to the values, by which AutoValues decides.
	Label string
}

// AsSet is the reason that a note gives for a choice that the user made.
const AsSet = "as was set"

// resolveValues decides what AutoValues leaves open, and adds a note if the values will be inverted.
func (o Options) resolveValues(notes *note.List) Options {
	switch {
	case o.Values == Distances:
		notes.Add("The values were taken as distances or costs, and inverted (1/w).")
	case o.Values == AutoValues && NamesDistance(o.Label):
		o.Values = Distances
		notes.Warn("The values are named %s, so they were taken as distances or costs, and inverted (1/w). "+
			"If a large value is a strong link, set that the weights are strengths.", note.Quote(o.Label))
	}
	return o
}

// strength returns the weight of a link whose value is positive.
func (o *Options) strength(value float64) float64 {
	if o.Values == Distances {
		return min(1/value, math.MaxFloat64)
	}
	return value
}
