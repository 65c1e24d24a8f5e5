package workflow

import (
	"context"

	"weft/compute/task"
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
	// Panel shows the evidence, under the paper's example.
	Panel *Panel
	Judge Step[Judgement]
}

// Judgement is a verdict with the numbers that it rests on.
type Judgement struct {
	Verdict  Verdict
	Evidence string
}

// Judge tests a claim under c, which has no inputs.
func (m *Memory) Judge(ctx context.Context, claim *Claim, c Config) (_ Judgement, err error) {
	defer task.Recover(&err)
	return claim.Judge.Get(m.start(ctx, c))
}
