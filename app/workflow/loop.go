package workflow

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"weft/compute/task"
)

// Loop is a list of independent items that a declared step computes. It reports progress, passes on
// partial results, and resumes after it is cancelled.
type Loop[T any] struct {
	// Label names the loop in the progress bar. It must be unique within its step.
	Label string
	Count int
	// Item computes item i, for i from 0 to Count-1.
	Item func(r *Run, i int) (T, error)
	// Sequential runs one item at a time, and gives it all the workers.
	Sequential bool
	// Cost is the cost of one item. It determines the forecast, and how many items may run at once.
	Cost task.Cost
	// PersistEach stores each item on disk, so that the loop resumes even after the program is restarted.
	PersistEach bool
	// Divisible lets the parts of a command share the items, which then go to its [JobStore]. PersistEach implies it.
	Divisible bool
	// ItemKey, if it is set, identifies an item that other loops may have too, so that a forecast counts it once.
	ItemKey func(i int) string
	// ResultBytes is the memory that the result of one item takes, where that can be much.
	ResultBytes int64
	// Enough, if it is set, ends the loop at the shortest run of leading items for which it is true. Later
	// items are cancelled or dropped, so the result does not depend on the number of workers.
	Enough func(leading []T) bool
}

// errEnough stops the workers of a loop that has enough items.
var errEnough = errors.New("the loop has enough items")

// loopMemoryBudget is the number of bytes that a loop's running items may use together. An item that
// needs more runs alone.
const loopMemoryBudget = 400_000_000

// partialInterval is the least time between two partial results.
const partialInterval = 300 * time.Millisecond

// Step returns the loop as a step, whose partial results are the leading items that are finished. It may be
// used only inside a declared step, and only once there.
func (l Loop[T]) Step() Step[[]T] {
	return func(r *Run, partial func([]T)) ([]T, error) {
		if err := l.start(r); err != nil {
			return nil, err
		}
		state, resumed := l.interruptedState(r)
		delete(r.step.interrupted, l.Label)
		if resumed {
			r.record(state.trace)
		} else {
			state = &loopState[T]{items: make([]T, l.Count), done: make([]bool, l.Count)}
		}
		state.lastPartial = time.Now()
		first := 0
		if l.Enough == nil {
			first = partOf(r.ctx).firstItem(l.Count)
		}
		err := task.EachLimit(l.itemContext(r), l.Count, l.concurrency(r), func(ctx context.Context, _, k int) error {
			i := (first + k) % l.Count
			if state.done[i] {
				return nil
			}
			item, err := l.item(r.withContext(ctx), i)
			if err != nil {
				return err
			}
			return state.finish(i, item, l.Enough, partial)
		})
		if state.hasEnough {
			return state.items[:state.leading], nil
		}
		if err != nil {
			state.trace = r.currentTrace()
			r.step.interrupted[l.Label] = state
			return nil, err
		}
		return state.items, nil
	}
}

// Persisted is like Step, and also stores the finished list on disk.
func (l Loop[T]) Persisted() Step[[]T] { return Persisted(l.Label, l.Step()) }

// concurrency returns how many items may run at once.
func (l Loop[T]) concurrency(r *Run) int {
	if l.Sequential {
		return 1
	}
	fitting := loopMemoryBudget / max(l.Cost.Bytes, 1)
	return int(max(min(fitting, int64(task.Workers(r.ctx))), 1))
}

func (l Loop[T]) itemName(i int) string { return fmt.Sprint(l.Label, " ", i) }

// interruptedState returns the state in which the loop was interrupted, if that is valid for the run.
func (l Loop[T]) interruptedState(r *Run) (*loopState[T], bool) {
	state, ok := r.step.interrupted[l.Label].(*loopState[T])
	return state, ok && state.validFor(r.config)
}

// itemContext returns the context of the items. They are never postponed, because the loop's forecast includes them.
func (l Loop[T]) itemContext(r *Run) context.Context {
	return withGate(task.Named(r.ctx, l.Label), workGate{})
}

// stores returns the stores that hold the single items.
func (l Loop[T]) stores(r *Run) []diskStore {
	switch {
	case l.PersistEach:
		return r.stores
	case l.Divisible && !r.inStoredItem:
		return r.jobStores()
	}
	return nil
}

// start returns nil if the loop may compute the items that remain. A part of a command computes only its share of a
// divisible loop, and postpones the loop.
func (l Loop[T]) start(r *Run) error {
	work := Work{Label: l.Label, ResultBytes: l.ResultBytes * int64(l.Count), step: r.step}
	work.MayEndEarly = l.Enough != nil
	missing := l.missingItems(r)
	work.Seconds = l.Cost.Seconds * float64(len(missing))
	if l.ItemKey != nil {
		for _, i := range missing {
			work.itemKeys = append(work.itemKeys, l.ItemKey(i))
		}
	}
	work.Bytes = l.Cost.Bytes * int64(min(len(missing), l.concurrency(r)))
	if l.PersistEach || l.Divisible {
		work.Items = len(missing)
	}
	if work.Items == 0 || partOf(r.ctx) == nil {
		return r.checkWork(work)
	}
	if err := l.computeShare(r, missing); err != nil {
		return err
	}
	return gateOf(r.ctx).trial.postpone(r, work)
}

// missingItems lists the items that are neither finished nor stored.
func (l Loop[T]) missingItems(r *Run) (missing []int) {
	state, resumed := l.interruptedState(r)
	stores := l.stores(r)
	isStored := r.storedTest(stores)
	for i := range l.Count {
		finished := resumed && state.done[i] || len(stores) > 0 && isStored(l.itemName(i))
		if !finished {
			missing = append(missing, i)
		}
	}
	return missing
}

// item computes item i, or takes it from a store. The run must be the item's own copy.
func (l Loop[T]) item(r *Run, i int) (T, error) {
	stores := l.stores(r)
	r.inStoredItem = r.inStoredItem || len(stores) > 0
	return persistIn(stores, r, l.itemName(i), func() (T, error) { return l.Item(r, i) })
}

// interruptedLoop is a *loopState of any item type.
type interruptedLoop interface{ validFor(Config) bool }

// loopState is the progress of a loop.
type loopState[T any] struct {
	// trace is what the step had read when the loop was interrupted.
	trace
	mu          sync.Mutex
	items       []T
	done        []bool
	leading     int  // the number of items at the start that are all done
	hasEnough   bool // whether the leading items end the loop
	lastPartial time.Time
}

// finish records item i, and passes on a partial result if one is due. It returns errEnough once the
// leading items are enough.
func (s *loopState[T]) finish(i int, item T, enough func([]T) bool, partial func([]T)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.items[i] = item
	s.done[i] = true
	for !s.hasEnough && s.leading < len(s.done) && s.done[s.leading] {
		s.leading++
		s.hasEnough = enough != nil && enough(s.items[:s.leading])
	}
	if s.hasEnough {
		return errEnough
	}
	if 0 < s.leading && s.leading < len(s.done) && time.Since(s.lastPartial) >= partialInterval {
		partial(slices.Clone(s.items[:s.leading]))
		s.lastPartial = time.Now()
	}
	return nil
}
