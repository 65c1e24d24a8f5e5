package coevolution

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"weft/compute/significance"
	"weft/compute/task"
)

const (
	// GroupDraws is the default number of surrogates for each recording of a group with enough subjects.
	GroupDraws = 3
	// CloseDraws is the number of decisive surrogates that a close result gets.
	CloseDraws = 30

	// CloseLow is the least corrected p of a close result.
	CloseLow = significance.Level / 10
	// CloseHigh is the greatest uncorrected p of a close result.
	CloseHigh = 6 * significance.Level
)

// Group is the recordings of a study.
type Group struct {
	Design Design
	// Large is set if the recordings are large, as IsLarge says.
	Large bool
	// Recordings has one for each member of the design.
	Recordings []Recording
	// TestEach, if it is set, takes the place of Recordings. It calls Test for each
	// member with the given draws, so that a caller can load one recording at a
	// time and cache the results.
	TestEach func(Draws) ([]Result, error)
}

// GroupResult holds the test of each recording of a study.
type GroupResult struct {
	Design Design
	// Results has one entry for each leading member of the design, and for all once the test has finished.
	Results []Result
	// Draws gives the numbers of surrogates that were planned for each result.
	Draws Draws
	Seed  task.Seed
}

// DefaultDraws returns GroupDraws if every condition has MinSubjects. Otherwise it returns
// max(SingleDraws, 20c − 1) for c conditions, so that one can be significant after the correction.
func (d Design) DefaultDraws() int {
	conditions := d.Conditions()
	for _, condition := range conditions {
		if !d.FlipsSigns(condition) {
			return max(SingleDraws, len(conditions)*(MinDraws+1)-1)
		}
	}
	return GroupDraws
}

// The most nodes, and the most values of their signals, in a recording that is not large.
const (
	MaxSmallNodes  = 256
	MaxSmallValues = 1_000_000
)

// IsLarge reports whether the surrogates of a recording are slow to analyse. It depends on the size
// alone, so that every computer draws the same surrogates.
func IsLarge(nodes, samples int) bool { return nodes > MaxSmallNodes || nodes*samples > MaxSmallValues }

// Draws returns the draws of each recording, for a limit on the surrogates of each null model. The weak
// models decide nothing, so they get 40c − 1 at most for c conditions, with which a corrected p can reach
// half the level, and GroupDraws if the recordings are large. Only a single recording stops early: a study
// compares the means of its recordings' surrogates, which stopping would bias.
func (d Design) Draws(limit int, large bool) Draws {
	weak := 2*len(d.Conditions())*(MinDraws+1) - 1
	if large {
		weak = GroupDraws
	}
	return Draws{Weak: min(weak, limit), Decisive: limit, StopEarly: len(d) == 1}
}

// TestGroup tests each recording as Test does, for GroupResult.Verdicts to combine. If the
// options give no draws it takes the design's default, and repeats the test with
// CloseDraws decisive surrogates if the result of any condition is close. The cost is
// O(RnE²T) for R recordings of E edges and T windows, with n surrogates each.
func TestGroup(ctx context.Context, group Group, o Options) (GroupResult, error) {
	result := GroupResult{Design: group.Design, Draws: o.Draws, Seed: o.Seed}
	automatic := o.Draws == Draws{}
	if automatic {
		result.Draws = group.Design.Draws(group.Design.DefaultDraws(), group.Large)
	}
	var err error
	result.Results, err = group.test(ctx, o, result.Draws)
	if err != nil || !automatic || result.Draws.Decisive >= CloseDraws || !result.isClose() {
		return result, err
	}
	result.Draws.Decisive = CloseDraws
	result.Results, err = group.test(ctx, o, result.Draws)
	return result, err
}

func (g Group) test(ctx context.Context, o Options, draws Draws) ([]Result, error) {
	if g.TestEach != nil {
		return g.TestEach(draws)
	}
	return task.Map(ctx, len(g.Recordings), func(ctx context.Context, i int) (Result, error) {
		own := o
		own.Draws, own.Index = draws, i
		return Test(ctx, g.Recordings[i], own)
	})
}

// isClose reports whether other surrogates might change a verdict.
func (g GroupResult) isClose() bool {
	return slices.ContainsFunc(g.Verdicts(), func(v Verdict) bool { return CloseLow < v.CorrectedP && v.P < CloseHigh })
}

// subjects returns the subjects of a condition who have a result so far.
func (g GroupResult) subjects(condition string) Subjects {
	return g.Design[:len(g.Results)].Subjects(condition)
}

// P tests a condition against one null model, one-sided. With MinSubjects or more, it is
// [significance.SignFlip] of each subject's ν − mean(null ν). With fewer, it is
// [significance.MonteCarloP] of their mean ν against the mean of their first surrogates, of
// their second, and so on. A single recording has its own [Result.P]. It is NaN without surrogates.
// Apart from the sign flips, the cost is O(Rn) for R recordings with n surrogates each.
func (g GroupResult) P(condition string, model NullModel) float64 {
	subjects := g.subjects(condition)
	if subjects == nil {
		return math.NaN()
	}
	if len(g.Design) == 1 {
		return g.Results[0].P(model)
	}
	draws := len(g.Results[subjects[0].Recordings[0]].Nulls(model))
	if draws == 0 {
		return math.NaN()
	}
	if g.Design.FlipsSigns(condition) {
		excesses := subjects.Means(func(i int) float64 {
			return g.Results[i].Observed.Strength - mean(g.Results[i].NullStrengths(model))
		})
		return significance.SignFlip(excesses, g.Seed.For("signs"))
	}
	nulls := make([]float64, draws)
	for n := range nulls {
		nulls[n] = mean(subjects.Means(func(i int) float64 { return g.Results[i].Draws[n][model].Strength }))
	}
	observed := mean(subjects.Means(func(i int) float64 { return g.Results[i].Observed.Strength }))
	return significance.MonteCarloP(observed, nulls)
}

// Verdict is the test of one condition.
type Verdict struct {
	Condition string
	// Model is the decisive null model with the largest p, which is P.
	Model NullModel
	P     float64
	// CorrectedP is P after Holm's correction for the number of conditions. The edges
	// co-evolve if it is at most significance.Level.
	CorrectedP float64
}

// Verdicts tests each condition, in the design's order. Its p is the largest [GroupResult.P] over the
// decisive null models, and is corrected over the conditions (Holm 1979). A p is NaN without surrogates.
func (g GroupResult) Verdicts() (verdicts []Verdict) {
	var ps []float64
	for _, condition := range g.Design.Conditions() {
		verdict := Verdict{Condition: condition, P: math.NaN()}
		if len(g.Results) > 0 {
			pAgainst := func(model NullModel) float64 { return g.P(condition, model) }
			verdict.Model, verdict.P = g.Results[0].Models.leastSignificant(pAgainst)
		}
		verdicts = append(verdicts, verdict)
		ps = append(ps, verdict.P)
	}
	for i, corrected := range significance.Holm(ps) {
		verdicts[i].CorrectedP = corrected
	}
	return verdicts
}

// mean returns the arithmetic mean, which is NaN for no values.
func mean(values []float64) float64 { return stat.Mean(values, nil) }
