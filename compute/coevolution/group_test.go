package coevolution_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"weft/compute/coevolution"
	"weft/compute/task"
)

// designOf reads recordings such as "a0 a1 b0": a subject's letter, and a condition.
func designOf(recordings string) (design coevolution.Design) {
	for recording := range strings.FieldsSeq(recordings) {
		design = append(design, coevolution.Member{Subject: recording[:1], Condition: recording[1:]})
	}
	return design
}

// resultOf returns a result with an observed ν, and the ν of each stationary surrogate.
func resultOf(observed float64, nulls ...float64) coevolution.Result {
	result := coevolution.Result{Models: coevolution.Scan{}.Models()}
	result.Observed.Strength = observed
	for _, null := range nulls {
		summary := coevolution.Summary{Strength: null, Strongest: null}
		result.Draws = append(result.Draws, coevolution.Draw{coevolution.Stationary: summary})
	}
	return result
}

func TestOnlyACloseResultOfAutomaticDrawsIsRedrawn(t *testing.T) {
	t.Parallel()
	first := coevolution.Draws{Weak: 3, Decisive: 3}
	again := coevolution.Draws{Weak: 3, Decisive: 30}
	type draws = []coevolution.Draws
	for name, c := range map[string]struct {
		excesses []float64
		given    coevolution.Draws
		want     draws
		p        float64
	}{
		"clear":   {excesses: []float64{1, 1, 1, 1, 1, 1, 1, 1}, want: draws{first}, p: 1.0 / 256},
		"close":   {excesses: []float64{1, 1, 1, 1, 1, 1, 1, -1}, want: draws{first, again}, p: 9.0 / 256},
		"far":     {excesses: []float64{1, 1, 1, 1, 1, -1, -1, -1}, want: draws{first}, p: 93.0 / 256},
		"given":   {excesses: []float64{1, 1, 1, 1, 1, 1, 1, -1}, given: first, want: draws{first}, p: 9.0 / 256},
		"too few": {excesses: []float64{1, 1, 1, 1}, want: draws{{Weak: 39, Decisive: 99}}, p: 0.01},
	} {
		var requested []coevolution.Draws
		group := coevolution.Group{Design: designOf("a b c d e f g h")[:len(c.excesses)]}
		group.TestEach = func(draws coevolution.Draws) (results []coevolution.Result, _ error) {
			requested = append(requested, draws)
			for _, excess := range c.excesses {
				results = append(results, resultOf(excess, make([]float64, draws.Decisive)...))
			}
			return results, nil
		}
		result, err := coevolution.TestGroup(t.Context(), group, coevolution.Options{Draws: c.given})
		if err != nil {
			t.Fatal(err)
		}
		last := c.want[len(c.want)-1]
		if !slices.Equal(requested, c.want) || result.Draws != last || len(result.Results[0].Draws) != last.Decisive ||
			result.Verdicts()[0].P != c.p {
			t.Errorf("%s: drew %v for p = %v; want %v for %v", name, requested, result.Verdicts()[0].P, c.want, c.p)
		}
	}
}

func TestVerdictsAreCorrectedForTheNumberOfConditions(t *testing.T) {
	t.Parallel()
	nulls := make([]float64, 99)
	for i := range nulls {
		nulls[i] = float64(i + 1)
	}
	result := coevolution.GroupResult{Design: designOf("a0 a1 a2"),
		Results: []coevolution.Result{resultOf(97.5, nulls...), resultOf(200, nulls...), resultOf(50.5, nulls...)}}
	for i, want := range [][2]float64{{0.03, 0.06}, {0.01, 0.03}, {0.5, 0.5}} {
		got := result.Verdicts()[i]
		if math.Abs(got.P-want[0]) > 1e-12 || math.Abs(got.CorrectedP-want[1]) > 1e-12 {
			t.Errorf("got %+v, want %v", got, want)
		}
	}
}

func TestEveryDesignCanReachSignificance(t *testing.T) {
	t.Parallel()
	for conditions := 1; conditions <= 12; conditions++ {
		for subjects := 1; subjects <= 9; subjects++ {
			var group coevolution.Group
			for i := range conditions * subjects {
				member := coevolution.Member{Subject: fmt.Sprint(i), Condition: fmt.Sprint(i / subjects)}
				group.Design = append(group.Design, member)
			}
			group.TestEach = func(draws coevolution.Draws) ([]coevolution.Result, error) {
				result := resultOf(1, make([]float64, draws.Decisive)...)
				return slices.Repeat([]coevolution.Result{result}, len(group.Design)), nil
			}
			result, err := coevolution.TestGroup(t.Context(), group, coevolution.Options{})
			p := result.Verdicts()[0].CorrectedP
			if err != nil || p > 0.05 {
				t.Errorf("%d conditions of %d subjects: p = %v, %v", conditions, subjects, p, err)
			}
		}
	}
}

func TestRepeatedRecordingsAreAveraged(t *testing.T) {
	t.Parallel()
	result := coevolution.GroupResult{Design: designOf("a a a a b c d e")}
	for _, observed := range []float64{9, -1, -1, -1, 1, 1, 1, 1} {
		result.Results = append(result.Results, resultOf(observed, 0))
	}
	if p := result.P("", coevolution.Stationary); p != 1.0/32 {
		t.Errorf("five subjects with an excess give p = %v", p)
	}
}

func TestAHyperedgeIsComparedWithTheStrongestOfEachNull(t *testing.T) {
	t.Parallel()
	result := resultOf(10, 1, 2, 3, 6)
	for strength, want := range map[float64]float64{7: 0.2, 6: 0.4, 2.5: 0.6, 1: 1} {
		if got := result.HyperedgeP(strength); got != want {
			t.Errorf("a strength of %v has p = %v, want %v", strength, got, want)
		}
	}
	if got := result.Excesses()[coevolution.Strength]; got != 7 {
		t.Errorf("the excess is %v", got)
	}
}

func TestMoreDrawsAndMoreWorkersKeepTheFirstSurrogates(t *testing.T) {
	t.Parallel()
	test := func(workers, decisive int) coevolution.Result {
		options := coevolution.Options{Draws: coevolution.Draws{Weak: 3, Decisive: decisive}, Seed: 1}
		result, err := coevolution.Test(task.WithWorkers(t.Context(), workers), exampleScan(1, 1), options)
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	few, many := test(1, 3), test(4, 8)
	if !reflect.DeepEqual(few.Draws, many.Draws[:3]) || len(many.Nulls(coevolution.Shuffle)) != 3 ||
		len(many.Nulls(coevolution.Stationary)) != 8 {
		t.Errorf("got %v and %v", few.Draws, many.Draws)
	}
}

func TestStoppingEarlyKeepsTheVerdictAndEverySignificantP(t *testing.T) {
	t.Parallel()
	var stopped, significant int
	for seed := range task.Seed(12) {
		recording := exampleScan(seed, float64(seed%2)*1.5)
		test := func(stopEarly bool) coevolution.Result {
			options := coevolution.Options{Draws: coevolution.Draws{Weak: 3, Decisive: 99, StopEarly: stopEarly}}
			result, err := coevolution.Test(t.Context(), recording, options)
			if err != nil {
				t.Fatal(err)
			}
			return result
		}
		early, full := test(true), test(false)
		if !reflect.DeepEqual(early.Draws, full.Draws[:len(early.Draws)]) {
			t.Fatal("stopping changed the surrogates")
		}
		if len(early.Draws) < len(full.Draws) {
			stopped++
		}
		// The draws that were left out must not change any p.
		continued := full
		continued.Planned = early.Planned
		weakerP := func(r coevolution.Result) float64 { return r.HyperedgeP(r.Observed.Strongest / 2) }
		for _, p := range []func(coevolution.Result) float64{verdictP, strongestHyperedgeP, weakerP} {
			if p(full) <= 0.05 {
				significant++
			}
			if p(early) != p(continued) || min(p(early), p(full)) <= 0.05 && p(early) != p(full) {
				t.Errorf("seed %d: p = %v after %d draws, and %v after all", seed, p(early), len(early.Draws), p(full))
			}
		}
	}
	if stopped < 4 || significant < 4 {
		t.Errorf("%d tests stopped, and %d p values were significant", stopped, significant)
	}
}
