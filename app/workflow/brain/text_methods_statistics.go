package brain

import (
	"fmt"
	"strings"

	"weft/app/workflow"
	"weft/app/workflow/hypergraph"
	"weft/compute/coevolution"
	"weft/compute/significance"
	"weft/compute/weights"
	"weft/internal/notation"
)

// describeAnalyses describes the null models, and the statistics over subjects.
func (p plan) describeAnalyses(r *workflow.Run, text *workflow.MethodsText) error {
	text.EndParagraph()
	if text.Uses(nullsSetting) && p.nullCount(r) > 0 {
		p.describeNulls(text)
	}
	var t nullTest
	if text.ShowsPanel("strength", "sizes", "conditions", "covariate") {
		var err error
		if t, err = nullTestStep.Get(r); err != nil {
			return err
		}
		t.describeNullCounts(text)
	} else if p.nullCount(r) > 0 &&
		text.Uses(nullsSetting, "thresholds", "window-counts", "explorer", "shared-regions") {
		// A sweep runs many tests, so only the settings can be described.
		t = nullTest{scanResults: scanResults{plan: p}, test: coevolution.GroupResult{Draws: p.draws(p.nullCount(r))}}
		text.Addf("Each test began with %v.", p.drawsInWords(t.test.Draws))
		t.describeVerdict(text)
	}
	if text.ShowsPanel("explorer") && p.hyperedgeNullCount(r) > 0 {
		text.Addf("The strength of a hyperedge was the sum of |r| over its cross-links. Its p came from the "+
			"strongest connected component of each of up to %v %v surrogates, "+
			"which corrects for the number of hyperedges in a scan, as in the network-based statistic %v.",
			p.hyperedgeNullCount(r), p.decisiveNullNames(), text.Cite(zalesky2010))
		if len(p.scans) > 1 || !text.ShowsPanel("strength") {
			describeStopping(text, p.hyperedgeDraws(r))
		}
		if p.nullModels().Approximate {
			text.Addf("Where the p of the whole network’s ν was larger, it was used instead.")
		}
	}
	text.EndParagraph()
	if text.ShowsPanel("conditions", "covariate") {
		t.describeScores(text)
	}
	if text.ShowsPanel("shared-regions") {
		text.Addf("Two %v shared a hyperedge if the edge between them had a cross-link %v. The fraction of subjects "+
			"in whom they did was tested by exchanging each subject’s data with their own surrogates, one-sided, and "+
			"corrected over "+
			"all pairs by the largest statistic.", p.words.nodes, text.Cite(davison2015))
	}
	return p.describeRobustness(text)
}

func (p plan) describeNulls(text *workflow.MethodsText) {
	withFewNulls := []string{"thresholds", "window-counts", "conditions", "covariate", "explorer", "shared-regions"}
	usesAllNulls := text.Uses(nullsSetting, withFewNulls...)
	if text.Uses(nullsSetting, append(withFewNulls, "sizes")...) {
		text.Addf("In the shuffle null, each edge’s series was permuted in time.")
	}
	if p.isTemporal {
		p.describeTemporalNulls(text)
		return
	}
	if usesAllNulls {
		text.Addf("In the independent null, each %v’s signal was given its own random Fourier phases %v.",
			p.nodeNoun(), text.Cite(theiler1992))
	}
	text.Addf("In the stationary null, all %v were given the same random Fourier phases and kept their linear "+
		"trends, which preserves static connectivity and destroys its changes over time %v. "+
		"Surrogate signals were made from the prepared signals, and went through the same analysis as the data.",
		p.words.nodes, text.Cite(prichard1994))
	if p.method.Normalise {
		text.Addf("Within the leading principal components, the distances of their samples from the mean were " +
			"matched by rank to those of the data.")
	}
}

func (t nullTest) describeNullCounts(text *workflow.MethodsText) {
	if len(t.test.Results) == 0 {
		return
	}
	each := "Each " + t.words.recording + " was"
	if len(t.scans) == 1 {
		each = "The data were"
	}
	drawn := t.draws(t.firstNullCount)
	drawn.Decisive = min(drawn.Decisive, len(t.testOf(0).Draws))
	drawn.StopEarly = false
	text.Addf("%v compared with %v.", each, t.drawsInWords(drawn))
	if t.drewMoreNulls() {
		text.Addf("Since a first result was close (%v < p < %v), the number of %v was then raised to %v.",
			coevolution.CloseLow, coevolution.CloseHigh, t.decisiveNullNames()+" surrogates",
			len(t.test.Results[0].Draws))
	}
	if text.ShowsPanel("strength") {
		t.describeVerdict(text)
	}
}

// drawsInWords gives the numbers of surrogates from the null models.
func (p plan) drawsInWords(draws coevolution.Draws) string {
	count := notation.Count(draws.Decisive, "surrogate")
	if draws.Weak == draws.Decisive {
		return count + " from each null model"
	}
	if draws.StopEarly {
		count = "up to " + count
	}
	from := func(models []coevolution.NullModel) string {
		names := nullNames(models)
		if len(models) > 1 {
			return "from each of the " + names + " nulls"
		}
		return "from the " + names + " null"
	}
	models := p.nullModels()
	return fmt.Sprintf("%s %s, and %d %s", count, from(models.Decisive), draws.Weak, from(models.Weak))
}

// describeStopping gives the rule by which a test could stop early, if there was one.
func describeStopping(text *workflow.MethodsText, draws coevolution.Draws) {
	rule := draws.Stopping()
	if rule.Most <= max(rule.Least, rule.Enough()) {
		return
	}
	text.Addf("The test was sequential, with a limit of %v surrogates %v: if it took n of them for %v to "+
		"reach a statistic, its p was %v/n. Drawing stopped once that held for both ν and the strongest hyperedge.",
		rule.Most, text.Cite(besag1991), rule.Enough(), rule.Enough())
	if rule.Least >= rule.Enough() {
		text.Addf("The first %v surrogates were always drawn, and gave p in the usual way if they were enough.",
			rule.Least)
	}
}

func (t nullTest) describeVerdict(text *workflow.MethodsText) {
	if !t.givesVerdict() {
		text.Addf("The null models served only for comparison, since they do not control false positives with edge " +
			"series.")
		return
	}
	flipped := countFunc(t.conditions, t.design().FlipsSigns)
	const byFlips = "a one-sided test flipped the signs of the subjects’ excesses of ν over the mean of their " +
		"surrogates"
	switch {
	case len(t.scans) == len(t.conditions):
		text.Addf("The test was one-sided, with %v.", hypergraph.NullP(text))
		describeStopping(text, t.test.Draws)
	case flipped == len(t.conditions):
		text.Addf("%v.", notation.Capital(byFlips))
	case flipped == 0:
		text.Addf("The mean ν over subjects was tested against the means of their surrogates, with %v.",
			hypergraph.NullP(text))
	default:
		text.Addf("In conditions with %v subjects or more, %v. In the others, the mean ν over subjects was tested "+
			"against the means of their surrogates, with "+
			"%v.", t.design().MinSubjects(), byFlips, hypergraph.NullP(text))
	}
	if t.hasRepeatedScans() {
		text.Addf("Repeated %vs of a subject were averaged first.", t.words.recording)
	}
	if len(t.conditions) > 1 {
		text.Addf("The p values of the %v conditions were corrected by Holm’s method %v.",
			len(t.conditions), text.Cite(holm1979))
	}
	against := "the " + t.decisiveNullNames() + " null"
	if len(t.nullModels().Decisive) > 1 {
		against = "each of " + against + "s"
	}
	text.Addf("The edges were taken to co-evolve if p ≤ %v against %v.", significance.Level, against)
}

// describeScores names the measures of co-evolution that the model tests.
func (t nullTest) describeScores(text *workflow.MethodsText) {
	_, kinds := t.scores()
	var names []string
	for _, kind := range kinds {
		names = append(names, kind.String())
	}
	text.Addf("The measures of co-evolution were %v.", notation.List(names))
	if kinds[0].minusNull {
		text.Addf("A measure minus null was the measure minus its mean over the %v’s own %v surrogates.",
			t.words.recording,
			t.decisiveNullNames())
	}
}

func (p plan) describeRobustness(text *workflow.MethodsText) error {
	if text.ShowsPanel("reliability") {
		text.Addf("For split-half reliability, the first and the last %v time steps of the edges were analysed "+
			"separately, with the same rule for cross-links, and their maps of degree were compared by Pearson’s r.",
			p.halfWindows())
		if p.canCorrelate() {
			text.Addf("Across subjects, the halves were compared by Spearman’s ρ, with 95%% intervals %v, corrected "+
				"for length by the Spearman–Brown formula.", text.Cite(bonett2000))
		}
	}
	var ranges []string
	if text.ShowsPanel("thresholds") {
		thresholds, err := p.thresholdSweep()
		if err != nil {
			return err
		}
		count := notation.Count(len(thresholds.values), "threshold")
		span := workflow.Sample(thresholds.values).FormatRange(func(x float64) string { return notation.Fixed(x, 3) })
		ranges = append(ranges, "at "+count+" on |r| from "+span+" (evenly spaced in Fisher’s z)")
	}
	if text.ShowsPanel("window-counts") {
		windows, err := p.windowCountSweep()
		if err != nil {
			return err
		}
		counts := workflow.Sample(windows.values).FormatRange(workflow.FormatFull)
		ranges = append(ranges, "with "+counts+" equal windows")
	}
	if ranges != nil {
		text.Addf("To describe their robustness, ν and the connected components of the cross-links were found "+
			"again %v.", strings.Join(ranges, ", and "))
	}
	if text.ShowsPanel("groups") {
		signals := p.signalsNoun()
		if len(p.scans) > 1 {
			signals += ", averaged over subjects"
		}
		text.Addf("Modules of %v were found in the positive correlations among their %v, as the best of %v "+
			"runs of the Louvain method %v.",
			p.words.nodes, signals, weights.DefaultRuns, text.Cite(workflow.Louvain))
	}
	return nil
}
