package oscillators

import (
	"fmt"
	"maps"

	"gonum.org/v1/gonum/floats"

	"weft/app/workflow"
	"weft/compute/crosslink"
	"weft/compute/kuramoto"
	"weft/compute/significance"
)

// The numbers of seeds on which claims are tested. The claims about kinds of pair get more, because the kinds
// differ little and are cheap to compare.
const (
	defaultSeedCount = 10
	mixingSeedCount  = 30
)

// claimSeed returns the seed of replicate i. It counts from 1 whatever the run's own seed is, and skips
// showcaseSeed, which would favour the paper.
func claimSeed(i int) int {
	if i+1 < showcaseSeed {
		return i + 1
	}
	return i + 2
}

type overrides = map[workflow.Setting]workflow.Value

func valueOf[N int | float64](x N) workflow.Value { return workflow.Value(fmt.Sprint(x)) }

// bySeed declares a step that computes another step at each of several seeds, with some settings fixed, and
// keeps what summarise extracts from each result.
func bySeed[T, U any](
	name, label string, seeds int, fixed overrides, step workflow.Step[T], summarise func(T) U,
) workflow.Step[[]U] {
	atSeed := func(r *workflow.Run, i int) (stats U, err error) {
		values := overrides{seed: valueOf(claimSeed(i))}
		maps.Copy(values, fixed)
		result, _, err := workflow.Vary(workflow.NewVariations(), r, values, step.Get)
		if err != nil {
			return stats, err
		}
		return summarise(result), nil
	}
	loop := workflow.Loop[U]{Label: label, Count: seeds, Sequential: true, PersistEach: true, Item: atSeed}
	return workflow.NewStep(name, loop.Step().Get)
}

// synchronyStats is the mean final synchrony of the two kinds of edge.
type synchronyStats struct{ Within, Between, BetweenSD float64 }

var synchronyBySeed = bySeed("oscillators.synchronyBySeed", "Synchrony at each seed", defaultSeedCount, nil,
	simulationStep, simulation.synchronyStats)

func (s simulation) synchronyStats() synchronyStats {
	weights, _ := s.finalWeights()
	within, between := s.byKind(weights)
	return synchronyStats{Within: within.Mean(), Between: between.Mean(), BetweenSD: between.SD()}
}

// nullTestStats is ν, the mean ν of each null model, and whether ν significantly exceeds each.
type nullTestStats struct {
	Strength, Shuffled, Uncoupled float64
	BeatsShuffled, BeatsUncoupled bool
}

var nullTestsBySeed = bySeed("oscillators.nullTestsBySeed",
	"Null models at each seed", defaultSeedCount, overrides{shuffleCount: valueOf(defaultUncoupled)}, nullTestStep,
	nullTest.stats)

func (t nullTest) stats() nullTestStats {
	return nullTestStats{
		Strength:       t.totals.Strength,
		Shuffled:       t.shuffled.Mean(),
		Uncoupled:      t.uncoupled.Mean(),
		BeatsShuffled:  t.summariseNulls(t.shuffled).P <= significance.Level,
		BeatsUncoupled: t.coEvolving(t.uncoupled),
	}
}

// componentStats counts the connected components of the cross-links, the edges in the largest component, and
// the edges of the network.
type componentStats struct{ Components, Largest, Edges int }

var componentsBySeed = bySeed("oscillators.componentsBySeed",
	"Components at each seed", defaultSeedCount, overrides{method: "components"}, hyperedgeStep,
	hyperedgeResult.componentStats)

func (g hyperedgeResult) componentStats() componentStats {
	return componentStats{Components: len(g.hyperedges), Largest: g.largest(), Edges: g.net.Edges()}
}

var mixingsBySeed = bySeed(
	"oscillators.mixingsBySeed",
	"Types of pair at each seed",
	mixingSeedCount,
	overrides{permutations: "199"},
	mixingStep,
	func(m mixingResult) crosslink.Mixing { return m.Mixing },
)

// hyperedgeStats is what the claims need to know about a hyperedge.
type hyperedgeStats struct {
	Shape kuramoto.ProfileClass
	Edges int
	// OfWithin and OfBetween are the fractions of all edges of each kind that it holds.
	OfWithin, OfBetween float64
	// Breadth is the range of its edges' final weights, as a fraction of the range over all edges.
	Breadth float64
}

// seedHyperedges are the hyperedges of one seed, largest first.
type seedHyperedges []hyperedgeStats

var hyperedgesBySeed = bySeed("oscillators.hyperedgesBySeed", "Hyperedges at each seed", defaultSeedCount, nil,
	hyperedgeStep, hyperedgeResult.hyperedgeStats)

func (g hyperedgeResult) hyperedgeStats() (all seedHyperedges) {
	weights, _ := g.finalWeights()
	breadth := func(values []float64) float64 { return floats.Max(values) - floats.Min(values) }
	for _, h := range g.hyperedges {
		ofWithin, ofBetween := g.fractions(h)
		all = append(all, hyperedgeStats{
			Shape:     h.shape,
			Edges:     len(h.edges),
			OfWithin:  ofWithin,
			OfBetween: ofBetween,
			Breadth:   breadth(h.values(weights)) / breadth(weights),
		})
	}
	return all
}

// The claims sweep γ in longer steps than the panel does. One of the values is the paper's γ, and the number
// of runs gives each SD of z to within about an eighth.
const (
	coarseStep   = 0.6
	coarseValues = 6
	coarseRuns   = 30
)

// resolutionSeries is the sweep of γ at one seed.
type resolutionSeries []resolution

var resolutionsBySeed = bySeed(
	"oscillators.resolutionsBySeed",
	"Values of γ at each seed",
	defaultSeedCount,
	overrides{sweepStep: valueOf(coarseStep), sweepValues: valueOf(coarseValues), sweepRuns: valueOf(coarseRuns)},
	resolutionsStep,
	func(all []resolution) resolutionSeries { return all },
)
