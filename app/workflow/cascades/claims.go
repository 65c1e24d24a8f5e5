package cascades

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"weft/app/workflow"
	"weft/app/workflow/weighted"
	"weft/compute/replication"
	"weft/compute/weights"
	"weft/internal/notation"
)

var (
	numberedLastRules = []string{"L1", "L2", "L3", "L4", "L5"}
	lastStepNames     = append([]string{"Last"}, numberedLastRules...)
	laterStepNames    = []string{"A2", "A3", "A4", "A5", "All"}
)

var claims = []workflow.Claim{
	{
		ID:      "last-step-integrative",
		PanelID: "pajevic-5a",
		Judge:   judgeTracked(integrative.forRules("Last")),
		Text:    "If only the last step of each cascade is strengthened, the strong links come to lie inside clusters.",
	},
	{
		ID:      "any-length-integrative",
		PanelID: "pajevic-5d",
		Judge:   judgeTracked(integrative.forRules(numberedLastRules...)),
		Text:    "Learning at the last step makes a network integrative, whatever the length of the cascades.",
	},
	{
		ID:      "first-step-neutral",
		PanelID: "pajevic-5b",
		Judge:   judgeTracked(neutral.forRules("A1")),
		Text:    "Strengthening the first step of every cascade leaves a network neutral.",
	},
	{
		ID:      "later-steps-dispersive",
		PanelID: "pajevic-5d",
		Judge:   judgeTracked(dispersive.forRules(laterStepNames...)),
		Text: "Strengthening a later step, or all steps, wherever the cascade ends, puts the strong " +
			"links between clusters.",
	},
	{
		ID:      "learning-sets-robustness",
		PanelID: "pajevic-5c",
		Judge:   judgeTracked(robustToWeak.forRules(lastStepNames...), robustToStrong.forRules(laterStepNames...)),
		Text: "After last-step learning, clustering is more robust to the removal of weak links. After learning at " +
			"later steps, it is more robust to the removal of strong links.",
	},
	{
		ID:      "clusters-trap-cascades",
		PanelID: "pajevic-5e",
		Judge:   judgeTracked(trapped.forRules("Last")),
		Text:    "Before any learning, cascades tend to end at highly clustered nodes.",
	},
	{
		ID:      "last-step-opens-traps",
		PanelID: "pajevic-5e",
		Judge:   judgeTracked(trapsOpened.forRules(lastStepNames...)),
		Text:    "Learning at the last step lets cascades pass through the clusters where they used to end.",
	},
	{
		ID:      "later-steps-keep-traps",
		PanelID: "pajevic-5f",
		Judge:   judgeTracked(stillTrapped.forRules(laterStepNames...)),
		Text:    "Under the rules that make a network dispersive, cascades still end in clusters.",
	},
	{
		ID:      "same-on-watts-newman",
		PanelID: "pajevic-5d",
		Judge: judgeCriteria(
			onWattsNewman, integrative.forRules(lastStepNames...), dispersive.forRules(laterStepNames...)),
		Text: "In Watts-Newman networks too, last-step rules make a network integrative, and later-step " +
			"rules make it dispersive.",
	},
}

// onWattsNewman runs the chosen rules on the Watts-Newman topology, whatever the run's own is.
func onWattsNewman(r *workflow.Run, _ func(learningResults)) (learningResults, error) {
	s, _, err := workflow.Vary(
		workflow.NewVariations(),
		r,
		map[workflow.Setting]workflow.Value{topologyModel: "wn"},
		sweepSteps.Of(onlyOverlap).Get,
	)
	return s, err
}

// criterion is what a measure should be on average over the realisations of some rules.
type criterion struct {
	replication.Criterion
	// expectation states the criterion in a sentence.
	expectation string
	measure     func(ruleResult) workflow.Sample
	// onRanks is set if the measure is R_CL on weight ranks. The evidence then also gives the paper's R_CL.
	onRanks bool
	rules   []string
}

func (c criterion) forRules(rules ...string) criterion {
	c.rules = rules
	return c
}

// atEnd returns a function that gives a measure at the last checkpoint of each realisation.
func atEnd(m measure) func(ruleResult) workflow.Sample {
	return func(result ruleResult) workflow.Sample { return result.at(-1, m) }
}

func classCriterion(c replication.Criterion, needs string) criterion {
	expectation := fmt.Sprintf("R_CL on weight ranks should end "+needs+".", minCorrelation)
	return criterion{Criterion: c, expectation: expectation, measure: atEnd(rankOverlap), onRanks: true}
}

// trappingRatio returns R_C-TN at the end, divided by R_C-TN at the start.
func trappingRatio(result ruleResult) workflow.Sample {
	ratio := result.at(-1, trapping)
	floats.Div(ratio, result.at(0, trapping))
	return ratio
}

var minCorrelation = weights.DefaultClassRule().MinCorrelation

var (
	integrative = classCriterion(replication.AtLeast(minCorrelation), "at %g or more")
	dispersive  = classCriterion(replication.AtMost(-minCorrelation), "at −%g or less")
	neutral     = classCriterion(replication.Within(minCorrelation), "within %g of 0")

	robustToWeak = criterion{
		Criterion:   replication.AtLeast(0),
		expectation: "M should end above 0.",
		measure:     atEnd(asymmetry),
	}
	robustToStrong = criterion{
		Criterion:   replication.AtMost(0),
		expectation: "M should end below 0.",
		measure:     atEnd(asymmetry),
	}

	trapped = criterion{
		Criterion:   replication.AtLeast(0.5),
		expectation: "R_C-TN should start at 0.5 or more.",
		measure:     func(result ruleResult) workflow.Sample { return result.at(0, trapping) },
	}
	trapsOpened = criterion{
		expectation: "R_C-TN should end below 0.5 times its initial value.",
		measure:     trappingRatio,
		Criterion: replication.Criterion{
			Claimed: replication.Range{Low: math.Inf(-1), High: 0.5},
			Outer:   replication.Range{Low: math.Inf(-1), High: 1},
		},
	}
	stillTrapped = criterion{
		Criterion:   replication.AtLeast(0.5),
		measure:     trappingRatio,
		expectation: "R_C-TN should end at 0.5 times its initial value or more.",
	}
)

// judge treats each of the criterion's rules as one part of the claim.
func (c criterion) judge(s learningResults) workflow.Judgement {
	var rules []workflow.Replicates
	var raw workflow.Sample
	for _, result := range s.rules {
		if slices.Contains(c.rules, result.rule.String()) {
			rules = append(rules, workflow.Replicates{Label: result.rule.String(), Values: c.measure(result)})
			raw = append(raw, result.at(-1, overlap).Mean())
		}
	}
	if rules == nil {
		return workflow.Untestable.WithEvidence("The chosen learning rules do not include %s.", notation.List(c.rules))
	}
	judgement := workflow.JudgeMeans(c.expectation, c.Criterion, rules)
	if c.onRanks {
		judgement.Evidence += weighted.RawWeightsSentence(raw)
	}
	return judgement
}

// judgeCriteria judges a claim of which each criterion is one part.
func judgeCriteria(step workflow.Step[learningResults], criteria ...criterion) workflow.Step[workflow.Judgement] {
	return workflow.JudgeStep(step, func(s learningResults) workflow.Judgement {
		var parts []workflow.Judgement
		for _, c := range criteria {
			parts = append(parts, c.judge(s))
		}
		return workflow.CombineJudgements(parts...)
	})
}

// judgeTracked is judgeCriteria on the rules that are tracked over time.
func judgeTracked(criteria ...criterion) workflow.Step[workflow.Judgement] {
	return judgeCriteria(trackedSteps.Of(everyRule), criteria...)
}
