package workflow

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"pgregory.net/rapid"

	"weft/compute/task"
)

// costly returns a step that announces some minutes of work, and counts how often it does that work.
func costly(label string, minutes float64, done *atomic.Int32) Step[int] {
	return NewStep("workflow.costly."+label, func(r *Run) (int, error) {
		if err := r.CheckCost(label, task.Cost{Seconds: 60 * minutes}); err != nil {
			return 0, err
		}
		done.Add(1)
		return 1, nil
	})
}

func TestOneForecastCoversEveryStepBeforeAnyStarts(t *testing.T) {
	t.Parallel()
	var done atomic.Int32
	shared := costly("Sorting", 0.5, &done)
	panel := panelOf(Sequence(shared, costly("Counting", 20, &done), shared, costly("Testing", 9.5, &done)))
	var forecasts []string
	ctx := WithForecasts(task.WithWorkers(t.Context(), 2), func(f *Forecast) error {
		forecasts = append(forecasts, fmt.Sprint(f.Time, " after ", done.Load(), ", ", f.label()))
		return nil
	})
	got, err := new(Cache).Compute(ctx, panel, Config{}, nil)
	if err != nil || got.Finding != "[1 1 1 1]" || done.Load() != 3 {
		t.Fatalf("got %+v, %v after %d steps", got, err, done.Load())
	}
	if want := []string{"15m0s after 0, Counting, and 2 other steps"}; !slices.Equal(forecasts, want) {
		t.Errorf("the forecasts are %q", forecasts)
	}
}

func TestManyShortStepsAreForecastTogether(t *testing.T) {
	t.Parallel()
	var done atomic.Int32
	var steps []Step[int]
	for i := range 300 {
		steps = append(steps, costly(fmt.Sprint("Network ", i), 1./60, &done))
	}
	ctx := WithForecasts(task.WithWorkers(t.Context(), 1), func(f *Forecast) error { return f })
	_, err := new(Cache).Compute(ctx, panelOf(Sequence(steps...)), Config{}, nil)
	forecast, ok := errors.AsType[*Forecast](err)
	if !ok || forecast.Time != 290*time.Second || done.Load() != 10 {
		t.Errorf("got %v after %d steps", err, done.Load())
	}
}

func TestItemsThatTwoLoopsShareAreForecastOnce(t *testing.T) {
	t.Parallel()
	loopFrom := func(first int) Step[[]int] {
		loop := Loop[int]{Label: "Runs", Count: 4, Cost: task.Cost{Seconds: 60}}
		loop.ItemKey = func(i int) string { return fmt.Sprint(first + i) }
		return NewLongStep(fmt.Sprint("workflow.runs", first), loop.Step())
	}
	ctx := WithForecasts(task.WithWorkers(t.Context(), 1), func(f *Forecast) error { return f })
	_, err := new(Cache).Compute(ctx, panelOf(Sequence(loopFrom(0), loopFrom(2), loopFrom(1))), Config{}, nil)
	forecast, ok := errors.AsType[*Forecast](err)
	if !ok || forecast.Time != 6*time.Minute {
		t.Errorf("got %v", err)
	}
}

func TestAStepThatIgnoresPostponedWorkKeepsNoResult(t *testing.T) {
	t.Parallel()
	var done atomic.Int32
	slow := costly("Ignored", 0.5, &done)
	careless := panelOf(NewStep("workflow.careless", func(r *Run) (int, error) {
		return Persist(r, "sum", func() (int, error) {
			value, _ := slow.Get(r)
			return value + 1, nil
		})
	}))
	ctx := WithForecasts(t.Context(), func(f *Forecast) error { return f })
	got, err := cacheFactory(t)().Compute(task.WithWorkers(ctx, 1), careless, Config{}, nil)
	if err != nil || got.Finding != "2" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestPartsComputeEachItemOnceAndTheJoinComputesWhatIsMissing(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		count := rapid.IntRange(1, 12).Draw(rt, "items")
		parts := rapid.IntRange(1, 5).Draw(rt, "parts")
		order := rapid.SliceOfN(rapid.IntRange(1, parts), 0, 8).Draw(rt, "parts that run")
		computed := make([]atomic.Int32, 2*count)
		loopOf := func(offset int) Step[[]int] {
			loop := Loop[int]{Label: "Squares", Count: count, Divisible: true, Item: func(_ *Run, i int) (int, error) {
				computed[offset+i].Add(1)
				return (offset + i) * (offset + i), nil
			}}
			return NewLongStep(fmt.Sprint("workflow.squares", offset), loop.Step())
		}
		panel := panelOf(Sequence(loopOf(0), loopOf(count)))
		config := Config{}.FillingStore(t.TempDir())
		byParts := 0
		for _, number := range order {
			added, err := Part{Number: number, Count: parts}.Do(t.Context(), func(ctx context.Context) error {
				_, err := new(Cache).Compute(ctx, panel, config, nil)
				return err
			})
			if err != nil || added > 2*((count+parts-1)/parts) {
				rt.Fatalf("a part added %d items: %v", added, err)
			}
			byParts += added
		}
		allRan := len(slices.Compact(slices.Sorted(slices.Values(order)))) == parts
		if allRan && byParts != 2*count {
			rt.Fatalf("all the parts ran, and computed %d items", byParts)
		}
		joined, err := new(Cache).Compute(t.Context(), panel, config, nil)
		if err != nil {
			rt.Fatal(err)
		}
		for i := range computed {
			if times := computed[i].Load(); times != 1 {
				rt.Fatalf("item %d was computed %d times", i, times)
			}
		}
		single, err := new(Cache).Compute(t.Context(), panel, Config{}, nil)
		if err != nil || single.Finding != joined.Finding {
			rt.Fatalf("the join gives %s, and a single run %+v, %v", joined.Finding, single, err)
		}
	})
}

func TestAPartFailsIfItCannotWriteToTheStore(t *testing.T) {
	t.Parallel()
	obstacle := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(obstacle, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	loop := Loop[int]{Label: "Items", Count: 1, Divisible: true, Item: func(*Run, int) (int, error) { return 1, nil }}
	panel := panelOf(NewLongStep("workflow.unstored", loop.Step()))
	_, err := Part{Number: 1, Count: 1}.Do(t.Context(), func(ctx context.Context) error {
		_, err := new(Cache).Compute(ctx, panel, Config{}.FillingStore(obstacle), nil)
		return err
	})
	if !errors.Is(err, ErrStoreFailed) {
		t.Errorf("got %v", err)
	}
}

func TestParsePart(t *testing.T) {
	t.Parallel()
	if part, err := ParsePart(" 3 / 20"); err != nil || part != (Part{Number: 3, Count: 20}) {
		t.Errorf("got %v, %v", part, err)
	}
	for _, text := range []string{"", "3", "0/3", "4/3", "-1/3", "1/3/4", "a/b", "1/100001", "1/99999999999999999999"} {
		if _, err := ParsePart(text); err == nil || !strings.Contains(err.Error(), "as in 3/20") {
			t.Errorf("%q gives %v", text, err)
		}
	}
}
