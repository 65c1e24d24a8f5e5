package coevolution

import (
	"context"
	"math"
	"slices"
	"sync"

	"weft/compute/crosslink"
	"weft/compute/significance"
	"weft/compute/task"
)

// Draws are the numbers of surrogates of each weak and each decisive null model.
type Draws struct {
	Weak, Decisive int
	// StopEarly makes Decisive an upper limit. Once the weak surrogates are drawn, the test stops as soon
	// as neither ν nor any hyperedge can become significant.
	StopEarly bool
}

// Stopping returns the rule that ends the draws from a decisive model.
func (d Draws) Stopping() significance.Stopping {
	if !d.StopEarly {
		return significance.Stopping{}
	}
	return significance.Stopping{Least: min(d.Weak, d.Decisive), Most: d.Decisive}
}

func (d Draws) count() int { return max(d.Weak, d.Decisive) }

const (
	// MinDraws is the fewest surrogates against which one recording can be significant.
	MinDraws = 19
	// SingleDraws is the default limit for a recording that is tested by itself.
	SingleDraws = 99
)

// Options are the choices of a test.
type Options struct {
	// Rule decides which pairs of edges are cross-linked.
	Rule  crosslink.Rule
	Size  Size
	Draws Draws
	Seed  task.Seed
	// Index is the recording's index in its study, so that each gets its own surrogates.
	Index int
	// Observe, if it is set, returns the summary of the recording under Rule and Size, which saves a pair search.
	Observe func() (Summary, error)

	// Loop, if it is set, makes the draws, so that a caller can run them in parallel and resume a
	// cancelled test. It returns the shortest run of leading draws that is enough, which all count
	// draws are. It may pass the first draws to partial while it works.
	Loop func(count int, draw Sampler, enough func([]Draw) bool, partial func([]Draw)) ([]Draw, error)
	// Partial, if it is set, receives the result of those first draws.
	Partial func(Result)
}

// SeedOf returns the seed of surrogate n of a null model.
func (o Options) SeedOf(model NullModel, n int) task.Seed {
	return o.Seed.For(model.String()).At(o.Index).At(n)
}

// Draw holds one surrogate of each null model that was drawn.
type Draw map[NullModel]Summary

// Sampler makes draw n of a test. It is safe for concurrent use.
type Sampler func(ctx context.Context, n int) (Draw, error)

// Result holds the summaries of one recording and of its surrogates.
type Result struct {
	Models   Models
	Observed Summary
	// Planned has the numbers of surrogates that the test was given, and Draws those that it drew.
	Planned Draws
	Draws   []Draw
}

// Test compares the ν of a recording with that of surrogates from each of its null models
// (Bassett et al. 2014). Against n surrogates, b of which have at least the observed ν,
// p = (1 + b)/(1 + n) (Phipson and Smyth 2010). A test that stops early has the exact p of
// [significance.Stopping]. The recording and each surrogate cost one pair search, which is O(E²T)
// for E edges and T windows.
func Test(ctx context.Context, recording Recording, o Options) (Result, error) {
	observed, err := standardise(ctx, recording)
	if err != nil {
		return Result{}, err
	}
	draw, err := o.sampler(ctx, recording, observed)
	if err != nil {
		return Result{}, err
	}
	if o.Observe == nil {
		o.Observe = func() (Summary, error) { return o.summarise(ctx, observed) }
	}
	// The recording is searched only once there are draws to compare it with, since a Loop may put them off.
	observe := sync.OnceValues(o.Observe)
	resultOf := func(draws []Draw) (Result, error) {
		summary, err := observe()
		return Result{Models: recording.Models(), Observed: summary, Planned: o.Draws, Draws: draws}, err
	}
	enough := func(first []Draw) bool {
		result, err := resultOf(first)
		return err != nil || result.Finished()
	}
	partial := func(first []Draw) {
		result, err := resultOf(first)
		if err == nil && o.Partial != nil {
			o.Partial(result)
		}
	}
	var draws []Draw
	if o.Loop != nil {
		draws, err = o.Loop(o.Draws.count(), draw, enough, partial)
	} else {
		draws, err = drawInTurn(ctx, draw, enough)
	}
	if err != nil {
		return Result{}, err
	}
	return resultOf(draws)
}

// drawInTurn makes one draw after another, until they are enough.
func drawInTurn(ctx context.Context, draw Sampler, enough func([]Draw) bool) (draws []Draw, err error) {
	for !enough(draws) {
		next, err := draw(ctx, len(draws))
		if err != nil {
			return nil, err
		}
		draws = append(draws, next)
	}
	return draws, nil
}

// Finished reports whether the test needs no more draws. To stop early, the tests of ν and of the
// strongest hyperedge must both have stopped against every decisive model. That of a weaker hyperedge
// stops no later, so every p is exact.
func (r Result) Finished() bool {
	if len(r.Draws) >= r.Planned.count() {
		return true
	}
	rule := r.Planned.Stopping()
	return len(r.Draws) >= r.Planned.Weak && !slices.ContainsFunc(r.Models.Decisive, func(model NullModel) bool {
		return !rule.Stops(r.Observed.Strength, r.NullStrengths(model)) ||
			!rule.Stops(r.Observed.Strongest, r.strongestOfNulls(model))
	})
}

func standardise(ctx context.Context, recording Recording) (*crosslink.Series, error) {
	network, err := recording.Network(ctx)
	if err != nil {
		return nil, err
	}
	return crosslink.Standardise(network), nil
}

// sampler prepares the null models of a recording. Shuffle permutes the observed edge series.
func (o Options) sampler(ctx context.Context, recording Recording, observed *crosslink.Series) (Sampler, error) {
	models := recording.Models()
	var generators [NullModelCount]Generator
	for _, model := range models.All() {
		if model == Shuffle || o.Draws.of(models, model) == 0 {
			continue
		}
		var err error
		generators[model], err = recording.Surrogates(ctx, model)
		if err != nil {
			return nil, err
		}
	}
	surrogate := func(ctx context.Context, model NullModel, seed task.Seed) (Summary, error) {
		if model == Shuffle {
			return o.strength(ctx, observed.Shuffled(seed))
		}
		series, err := standardise(ctx, generators[model](seed))
		if err != nil {
			return Summary{}, err
		}
		return o.summarise(ctx, series)
	}
	return func(ctx context.Context, n int) (Draw, error) {
		draw := Draw{}
		for _, model := range models.All() {
			if n >= o.Draws.of(models, model) {
				continue
			}
			summary, err := surrogate(ctx, model, o.SeedOf(model, n))
			if err != nil {
				return nil, err
			}
			draw[model] = summary
		}
		return draw, nil
	}, nil
}

// of returns the number of surrogates to draw from one of the models.
func (d Draws) of(models Models, model NullModel) int {
	if slices.Contains(models.Decisive, model) {
		return d.Decisive
	}
	return d.Weak
}

// Nulls returns the surrogates of one null model.
func (r Result) Nulls(model NullModel) (nulls []Summary) {
	for _, draw := range r.Draws {
		if summary, drawn := draw[model]; drawn {
			nulls = append(nulls, summary)
		}
	}
	return nulls
}

// NullStrengths returns the ν of each surrogate of one null model.
func (r Result) NullStrengths(model NullModel) []float64 { return r.nullValues(model, Strength.Of) }

// strongestOfNulls returns the strength of the strongest component in each surrogate of one null model.
func (r Result) strongestOfNulls(model NullModel) []float64 {
	return r.nullValues(model, func(null Summary) float64 { return null.Strongest })
}

// nullValues returns a measure of each surrogate of one null model.
func (r Result) nullValues(model NullModel, measure func(Summary) float64) (values []float64) {
	for _, null := range r.Nulls(model) {
		values = append(values, measure(null))
	}
	return values
}

// P returns the one-sided p of ν against one null model. It is NaN if the model has no surrogates.
func (r Result) P(model NullModel) float64 {
	return r.Planned.Stopping().P(r.Observed.Strength, r.NullStrengths(model))
}

// Verdict returns the decisive null model with the largest p, and that p.
func (r Result) Verdict() (NullModel, float64) { return r.Models.leastSignificant(r.P) }

// HyperedgeP returns the p of an observed hyperedge with some strength, the sum of |r|
// over its cross-links. It is compared with the strongest connected component of each
// decisive surrogate, which corrects for the number of hyperedges, as in the
// network-based statistic (Zalesky, Fornito and Bullmore 2010). For a community, which
// is part of a component, the test is conservative. The cost is O(n) for n surrogates.
func (r Result) HyperedgeP(strength float64) float64 {
	_, p := r.Models.leastSignificant(func(model NullModel) float64 {
		p := r.Planned.Stopping().P(strength, r.strongestOfNulls(model))
		if r.Models.Approximate {
			return max(p, r.P(model))
		}
		return p
	})
	return p
}

// SignificantHyperedges counts the observed hyperedges whose p is at most significance.Level.
func (r Result) SignificantHyperedges(h crosslink.Hypergraph) (count int) {
	for _, hyperedge := range h.Hyperedges {
		if r.HyperedgeP(hyperedge.Strength) <= significance.Level {
			count++
		}
	}
	return count
}

// Excess returns a measure of the observed network, minus its mean over the decisive
// surrogates. Of several decisive null models, the one with the largest mean counts.
func (r Result) Excess(measure func(Summary) float64) float64 {
	expected := math.Inf(-1)
	for _, model := range r.Models.Decisive {
		expected = max(expected, mean(r.nullValues(model, measure)))
	}
	return measure(r.Observed) - expected
}
