package brain

import (
	"slices"

	"weft/app/workflow"
	"weft/app/workflow/hypergraph"
	"weft/app/workflow/model"
	"weft/compute/population"
	"weft/compute/scan"
	"weft/internal/notation"
)

// connectivityPanels are those that rest on the static connectivity of whole scans.
var connectivityPanels = []string{"effect", "systems", "regions", "edges", "study-hyperedges"}

// describeConnectivity says how the connectivity of whole scans was measured.
func (p plan) describeConnectivity(text *workflow.MethodsText) {
	switch {
	case p.isMatrices:
		text.Addf("Connectivity was taken from the matrices, and any correlations were converted to Fisher’s z.")
	case p.isTemporal:
		text.Addf("The static connectivity of an edge was its mean weight over time.")
	default:
		text.Addf("Static connectivity was Fisher’s z of Pearson’s r between each pair of %v, over all the usable "+
			"%vs of a %v.",
			p.words.nodes, p.words.sample, p.words.recording)
	}
}

// describeStudyHyperedges says how the hyperedges of the whole study were found.
func (d dataset) describeStudyHyperedges(r *workflow.Run, text *workflow.MethodsText) error {
	h, err := studyHyperedgesStep.Get(r)
	if err != nil {
		return err
	}
	text.EndParagraph()
	if d.across == acrossPeople {
		text.Addf("Hyperedges were found across %v subjects %v. An edge’s series was its connectivity in each "+
			"subject, minus the least-squares fit of %v. The effect of interest played no part.", h.FoundIn,
			text.Cite(gu2017), notation.List(append(slices.Clip(h.Covariates), "the subject’s mean connectivity")))
	} else {
		text.Addf("Hyperedges were found in the mean temporal network of a random half of the subjects (%v). Each "+
			"window covered the same time in every scan, and was left out of a scan if over %v of it was censored.",
			h.FoundIn, notation.Percent(scan.MaxCensoredFraction))
	}
	text.Addf("Two edges were cross-linked if their series correlated at |r| > %v %v. Hyperedges were the communities "+
		"of %v edges or more in the signed network of cross-links, by the consensus of %v runs of the Louvain method "+
		"%v at γ = %v.", notation.Fixed(h.Threshold, 3), text.Cite(hypergraph.Bassett2014), population.MinEdges,
		population.DefaultRuns, text.Cite(workflow.Louvain), studyGammaSetting.Get(r))
	text.Addf("The replication of a hyperedge was the Dice overlap between its versions in two independent halves of " +
		"the subjects.")
	if d.across == acrossSharedTime {
		text.Addf("In the other %v subjects, each hyperedge’s mean weight over time was tested against %v circular "+
			"shifts.", len(h.HeldOut), population.Permutations)
	}
	if len(h.Timing.TypeNames) > 1 {
		text.Addf("Its weight during each type of event was compared with that during the others, allowing for a " +
			"linear trend, by flipping the signs of the subjects’ differences.")
	}
	if d.across == acrossSharedTime {
		text.Addf("Those tests were corrected by the largest statistic over the hyperedges.")
	}
	return nil
}

// describeModel describes the study's model, and the families of tests that the report shows.
func (d dataset) describeModel(r *workflow.Run, text *workflow.MethodsText) error {
	if !text.ShowsPanel(slices.Concat(connectivityPanels, []string{"conditions", "region-contrast"})...) {
		return nil
	}
	s, err := modelStep.Get(r)
	if err != nil || !s.HasTest() {
		return err
	}
	families, err := d.shownFamilies(r, text)
	if err != nil {
		return err
	}
	s.Describe(text, families...)
	if text.ShowsPanel("effect", "study-hyperedges") && d.hasStudyHyperedges() {
		text.Addf("The measure of a hyperedge was each subject’s mean connectivity over its edges, and its test was " +
			"also adjusted for the subject’s mean connectivity over all edges.")
	}
	if text.ShowsPanel("effect", "edges") && testsEdges(r) {
		text.Addf("Single edges were tested by the network-based statistic %v, with a threshold of |t| ≥ %v, the "+
			"number of edges as the size of a component, and up to %v permutations.",
			text.Cite(zalesky2010), edgeThresholdSetting.Get(r), edgePermutationsSetting.Get(r))
	}
	if text.ShowsPanel("effect") {
		text.Addf("Whether a family of tests of connectivity showed the effect was decided by its smallest p, "+
			"corrected for the number of families %v.", text.Cite(holm1979))
	}
	return nil
}

func (d dataset) shownFamilies(r *workflow.Run, text *workflow.MethodsText) ([]model.Family, error) {
	testsOf := func(t connectivityTests) model.Tests { return t.tests }
	sources := []struct {
		isShown bool
		step    workflow.Step[model.Tests]
	}{
		{
			text.ShowsPanel("conditions"),
			workflow.Then(scoreTestsStep, func(t scoreTests) model.Tests { return t.tests }),
		},
		{
			text.ShowsPanel("region-contrast"),
			workflow.Then(degreeTestsStep, func(t degreeTests) model.Tests { return t.tests }),
		},
		{text.ShowsPanel("effect", "systems"), workflow.Then(systemTestsStep, testsOf)},
		{text.ShowsPanel("effect", "regions"), workflow.Then(regionTestsStep, testsOf)},
		{
			text.ShowsPanel("effect", "study-hyperedges") && d.hasStudyHyperedges(),
			workflow.Then(hyperedgeTestsStep, func(t hyperedgeTests) model.Tests { return t.tests }),
		},
	}
	var families []model.Family
	for _, source := range sources {
		if !source.isShown {
			continue
		}
		t, err := source.step.Get(r)
		if err != nil {
			return nil, err
		}
		families = append(families, t.Family)
	}
	return families, nil
}

// describeCovariate describes the model of the panel of covariates.
func describeCovariate(r *workflow.Run, text *workflow.MethodsText) error {
	s, _, err := covariateStudy(r)
	if err != nil {
		return err
	}
	t, err := nullTestStep.Get(r)
	if err != nil {
		return err
	}
	if text.ShowsPanel("conditions") {
		text.Addf("A second model was tested on the measures of co-evolution in the same way. %v", s.Sentence())
		return nil
	}
	s.Describe(text, t.scoreFamily())
	return nil
}
