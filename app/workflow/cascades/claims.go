package cascades

import (
	"fmt"
	"math"
	"slices"

	"weft/app/workflow"
	"weft/compute/cascade"
	"weft/compute/weights"
	"weft/plots/notation"
)

var (
	numberedLast = []string{"L1", "L2", "L3", "L4", "L5"}
	lastSteps    = append([]string{"Last"}, numberedLast...)
	laterSteps   = []string{"A2", "A3", "A4", "A5", "All"}
)

var claims = []workflow.Claim{
	{ID: "last-step-integrative", PanelID: "pajevic-5a", Judge: expecting(schooled.Of(everyRule), integrative.under("Last")),
		Text: "If only the last step of each cascade is strengthened, the strong links end up inside clusters."},
	{ID: "any-length-integrative", PanelID: "pajevic-5d", Judge: expecting(schooled.Of(everyRule), integrative.under(numberedLast...)),
		Text: "Learning at the last step makes a network integrative however long the cascades are that it learns from."},
	{ID: "first-step-neutral", PanelID: "pajevic-5b", Judge: expecting(schooled.Of(everyRule), neutral.under("A1")),
		Text: "Strengthening the first step of every cascade leaves a network neutral."},
	{ID: "later-steps-dispersive", PanelID: "pajevic-5d", Judge: expecting(schooled.Of(everyRule), dispersive.under(laterSteps...)),
		Text: "Strengthening a later step, or all steps, wherever the cascade ends, puts the strong links between clusters."},
	{ID: "learning-sets-robustness", PanelID: "pajevic-5c", Judge: expecting(schooled.Of(everyRule), robustToWeak.under(lastSteps...), robustToStrong.under(laterSteps...)),
		Text: "After last-step learning, clustering best survives the loss of weak links; after learning at later steps, the loss of strong ones."},
	{ID: "clusters-trap-cascades", PanelID: "pajevic-5e", Judge: expecting(schooled.Of(everyRule), trapped.under("Last")),
		Text: "Before any learning, cascades tend to die out at highly clustered nodes."},
	{ID: "last-step-opens-traps", PanelID: "pajevic-5e", Judge: expecting(schooled.Of(everyRule), opened.under(lastSteps...)),
		Text: "Learning at the last step lets cascades pass through the clusters where they used to die."},
	{ID: "later-steps-keep-traps", PanelID: "pajevic-5f", Judge: expecting(schooled.Of(everyRule), stillTrapped.under(laterSteps...)),
		Text: "Under the rules that make a network dispersive, cascades go on dying in clusters."},
	{ID: "same-on-watts-newman", PanelID: "pajevic-5d", Judge: expecting(onWattsNewman, integrative.under(lastSteps...), dispersive.under(laterSteps...)),
		Text: "On Watts-Newman wiring too, last-step rules make a network integrative, and later-step rules make it dispersive."},
}

func onWattsNewman(r *workflow.Run, _ func(schooling)) (schooling, error) {
	s, _, err := workflow.Vary(r.Variations(), r, map[workflow.Setting]workflow.Value{topology: "wn"}, examined.Of(onlyOverlap).Get)
	return s, err
}

// criterion is what a gauge should do in each realisation of some rules.
type criterion struct {
	gauge gauge
	// does completes a sentence that starts with the gauge's symbol.
	does  string
	meets func(start, end float64) bool
	// atStart quotes the gauge before learning, and not after.
	atStart bool
	rules   []string
}

func (c criterion) under(rules ...string) criterion {
	c.rules = rules
	return c
}

var floor = weights.DefaultClassRule().Floor

var (
	integrative = criterion{gauge: overlap, does: fmt.Sprintf("ends at %g or more", floor), meets: func(_, end float64) bool { return end >= floor }}
	dispersive  = criterion{gauge: overlap, does: fmt.Sprintf("ends at −%g or less", floor), meets: func(_, end float64) bool { return end <= -floor }}
	neutral     = criterion{gauge: overlap, does: fmt.Sprintf("ends within %g of 0", floor), meets: func(_, end float64) bool { return math.Abs(end) < floor }}

	robustToWeak   = criterion{gauge: asymmetry, does: "rises and ends above 0", meets: func(start, end float64) bool { return end > max(start, 0) }}
	robustToStrong = criterion{gauge: asymmetry, does: "falls and ends below 0", meets: func(start, end float64) bool { return end < min(start, 0) }}

	trapped      = criterion{gauge: trapping, does: "starts at 0.5 or more", meets: func(start, _ float64) bool { return start >= 0.5 }, atStart: true}
	opened       = criterion{gauge: trapping, does: "falls to under half of its start", meets: func(start, end float64) bool { return end < start/2 }}
	stillTrapped = criterion{gauge: trapping, does: "keeps at least half of its start", meets: func(start, end float64) bool { return end >= start/2 }}
)

// try scores each of the criterion's rules over its realisations, and says so in a sentence.
func (c criterion) try(s schooling) (scores []workflow.Score, sentence string) {
	quoted := -1
	if c.atStart {
		quoted = 0
	}
	var distinct []workflow.Score
	alike := map[workflow.Score][]string{}
	for _, h := range s.histories {
		if !slices.Contains(c.rules, h.rule.String()) {
			continue
		}
		score := workflow.ScoreOf(h.courses, func(course cascade.Course) bool {
			return c.meets(c.gauge.read(course.Checkpoints[0]), c.gauge.read(course.Checkpoints[len(course.Checkpoints)-1]))
		})
		if alike[score] == nil {
			distinct = append(distinct, score)
		}
		scores, alike[score] = append(scores, score), append(alike[score], fmt.Sprintf("%s (mean %s)", h.rule, workflow.Hundredths(h.at(quoted, c.gauge).Mean())))
	}
	if scores == nil {
		return nil, "The rules followed do not include " + notation.List(c.rules) + "."
	}
	var clauses []string
	for _, score := range distinct {
		clauses = append(clauses, fmt.Sprintf("in %s runs under %s", score, notation.List(alike[score])))
	}
	return scores, fmt.Sprintf("%s %s %s.", c.gauge.symbol, c.does, notation.Joined(clauses))
}

// expecting judges a claim, of which each rule under each criterion is a part.
func expecting(step workflow.Step[schooling], criteria ...criterion) workflow.Step[workflow.Judgement] {
	return workflow.Judging(step, func(s schooling) workflow.Judgement {
		var parts []workflow.Score
		var sentences []string
		for _, c := range criteria {
			scores, sentence := c.try(s)
			parts, sentences = append(parts, scores...), append(sentences, sentence)
		}
		return workflow.Judgement{Verdict: workflow.Decide(parts...), Evidence: notation.Paragraph(sentences)}
	})
}
