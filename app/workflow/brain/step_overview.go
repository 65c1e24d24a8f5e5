package brain

import (
	"cmp"
	"math"
	"slices"

	"weft/app/workflow"
	"weft/app/workflow/model"
	"weft/compute/glm"
	"weft/compute/significance"
)

// overview holds all the tests of a study's static connectivity.
type overview struct {
	connectivityStudy
	// families start with the mean connectivity. Each has at least one measure.
	families []model.Tests
	// components are those of the network-based statistic in the primary contrasts, the most significant first.
	components []component
	// testsEdges is set unless the user skips that statistic.
	testsEdges bool
	// hyperedges are empty if none were sought.
	hyperedges studyHyperedges
}

// component is a connected set of edges that show the effect of a contrast.
type component struct {
	glm.Component
	contrast int
}

// overviewStep tests every family.
var overviewStep = workflow.NewStep("brain.overview", func(r *workflow.Run) (o overview, err error) {
	foreseeOverview(r)
	if o.connectivityStudy, err = connectivityStudyOf(r); err != nil {
		return o, err
	}
	for _, step := range []workflow.Step[connectivityTests]{meanTestStep, systemTestsStep, regionTestsStep} {
		t, err := step.Get(r)
		if err != nil {
			return o, err
		}
		o.families = append(o.families, t.tests)
	}
	if o.hasStudyHyperedges() {
		t, err := hyperedgeTestsStep.Get(r)
		if err != nil {
			return o, err
		}
		o.hyperedges = t.studyHyperedges
		o.families = append(o.families, t.tests)
	}
	o.families = slices.DeleteFunc(o.families, func(t model.Tests) bool { return t.Measures == nil })
	o.testsEdges = o.model.HasTest() && testsEdges(r)
	if !o.testsEdges {
		return o, nil
	}
	for _, contrast := range o.model.PrimaryContrasts() {
		nbs, err := componentSteps.Of(contrast).Get(r)
		if err != nil {
			return o, err
		}
		for _, found := range nbs.Components {
			o.components = append(o.components, component{Component: found, contrast: contrast})
		}
	}
	slices.SortStableFunc(o.components, func(a, b component) int { return cmp.Compare(a.CorrectedP, b.CorrectedP) })
	return o, nil
})

// foreseeOverview names the long steps of the overview.
func foreseeOverview(r *workflow.Run) {
	d, datasetErr := datasetStep.Get(r)
	s, modelErr := modelStep.Get(r)
	if datasetErr != nil || modelErr != nil {
		return
	}
	workflow.Foresee(r, wholeScansStep)
	if testsEdges(r) {
		workflow.ForeseeEach(r, s.PrimaryContrasts(), componentSteps.Of)
	}
	if d.hasStudyHyperedges() {
		workflow.Foresee(r, studyHyperedgesStep)
	}
}

// familyResult is the clearest result in one family of tests.
type familyResult struct {
	key string
	// p is corrected within the family, and correctedP also for the number of families.
	p, correctedP float64
	// tests counts the measures or edges, and withEffect those that are significant within the family.
	tests, withEffect int
}

func (f familyResult) significant() bool { return f.correctedP <= significance.Level }

// edgesKey names the family of the network-based statistic.
const edgesKey = "edges"

// results returns the result of each of the families, and then that of the edges. It is nil if there is no test.
func (o overview) results() []familyResult {
	if !o.model.HasTest() || o.families == nil {
		return nil
	}
	var results []familyResult
	for _, family := range o.families {
		result := familyResult{key: family.Key, p: math.NaN(), tests: len(family.Measures)}
		for measure := range family.Measures {
			isSignificant := func(contrast int) bool { return family.At(contrast, measure).Significant() }
			if family.Results != nil && slices.ContainsFunc(family.PrimaryContrasts(), isSignificant) {
				result.withEffect++
			}
		}
		if best, found := family.Best(); found {
			result.p = best.CorrectedP
		}
		results = append(results, result)
	}
	if o.testsEdges {
		results = append(results, o.edgeResult())
	}
	for i, p := range significance.Holm(workflow.Map(results, func(f familyResult) float64 { return f.p })) {
		results[i].correctedP = p
	}
	return results
}

// edgeResult counts the edges that lie in significant components.
func (o overview) edgeResult() familyResult {
	result := familyResult{key: edgesKey, p: 1, tests: len(o.edges[0])}
	var edges []int32
	for _, c := range o.components {
		result.p = min(result.p, c.CorrectedP)
		if c.CorrectedP <= significance.Level {
			edges = append(edges, c.Edges...)
		}
	}
	slices.Sort(edges)
	result.withEffect = len(slices.Compact(edges))
	return result
}
