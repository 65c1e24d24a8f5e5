package survey

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"weft/app/workflow"
	"weft/app/workflow/weighted"
	"weft/compute/note"
	"weft/compute/weights"
	"weft/internal/notation"
	"weft/plots"
)

// mapEntry is a subject with the two measures that the map plots. Only a real network has a classification.
type mapEntry struct {
	weighted.WithPruning
	subject        subject
	classification classification
}

func mapEntryStep(s subject) workflow.Step[mapEntry] {
	return func(r *workflow.Run, _ func(mapEntry)) (e mapEntry, err error) {
		e.subject = s
		if s.model == nil {
			workflow.Foresee(r, pruningSteps.Of(s), classificationStep(s))
		}
		e.WithPruning, err = pruningSteps.Of(s).Get(r)
		if err == nil && s.model == nil {
			e.classification, err = classify(r, s)
		}
		return e, err
	}
}

func (e mapEntry) class() (classification, weighted.WithOverlap) {
	return e.classification, e.WithOverlap
}

// notes returns the warnings about a real network's M and its class.
func (e mapEntry) notes() []note.Note {
	return append(e.Warnings(), e.classification.notes(e.WithOverlap)...)
}

// mapChecks gives each warning about the class or the M of some real networks once.
func mapChecks[T interface {
	classified
	Warnings() []note.Note
}](all []T) []note.Note {
	return slices.Concat(weighted.MergeNotes(all, T.Warnings), classChecks(all))
}

// mapNumbers gives the two measures of one real network with their intervals, or a row for each of a few.
func mapNumbers(all []mapEntry) (numbers workflow.Numbers) {
	basis := all[0].classification.Basis
	if len(all) > 1 {
		numbers.Columns = []string{correlationHeading(basis), "M"}
		for _, e := range all {
			numbers.Add(e.Label, weighted.FormatMean(e.Correlation(basis)), formatM(e.WithPruning))
		}
		return numbers
	}
	e := all[0]
	numbers.Columns = []string{"Value", "95% CI"}
	point := e.point(basis)
	numbers.Add(correlationHeading(basis), workflow.TwoDecimals(point.X), formatInterval(point.XBar))
	if e.Unstable() {
		numbers.Add("M", formatM(e.WithPruning), "")
	} else if e.Repeats > 0 {
		numbers.Add("M", formatM(e.WithPruning), formatInterval(point.YBar))
	}
	return numbers
}

func (e mapEntry) stability() string {
	if e.Unstable() {
		return "unstable"
	}
	return "stable"
}

// correlationPoint returns a subject's point with its correlation as X. The error bar is the interval of a
// real network, or ± 1 SD over the networks of a model.
func correlationPoint(s subject, m weighted.WithOverlap, intervals weights.Intervals, basis weights.Basis) plots.Point {
	values := m.Correlation(basis)
	point := plots.Point{
		X:     values.Mean(),
		XBar:  plots.Interval(intervals.On(basis)),
		Style: m.Style,
		Label: shortName(m.Ensemble),
		Tag:   plots.OfItem(m.Label),
	}
	switch {
	case s.model != nil:
		point.XBar = plots.Around(values.Mean(), values.SD())
	case s.opened > 0:
		point.Style = openedStyle
	case s.known != nil:
		point.Style = familyStyle(s.known.Family, 0).Scaled(1.35)
	}
	return point
}

func (e mapEntry) point(basis weights.Basis) plots.Point {
	point := correlationPoint(e.subject, e.WithOverlap, e.classification.intervals, basis)
	point.Y = e.M().Mean()
	point.YBar = e.MInterval()
	point.Style.Hollow = e.Unstable()
	return point
}

// describeAmong gives a network's class, and names the two known networks that are nearest to it on the map. A
// network with an unstable M is compared by R_CL alone. Otherwise, known networks with an unstable M are
// ignored.
func (e mapEntry) describeAmong(known []mapEntry) string {
	basis := e.classification.Basis
	point := e.point(basis)
	dx := func(other mapEntry) float64 { return other.Correlation(basis).Mean() - point.X }
	distance := func(other mapEntry) float64 { return math.Hypot(dx(other), other.M().Mean()-point.Y) }
	nearest := withStableM(known)
	how := "On the map"
	if e.Unstable() || math.IsNaN(point.Y) {
		distance = func(other mapEntry) float64 { return math.Abs(dx(other)) }
		nearest = slices.Clone(known)
		how = "In R_CL"
	}
	nearest = slices.DeleteFunc(nearest, func(other mapEntry) bool { return math.IsNaN(distance(other)) })
	if len(nearest) == 0 {
		return e.classification.finding(e.WithOverlap)
	}
	slices.SortStableFunc(nearest, func(a, b mapEntry) int { return cmp.Compare(distance(a), distance(b)) })
	var names []string
	for _, other := range nearest[:min(len(nearest), 2)] {
		names = append(names, other.Label)
	}
	class := fmt.Sprintf("%s is %s.", e.Label, e.classification.className(e.WithOverlap))
	if e.classification.hasOrigin() {
		class = e.classification.originSentence(e.WithOverlap)
	}
	return fmt.Sprintf("%s %s, it is nearest to %s.", class, how, notation.List(names))
}

// withStableM returns the networks whose M is stable, in a new slice.
func withStableM[T interface{ Unstable() bool }](all []T) []T {
	return slices.DeleteFunc(slices.Clone(all), T.Unstable)
}
