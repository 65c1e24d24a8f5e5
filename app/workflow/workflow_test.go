package workflow

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"weft/app/library"
	"weft/compute/task"
)

var (
	width  = &Number[int]{SettingInfo: SettingInfo{Key: "width"}, Default: 2, Max: 1_000_000}
	height = &Number[float64]{SettingInfo: SettingInfo{Key: "height"}, Default: 3, Min: -1, Max: 10}
	period = &Number[float64]{
		SettingInfo: SettingInfo{Key: "period", FileSpecific: true},
		Min:         0.1,
		Max:         10,
		Blank:       "none",
	}
	sides = &MultiChoice[int]{
		Alternatives: []Alternative[int]{{Value: "Left", Meaning: 1}, {Value: "Right", Meaning: 2}},
	}
)

func mustSet(t *testing.T, c Config, s Setting, text string) Config {
	t.Helper()
	c, err := c.Set(s, text)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func panelOf[T any](step Step[T]) *Panel {
	return &Panel{
		Ref:  Bassett.Fig("2e"),
		View: Then(step, func(value T) View { return View{Finding: fmt.Sprint(value)} }),
	}
}

func TestParse(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		setting    Setting
		text, want string
	}{
		{width, " 1,000 ", "1000"},
		{width, "1e6", "1000000"},
		{height, "0,50", "0.5"},
		{height, "−1", "-1"},
		{height, "-0", "0"},
		{period, "", ""},
		{period, "AUTO", ""},
		{sides, "right; LEFT", "Left,Right"},
	} {
		if got, err := c.setting.Parse(c.text); err != nil || string(got) != c.want {
			t.Errorf("%q: got %q, %v; want %q", c.text, got, err, c.want)
		}
	}
	for setting, texts := range map[Setting][]string{
		width:  {"", "1.5", "1,5", "-1", "many"},
		height: {"NaN", "Inf", "11"},
		sides:  {"", "left,up"},
	} {
		for _, text := range texts {
			_, err := setting.Parse(text)
			if settingErr, ok := errors.AsType[*SettingError](err); !ok || settingErr.Setting != setting {
				t.Errorf("%q: got %v", text, err)
			}
		}
	}
}

func TestOnlyWhatDependsOnAChangeIsComputedAgain(t *testing.T) {
	t.Parallel()
	var computed []string
	base := NewStep("workflow.base", func(r *Run) (float64, error) {
		computed = append(computed, "base")
		return float64(width.Get(r)), nil
	})
	area := panelOf(NewStep("workflow.area", func(r *Run) (float64, error) {
		computed = append(computed, "area")
		w, err := base.Get(r)
		return w * height.Get(r), err
	}))
	var cache Cache
	expect := func(c Config, result, source string, steps ...string) {
		t.Helper()
		computed = nil
		got, err := cache.Compute(t.Context(), area, c, nil)
		if err != nil || got.Finding != result || got.Source != source || !slices.Equal(computed, steps) ||
			!got.ValidFor(c) {
			t.Errorf("got %+v, %v after %v; want %s after %v", got, err, computed, result, steps)
		}
	}
	const paper, changed = "Bassett et al. 2014, Fig. 2e", "After Bassett et al. 2014, Fig. 2e, with your settings"
	expect(Config{}, "6", paper, "area", "base")
	expect(mustSet(t, Config{}, height, "5"), "10", changed, "area")
	expect(mustSet(t, Config{}, width, "4"), "12", changed, "area", "base")
	expect(mustSet(t, Config{}, period, "1"), "6", paper)
	expect(Config{}.WithInputs(&library.Input{}), "6", "")
	if _, ok := cache.Lookup(t.Context(), area, mustSet(t, Config{}, width, "9")); ok || computed != nil {
		t.Errorf("a lookup computed %v", computed)
	}
}

func TestFileSettingsSurviveResetButNotTheNextFile(t *testing.T) {
	t.Parallel()
	c := mustSet(t, mustSet(t, Config{}, period, "2"), width, "7")
	if reset := c.Reset(); reset.Value(period) != "2" || reset.Value(width) != "2" {
		t.Errorf("after Reset: %v", reset)
	}
	next := c.WithInputs(&library.Input{})
	if next.Value(period) != "" || next.Value(width) != "7" || c.Value(period) != "2" {
		t.Errorf("after Open: %v", next)
	}
}

func TestALoopEndsAtTheShortestRunThatIsEnough(t *testing.T) {
	t.Parallel()
	panel := panelOf(NewLongStep("workflow.enough", func(r *Run, partial func([]int)) ([]int, error) {
		loop := Loop[int]{
			Label:  "items",
			Count:  1000,
			Item:   func(_ *Run, i int) (int, error) { return i * i, nil },
			Enough: func(leading []int) bool { return leading[len(leading)-1] > 10 },
		}
		return loop.Step()(r, partial)
	}))
	for _, workers := range []int{1, 2, 16} {
		got, err := new(Cache).Compute(task.WithWorkers(t.Context(), workers), panel, Config{}, nil)
		if err != nil || got.Finding != "[0 1 4 9 16]" {
			t.Errorf("%d workers gave %q, %v", workers, got.Finding, err)
		}
	}
}

func TestACancelledLoopResumesUnlessItsSettingsChanged(t *testing.T) {
	t.Parallel()
	var items, stopAt int
	var cancel context.CancelFunc
	panel := panelOf(NewLongStep("workflow.loop", func(r *Run, partial func([]int)) ([]int, error) {
		loop := Loop[int]{
			Label:      "items",
			Count:      5,
			Sequential: true,
			Item: func(r *Run, i int) (int, error) {
				items++
				if items == stopAt {
					cancel()
				}
				return i * width.Get(r), nil
			},
		}
		return loop.Step()(r, partial)
	}))
	for _, c := range []struct {
		width, want string
		items       int
	}{{"2", "[0 2 4 6 8]", 5}, {"3", "[0 3 6 9 12]", 8}} {
		var cache Cache
		var ctx context.Context
		ctx, cancel = context.WithCancel(t.Context())
		items = 0
		stopAt = 3
		if _, err := cache.Compute(ctx, panel, Config{}, nil); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v", err)
		}
		got, err := cache.Compute(t.Context(), panel, mustSet(t, Config{}, width, c.width), nil)
		if err != nil || got.Finding != c.want || items != c.items {
			t.Errorf("got %+v, %v from %d items; want %s from %d", got, err, items, c.want, c.items)
		}
		cancel()
	}
}

func TestPanelsThatShareAStepComputeItOnce(t *testing.T) {
	t.Parallel()
	var calls atomic.Int32
	shared := NewStep("workflow.shared", func(*Run) (int32, error) {
		time.Sleep(10 * time.Millisecond)
		return calls.Add(1), nil
	})
	var cache Cache
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			got, err := cache.Compute(t.Context(), panelOf(shared), Config{}, nil)
			if err != nil || got.Finding != "1" {
				t.Errorf("got %+v, %v", got, err)
			}
		})
	}
	all.Wait()
}

func TestPartialResultsAreMarkedAndAPanicIsAnError(t *testing.T) {
	t.Parallel()
	step := NewLongStep("workflow.step", func(r *Run, partial func(int)) (int, error) {
		partial(width.Get(r))
		panic("broken")
	})
	var cache Cache
	for range 2 { // the second call would block if the panic left the step locked
		var seen *Result
		_, err := cache.Compute(t.Context(), panelOf(step), Config{}, func(r *Result) { seen = r })
		if _, ok := errors.AsType[*task.PanicError](err); !ok {
			t.Errorf("got %v", err)
		}
		if seen.ValidFor(Config{}) || !seen.ComputedFrom(Config{}) ||
			seen.ComputedFrom(mustSet(t, Config{}, width, "1")) {
			t.Errorf("the partial result is %+v", seen)
		}
	}
}

func TestTheTimeEstimateIgnoresCachedItems(t *testing.T) {
	t.Parallel()
	var estimate ProgressEstimate
	start := time.Now()
	for done := range 601 {
		elapsed := time.Duration(max(done-500, 0)) * 100 * time.Millisecond // the first 500 items are cached
		estimate.Update(task.Progress{Label: "Nulls", Done: done, Total: 1000}, start.Add(elapsed))
	}
	if got := estimate.Label() + ", " + estimate.Remaining(); got != "Nulls: 600 of 1,000, about 40 s left" {
		t.Errorf("got %q", got)
	}
}
