package oscillators

import (
	"math"

	"weft/app/workflow"
	"weft/app/workflow/hypergraph"
	"weft/compute/community"
	"weft/compute/note"
	"weft/internal/notation"
	"weft/plots"
)

// resolution holds, for each partition that was found at one γ, its Rand z-score against the template and its
// number of communities.
type resolution struct {
	Gamma          float64
	Z, Communities workflow.Sample
}

// resolutionSweep is a sweep of γ with the values that are finished.
type resolutionSweep struct {
	simulation
	resolutions []resolution
	step, last  float64 // the step in γ, and the last γ
	gamma       float64 // the γ that the other panels use
}

var resolutionsStep = workflow.NewLongStep("oscillators.resolutions", sweepResolutions)

func sweepResolutions(r *workflow.Run, partial func([]resolution)) ([]resolution, error) {
	sys, err := coupledSystem(r)
	if err != nil || sweepRuns.Get(r) == 0 {
		return nil, err
	}
	template := sys.model.Template()
	var matrix *community.Signed // reused for each γ, which is why the loop is sequential
	atGamma := func(r *workflow.Run, i int) (res resolution, err error) {
		c, err := thresholdStep.Get(r) // only now, so that the loop is forecast before a long simulation
		if err != nil {
			return res, err
		}
		res.Gamma = float64(i+1) * sweepStep.Get(r)
		if matrix == nil {
			matrix, err = community.NewSigned(r.Context(), c.edges.Series, c.edges.Threshold, res.Gamma)
		} else {
			err = matrix.SetResolution(r.Context(), res.Gamma)
		}
		if err != nil {
			return res, err
		}
		partitions, err := matrix.Optimise(r.Context(), sweepRuns.Get(r), workflow.RandomStream(r, seed, "sweep").At(i))
		res.Z = workflow.Map(partitions, func(p community.Partition) float64 { return community.RandZ(p, template) })
		res.Communities = workflow.Map(partitions, func(p community.Partition) float64 { return float64(p.Count()) })
		return res, err
	}
	loop := workflow.Loop[resolution]{
		Label:       "Values of γ",
		Count:       sweepValues.Get(r),
		Cost:        hypergraph.LouvainCost(r, sys.model.Nodes(), sweepRuns.Get(r)),
		Sequential:  true,
		PersistEach: true,
		Item:        atGamma,
	}
	return loop.Step()(r, partial)
}

func resolutionSweepStep(r *workflow.Run, partial func(resolutionSweep)) (resolutionSweep, error) {
	s, err := simulationStep.Get(r)
	if workflow.IsPostponed(err) {
		workflow.Foresee(r, resolutionsStep)
	}
	if err != nil {
		return resolutionSweep{}, err
	}
	step := sweepStep.Get(r)
	last := step * float64(sweepValues.Get(r))
	gamma := hypergraph.Gamma.Get(r)
	return workflow.Then(resolutionsStep, func(finished []resolution) resolutionSweep {
		return resolutionSweep{simulation: s, resolutions: finished, step: step, last: last, gamma: gamma}
	})(r, partial)
}

func resolutionView(s resolutionSweep) workflow.View {
	if len(s.resolutions) == 0 {
		return workflow.SkippedView(sweepRuns)
	}
	chart := plots.Chart{
		X: plots.Axis{Label: "Resolution γ", Min: 0, Max: s.last + s.step},
		Y: plots.Axis{Label: "Match to the template, Rand z-score"},
	}
	if s.gamma <= s.last {
		chart.Add(plots.ReferenceLine{At: s.gamma, Vertical: true, Dash: plots.Dotted})
	}
	table := workflow.NewTable(append([]string{"γ", "mean communities", "mean z", "SD of z"}, quantileColumns...)...)
	var best resolution
	var below, above workflow.Sample
	for _, res := range s.resolutions {
		q, ok := plots.QuantilesOf(res.Z)
		if !ok {
			q = plots.Quantiles{math.NaN(), math.NaN(), math.NaN(), math.NaN(), math.NaN()}
		} else {
			chart.Add(plots.Box{At: res.Gamma, Width: 0.65 * s.step, Quantiles: q, Colour: plots.Blue})
			if best.Z == nil || res.Z.Mean() > best.Z.Mean() {
				best = res
			}
		}
		if res.Gamma < s.gamma-1e-9 {
			below = append(below, res.Z.SD())
		} else {
			above = append(above, res.Z.SD())
		}
		row := []float64{math.Round(res.Gamma*1e9) / 1e9, res.Communities.Mean(), res.Z.Mean(), res.Z.SD()}
		table.Add(workflow.NumberCells(append(row, q[:]...)...)...)
	}
	if best.Z == nil {
		return workflow.EmptyView(
			"At each γ the edges form one community, or none, so their match to the template is undefined.")
	}
	numbers := workflow.NewNumbers()
	numbers.Add("Highest mean Rand z-score", notation.Number(best.Z.Mean()))
	if len(below.Defined()) > 0 && len(above.Defined()) > 0 {
		gamma := notation.Equals("γ", notation.Number(s.gamma))
		numbers.Add("Mean SD of z, below "+gamma, notation.Number(below.Mean()))
		numbers.Add("Mean SD of z, from "+gamma, notation.Number(above.Mean()))
	}
	numbers.Add("Optimisations at each γ", notation.Whole(len(best.Z)))
	return s.finish(workflow.View{
		Figure:  plots.Of(chart),
		Table:   table,
		Finding: "The hyperedges match the template best at " + notation.Equals("γ", notation.Number(best.Gamma)) + ".",
		Numbers: numbers,
		Caption: "The Rand z-score between the template and the result of each optimisation. The dotted line marks " +
			"the γ of the other panels. " + boxCaption,
		Notes: []note.Note{note.Info("The best γ, and the γ from which the optimisations agree, depend on the " +
			"seed.")},
	})
}
