package weighted

import (
	"context"
	"math"
	"sync"

	"weft/app/workflow"
	"weft/compute/note"
	"weft/compute/weights"
	"weft/plots"
)

// WithPruning is an ensemble with the pruning curves of its networks. In a partial result it has only some
// of the networks, or some of the repeats.
type WithPruning struct {
	WithOverlap
	Prunings []weights.Pruning
	Repeats  int
}

// Prune returns the step that prunes an ensemble. It must be used inside a declared step. It computes
// nothing if [PruningRepeats] is 0.
func Prune(m WithOverlap) workflow.Step[WithPruning] {
	return func(r *workflow.Run, partial func(WithPruning)) (WithPruning, error) {
		repeats := PruningRepeats.Get(r)
		if repeats == 0 {
			return WithPruning{WithOverlap: m}, nil
		}
		options := OptionsFor(r, m.Networks[0], repeats)
		if len(m.Networks) > 1 {
			return pruneEachNetwork(m, options)(r, partial)
		}
		return pruneOneNetwork(r.Context(), m, options)(r, partial)
	}
}

// pruneEachNetwork loops over the networks of an ensemble.
func pruneEachNetwork(m WithOverlap, options weights.Options) workflow.Step[WithPruning] {
	seed := m.Seed.For("prune")
	loop := workflow.Loop[weights.Pruning]{
		Label:     "Pruning " + m.Label,
		Count:     len(m.Networks),
		Cost:      PruningCost(m.Networks[0], options),
		Divisible: true,
		Item: func(r *workflow.Run, i int) (weights.Pruning, error) {
			return weights.Robustness(r.Context(), m.Networks[i], options, seed.At(i))
		},
	}
	return workflow.Then(loop.Persisted(), func(finished []weights.Pruning) WithPruning {
		return WithPruning{WithOverlap: m, Prunings: finished, Repeats: options.Repeats}
	})
}

// pruneOneNetwork loops over the repeats of a single network.
func pruneOneNetwork(ctx context.Context, m WithOverlap, options weights.Options) workflow.Step[WithPruning] {
	seed := m.Seed.For("prune")
	// One pruner serves all the repeats, and is not made if they are all stored.
	newPruner := sync.OnceValues(func() (*weights.Pruner, error) {
		return weights.NewPruner(ctx, m.Networks[0], options)
	})
	cost := PruningCost(m.Networks[0], options)
	cost.Seconds /= float64(options.Repeats)
	loop := workflow.Loop[weights.Repeat]{
		Label:       "Pruning " + m.Label,
		Count:       options.Repeats,
		Cost:        cost,
		PersistEach: true,
		Item: func(r *workflow.Run, i int) (weights.Repeat, error) {
			pruner, err := newPruner()
			if err != nil {
				return weights.Repeat{}, err
			}
			return pruner.Repeat(r.Context(), seed.At(i))
		},
	}
	return workflow.Then(loop.Step(), func(finished []weights.Repeat) WithPruning {
		pruning := weights.Summarise(finished)
		return WithPruning{WithOverlap: m, Prunings: []weights.Pruning{pruning}, Repeats: len(finished)}
	})
}

// M returns the pruning asymmetry of each network.
func (p WithPruning) M() workflow.Sample {
	return workflow.Map(p.Prunings, func(one weights.Pruning) float64 { return one.M })
}

// MInterval returns the 95% interval of M from the repeats of a single network, or the mean ± SD over several
// networks.
func (p WithPruning) MInterval() plots.Interval {
	if len(p.Networks) == 1 && len(p.Prunings) == 1 {
		return plots.Interval{Low: p.Prunings[0].Low, High: p.Prunings[0].High}
	}
	return plots.Around(p.M().Mean(), p.M().SD())
}

// Unstable reports whether M is unreliable in more than half of the networks.
func (p WithPruning) Unstable() bool {
	unstable := 0
	for _, one := range p.Prunings {
		if one.Unstable {
			unstable++
		}
	}
	return 2*unstable > len(p.Prunings)
}

// Warnings returns a warning if M is unstable.
func (p WithPruning) Warnings() []note.Note {
	if !p.Unstable() || math.IsNaN(p.M().Mean()) {
		return nil
	}
	return []note.Note{note.Warning("M is unstable, because the null networks are nearly as clustered as the data. " +
		"Do not rely on its size or sign.")}
}
