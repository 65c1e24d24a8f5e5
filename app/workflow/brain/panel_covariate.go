package brain

import (
	"slices"

	"weft/app/workflow"
	"weft/app/workflow/model"
	"weft/compute/note"
)

var covariatePanel = &workflow.Panel{
	Name:  "covariate",
	Scope: workflow.WithInput,
	Title: "Co-evolution against a covariate",
	Topic: effectTopic,
	Description: "Each measure of co-evolution is regressed on a covariate, such as age. The test is adjusted for " +
		"the groups, and for the model’s other covariates.",
	Suggestion: "Choose motion as the covariate. A measure that depends on head motion may be an artefact.",
	Slow:       true,
	Settings:   []workflow.Setting{covariateSetting},
	Applies:    appliesIf(func(d dataset) bool { return d.canCorrelate() && d.covariates() != nil }),
	Needs:      "several subjects, and a number that varies among them, such as age in participants.tsv",
	View:       covariateView,
}

// covariates returns the columns of numbers that vary, and those that are meant to hold numbers. The columns that
// say how the scans were recorded come last.
func (d dataset) covariates() []model.Column {
	var ofSubjects, ofScans []model.Column
	for _, column := range d.columns.Columns {
		isScore := column.Numbers != nil && column.Varies() && !slices.Contains(d.columns.Factors, column.Name)
		switch {
		case !isScore && column.Problem == nil:
		case slices.Contains([]string{"run", "TR", "samples", motionColumn, spikesColumn, censoredColumn}, column.Name):
			ofScans = append(ofScans, column)
		default:
			ofSubjects = append(ofSubjects, column)
		}
	}
	isNotMotion := func(c model.Column) bool { return c.Label == "" }
	return append(ofSubjects, slices.DeleteFunc(ofScans, isNotMotion)...)
}

// covariateStudy returns the model whose effect is the chosen covariate, and the question that offers the others.
func covariateStudy(r *workflow.Run) (model.Study, workflow.Question, error) {
	question := workflow.Question{Setting: covariateSetting}
	d, err := datasetStep.Get(r)
	if err != nil {
		return model.Study{}, question, err
	}
	s, err := modelStep.Get(r)
	if err != nil {
		return s, question, err
	}
	for _, column := range d.covariates() {
		question.Options = append(question.Options,
			workflow.Option{Value: workflow.Value(column.Name), Name: column.AxisLabel()})
	}
	name := covariateSetting.Get(r)
	if name == "" {
		question.Chosen = question.Options[0].Value
		name = string(question.Chosen)
	}
	covariate, err := s.Score(name)
	if err != nil {
		return s, question, settingError(covariateSetting, err)
	}
	return s.With([]model.Column{covariate}, slices.Concat(s.Effect, s.Adjust)), question, nil
}

// covariateTestsStep tests the scores for an effect of the chosen covariate.
var covariateTestsStep = workflow.NewLongStep("brain.tests.covariate", testCovariate)

func testCovariate(r *workflow.Run, partial func(scoreTests)) (scoreTests, error) {
	s, _, err := covariateStudy(r)
	if err != nil {
		return scoreTests{}, err
	}
	return testScores(r, s, partial)
}

func covariateView(r *workflow.Run, partial func(workflow.View)) (workflow.View, error) {
	s, question, err := covariateStudy(r)
	if err != nil {
		return workflow.View{}, err
	}
	view := workflow.EmptyView(s.NoTest)
	if s.HasTest() {
		t, err := covariateTestsStep(r, waitingForScans(partial))
		if err != nil {
			return workflow.View{}, err
		}
		view = t.view()
		view.Notes = append(view.Notes, note.Info("The p values are corrected for these measures only. They are not "+
			"corrected for other covariates that you try."))
	}
	view.Questions = []workflow.Question{question}
	return view, nil
}
