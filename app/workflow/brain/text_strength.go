package brain

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"weft/app/workflow"
	"weft/app/workflow/hypergraph"
	"weft/compute/coevolution"
	"weft/compute/note"
	"weft/compute/significance"
	"weft/internal/notation"
)

const noVerdictText = "Edge series give no verdict, because even static signals beat their null models too often. " +
	"For a test, choose another “Edge weight”."

// verdictPs has the corrected p of each condition, which is NaN until that has been tested.
func (t nullTest) verdictPs() map[string]float64 {
	ps := map[string]float64{}
	for _, verdict := range t.test.Verdicts() {
		ps[verdict.Condition] = verdict.CorrectedP
		if !t.givesVerdict() {
			ps[verdict.Condition] = math.NaN()
		}
	}
	return ps
}

// verdictInWords says whether the edges co-evolve, and in how many of the conditions.
func (t nullTest) verdictInWords() string {
	ps := workflow.Sample(slices.Collect(maps.Values(t.verdictPs()))).Defined()
	switch {
	case !t.givesVerdict():
		return noVerdictText
	case ps == nil:
		return "There is no verdict, because the data have not been compared with a null model."
	case !t.isFinished():
		return "There is no verdict yet, because the test has not finished."
	}
	baseline := "static connectivity explains"
	if t.isTemporal {
		baseline = t.temporalBaseline()
	}
	significant := countFunc(ps, func(p float64) bool { return p <= significance.Level })
	verdict, where := "co-evolve", "in "+outOf(significant, len(ps))+" conditions"
	switch significant {
	case 0:
		verdict, where = "are not shown to co-evolve", "in any condition"
	case len(t.conditions):
		where = "in every condition"
	}
	if len(t.conditions) == 1 {
		return fmt.Sprintf("The edges %s more than %s.", verdict, baseline)
	}
	return fmt.Sprintf("The edges %s more than %s, %s.", verdict, baseline, where)
}

// verdictNumbers has the ν and the p of each condition. With one condition, it has the p against each null model.
func (t nullTest) verdictNumbers() workflow.Numbers {
	if len(t.conditions) == 1 {
		return t.conditionNumbers(t.test.Verdicts()[0])
	}
	numbers := workflow.NewNumbers("Mean ν", "Null ν", "Corrected p")
	ps := t.verdictPs()
	for c, verdict := range t.test.Verdicts() {
		null := t.nullStrengths(verdict.Condition, verdict.Model).Mean()
		numbers.Add(t.conditionName(c), ifDefined(notation.Number, t.strengths(verdict.Condition).Mean()),
			ifDefined(notation.Number, null), ifDefined(notation.PValue, ps[verdict.Condition]))
	}
	return numbers
}

func (t nullTest) conditionNumbers(verdict coevolution.Verdict) (numbers workflow.Numbers) {
	add := func(name string, format func(float64) string, value float64) {
		if notation.Finite(value) {
			numbers.Add(name, format(value))
		}
	}
	name := "ν"
	if len(t.scans) > 1 {
		name = "Mean ν"
	}
	add(name, notation.Number, t.strengths(verdict.Condition).Mean())
	if len(t.test.Results) == 0 {
		return numbers
	}
	add("ν of the "+verdict.Model.String()+" null", notation.Number,
		t.nullStrengths(verdict.Condition, verdict.Model).Mean())
	add("Fraction of ν that is static", notation.Percent, min(t.staticFractionOf(verdict.Condition), 1))
	if !t.givesVerdict() {
		return numbers
	}
	for _, model := range slices.Backward(t.nullModels().All()) {
		if t.onlyIllustrates(verdict.Condition, model) {
			add("ν of the "+model.String()+" null", notation.Number, t.nullStrengths(verdict.Condition, model).Mean())
			continue
		}
		add("p, "+model.String()+" null", notation.PValue, t.test.P(verdict.Condition, model))
	}
	return numbers
}

// onlyIllustrates reports whether a weak null model has too few surrogates for a significant p.
func (t nullTest) onlyIllustrates(condition string, model coevolution.NullModel) bool {
	return slices.Contains(t.nullModels().Weak, model) && t.test.Draws.Weak < coevolution.MinDraws &&
		!t.design().FlipsSigns(condition)
}

// ifDefined formats a value for a table, in which NaN is an empty cell.
func ifDefined(format func(float64) string, value float64) string {
	if math.IsNaN(value) {
		return ""
	}
	return format(value)
}

// verdictNotes say how the verdicts were reached, and how far they can be trusted.
func (t nullTest) verdictNotes() []note.Note {
	if !t.isFinished() || !t.givesVerdict() {
		return nil
	}
	notes := slices.Clone(t.artefactWarnings)
	for _, verdict := range t.test.Verdicts() {
		notes = append(notes, t.conditionVerdictNotes(verdict)...)
	}
	if t.drewMoreNulls() {
		notes = append(notes, note.Info(fmt.Sprintf(
			"The result was close, so the verdict rests on %d surrogates for each %s, instead of %d.",
			coevolution.CloseDraws, t.words.recording, t.firstNullCount)))
	}
	if t.stoppedEarly() {
		notes = append(notes, note.Info(fmt.Sprintf(
			"The test stopped after %d of %d surrogates, because the others could not change the verdict. "+
				"For a more precise p, raise “%s”.", len(t.testOf(0).Draws), t.test.Draws.Decisive, nullsSetting.Name)))
	}
	if t.isTemporal {
		return append(notes, t.temporalVerdictNotes()...)
	}
	return notes
}

func (t nullTest) conditionVerdictNotes(verdict coevolution.Verdict) []note.Note {
	var notes []note.Note
	if significance.Level/2 < verdict.CorrectedP && verdict.CorrectedP < 2*significance.Level {
		notes = append(notes, note.Warning("The p is borderline: with another seed, it may fall on the other side of "+
			"0.05. Treat the verdict as undecided."))
	}
	design := t.design()
	if design.FlipsSigns(verdict.Condition) {
		return notes
	}
	if len(t.scans) > 1 {
		notes = append(notes, note.Info(fmt.Sprintf(
			"With fewer than %d subjects, the result applies only to these %ss. It does not generalise to the "+
				"population.",
			design.MinSubjects(), t.words.recording)))
	}
	return append(notes, hypergraph.TooFewNulls(t.test.Draws.Decisive)...)
}
