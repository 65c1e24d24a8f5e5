package survey

import (
	"fmt"
	"math"
	"slices"

	"weft/app/workflow"
	"weft/app/workflow/model"
	"weft/app/workflow/weighted"
	"weft/compute/glm"
	"weft/compute/note"
	"weft/internal/notation"
)

// modelStep gives the model of the opened networks. If the model is refused, it also gives the study as far as it got.
var modelStep = workflow.NewStep("survey.model", func(r *workflow.Run) (model.Study, error) {
	s, err := weighted.StudyStep.Get(r)
	if err != nil || s.Networks == nil {
		return model.Study{}, err
	}
	return model.New(r, model.DataOf(s.Table, s.Used()), workflow.RandomStream(r, seed, "model"))
})

var designPanel = model.NewDesignPanel(modelStep, withOpenedSources)

// withOpenedSources adds the sources and the notes of the opened networks to a view, and their origin to its table.
func withOpenedSources(r *workflow.Run, view workflow.View) (workflow.View, error) {
	all, err := eachSubject(openedNetworks, overlapSteps.Of).Get(r)
	if err != nil || !view.HasFigure() {
		return view, err
	}
	if !slices.Contains(view.Table.Columns, "data") {
		view.Table = view.Table.WithOrigin(originOf(all))
	}
	return withSources(view, all), nil
}

func originOf(all []weighted.WithOverlap) string { return notation.List(originsOf(all)) }

// networkMeasure is a measure that the model tests, with the way to compute it for one network.
type networkMeasure struct {
	model.Measure
	of func(*workflow.Run, subject) (float64, error)
}

func newMeasure[T any](key, name string, steps *workflow.Steps[subject, T], value func(T) float64) networkMeasure {
	return networkMeasure{
		Measure: model.Measure{Key: key, Name: name, Label: notation.Capital(name)},
		of: func(r *workflow.Run, s subject) (float64, error) {
			return workflow.Then(steps.Of(s), value).Get(r)
		},
	}
}

func meanRankRCL(m weighted.WithOverlap) float64 { return m.RankRCL().Mean() }

// The measures of where the strong links sit.
var (
	rclMeasure       = newMeasure("r_cl", "R_CL", overlapSteps, meanRCL)
	rankRCLMeasure   = newMeasure("r_cl_rank", "R_CL on weight ranks", overlapSteps, meanRankRCL)
	asymmetryMeasure = newMeasure("m", "pruning asymmetry M", pruningSteps, meanM)
)

var networkMeasures = []networkMeasure{
	rclMeasure,
	rankRCLMeasure,
	asymmetryMeasure,
	newMeasure("clustering", "clustering C", overlapSteps, func(m weighted.WithOverlap) float64 {
		return m.Overlaps[0].Clustering
	}),
	newMeasure("mean_link_clustering", "mean C_L", overlapSteps, func(m weighted.WithOverlap) float64 {
		return m.Overlaps[0].MeanCL
	}),
	newMeasure("modularity", "modularity Q", modularitySteps, identity),
	newMeasure("assortativity", "assortativity", assortativitySteps, identity),
	newMeasure("area_weakest_first", "area (weakest first)", percolationSteps, func(p percolationResult) float64 {
		return p.BottomArea
	}),
	newMeasure("area_strongest_first", "area (strongest first)", percolationSteps, func(p percolationResult) float64 {
		return p.TopArea
	}),
}

// measuresStep gives the measures of the opened networks, as one family. It leaves out those that no network has.
var measuresStep = workflow.NewStep("survey.measures", func(r *workflow.Run) (model.Family, error) {
	family := model.Family{Key: "networks", Plural: "measures"}
	opened, err := openedNetworks(r)
	if err != nil {
		return family, err
	}
	workflow.ForeseeEach(r, opened, mapEntryStep)
	for _, measure := range networkMeasures {
		for _, s := range opened {
			value, err := measure.of(r, s)
			if err != nil {
				return family, err
			}
			measure.Values = append(measure.Values, value)
		}
		if measure.Values.Defined() != nil {
			family.Measures = append(family.Measures, measure.Measure)
		}
	}
	return family, nil
})

var testsStep = workflow.NewStep("survey.tests", func(r *workflow.Run) (model.Tests, error) {
	s, err := modelStep.Get(r)
	if err != nil || !s.HasTest() {
		return model.Tests{Study: s}, err
	}
	family, err := measuresStep.Get(r)
	if err != nil {
		return model.Tests{}, err
	}
	return s.Test(r.Context(), family)
})

// undefinedNotes warns of the measures that are not tested because some network lacks them.
func (c cohort) undefinedNotes(t model.Tests) []note.Note {
	var measures, networks []string
	for m, measure := range t.Measures {
		isUntested := func(results []glm.Result) bool { return math.IsNaN(results[m].P) }
		if !slices.ContainsFunc(t.Results, isUntested) || !slices.ContainsFunc(measure.Values, math.IsNaN) {
			continue
		}
		measures = append(measures, measure.Name)
		for i, value := range measure.Values {
			if math.IsNaN(value) && !slices.Contains(networks, c.members[i].label) {
				networks = append(networks, c.members[i].label)
			}
		}
	}
	if measures == nil {
		return nil
	}
	return []note.Note{note.Warning(fmt.Sprintf("A measure is not tested if it is undefined in any network. This "+
		"applies to %s, because of %s.", notation.Some(measures), notation.Some(networks)))}
}

// summariseStudy returns the field "study" of results.json.
func summariseStudy(r *workflow.Run) (*model.Summary, error) {
	table, err := weighted.StudyStep.Get(r)
	if err != nil || table.Networks == nil {
		return nil, err
	}
	tests, err := testsStep.Get(r)
	if err != nil {
		return nil, err
	}
	summary := tests.Summarise(table.Exclusions(), tests)
	return &summary, nil
}

// studyFiles returns the tables of subjects and of exclusions.
func studyFiles(r *workflow.Run) ([]workflow.DataFile, error) {
	table, err := weighted.StudyStep.Get(r)
	if err != nil {
		return nil, err
	}
	s, err := modelStep.Get(r)
	if err != nil || s.SubjectCount() < 2 {
		return nil, err
	}
	family, err := measuresStep.Get(r)
	if err != nil {
		return nil, err
	}
	all, err := eachSubject(openedNetworks, overlapSteps.Of).Get(r)
	return s.Files(originOf(all), table.Exclusions(), family), err
}

// describeStudy adds the densities, the model and its corrections to the methods.
func describeStudy(r *workflow.Run, text *workflow.MethodsText) error {
	var families []model.Family
	if text.ShowsPanel("comparison") {
		family, err := measuresStep.Get(r)
		if err != nil {
			return err
		}
		families = append(families, family)
	}
	if text.ShowsPanel("densities") {
		d, err := densitiesStep.Get(r)
		if err != nil {
			return err
		}
		d.describe(text)
		families = append(families, d.Family)
	}
	if families == nil {
		return nil
	}
	s, err := modelStep.Get(r)
	s.Describe(text, families...)
	return err
}
