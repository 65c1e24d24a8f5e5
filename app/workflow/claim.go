package workflow

import (
	"context"
	"fmt"
	"slices"

	"weft/compute/task"
	"weft/plots/notation"
)

// Verdict is how a claim fares.
type Verdict string

// The verdicts. Synthetic and Untestable are for claims about data that are not at hand.
const (
	Holds      Verdict = "holds"
	Partly     Verdict = "partly"
	Fails      Verdict = "fails"
	Synthetic  Verdict = "synthetic"
	Untestable Verdict = "untestable"
)

// Claim is something that a paper says, with a way to test it.
type Claim struct {
	ID, Text string
	// Panel shows the evidence, under the paper's example. A declaration gives its id
	// as PanelID, from which Workflow.Claiming finds it.
	Panel   *Panel
	PanelID string
	Judge   Step[Judgement]
}

// Claiming gives w its claims, whose judgements are then remembered and stored. Like
// any declaration of steps, it must be called as the package starts.
func (w *Workflow) Claiming(claims []Claim) *Workflow {
	for _, claim := range claims {
		claim.Panel = w.Panels[slices.IndexFunc(w.Panels, func(p *Panel) bool { return p.ID(Config{}) == claim.PanelID })]
		judge := claim.Judge
		claim.Judge = NewStep(func(r *Run) (Judgement, error) {
			return Keep(r, "judgement", func() (Judgement, error) { return judge.Get(r) })
		})
		w.Claims = append(w.Claims, &claim)
	}
	return w
}

// Judging returns the step that judges the finished result of another.
func Judging[T any](s Step[T], judge func(T) Judgement) Step[Judgement] {
	return func(r *Run, _ func(Judgement)) (Judgement, error) {
		result, err := s.Get(r)
		if err != nil {
			return Judgement{}, err
		}
		return judge(result), nil
	}
}

// Judgement is a verdict with the numbers that it rests on.
type Judgement struct {
	Verdict  Verdict
	Evidence string
}

// Because returns the verdict with its evidence, which is formatted as by fmt.Sprintf.
func (v Verdict) Because(format string, values ...any) Judgement {
	return Judgement{v, fmt.Sprintf(format, values...)}
}

// Judge tests a claim under c, which has no inputs.
func (m *Memory) Judge(ctx context.Context, claim *Claim, c Config) (_ Judgement, err error) {
	defer task.Recover(&err)
	return claim.Judge.Get(m.start(ctx, c))
}

// VerdictRule tells a reader what Decide does.
const VerdictRule = "A claim is tried on several seeds, runs or networks. It holds if it is met in at least four of five, " +
	"fails if in at most one of five, and else holds partly. It also holds partly if its parts fare differently."

// Score is how often one criterion was met, over seeds, realisations or networks.
type Score struct{ Met, Tried int }

// ScoreOf tries a criterion on each trial.
func ScoreOf[T any](trials []T, meets func(T) bool) Score {
	score := Score{Tried: len(trials)}
	for _, trial := range trials {
		if meets(trial) {
			score.Met++
		}
	}
	return score
}

// Once is the score of a criterion that can be tried only once.
func Once(met bool) Score { return ScoreOf([]bool{met}, func(met bool) bool { return met }) }

func (s Score) String() string { return fmt.Sprintf("%d of %d", s.Met, s.Tried) }

// Decide gives the verdict on a claim from the scores of its parts, by VerdictRule.
// Parts that were never tried do not count, and without any the claim is untestable.
func Decide(parts ...Score) Verdict {
	verdict := Untestable
	for _, s := range parts {
		part := Partly
		switch {
		case s.Tried == 0:
			continue
		case 5*s.Met >= 4*s.Tried:
			part = Holds
		case 5*s.Met <= s.Tried:
			part = Fails
		}
		if verdict != Untestable && verdict != part {
			return Partly
		}
		verdict = part
	}
	return verdict
}

// Span spells the least and the greatest of the defined values, as in "4 to 9".
func (s Sample) Span(spell func(float64) string) string {
	if s = s.Defined(); len(s) == 0 {
		return notation.Undefined
	}
	least, greatest := spell(slices.Min(s)), spell(slices.Max(s))
	if least == greatest {
		return least
	}
	return least + " to " + greatest
}

// Hundredths spells a correlation, or a number of a like size.
func Hundredths(x float64) string { return notation.Fixed(x, 2) }
