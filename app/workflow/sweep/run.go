package sweep

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"weft/app/library"
	"weft/app/workflow"
	"weft/compute/task"
)

// replicate is the outcome at one value and one seed. Its fields are exported so that it can be stored.
type replicate struct {
	OutcomeValues
	// Problem says why there is no outcome. It is empty if there is one.
	Problem string
	// UsedSetting and UsedSeed say whether computing the outcome read the varied setting, and the seed.
	UsedSetting, UsedSeed bool
}

// results is a sweep with the replicates that are finished.
type results struct {
	setting              workflow.Setting
	outcome              Outcome
	values               []float64
	firstSeed, seedCount int
	logarithmic          bool
	// replicates has all seeds of the first value, then all of the second, and so on.
	replicates []replicate
}

// value returns the setting's value in replicate i.
func (res results) value(i int) float64 { return res.values[i/res.seedCount] }

// seed returns the seed of replicate i.
func (res results) seed(i int) int { return (res.firstSeed + i%res.seedCount) % (math.MaxInt32 + 1) }

func (s sweeper) run(r *workflow.Run, partial func(results)) (res results, err error) {
	res = results{
		setting:     s.varied.Get(r),
		outcome:     s.outcome.Get(r),
		seedCount:   seedCount.Get(r),
		logarithmic: logarithmic.Get(r),
	}
	res.firstSeed, _ = strconv.Atoi(string(r.Value(s.seed)))
	if info := res.setting.Info(); !r.Covers(info.Scope) {
		err := fmt.Errorf("“%s” does not apply to these data; choose another setting", info.Name)
		return res, &workflow.SettingError{Setting: s.varied, Err: err}
	}
	res.values, err = sweepValues(r, res.setting)
	if err != nil {
		return res, err
	}
	variations := workflow.NewVariations()
	outcomeOf := func(r *workflow.Run, i int) (OutcomeValues, map[workflow.Setting]bool, error) {
		overrides := map[workflow.Setting]workflow.Value{
			res.setting: workflow.Value(fmt.Sprint(res.value(i))),
			s.seed:      workflow.Value(strconv.Itoa(res.seed(i))),
		}
		return workflow.Vary(variations, r, overrides, res.outcome.Compute)
	}
	compute := func(r *workflow.Run, i int) (replicate, error) {
		values, used, err := outcomeOf(r, i)
		rep := replicate{OutcomeValues: values, UsedSetting: used[res.setting], UsedSeed: used[s.seed]}
		if endsSweep(err) {
			return rep, err
		}
		if err != nil {
			rep.Problem = err.Error()
		}
		return rep, r.Context().Err()
	}

	// The first replicate stands for the cost of each.
	cost, firstErr := r.Measure(func(r *workflow.Run) error {
		_, _, err := outcomeOf(r, 0)
		return err
	})
	loop := workflow.Loop[replicate]{
		Label:      "Runs of the sweep",
		Count:      len(res.values) * res.seedCount,
		Sequential: true,
		Divisible:  true,
		Cost:       cost,
		Item:       compute,
	}
	res, err = workflow.Then(loop.Step(), func(finished []replicate) results {
		soFar := res
		soFar.replicates = finished
		return soFar
	})(r, partial)
	anySucceeded := slices.ContainsFunc(res.replicates, func(rep replicate) bool { return rep.Problem == "" })
	if err == nil && !anySucceeded {
		return res, cmp.Or(firstErr, errors.New(res.replicates[0].Problem))
	}
	return res, err
}

// endsSweep reports whether an error is a panic, or a fault of the data's files or of the store. Any other error only
// leaves a gap at one value.
func endsSweep(err error) bool {
	_, panicked := errors.AsType[*task.PanicError](err)
	return panicked || errors.Is(err, library.ErrUnavailable) || errors.Is(err, workflow.ErrStoreFailed)
}
