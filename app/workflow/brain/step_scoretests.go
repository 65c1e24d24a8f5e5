package brain

import (
	"weft/app/workflow"
	"weft/app/workflow/model"
	"weft/compute/coevolution"
)

// scoreTests holds the tests of the study's effect on the scores of the scans.
type scoreTests struct {
	nullTest
	tests model.Tests
}

// scoreTestsStep tests the scores, each beyond the scan's own nulls.
var scoreTestsStep = workflow.NewLongStep("brain.tests.scores", func(r *workflow.Run, partial func(scoreTests)) (
	scoreTests, error,
) {
	s, err := modelStep.Get(r)
	if err != nil {
		return scoreTests{}, err
	}
	return testScores(r, s, partial)
})

func testScores(r *workflow.Run, s model.Study, partial func(scoreTests)) (t scoreTests, err error) {
	if t.nullTest, err = nullTestStep(r, func(soFar nullTest) { partial(scoreTests{nullTest: soFar}) }); err != nil {
		return t, err
	}
	t.tests, err = storedTests(r, s, t.scoreFamily())
	return t, err
}

func (t nullTest) scoreFamily() model.Family {
	family := model.Family{Key: "coevolution", Plural: "measures of co-evolution"}
	values, kinds := t.scores()
	for _, kind := range kinds {
		ofScans := workflow.Map(values, func(scores coevolution.Scores) float64 { return scores[kind.measure] })
		family.Measures = append(family.Measures, model.Measure{
			Key: kind.key(), Name: kind.String(), Label: kind.label(), Values: ofScans, Scale: ofScans.Scale(),
		})
	}
	return family
}

// degreeTests holds the tests of the study's effect on the hypergraph degree of each region.
type degreeTests struct {
	scanResults
	layout regionLayout
	tests  model.Tests
}

var degreeTestsStep = workflow.NewStep("brain.tests.degrees", func(r *workflow.Run) (t degreeTests, err error) {
	s, err := modelStep.Get(r)
	if err != nil {
		return t, err
	}
	if t.layout, err = layoutStep.Get(r); err != nil {
		return t, err
	}
	if t.scanResults, err = resultsStep.Get(r); err != nil || t.results[0].Skipped {
		return t, err
	}
	t.tests, err = storedTests(r, s, t.degreeFamily(t.layout))
	return t, err
})

func (s scanResults) degreeFamily(layout regionLayout) model.Family {
	return s.familyOfRegions(layout, "degree", "the degree", func(region int) workflow.Sample {
		return workflow.Map(s.results, func(result scanResult) float64 { return result.Degrees[region] })
	})
}
