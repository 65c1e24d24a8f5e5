package brain

import (
	"math"

	"weft/app/workflow"
	"weft/app/workflow/hypergraph"
	"weft/compute/coevolution"
	"weft/compute/note"
	"weft/compute/task"
)

// nullTest holds the results of the scans, with their tests against null models as far as those have got.
type nullTest struct {
	scanResults
	// artefactWarnings warns of each protection from artefacts that is turned off.
	artefactWarnings []note.Note
	test             coevolution.GroupResult
	// firstNullCount is the plan's nullCount.
	firstNullCount int
	// size says how the size of a hyperedge is measured.
	size coevolution.Size
	// byComponents is set if the hyperedges are connected components, as those of the nulls always are.
	byComponents bool
}

// nullTestStep tests every scan, and every condition, for co-evolution.
var nullTestStep = workflow.NewLongStep("brain.tested", runNullTest)

func runNullTest(r *workflow.Run, partial func(nullTest)) (nullTest, error) {
	p, err := planStep.Get(r)
	if err != nil {
		return nullTest{}, err
	}
	options := coevolution.Options{Seed: task.Seed(seedSetting.Get(r))}
	count, given := nullsSetting.Lookup(r)
	if given {
		options.Draws = p.draws(count)
	}
	t := nullTest{
		artefactWarnings: p.warnOfArtefacts(r),
		test:             coevolution.GroupResult{Design: p.design(), Seed: options.Seed},
		firstNullCount:   p.nullCount(r),
		size:             sizeSetting.Get(r),
		byComponents:     groupingSetting.Get(r) == hypergraph.Components,
	}
	if t.firstNullCount > 0 {
		workflow.Foresee(r, resultsStep, allScanTestSteps.Of(p.draws(t.firstNullCount)))
	}
	t.scanResults, err = resultsStep(r, func(results scanResults) {
		soFar := t
		soFar.scanResults = results
		partial(soFar)
	})
	if err != nil || given && count == 0 {
		return t, err
	}
	partial(t)

	testEach := func(draws coevolution.Draws) ([]coevolution.Result, error) {
		return allScanTestSteps.Of(draws)(r, func(results []coevolution.Result) {
			soFar := t
			soFar.test.Results = results
			soFar.test.Draws = draws
			partial(soFar)
		})
	}
	group := coevolution.Group{Design: p.design(), Large: p.isLarge(), TestEach: testEach}
	t.test, err = coevolution.TestGroup(r.Context(), group, options)
	return t, err
}

// allScanTestSteps test every scan against some numbers of surrogates.
var allScanTestSteps = workflow.NewLongSteps("brain.testedScans", testAllScans)

func testAllScans(
	r *workflow.Run, draws coevolution.Draws, partial func([]coevolution.Result),
) ([]coevolution.Result, error) {
	p, err := planStep.Get(r)
	if err != nil {
		return nil, err
	}
	label := "Tests against null models"
	if draws.Decisive > p.nullCount(r) {
		label = "More surrogates for a close result"
	}
	cost := p.surrogatesCost(r, draws).Plus(p.pairSearchCost(r)) // The scan's own edges are made too.
	return forEachScan(p, label, cost, func(i int) workflow.Step[coevolution.Result] {
		return scanTestSteps.Of(scanTestKey{Scan: i, Draws: draws})
	})(r, partial)
}

// scanTestKey identifies the test of one scan by the scan's index and its numbers of surrogates.
type scanTestKey struct {
	Scan  int
	Draws coevolution.Draws
}

// scanTestSteps test one scan each.
var scanTestSteps = workflow.NewLongSteps("brain.testedScan", testScan)

func testScan(r *workflow.Run, key scanTestKey, partial func(coevolution.Result)) (coevolution.Result, error) {
	p, err := planStep.Get(r)
	if err != nil {
		return coevolution.Result{}, err
	}
	recording, err := p.recordingOf(r, key.Scan)
	if err != nil {
		return coevolution.Result{}, err
	}
	size := sizeSetting.Get(r)
	observe := func() (coevolution.Summary, error) {
		components, err := scanComponentSteps.Of(key.Scan).Get(r)
		return size.Summary(components.Totals, components.Hypergraph), err
	}
	drawAll := func(
		count int, draw coevolution.Sampler, enough func([]coevolution.Draw) bool, soFar func([]coevolution.Draw),
	) ([]coevolution.Draw, error) {
		cost := p.surrogatesCost(r, key.Draws)
		cost.Seconds /= float64(count)
		loop := workflow.Loop[coevolution.Draw]{
			Label:     "Surrogates",
			Count:     count,
			Cost:      cost,
			Enough:    enough,
			Divisible: len(p.scans) == 1,
			Item:      func(r *workflow.Run, n int) (coevolution.Draw, error) { return draw(r.Context(), n) },
		}
		return loop.Step()(r, soFar)
	}
	return coevolution.Test(r.Context(), recording, coevolution.Options{
		Rule:    hypergraph.Rule(r),
		Size:    size,
		Draws:   key.Draws,
		Seed:    task.Seed(seedSetting.Get(r)),
		Index:   key.Scan,
		Observe: observe,
		Partial: partial,
		Loop:    drawAll,
	})
}

// hyperedgeTestSteps test one scan each, against enough nulls to judge its hyperedges. Those are the nulls
// of its verdict, and in a large group further ones.
var hyperedgeTestSteps = workflow.NewSteps("brain.hyperedgeNulls", testHyperedges)

func testHyperedges(r *workflow.Run, i int) (coevolution.Result, error) {
	p, err := planStep.Get(r)
	if err != nil {
		return coevolution.Result{}, err
	}
	draws := p.hyperedgeDraws(r)
	if len(p.scans) > 1 {
		return workflow.Persisted("nulls", scanTestSteps.Of(scanTestKey{Scan: i, Draws: draws})).Get(r)
	}
	results, err := allScanTestSteps.Of(draws).Get(r)
	if err != nil {
		return coevolution.Result{}, err
	}
	return results[0], nil
}

// hyperedgeDraws returns the surrogates against which the hyperedges of one scan are tested.
func (p plan) hyperedgeDraws(r *workflow.Run) coevolution.Draws {
	if len(p.scans) > 1 {
		return coevolution.Draws{Decisive: p.hyperedgeNullCount(r), StopEarly: true}
	}
	return p.draws(p.hyperedgeNullCount(r))
}

// isLarge reports whether the weak null models get only a few surrogates.
func (p plan) isLarge() bool { return coevolution.IsLarge(len(p.regions), p.samples) }

// draws returns the surrogates of each scan, for a limit on those of each null model.
func (p plan) draws(limit int) coevolution.Draws { return p.design().Draws(limit, p.isLarge()) }

// nullCount returns the most surrogates of each null model that a scan gets at first.
func (p plan) nullCount(r *workflow.Run) int {
	if count, given := nullsSetting.Lookup(r); given {
		return count
	}
	return p.design().DefaultDraws()
}

// hyperedgeNullCount returns the most nulls against which the hyperedges of one scan are tested.
func (p plan) hyperedgeNullCount(r *workflow.Run) int {
	if !p.givesVerdict() {
		return 0
	}
	if count, given := nullsSetting.Lookup(r); given {
		return count
	}
	return max(p.design().DefaultDraws(), coevolution.SingleDraws)
}

// givesVerdict reports whether the null models control false alarms with the plan's estimator.
func (p plan) givesVerdict() bool { return !coevolution.Scan{Plan: p.windows}.Models().NoVerdict }

// allTested reports whether every scan has been tested.
func (t nullTest) allTested() bool { return len(t.test.Results) == len(t.scans) }

// drewMoreNulls reports whether a close result called for more surrogates.
func (t nullTest) drewMoreNulls() bool { return t.test.Draws.Decisive > t.firstNullCount }

// stoppedEarly reports whether the test of a single scan has finished with fewer surrogates than its limit.
func (t nullTest) stoppedEarly() bool {
	test := t.testOf(0)
	return test.Finished() && len(test.Draws) < test.Planned.Decisive
}

// testOf returns the test of scan i. It is empty if the scan has not been tested.
func (t nullTest) testOf(i int) coevolution.Result {
	if i >= len(t.test.Results) {
		return coevolution.Result{}
	}
	return t.test.Results[i]
}

// nullMean returns a scan's mean ν under a null model.
func nullMean(result coevolution.Result, model coevolution.NullModel) float64 {
	return workflow.Sample(result.NullStrengths(model)).Mean()
}

// nullStrengths returns each subject's mean ν under a null model.
func (t nullTest) nullStrengths(condition string, model coevolution.NullModel) workflow.Sample {
	return t.subjectMeans(condition, len(t.test.Results), func(i int) float64 {
		return nullMean(t.test.Results[i], model)
	})
}

// staticFraction returns the fraction of ν that the stationary null also reaches. It is NaN if there is
// no such null, or if ν is not positive.
func staticFraction(null, strength float64) float64 {
	if !(strength > 0) {
		return math.NaN()
	}
	return max(null/strength, 0)
}

// staticFractionOf returns the staticFraction of a condition's mean ν.
func (t nullTest) staticFractionOf(condition string) float64 {
	return staticFraction(t.nullStrengths(condition, coevolution.Stationary).Mean(), t.strengths(condition).Mean())
}

// sizes counts the hyperedges of a condition's scans by their size.
func (t nullTest) sizes(condition string) coevolution.Histogram {
	sizes := coevolution.Histogram{}
	for _, i := range t.scansOf(condition, len(t.results)) {
		sizes.Add(t.size.Histogram(t.results[i].Hypergraph))
	}
	return sizes
}

// nullSizes counts the hyperedges of all the surrogates of a null model by their size.
func (t nullTest) nullSizes(model coevolution.NullModel) coevolution.Histogram {
	sizes := coevolution.Histogram{}
	for _, result := range t.test.Results {
		for _, null := range result.Nulls(model) {
			sizes.Add(null.Sizes)
		}
	}
	return sizes
}

// isFinished reports whether every scan has all the surrogates that it needs.
func (t nullTest) isFinished() bool { return t.allTested() && t.testOf(0).Finished() }
