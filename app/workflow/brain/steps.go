package brain

import (
	"fmt"
	"math"
	"slices"

	"weft/app/workflow"
	"weft/app/workflow/hyper"
	"weft/compute/community"
	"weft/compute/significance"
	"weft/compute/task"
)

// finding is what one scan shows.
type finding struct {
	Spread    spread
	Threshold float64
	hyper.Grouping
	Degrees workflow.Sample
}

// survey is the findings so far, in the order of the study's members.
type survey struct {
	plan
	scans []finding
}

// overScans computes and keeps something for each member, at a cost for each. One
// scan alone keeps the progress and the partial results of its own loops.
func overScans[T any](p plan, label string, cost task.Cost, each func(i int) workflow.Step[T]) workflow.Step[[]T] {
	if len(p.members) == 1 {
		return workflow.Then(workflow.Kept(label, each(0)), func(only T) []T { return []T{only} })
	}
	return workflow.Loop[T]{Label: label, Count: len(p.members), Cost: cost, KeepEach: true,
		Item: func(r *workflow.Run, i int) (T, error) { return each(i).Get(r) }}.Step()
}

var surveyed = workflow.NewLongStep(func(r *workflow.Run, partial func(survey)) (survey, error) {
	p, err := planned.Get(r)
	if err != nil {
		return survey{}, err
	}
	if method.In(r) == hyper.Communities && len(p.kept) > community.MaxNodes {
		return survey{}, &workflow.SettingError{Setting: method, Err: fmt.Errorf(
			"communities can be found for up to %d regions, and there are %d; choose connected components", community.MaxNodes, len(p.kept))}
	}
	scans := overScans(p, "Scans", method.In(r).Cost(r, len(p.kept), p.windows.Windows), func(i int) workflow.Step[finding] {
		return func(r *workflow.Run, _ func(finding)) (finding, error) { return p.examine(r, i) }
	})
	return workflow.Then(scans, func(some []finding) survey { return survey{p, some} })(r, partial)
})

func (p plan) examine(r *workflow.Run, i int) (f finding, err error) {
	net, err := p.networkOf(r, i)
	if err != nil {
		return f, err
	}
	edges, err := hyper.Prepare(r, net)
	if err != nil {
		return f, err
	}
	f.Spread, f.Threshold = spreadOf(net.Spread()), edges.Threshold
	f.Grouping, err = edges.Group(r, method.In(r), stream(r, "hyperedges").At(i))
	f.Degrees = p.degreesOf(f.Grouping)
	return f, err
}

// degreesOf returns each region's hypergraph degree, which is 0 if the search was skipped.
func (p plan) degreesOf(g hyper.Grouping) workflow.Sample {
	g.Nodes = len(p.kept)
	return workflow.Pick(g.Degrees(), func(degree int) float64 { return float64(degree) })
}

// inquiry is a survey with the trials so far.
type inquiry struct {
	survey
	trials []trial
	nulls  int // of each kind, in a finished trial
	// doubted is set when a close result called for more.
	doubted    bool
	size       *size
	components bool
	flips      task.Seed
}

var tested = workflow.NewLongStep(func(r *workflow.Run, partial func(inquiry)) (inquiry, error) {
	p, err := planned.Get(r)
	if err != nil {
		return inquiry{}, err
	}
	start := inquiry{nulls: p.nullCount(r), size: sizing.In(r), components: method.In(r) == hyper.Components, flips: stream(r, "signs")}
	with := func(s survey, some []nullSet) inquiry {
		q := start
		q.survey = s
		for i, t := range some {
			q.trials = append(q.trials, trial{t, s.scans[i].Tally.Strength})
		}
		return q
	}
	s, err := surveyed(r, func(s survey) { partial(with(s, nil)) })
	if err != nil || start.nulls == 0 {
		return with(s, nil), err
	}
	partial(with(s, nil))
	against := func(count int) (inquiry, error) {
		return workflow.Then(drawnForAll.Of(count), func(some []nullSet) inquiry { return with(s, some) })(r, partial)
	}
	q, err := against(start.nulls)
	if _, given := nulls.Given(r); err != nil || given || start.nulls >= nullsInDoubt || !slices.ContainsFunc(q.conditions, q.inDoubt) {
		return q, err
	}
	start.doubted = true
	return against(nullsInDoubt)
})

// inDoubt reports whether other draws of a few nulls might well change a verdict.
func (q inquiry) inDoubt(condition string) bool {
	_, p := q.judged(condition)
	return significance.Level/10 < p && p < 6*significance.Level
}

// p tests a condition against a kind of null. Enough subjects are tested by
// flipping the sign of each one's excess. Fewer are tested as one scan is, by
// setting their mean ν against the means of their first nulls, their second, and so on.
func (q inquiry) p(condition string, kind nullKind) float64 {
	mean := func(of func(t trial) float64) workflow.Sample {
		return q.bySubject(condition, len(q.trials), func(i int) float64 { return of(q.trials[i]) })
	}
	scans := q.indices(condition, len(q.trials))
	if scans == nil || len(q.trials[scans[0]].strengths(kind)) == 0 {
		return math.NaN()
	}
	if q.flipsSigns(condition) {
		return significance.SignFlip(mean(func(t trial) float64 { return t.observed(kind) - t.strengths(kind).Mean() }), q.flips)
	}
	nulls := make([]float64, len(q.trials[scans[0]].Draws))
	for n := range nulls {
		nulls[n] = mean(func(t trial) float64 { return t.Draws[n][kind].Strength }).Mean()
	}
	return significance.AgainstNulls(mean(func(t trial) float64 { return t.observed(kind) }).Mean(), nulls)
}

// leastSubjects is how many a sign-flip test needs to reach significance.
const leastSubjects = 5

func (s study) flipsSigns(condition string) bool {
	return len(s.people(condition, len(s.members))) >= leastSubjects
}

// judged returns the kind of null on which a condition's verdict rests, and its p.
func (q inquiry) judged(condition string) (nullKind, float64) {
	kind := q.judge(func(kind nullKind) float64 { return q.p(condition, kind) })
	return kind, q.p(condition, kind)
}
