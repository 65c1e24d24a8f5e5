package workflow

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"weft/compute/task"
	"weft/internal/memory"
	"weft/internal/notation"
)

// Work is a computation that a step is about to start.
type Work struct {
	Label string
	// Cost has the time of all that remains to be done, and the memory that is in use while it is done.
	task.Cost
	// ResultBytes is the memory that its result takes afterwards.
	ResultBytes int64
	// Items is the number of pieces among which the parts of a command can divide it, or 0 if they cannot.
	Items int
	// MayEndEarly is set if its time is an upper limit.
	MayEndEarly bool

	step *stepState
	// itemKeys identify its items, if other works may have some of them too.
	itemKeys []string
}

func (w Work) memory() int64 { return w.Bytes + w.ResultBytes }

// Forecast is an estimate of the time and memory that some work will take.
type Forecast struct {
	// Works are its pieces, the longest first.
	Works []Work
	Time  time.Duration
	// Bytes is the peak memory, with what is in use already.
	Bytes int64
}

// Work that reaches either of these limits is announced before it starts.
const (
	longRun  = time.Minute
	largeRun = 2_000_000_000
)

// newForecast adds up some works, which run one after another on a number of cores.
func newForecast(works []Work, cores int) *Forecast {
	f := &Forecast{Works: slices.Clone(works), Bytes: memory.InUse()}
	slices.SortStableFunc(f.Works, func(a, b Work) int { return cmp.Compare(b.Seconds, a.Seconds) })
	var seconds float64
	var peak int64
	for _, work := range works {
		seconds += work.Seconds
		peak = max(peak, work.Bytes)
		f.Bytes += work.ResultBytes
	}
	f.Bytes += peak
	f.Time = Duration(seconds / float64(cores))
	return f
}

// Duration converts an estimate in seconds, however large it is.
func Duration(seconds float64) time.Duration {
	const century = 100 * 365 * 24 * 3600 // keeps a Duration from overflowing
	return time.Duration(min(seconds, century) * float64(time.Second))
}

// label names the longest work, and counts the others.
func (f *Forecast) label() string {
	if len(f.Works) == 1 {
		return f.Works[0].Label
	}
	return f.Works[0].Label + ", and " + notation.Count(len(f.Works)-1, "other step")
}

// Error describes the forecast. A Forecast is an error so that a listener can postpone the work by returning
// it.
func (f *Forecast) Error() string {
	precision := "about"
	if f.Works[0].MayEndEarly {
		precision = "up to about"
	}
	text := fmt.Sprintf("%s: this will take %s %s", f.label(), precision, FormatRoughly(f.Time))
	if f.largest().memory() > largeRun/4 {
		text += ", and " + notation.Bytes(f.Bytes) + " of memory"
	}
	return text
}

// IsPostponed reports whether an error only means that work was put off.
func IsPostponed(err error) bool {
	_, postponed := errors.AsType[*Forecast](err)
	return postponed
}

// isLong reports whether the user should know of the work before it starts.
func (f *Forecast) isLong() bool { return f.Time >= longRun || f.largest().memory() >= largeRun }

// largest returns the work that needs the most memory.
func (f *Forecast) largest() (largest Work) {
	for _, work := range f.Works {
		if work.memory() >= largest.memory() {
			largest = work
		}
	}
	return largest
}

// checkFits returns an error if the work needs more memory than the computer has.
func (f *Forecast) checkFits() error {
	if err := memory.CheckFits(f.Bytes); err != nil {
		return fmt.Errorf("%s: %w", f.largest().Label, err)
	}
	return nil
}

// FormatRoughly formats a duration with the low precision that suits an estimate.
func FormatRoughly(d time.Duration) string {
	seconds := d.Seconds()
	switch {
	case seconds < 15:
		return fmt.Sprintf("%.0f s", max(math.Ceil(seconds), 1))
	case seconds < 90:
		return fmt.Sprintf("%.0f s", 5*math.Round(seconds/5))
	case d < 2*time.Hour:
		return fmt.Sprintf("%.0f min", d.Minutes())
	case d < 72*time.Hour:
		return fmt.Sprintf("%.0f hours", d.Hours())
	}
	return fmt.Sprintf("%.0f days", d.Hours()/24)
}
