package brain

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"weft/app/workflow"
	"weft/app/workflow/hypergraph"
	"weft/compute/task"
)

// forecastOfScan returns the seconds of each work in the verdict on a scan of 500 regions. All of them share a signal,
// whose strength swings by some amount.
func forecastOfScan(t *testing.T, swing float64) map[string]float64 {
	t.Helper()
	var text strings.Builder
	random := task.Seed(1).Rand()
	for sample := range 600 {
		shared := swing * max(math.Sin(float64(sample)/20), 0) * random.NormFloat64()
		for range 500 {
			fmt.Fprintf(&text, "%.3f ", shared+random.NormFloat64())
		}
		text.WriteByte('\n')
	}
	config := with(t, folder{"scan.txt": text.String()}.open(t), "estimator=pearson time=rows")
	ctx := workflow.WithForecasts(task.WithWorkers(t.Context(), 1), func(f *workflow.Forecast) error { return f })
	_, err := workflow.Announce(ctx, func(ctx context.Context) error {
		_, err := new(workflow.Cache).Compute(ctx, Workflow.Panel("strength"), config, nil)
		return err
	})
	forecast, ok := errors.AsType[*workflow.Forecast](err)
	if !ok {
		t.Fatalf("got %v, want a forecast", err)
	}
	seconds := map[string]float64{}
	for _, work := range forecast.Works {
		seconds[work.Label] = work.Seconds
	}
	return seconds
}

func TestDenseCrossLinksLengthenTheForecastOfAScanAndNotOfItsSurrogates(t *testing.T) {
	t.Parallel()
	sparse, dense := forecastOfScan(t, 0), forecastOfScan(t, 6)
	searchIsLonger := dense[hypergraph.GroupingLabel] > max(4, 3*sparse[hypergraph.GroupingLabel])
	if !searchIsLonger || dense["Surrogates"] > 2*sparse["Surrogates"] {
		t.Errorf("the forecasts are %v for few cross-links, and %v for many", sparse, dense)
	}
}
