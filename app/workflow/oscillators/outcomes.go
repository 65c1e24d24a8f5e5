package oscillators

import (
	"errors"
	"math"
	"slices"

	"weft/app/workflow"
	"weft/app/workflow/sweep"
	"weft/compute/task"
)

// outcomes are the scalars of results.json, and the order parameter.
var outcomes = slices.Concat(
	[]sweep.Outcome{
		outcome("strength", "Strength of co-evolution ν", crossLinkStep, func(c crossLinks) float64 {
			return c.totals.Strength
		}),
		outcome("order", "Global order parameter", orderStep, func(o orderResult) float64 { return o.value }),
		outcome("cross-links", "Number of cross-links", crossLinkStep, func(c crossLinks) float64 {
			return float64(c.totals.Links)
		}),
		outcome("threshold", "Cross-link threshold |r|", thresholdStep, func(c edgeSeries) float64 {
			return c.edges.Threshold
		}),
		hyperedgeOutcome("hyperedges", "Number of hyperedges", func(g hyperedgeResult) int {
			return len(g.hyperedges)
		}),
		hyperedgeOutcome("largest-hyperedge", "Size of largest hyperedge", hyperedgeResult.largest),
		outcome("modularity", "Modularity Q", hyperedgeStep, func(g hyperedgeResult) float64 {
			return g.found.Modularity
		}),
		mixingOutcome("within", "Cross-link density, within", func(m mixingResult) float64 { return m.Within }),
		mixingOutcome("between", "Cross-link density, between", func(m mixingResult) float64 {
			return m.Between
		}),
		mixingOutcome("across", "Cross-link density, mixed", func(m mixingResult) float64 { return m.Across }),
		outcome("co-evolving",
			"Edges co-evolve (1 = yes)", comparisonStep(uncoupledNullsStep), nullComparison.verdict),
	},
	nullOutcomes("uncoupled", "uncoupled runs", uncoupledNullsStep),
	nullOutcomes("null", "shuffled nulls", shuffledNullsStep),
)

var errOvershoots = errors.New("the time step is too long for this coupling, so the phases overshoot; lower τ")

// hasSystem is any result that embeds a system.
type hasSystem interface{ baseSystem() system }

func (sys system) baseSystem() system { return sys }

// outcome takes one number from the result of a step. It fails if the time step overshoots, since that
// artefact would look like a trend, unless the user asked for the equation as printed.
func outcome[T hasSystem](key, name string, step workflow.Step[T], value func(T) float64) sweep.Outcome {
	return sweep.Outcome{
		Key:  key,
		Name: name,
		Compute: func(r *workflow.Run) (sweep.OutcomeValues, error) {
			result, err := step.Get(r)
			if err != nil {
				return sweep.OutcomeValues{}, err
			}
			sys := result.baseSystem()
			if sys.model.Overshoots() && !sys.model.AsPrinted {
				return sweep.OutcomeValues{}, errOvershoots
			}
			from := sys.provenance()
			return sweep.OutcomeValues{
				Values: []float64{value(result)},
				Source: "oscillators simulated on " + from.source,
				Origin: from.origin,
				Note:   from.note,
			}, nil
		},
	}
}

// hyperedgeOutcome is a count that is NaN if the search for hyperedges was skipped.
func hyperedgeOutcome(key, name string, count func(hyperedgeResult) int) sweep.Outcome {
	return outcome(key, name, hyperedgeStep, func(g hyperedgeResult) float64 {
		if g.found.Skipped {
			return math.NaN()
		}
		return float64(count(g))
	})
}

// mixingOutcome is a fraction of pairs, for which no permutations are needed.
func mixingOutcome(key, name string, fraction func(mixingResult) float64) sweep.Outcome {
	return outcome(key, name, mixingSteps.Of(0), fraction)
}

// nullComparison is ν with its distribution under one null model.
type nullComparison struct {
	crossLinks
	nulls workflow.Sample
}

// verdict is 1 if the edges co-evolve, 0 if they do not, and NaN if there are no nulls.
func (c nullComparison) verdict() float64 {
	switch {
	case len(c.nulls) == 0:
		return math.NaN()
	case c.coEvolving(c.nulls):
		return 1
	}
	return 0
}

func comparisonStep(nullsStep workflow.Step[[]float64]) workflow.Step[nullComparison] {
	return func(r *workflow.Run, _ func(nullComparison)) (c nullComparison, err error) {
		c.crossLinks, err = crossLinkStep.Get(r)
		if err != nil {
			return c, err
		}
		c.nulls, err = nullsStep.Get(r)
		return c, err
	}
}

func nullOutcomes(key, name string, nullsStep workflow.Step[[]float64]) []sweep.Outcome {
	step := comparisonStep(nullsStep)
	return []sweep.Outcome{
		outcome(key+"-mean", "Mean ν of "+name, step, func(c nullComparison) float64 { return c.nulls.Mean() }),
		outcome(key+"-sd", "SD of ν of "+name, step, func(c nullComparison) float64 { return c.nulls.SD() }),
		outcome(key+"-p", "p against "+name, step, func(c nullComparison) float64 {
			return float64(c.summariseNulls(c.nulls).P)
		}),
	}
}

// orderResult is the global order parameter at the end of the simulation.
type orderResult struct {
	system
	value float64
}

var orderStep = workflow.NewStep("oscillators.order", func(r *workflow.Run) (o orderResult, err error) {
	o.system, err = coupledSystem(r)
	if err != nil {
		return o, err
	}
	if err := r.CheckCost("Simulating", o.model.OrderCost()); err != nil {
		return o, err
	}
	o.value, err = o.model.Order(task.Named(r.Context(), "Simulating"), frequencySeed(r), startSeed(r))
	return o, err
})
