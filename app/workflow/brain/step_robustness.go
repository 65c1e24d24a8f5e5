package brain

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"weft/app/workflow"
	"weft/app/workflow/hypergraph"
	"weft/compute/coevolution"
	"weft/compute/crosslink"
	"weft/compute/scan"
	"weft/compute/task"
	"weft/compute/temporal"
)

// parameterSweep is a parameter of the analysis, with the values at which the analysis is repeated.
type parameterSweep struct {
	// label names the parameter on an axis, column in a table, and noun in a sentence.
	label, column, noun string
	values              []float64
	// inUse is the value that the figure marks. It is NaN if none is. The caption calls it marked.
	inUse  float64
	marked string
	// isCount is set if the values are whole numbers.
	isCount bool
	// scoresAt returns the scores of a recording's connected components at each value.
	scoresAt func(r *workflow.Run, recording coevolution.Recording) ([]coevolution.Scores, error)
	// pairSearches is the cost of one call of scoresAt, as a number of pair searches.
	pairSearches int
}

// sweepScores holds one scan's scores at each value of a sweep, and the mean scores of its nulls.
type sweepScores struct {
	Data, Null []coevolution.Scores
}

// robustness holds the sweeps of the scans that have been analysed so far.
type robustness struct {
	plan
	parameterSweep
	nullsPerScan int
	// sweeps is nil if the scans are too short for more than one value.
	sweeps []sweepScores
}

var (
	thresholdsStep   = newRobustnessStep("Thresholds", plan.thresholdSweep)
	windowCountsStep = newRobustnessStep("Numbers of windows", plan.windowCountSweep)
)

// newRobustnessStep declares the step that runs a sweep on each scan, and on surrogates from its
// strictest null model.
func newRobustnessStep(label string, sweepOf func(plan) (parameterSweep, error)) workflow.Step[robustness] {
	const maxNulls = 5
	compute := func(r *workflow.Run, partial func(robustness)) (b robustness, err error) {
		if b.plan, err = planStep.Get(r); err != nil {
			return b, err
		}
		if b.parameterSweep, err = sweepOf(b.plan); err != nil || len(b.values) < 2 {
			return b, err
		}
		b.nullsPerScan = min((b.nullCount(r)+coevolution.GroupDraws-1)/coevolution.GroupDraws, maxNulls)
		cost := b.searchesCost(r, b.pairSearches, b.pairSearches*b.nullsPerScan)
		sweepScan := func(r *workflow.Run, i int) (sweepScores, error) { return b.sweepScan(r, i, label) }
		step := forEachScan(b.plan, label, cost, withoutPartials(sweepScan))
		return workflow.Then(step, func(sweeps []sweepScores) robustness {
			soFar := b
			soFar.sweeps = sweeps
			return soFar
		})(r, partial)
	}
	return workflow.NewLongStep("brain."+label, compute)
}

// sweepScan runs the sweep on scan i and on its surrogates, and reports progress under a label.
func (b robustness) sweepScan(r *workflow.Run, i int, label string) (sweepScores, error) {
	recording, err := b.recordingOf(r, i)
	if err != nil {
		return sweepScores{}, err
	}
	model := b.nullModels().Strictest()
	surrogate, err := recording.Surrogates(r.Context(), model)
	if err != nil {
		return sweepScores{}, err
	}
	options := coevolution.Options{Seed: task.Seed(seedSetting.Get(r)), Index: i}
	scores := sweepScores{Null: make([]coevolution.Scores, len(b.values))}
	task.Report(r.Context(), task.Progress{Label: label, Total: b.nullsPerScan + 1})
	if scores.Data, err = b.scoresAt(r, recording); err != nil {
		return scores, err
	}
	for n := range b.nullsPerScan {
		task.Report(r.Context(), task.Progress{Label: label, Done: n + 1, Total: b.nullsPerScan + 1})
		null, err := b.scoresAt(r, surrogate(options.SeedOf(model, n)))
		if err != nil {
			return scores, err
		}
		for k := range null {
			floats.AddScaled(scores.Null[k][:], 1/float64(b.nullsPerScan), null[k][:])
		}
	}
	return scores, nil
}

// componentScores returns the scores of the connected components of cross-links at each threshold.
func componentScores(r *workflow.Run, series *crosslink.Series, thresholds ...float64) ([]coevolution.Scores, error) {
	levels, err := series.Sweep(r.Context(), thresholds)
	scores := make([]coevolution.Scores, len(levels))
	for i, level := range levels {
		scores[i] = coevolution.Scores{
			coevolution.Strength:         level.Strength,
			coevolution.HyperedgeCount:   float64(level.Hyperedges),
			coevolution.LargestHyperedge: float64(level.Largest),
		}
	}
	return scores, err
}

// thresholdSweep tries thresholds that are evenly spaced in Fisher's z, on either side of the paper's.
func (p plan) thresholdSweep() (parameterSweep, error) {
	const count, relativeRange = 9, 0.4
	paper, err := crosslink.Rule{}.Threshold(temporal.EdgeCount(len(p.regions)), p.windows.Windows)
	if err != nil {
		return parameterSweep{}, err
	}
	var thresholds []float64
	for _, factor := range floats.Span(make([]float64, count), 1-relativeRange, 1+relativeRange) {
		thresholds = append(thresholds, math.Tanh(factor*math.Atanh(paper)))
	}
	return parameterSweep{
		label:        "Threshold on |r|",
		column:       "Least |r| of a cross-link",
		marked:       "the paper’s threshold",
		noun:         "threshold",
		values:       thresholds,
		inUse:        paper,
		pairSearches: 4, // one search, at a threshold that many pairs pass
		scoresAt: func(r *workflow.Run, recording coevolution.Recording) ([]coevolution.Scores, error) {
			net, err := recording.Network(r.Context())
			if err != nil {
				return nil, err
			}
			return componentScores(r, crosslink.Standardise(net), thresholds...)
		},
	}, nil
}

// hasOwnTimeSteps reports whether the edge series exist without any windows.
func (p plan) hasOwnTimeSteps() bool { return p.isTemporal || p.method.Estimator == scan.EdgeSeries }

// windowCountSweep tries each of some numbers of equal windows that the scans can fill.
func (p plan) windowCountSweep() (parameterSweep, error) {
	counts := []int{8, 10, 12, 15, 20, 25, 30, 40, 50, 60}
	if p.isTemporal || !p.hasOwnTimeSteps() && !p.hasEventWindows {
		counts = slices.Compact(slices.Sorted(slices.Values(append(counts, p.windows.Windows))))
	}
	counts = slices.DeleteFunc(counts, func(count int) bool { return !p.canFill(count) })
	values := workflow.Map(counts, func(count int) float64 { return float64(count) })
	inUse := float64(p.windows.Windows)
	if !slices.Contains(values, inUse) {
		inUse = math.NaN()
	}
	return parameterSweep{
		label:        "Number of windows T",
		column:       "Windows T",
		marked:       "the number in use",
		noun:         "number of windows",
		values:       values,
		inUse:        inUse,
		isCount:      true,
		pairSearches: len(values),
		scoresAt: func(r *workflow.Run, recording coevolution.Recording) ([]coevolution.Scores, error) {
			return p.scoresByWindowCount(r, recording, counts)
		},
	}, nil
}

// equalWindows cuts a scan with a TR into a number of equal windows, or into fewer if it is too short.
func (p plan) equalWindows(count int, tr float64) (scan.Plan, error) {
	method := p.method
	method.Windows = count
	method.Seconds = 0
	method.TR = tr
	return method.Plan(p.samples)
}

// canFill reports whether every scan is long enough for a number of equal windows.
func (p plan) canFill(count int) bool {
	if p.hasOwnTimeSteps() {
		return count <= p.windows.Windows
	}
	return !slices.ContainsFunc(slices.Compact(p.trsInUse()), func(tr float64) bool {
		windows, err := p.equalWindows(count, tr)
		return err != nil || windows.Windows != count
	})
}

// scoresByWindowCount analyses a recording with each number of windows. Edge series with time steps of their
// own are averaged within the windows.
func (p plan) scoresByWindowCount(
	r *workflow.Run, recording coevolution.Recording, counts []int,
) ([]coevolution.Scores, error) {
	networkWith := func(count int) (*temporal.Network, error) {
		signals := recording.(coevolution.Scan)
		windows, err := p.equalWindows(count, signals.Plan.TR)
		if err != nil {
			return nil, err
		}
		return windows.Network(r.Context(), signals.Prepared.Signals)
	}
	if p.hasOwnTimeSteps() {
		whole, err := recording.Network(r.Context())
		if err != nil {
			return nil, err
		}
		networkWith = func(count int) (*temporal.Network, error) {
			return whole.Windowed(0, count, whole.Steps/count), nil
		}
	}
	var all []coevolution.Scores
	for _, count := range counts {
		net, err := networkWith(count)
		if err != nil {
			return nil, err
		}
		edges, err := hypergraph.Prepare(r, net)
		if err != nil {
			return nil, err
		}
		scores, err := componentScores(r, edges.Series, edges.Threshold)
		if err != nil {
			return nil, err
		}
		all = append(all, scores...)
	}
	return all, nil
}

// sweepCurve is one score of a condition at each value of a sweep: its mean over subjects, the standard
// error of that mean, and the mean of the nulls, which is NaN if there are none.
type sweepCurve struct{ mean, sem, null workflow.Sample }

func (b robustness) curve(condition string, measure coevolution.Measure) sweepCurve {
	subjects := b.subjectsOf(condition, len(b.sweeps))
	var curve sweepCurve
	for k := range b.values {
		data := workflow.Sample(subjects.Means(func(i int) float64 { return b.sweeps[i].Data[k][measure] }))
		null := math.NaN()
		if b.nullsPerScan > 0 {
			null = workflow.Sample(subjects.Means(func(i int) float64 { return b.sweeps[i].Null[k][measure] })).Mean()
		}
		curve.mean = append(curve.mean, data.Mean())
		curve.sem = append(curve.sem, data.SEM())
		curve.null = append(curve.null, null)
	}
	return curve
}
