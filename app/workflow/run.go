package workflow

import (
	"cmp"
	"context"
	"sync"

	"weft/app/library"
)

// Run gives a step access to its settings, its inputs and other steps, and records what the step reads.
type Run struct {
	ctx    context.Context
	config Config
	cache  *Cache
	// cachedOnly makes a step fail if it has no cached result.
	cachedOnly bool
	// recorder is shared with the Runs of the step's parallel items.
	recorder *traceRecorder
	// step is the declared step that is running. It has the name stepName, and stepKey formats its key.
	step     *stepState
	stepName string
	stepKey  func() string
	// stores hold the results of [Persist], and are searched in this order.
	stores []diskStore
	// inStoredItem is set within an item that its loop stores. The loops inside it are not divided.
	inStoredItem bool
}

// traceRecorder records what a step has read so far.
type traceRecorder struct {
	mu    sync.Mutex
	trace trace
	// postponed is set once some work of the step has been postponed.
	postponed error
}

func (rec *traceRecorder) notePostponed(err error) {
	rec.mu.Lock()
	defer rec.mu.Unlock()
	rec.postponed = cmp.Or(rec.postponed, err)
}

// orPostponed returns the error of a step. A step that carried on without some postponed work has failed too, whatever
// it says, so that its result is never kept.
func (rec *traceRecorder) orPostponed(err error) error {
	rec.mu.Lock()
	defer rec.mu.Unlock()
	return cmp.Or(rec.postponed, err)
}

// settingsOnlyRun returns a run that can only read settings.
func settingsOnlyRun(c Config) *Run { return &Run{config: c, recorder: &traceRecorder{}} }

// Context returns the context that the step should pass to its computations.
func (r *Run) Context() context.Context { return r.ctx }

// Inputs returns the opened data. If there are none, the step should compute the paper's example.
func (r *Run) Inputs() []*library.Input {
	r.record(readSet{Inputs: true}.traceIn(r.config))
	return r.config.Inputs
}

// Covers reports whether a scope includes the run.
func (r *Run) Covers(scope Scope) bool { return scope.Covers(Config{Inputs: r.Inputs()}) }

// Value returns the value of any setting, as text.
func (r *Run) Value(s Setting) Value {
	r.record(readSet{Settings: []string{s.Info().Key}}.traceIn(r.config))
	return r.config.Value(s)
}

func (r *Run) record(t trace) {
	r.recorder.mu.Lock()
	defer r.recorder.mu.Unlock()
	r.recorder.trace.add(t)
}

// currentTrace returns a copy of what has been read so far.
func (r *Run) currentTrace() trace {
	r.recorder.mu.Lock()
	defer r.recorder.mu.Unlock()
	var t trace
	t.add(r.recorder.trace)
	return t
}

// withContext returns a copy of the run that has another context, and records into the same trace.
func (r *Run) withContext(ctx context.Context) *Run {
	inner := *r
	inner.ctx = ctx
	return &inner
}

// aside returns a copy of the run that has another context, and records into a trace of its own.
func (r *Run) aside(ctx context.Context) *Run {
	inner := r.withContext(ctx)
	inner.recorder = &traceRecorder{}
	return inner
}
