package workflow

import (
	"cmp"
	"slices"
	"time"
)

// Step computes a result. While it computes, it may call partial with what it has so far, one call at a
// time. Results are shared between callers, and must not be modified.
type Step[T any] func(r *Run, partial func(T)) (T, error)

// Get returns the finished result, and discards the partial ones.
func (s Step[T]) Get(r *Run) (T, error) { return s(r, func(T) {}) }

// NewStep declares a step whose results are cached. The name, such as "brain.plan", identifies its results
// on disk, and no other step may have it.
func NewStep[T any](name string, compute func(r *Run) (T, error)) Step[T] {
	return NewLongStep(name, func(r *Run, _ func(T)) (T, error) { return compute(r) })
}

// NewLongStep is [NewStep] for a step that passes on partial results.
func NewLongStep[T any](name string, compute func(r *Run, partial func(T)) (T, error)) Step[T] {
	ignoreKey := func(r *Run, _ struct{}, partial func(T)) (T, error) { return compute(r, partial) }
	return NewLongSteps(name, ignoreKey).Of(struct{}{})
}

// Steps is a family of declared steps, one for each key.
type Steps[K comparable, T any] struct {
	name    string
	compute func(r *Run, key K, partial func(T)) (T, error)
}

// NewSteps is [NewStep] for a family of steps. To use [Persist], the key must be a [fmt.Stringer] or
// contain no pointer.
func NewSteps[K comparable, T any](name string, compute func(r *Run, key K) (T, error)) *Steps[K, T] {
	return NewLongSteps(name, func(r *Run, key K, _ func(T)) (T, error) { return compute(r, key) })
}

// NewLongSteps is [NewSteps] for steps that pass on partial results.
func NewLongSteps[K comparable, T any](
	name string, compute func(r *Run, key K, partial func(T)) (T, error),
) *Steps[K, T] {
	return &Steps[K, T]{name: name, compute: compute}
}

// Of returns the step for one key. That step returns a cached result if one is valid, and else computes it.
func (s *Steps[K, T]) Of(key K) Step[T] {
	return func(r *Run, partial func(T)) (T, error) {
		var zero T
		slot := slotOf(r.cache, s, key)
		if value, ok := slot.lookup(r); ok {
			return value, nil
		}
		if r.cachedOnly {
			return zero, errNotCached
		}
		trial := gateOf(r.ctx).trial
		if postponed := trial.stoppedAt(&slot.stepState); postponed != nil {
			r.recorder.notePostponed(postponed)
			return zero, postponed
		}
		select {
		case slot.computing <- struct{}{}:
			defer func() { <-slot.computing }()
		case <-r.ctx.Done():
			return zero, r.ctx.Err()
		}
		// Another goroutine may have computed the result while this one waited.
		if value, ok := slot.lookup(r); ok {
			return value, nil
		}

		// The step records its reads apart from the caller's, and the caller then inherits them.
		inner := r.aside(r.ctx)
		inner.step = &slot.stepState
		inner.stepName = s.name
		inner.stepKey = func() string { return formatKey(key) }
		value, err := s.compute(inner, key, func(value T) {
			r.record(inner.currentTrace())
			partial(value)
		})
		reads := inner.currentTrace()
		r.record(reads)
		postponed := inner.recorder.orPostponed(nil)
		r.recorder.notePostponed(postponed)
		trial.noteStopped(inner.step, postponed)
		err = cmp.Or(postponed, err)
		if err == nil {
			slot.add(tracedResult[T]{value: value, trace: reads})
		}
		return value, err
	}
}

// Then returns a step that applies a function to each result of s, partial or finished. The function
// should be quick, because its results are not cached.
func Then[T, U any](s Step[T], apply func(T) U) Step[U] {
	return func(r *Run, partial func(U)) (result U, err error) {
		value, err := s(r, func(value T) { partial(apply(value)) })
		if err != nil {
			return result, err
		}
		return apply(value), nil
	}
}

// Sequence returns a step that runs steps one after another, and lists their results. A partial result has
// the finished results so far, followed by any partial result of the step that is running.
func Sequence[T any](steps ...Step[T]) Step[[]T] {
	return func(r *Run, partial func([]T)) ([]T, error) {
		var results []T
		for i, step := range steps {
			began := time.Now()
			result, err := step(r, func(latest T) { partial(append(slices.Clone(results), latest)) })
			if IsPostponed(err) {
				ForeseeEach(r, steps[i+1:], func(later Step[T]) Step[T] { return later })
			}
			if err != nil {
				return nil, err
			}
			results = append(results, result)
			if len(results) < len(steps) && time.Since(began) >= partialInterval/3 {
				partial(slices.Clone(results))
			}
		}
		return results, nil
	}
}
