package workflow

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"weft/compute/task"
)

// workGate decides whether the work under a context starts. The zero value lets all work start that fits in memory.
type workGate struct {
	// listen is told of long work, and postpones it by returning an error. It may be nil.
	listen func(*Forecast) error
	// announced is the trial whose works the listener has accepted, or nil.
	announced *trial
	// trial is set while work is only being listed.
	trial *trial
}

type gateKey struct{}

func gateOf(ctx context.Context) workGate {
	g, _ := ctx.Value(gateKey{}).(workGate)
	return g
}

func withGate(ctx context.Context, g workGate) context.Context {
	return context.WithValue(ctx, gateKey{}, g)
}

// WithForecasts returns a context under which listen is called before any long or large work starts. If
// listen returns an error, the work fails with that error.
func WithForecasts(ctx context.Context, listen func(*Forecast) error) context.Context {
	return withGate(ctx, workGate{listen: listen})
}

// trial is a pass through some steps that does the quick work, and lists and postpones the rest.
type trial struct {
	// part is set if the pass also does its share of each divisible loop.
	part *Part

	mu    sync.Mutex
	works []Work
	// spent is the estimated time of the quick work that has been done.
	spent time.Duration
	// stopped has the postponement at which each step stopped.
	stopped map[*stepState]error
	// itemKeys are those of the items that have been listed.
	itemKeys map[string]bool
	// computed counts the items of the part's shares that were not yet in the store.
	computed int
}

func newTrial(part *Part) *trial {
	return &trial{part: part, stopped: map[*stepState]error{}, itemKeys: map[string]bool{}}
}

// A trial does work that takes less than quickWork, so as to reach the steps that need its result, until it has done
// quickWorkBudget of it.
const (
	quickWork       = 2 * time.Second
	quickWorkBudget = 10 * time.Second
)

// affords reports whether the trial does some work that takes a given time, and if so counts that time.
func (t *trial) affords(duration time.Duration) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if duration >= quickWork || t.spent+duration > quickWorkBudget {
		return false
	}
	t.spent += duration
	return true
}

// run calls do under the trial. It returns an error only if do fails for another reason than postponed work.
func (t *trial) run(ctx context.Context, do func(context.Context) error) error {
	err := do(withGate(ctx, workGate{trial: t}))
	if IsPostponed(err) {
		return nil
	}
	return err
}

// has reports whether some work is listed. A nil trial has none.
func (t *trial) has(work Work) bool {
	if t == nil {
		return false
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.ContainsFunc(t.works, func(listed Work) bool {
		return listed.step == work.step && listed.Label == work.Label
	})
}

// postpone lists some work once, and returns the error with which its step fails.
func (t *trial) postpone(r *Run, work Work) error {
	if !t.has(work) {
		t.list(work)
	}
	forecast := &Forecast{Works: []Work{work}}
	r.recorder.notePostponed(forecast)
	return forecast
}

// list adds some work, without the time of the items that are listed already.
func (t *trial) list(work Work) {
	t.mu.Lock()
	defer t.mu.Unlock()
	before := len(t.itemKeys)
	for _, key := range work.itemKeys {
		t.itemKeys[key] = true
	}
	if work.itemKeys != nil {
		work.Seconds *= float64(len(t.itemKeys)-before) / float64(len(work.itemKeys))
	}
	t.works = append(t.works, work)
}

// stoppedAt returns the postponement at which a step has stopped before, or nil. The step is then not tried again.
func (t *trial) stoppedAt(step *stepState) error {
	if t == nil {
		return nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.stopped[step]
}

func (t *trial) noteStopped(step *stepState, postponed error) {
	if t == nil || postponed == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.stopped[step] = postponed
}

// Announce gives the listener of [WithForecasts] one forecast of all that do would compute. To find that out, it calls
// do with all but the quick work postponed. It returns the context under which to do the rest.
func Announce(ctx context.Context, do func(context.Context) error) (context.Context, error) {
	g := gateOf(ctx)
	if g.listen == nil || g.announced != nil {
		return ctx, nil
	}
	g.announced = newTrial(nil)
	if err := g.announced.run(ctx, do); err != nil {
		return ctx, err
	}
	forecast := newForecast(g.announced.works, task.Workers(ctx))
	return withGate(ctx, g), g.admit(forecast)
}

// admit returns an error if some work cannot fit in memory, or if the listener postpones it.
func (g workGate) admit(forecast *Forecast) error {
	if !forecast.isLong() {
		return nil
	}
	if err := forecast.checkFits(); err != nil || g.listen == nil {
		return err
	}
	return g.listen(forecast)
}

// CheckCost announces the cost of work that the step is about to do. It returns an error if the work cannot fit
// in memory, or is postponed.
func (r *Run) CheckCost(label string, cost task.Cost) error {
	return r.checkWork(Work{Label: label, Cost: cost, step: r.step})
}

func (r *Run) checkWork(work Work) error {
	cores := task.Workers(r.ctx)
	duration := Duration(work.Seconds / float64(cores))
	isSmall := work.memory() < largeRun
	g := gateOf(r.ctx)
	switch {
	case g.trial != nil && isSmall && g.trial.affords(duration):
		return nil
	case g.trial != nil:
		return g.trial.postpone(r, work)
	case isSmall && duration < longRun, g.announced.has(work):
		return nil
	}
	err := g.admit(newForecast([]Work{work}, cores))
	if IsPostponed(err) {
		r.recorder.notePostponed(err)
	}
	return err
}

// Measure estimates the cost of do. It times the quick work, and adds the costs of the rest without doing it.
func (r *Run) Measure(do func(*Run) error) (task.Cost, error) {
	began := time.Now()
	t := newTrial(nil)
	err := t.run(r.ctx, func(ctx context.Context) error { return do(r.aside(ctx)) })
	cost := task.Cost{Seconds: time.Since(began).Seconds() * float64(task.Workers(r.ctx))}
	for _, work := range t.works {
		cost.Seconds += work.Seconds
		cost.Bytes = max(cost.Bytes, work.memory())
	}
	return cost, err
}

// Foreseeable is a [Step] of any type.
type Foreseeable interface{ try(r *Run) }

// try runs the step and drops the outcome. An error recurs when the step's result is needed.
func (s Step[T]) try(r *Run) { _, _ = s.Get(r) }

// Foresee names steps whose results will be needed. A step stops at the first work that is postponed, so without this a
// forecast would lack the later work, and the parts of a command would not share it. Outside those it does nothing.
func Foresee(r *Run, steps ...Foreseeable) {
	if gateOf(r.ctx).trial == nil {
		return
	}
	for _, step := range steps {
		step.try(r.aside(r.ctx))
	}
}

// ForeseeEach is [Foresee] for a step of each of some keys.
func ForeseeEach[K, T any](r *Run, keys []K, stepOf func(K) Step[T]) {
	for _, key := range keys {
		Foresee(r, stepOf(key))
	}
}

// Independently calls do for items 0 to n-1 in turn, and goes on after those that are postponed. It returns the first
// other error, or else the first postponement.
func Independently(n int, do func(i int) error) (postponed error) {
	for i := range n {
		err := do(i)
		if err != nil && !IsPostponed(err) {
			return err
		}
		postponed = cmp.Or(postponed, err)
	}
	return postponed
}
