package workflow

import (
	"context"
	"errors"
	"slices"
	"sync"

	"weft/app/cache"
	"weft/app/library"
)

// Cache holds the results of declared steps in memory. Every computation of a workflow starts from one of
// its methods. The zero Cache is ready to use, and a Cache is safe for concurrent use.
type Cache struct {
	// Store is the user's own store, which holds the results of [Persist] on disk. It may be nil.
	Store *cache.Store
	// slots maps a slotKey to its *slot.
	slots sync.Map
	// stepsByName maps a name to its *Steps, to detect two steps that would share stored results.
	stepsByName sync.Map
	// readSetsMu is held while the store's list of a step's read sets is updated.
	readSetsMu sync.Mutex
}

// resultsPerStep is how many results of one step are cached, so that going back to an earlier value of a
// setting is instant.
const resultsPerStep = 3

// errNotCached is returned by a step that has no valid result in a run that may not compute.
var errNotCached = errors.New("not computed yet")

func (cache *Cache) newRun(ctx context.Context, c Config) *Run {
	r := &Run{ctx: ctx, config: c, cache: cache, recorder: &traceRecorder{}}
	if job := c.JobStore(); job.IsUsable() {
		r.stores = append(r.stores, job.open())
	}
	if cache.Store != nil {
		fingerprint := sync.OnceValue(func() string { return library.Fingerprint(c.Inputs) })
		r.stores = append(r.stores, diskStore{Store: cache.Store, fingerprint: fingerprint, isWritable: true})
	}
	return r
}

type slotKey[K comparable, T any] struct {
	steps *Steps[K, T]
	key   K
}

// stepState is what one step for one key has, whatever the type of its results.
type stepState struct {
	// computing is a lock that is held while the step computes. It is a channel so that a caller can stop
	// waiting when its context is cancelled.
	computing chan struct{}
	// interrupted holds the step's interrupted loops, by label. It is guarded by computing.
	interrupted map[string]interruptedLoop
}

// slot holds the results of one step for one key.
type slot[T any] struct {
	stepState

	mu      sync.Mutex
	results []tracedResult[T] // latest first
}

type tracedResult[T any] struct {
	value T
	trace trace
}

// slotOf returns the slot of a step and key, which it creates on first use.
func slotOf[K comparable, T any](cache *Cache, steps *Steps[K, T], key K) *slot[T] {
	if owner, _ := cache.stepsByName.LoadOrStore(steps.name, steps); owner != steps {
		panic("two steps are named " + steps.name)
	}
	state := stepState{computing: make(chan struct{}, 1), interrupted: map[string]interruptedLoop{}}
	empty := &slot[T]{stepState: state}
	found, _ := cache.slots.LoadOrStore(slotKey[K, T]{steps: steps, key: key}, empty)
	return found.(*slot[T])
}

// lookup returns a result that is valid for the run, and records in the run what that result read.
func (s *slot[T]) lookup(r *Run) (value T, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, result := range s.results {
		if result.trace.validFor(r.config) {
			r.record(result.trace)
			return result.value, true
		}
	}
	return value, false
}

// add inserts a result, and drops the oldest if the slot is full.
func (s *slot[T]) add(result tracedResult[T]) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.results = slices.Insert(s.results, 0, result)
	s.results = slices.Delete(s.results, min(len(s.results), resultsPerStep), len(s.results))
}
