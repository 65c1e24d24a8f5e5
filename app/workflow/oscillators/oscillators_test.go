package oscillators

import (
	"errors"
	"slices"
	"testing"

	"weft/app/workflow"
	"weft/app/workflow/internal/workflowtest"
	"weft/compute/task"
)

// The window says that the seed was chosen for this, so it must stay true.
func TestTheShowcaseSeedGivesThePapersFiveProfiles(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("runs the model at its full size")
	}
	got := workflowtest.Summary[summary](workflowtest.New(t, Workflow).With("nulls=3"))
	var profiles []string
	for _, h := range got.Hyperedges {
		profiles = append(profiles, h.Profile)
	}
	slices.Sort(profiles)
	want := []string{"desynchronising", "early synchronising", "late synchronising", "oscillating", "oscillating"}
	if !slices.Equal(profiles, want) || !*got.CoEvolving || got.Fractions.Within < 2*got.Fractions.Across {
		t.Errorf("got %+v", got)
	}
}

func TestManyPermutationsAreForecast(t *testing.T) {
	t.Parallel()
	config := workflowtest.New(t, Workflow).With(
		"community-size=30 steps=10 simulations=1 permutations=100000").Config
	ctx := workflow.WithForecasts(task.WithWorkers(t.Context(), 1), func(f *workflow.Forecast) error { return f })
	_, err := new(workflow.Cache).Compute(ctx, Workflow.Panel("kinds"), config, nil)
	forecast, ok := errors.AsType[*workflow.Forecast](err)
	if !ok || forecast.Works[0].Label != "Comparing types of pair" {
		t.Errorf("got %v, want a forecast", err)
	}
}
