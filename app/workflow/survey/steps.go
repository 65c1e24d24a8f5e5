package survey

import (
	"slices"

	"weft/app/workflow"
	"weft/app/workflow/weighted"
	"weft/compute/task"
	"weft/compute/weights"
)

// overlapSteps give a subject's networks with their link clustering. The other steps start from these.
var overlapSteps = workflow.NewSteps("survey.measured", func(r *workflow.Run, s subject) (weighted.WithOverlap, error) {
	e, err := s.ensemble(r)
	if err != nil {
		return weighted.WithOverlap{}, err
	}
	m, err := weighted.LinkOverlap(r, e)
	if err == nil && s.model == nil {
		m.Notes = slices.Concat(m.Warnings(), m.Notes)
	}
	return m, err
})

// overlapBasedSteps declares steps that compute something from a subject's link clustering.
func overlapBasedSteps[T any](
	name string, compute func(r *workflow.Run, m weighted.WithOverlap) (T, error),
) *workflow.Steps[subject, T] {
	return workflow.NewSteps(name, func(r *workflow.Run, s subject) (result T, err error) {
		m, err := overlapSteps.Of(s).Get(r)
		if err != nil {
			return result, err
		}
		return compute(r, m)
	})
}

var excessSteps = overlapBasedSteps("survey.ranked", weighted.ExcessByRank)

var pruningSteps = workflow.NewLongSteps("survey.pruned", prune)

func prune(r *workflow.Run, s subject, partial func(weighted.WithPruning)) (weighted.WithPruning, error) {
	m, err := overlapSteps.Of(s).Get(r)
	if err != nil {
		return weighted.WithPruning{}, err
	}
	return weighted.Prune(m)(r, partial)
}

// percolationResult is a subject with the giant component of its first network under pruning.
type percolationResult struct {
	weighted.Ensemble
	weights.Percolation
}

var percolationSteps = overlapBasedSteps("survey.cohered", percolate)

func percolate(r *workflow.Run, m weighted.WithOverlap) (percolationResult, error) {
	percolation, err := workflow.Persist(r, "cohesion", func() (weights.Percolation, error) {
		label := "Percolation of " + m.Label
		g := m.Networks[0]
		repeats := percolationRepeats.Get(r)
		if err := r.CheckCost(label, weighted.CostPerLink(g, 50, 100).Times(repeats)); err != nil {
			return weights.Percolation{}, err
		}
		return weights.Percolate(task.Named(r.Context(), label), g, repeats, m.Seed.For("cohesion"))
	})
	return percolationResult{Ensemble: m.Ensemble, Percolation: percolation}, err
}

// eachSubject returns a step that lists the result of another step for each subject.
func eachSubject[T any](pick subjectsFunc, step func(subject) workflow.Step[T]) workflow.Step[[]T] {
	return func(r *workflow.Run, _ func([]T)) ([]T, error) {
		picked, err := pick(r)
		if err != nil {
			return nil, err
		}
		results := make([]T, len(picked))
		for i, s := range picked {
			results[i], err = step(s).Get(r)
			if err != nil {
				return nil, err
			}
		}
		return results, nil
	}
}

// subjectsView returns a step that computes another step for each subject in turn, and draws the results.
func subjectsView[T any](
	pick subjectsFunc, step func(subject) workflow.Step[T], draw func([]T) workflow.View,
) workflow.Step[workflow.View] {
	return func(r *workflow.Run, partial func(workflow.View)) (workflow.View, error) {
		picked, err := pick(r)
		if err != nil {
			return workflow.View{}, err
		}
		var steps []workflow.Step[T]
		for _, s := range picked {
			steps = append(steps, step(s))
		}
		var selects *workflow.Question
		if slices.ContainsFunc(picked, func(s subject) bool { return s.model == nil }) {
			_, question, err := selectableNetworks(r)
			if err != nil {
				return workflow.View{}, err
			}
			selects = &question
		}
		return workflow.Then(workflow.Sequence(steps...), func(all []T) workflow.View {
			view := draw(all)
			view.Selection = selects
			return view
		})(r, partial)
	}
}

func analysisStep(s subject) workflow.Step[weighted.Analysis] {
	return func(r *workflow.Run, _ func(weighted.Analysis)) (a weighted.Analysis, err error) {
		workflow.Foresee(r, excessSteps.Of(s), pruningSteps.Of(s))
		a.Excess, err = excessSteps.Of(s).Get(r)
		if err != nil {
			return a, err
		}
		a.Pruning, err = pruningSteps.Of(s).Get(r)
		return a, err
	}
}
