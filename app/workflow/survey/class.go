package survey

import (
	"fmt"
	"math"

	"weft/app/workflow"
	"weft/app/workflow/weighted"
	"weft/compute/network"
	"weft/compute/note"
	"weft/compute/significance"
	"weft/compute/task"
	"weft/compute/weights"
	"weft/internal/notation"
	"weft/plots"
)

// classSteps give the class of a subject's first network: integrative, neutral or dispersive.
var classSteps = overlapBasedSteps("survey.classified", testClass)

func classRule(r *workflow.Run) weights.ClassRule {
	return weights.ClassRule{
		Basis:          classBasis.Get(r),
		Shuffles:       shuffles.Get(r),
		Alpha:          significance.Level,
		MinCorrelation: minCorrelation.Get(r),
		KeepStrengths:  keepStrengths.Get(r),
	}
}

// shufflingCost returns the cost of one shuffle of a network's weights.
func shufflingCost(g *network.Network, keepsStrengths bool) task.Cost {
	if keepsStrengths {
		return weighted.CostPerLink(g, 1500, 50)
	}
	return weighted.CostPerLink(g, 1, 50)
}

func testClass(r *workflow.Run, m weighted.WithOverlap) (weights.Verdict, error) {
	rule := classRule(r)
	return workflow.Persist(r, "class", func() (weights.Verdict, error) {
		label := "Testing " + m.Label
		cost := shufflingCost(m.Networks[0], rule.KeepStrengths).Times(rule.Shuffles)
		if err := r.CheckCost(label, cost); err != nil {
			return weights.Verdict{}, err
		}
		ctx := task.Named(r.Context(), label)
		return weights.Classify(ctx, m.Networks[0], m.Overlaps[0], rule, m.Seed.For("class"))
	})
}

// intervalSteps give the jackknife intervals of R_CL for a subject's first network.
var intervalSteps = overlapBasedSteps("survey.jackknifed", jackknife)

func jackknife(r *workflow.Run, m weighted.WithOverlap) (weights.Intervals, error) {
	return workflow.Persist(r, "intervals", func() (weights.Intervals, error) {
		return weights.Jackknife(r.Context(), m.Networks[0], m.Overlaps[0], m.Seed.For("blocks"))
	})
}

// classification is the class of a single network, with the intervals of its correlations.
type classification struct {
	weights.Verdict
	intervals weights.Intervals
	// origin compares the network with matched null networks, which are constructed as it was.
	origin weights.NullTest
}

func classify(r *workflow.Run, s subject) (c classification, err error) {
	if s.opened > 0 {
		workflow.Foresee(r, classSteps.Of(s), originSteps.Of(s))
	}
	c.Verdict, err = classSteps.Of(s).Get(r)
	if err != nil {
		return c, err
	}
	c.origin.P = math.NaN()
	if s.opened > 0 {
		c.origin, err = originSteps.Of(s).Get(r)
		if err != nil {
			return c, err
		}
	}
	c.intervals, err = intervalSteps.Of(s).Get(r)
	return c, err
}

func classificationStep(s subject) workflow.Step[classification] {
	return func(r *workflow.Run, _ func(classification)) (classification, error) { return classify(r, s) }
}

// correlationName names the correlation of C_L with the raw weights or with their ranks.
func correlationName(basis weights.Basis) string {
	if basis == weights.WeightRanks {
		return "R_CL on weight ranks"
	}
	return "R_CL"
}

// correlationHeading is [correlationName] for the heading of a narrow column.
func correlationHeading(basis weights.Basis) string {
	if basis == weights.WeightRanks {
		return "R_CL on ranks"
	}
	return "R_CL"
}

// classNote says in a caption which correlation decides the class.
func classNote(basis weights.Basis) string {
	if basis == weights.WeightRanks {
		return "The class is based on weight ranks."
	}
	return "The class is based on the raw weights."
}

// finding gives the class of a single network, and what that means. A test against matched null networks comes first.
func (c classification) finding(m weighted.WithOverlap) string {
	label := m.Label
	if m.Networks[0].Inverted {
		label += ", with its distances inverted,"
	}
	switch {
	case math.IsNaN(m.RCL().Mean()):
		return undefinedSentence(m)
	case c.hasOrigin():
		return c.originSentence(m) + " Against shuffled weights, it is " + c.className(m) + "."
	}
	return fmt.Sprintf("%s is %s: %s.", label, c.className(m), c.meaning(m))
}

// meaning explains a network's class in a clause.
func (c classification) meaning(m weighted.WithOverlap) string {
	correlation := m.Correlation(c.Basis).Mean()
	switch {
	case c.Class == weights.Integrative:
		return "its strong links tend to lie inside clusters"
	case c.Class == weights.Dispersive:
		return "its strong links tend to lie between clusters"
	case c.isUndecided(m):
		return "with so few links, chance alone could give its R_CL"
	case c.P >= significance.Level:
		return "the correlation of weight with link clustering is not significant"
	case c.Expected != 0 && correlation*(correlation-c.Expected) <= 0:
		return "the strengths of its nodes are enough to explain its R_CL"
	}
	return "the correlation of weight with link clustering is significant, but small"
}

// numbers gives the correlation that decides a single network's class, with its tests, and then the other one.
func (c classification) numbers(m weighted.WithOverlap) (numbers workflow.Numbers) {
	if math.IsNaN(m.RCL().Mean()) {
		return numbers
	}
	names := map[weights.Basis]string{
		weights.WeightRanks: correlationName(weights.WeightRanks),
		weights.RawWeights:  "R_CL on raw weights",
	}
	other := weights.RawWeights
	if c.Basis == weights.RawWeights {
		other = weights.WeightRanks
	}
	numbers.Add(names[c.Basis], weighted.FormatMean(m.Correlation(c.Basis)))
	numbers.Add("95% CI", formatInterval(plots.Interval(c.intervals.On(c.Basis))))
	if c.hasOrigin() {
		numbers.Add("Mean of matched nulls", workflow.TwoDecimals(c.origin.Null().Value))
		numbers.Add("p, matched nulls", notation.PValue(c.origin.P))
	}
	if c.Expected != 0 {
		numbers.Add("Mean of shuffles", workflow.TwoDecimals(c.Expected))
	}
	numbers.Add("p, shuffled weights", notation.PValue(c.P))
	numbers.Add(names[other], weighted.FormatMean(m.Correlation(other)))
	numbers.Add("Links", notation.Whole(m.Networks[0].Links()))
	return numbers
}

func undefinedSentence(m weighted.WithOverlap) string {
	return fmt.Sprintf("R_CL is undefined for %s, because %s.", m.Label, m.WhyUndefined())
}

// classified is a result for a single real network that has its class.
type classified interface {
	measured
	class() (classification, weighted.WithOverlap)
}

// describeClasses gives the class of one network, or counts several by their classes.
func describeClasses[T classified](all []T) string {
	if len(all) == 1 {
		c, m := all[0].class()
		return c.finding(m)
	}
	var counts []string
	for _, class := range []weights.Class{weights.Integrative, weights.Neutral, weights.Dispersive} {
		switch count := countClassified(all, func(c classification) bool { return c.Class == class }); {
		case count == len(all):
			counts = append(counts, "all are "+class.String())
		case count > 0:
			counts = append(counts, countWithVerb(count)+" "+class.String())
		}
	}
	if origins := describeOrigins(all); origins != "" {
		return origins + " Against shuffled weights, " + notation.List(counts) + "."
	}
	return fmt.Sprintf("Of %s, %s.", countNetworks(all), notation.List(counts))
}

func countClassified[T classified](all []T, meets func(classification) bool) int {
	return countOf(all, func(result T) bool {
		c, _ := result.class()
		return meets(c)
	})
}

// countWithVerb returns "1 is", "2 are" and so on.
func countWithVerb(count int) string {
	if count == 1 {
		return "1 is"
	}
	return notation.Whole(count) + " are"
}

// classNumbers gives the statistics of one network, or a row for each of a few.
func classNumbers[T classified](all []T) workflow.Numbers {
	first, m := all[0].class()
	if len(all) == 1 {
		return first.numbers(m)
	}
	numbers := workflow.NewNumbers(correlationHeading(first.Basis), "Class")
	for _, result := range all {
		c, m := result.class()
		numbers.Add(m.Label, weighted.FormatMean(m.Correlation(c.Basis)), c.Class.String())
	}
	return numbers
}

// classChecks gives each warning about the classes of some networks once.
func classChecks[T classified](all []T) []note.Note {
	return weighted.MergeNotes(all, func(result T) []note.Note {
		c, m := result.class()
		if len(all) > 1 && math.IsNaN(m.RCL().Mean()) {
			return []note.Note{note.Warning("R_CL is undefined, because " + m.WhyUndefined() + ".")}
		}
		return c.notes(m)
	})
}

// isUndecided reports whether a network is neutral only because it has too few links to show that its correlation
// is beyond chance.
func (c classification) isUndecided(m weighted.WithOverlap) bool {
	return m.IsSmall() && c.P >= significance.Level && math.Abs(m.Correlation(c.Basis).Mean()) >= defaultMinCorrelation
}

// className names the class in a sentence.
func (c classification) className(m weighted.WithOverlap) string {
	if c.isUndecided(m) {
		return "undecided"
	}
	return c.Class.String()
}

// formatInterval formats an interval, as in "0.10 to 0.30".
func formatInterval(i plots.Interval) string {
	if !notation.Finite(i.High - i.Low) {
		return notation.Undefined
	}
	return notation.Fixed(i.Low, 2) + " to " + notation.Fixed(i.High, 2)
}

// notes warns if the class of a single network is less certain than its p-value suggests.
func (c classification) notes(m weighted.WithOverlap) []note.Note {
	interval := plots.Interval(c.intervals.On(c.Basis))
	switch {
	case len(m.Networks) > 1 || math.IsNaN(m.RCL().Mean()):
		return nil
	case c.isUndecided(m):
		return []note.Note{note.Info("There are too few links to decide the class. Tables count it as neutral.")}
	case math.IsNaN(interval.Low):
		return []note.Note{note.Warning(fmt.Sprintf("R_CL has no confidence interval. That needs at least %d linked "+
			"nodes, and a correlation that does not depend on a single node.", weights.MinNodesForInterval))}
	case c.Class != weights.Neutral && interval.Low < 0 && 0 < interval.High:
		return []note.Note{note.Warning("The 95% confidence interval of " + correlationName(c.Basis) + " includes 0, " +
			"so the class may depend on a few nodes or modules.")}
	}
	return nil
}
