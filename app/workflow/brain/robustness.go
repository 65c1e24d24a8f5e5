package brain

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"weft/app/workflow"
	"weft/app/workflow/hyper"
	"weft/compute/crosslink"
	"weft/compute/scan"
	"weft/compute/task"
	"weft/compute/temporal"
	"weft/plots"
	"weft/plots/notation"
)

// dial is a choice of the analysis that is turned through some values.
type dial struct {
	// label names the axis, and noun the values in a sentence.
	label, noun string
	values      []float64
	inUse       float64
	// turn returns the scores of connected components at each value.
	turn func(r *workflow.Run, m material) ([]scores, error)
	// effort counts the scans that one turn is worth.
	effort int
}

// response is one scan's scores at each value, beside the mean of its nulls'.
type response struct {
	Data, Null []scores
	Censored   bool
}

// robustness is the responses of the scans so far.
type robustness struct {
	plan
	dial
	nulls int // for each scan
	scans []response
}

// turned declares the step that turns a dial for each scan and for its strictest null.
func turned(label string, dialOf func(r *workflow.Run, p plan) (dial, error)) workflow.Step[robustness] {
	return workflow.NewLongStep(func(r *workflow.Run, partial func(robustness)) (b robustness, err error) {
		const mostNulls = 5
		if b.plan, err = planned.Get(r); err != nil {
			return b, err
		}
		if b.dial, err = dialOf(r, b.plan); err != nil || len(b.values) < 2 {
			return b, err
		}
		b.nulls = min((b.nullCount(r)+nullsInGroup-1)/nullsInGroup, mostNulls)
		scans := overScans(b.plan, label, b.cost(r).Times(b.effort*(1+b.nulls)), func(i int) workflow.Step[response] {
			return func(r *workflow.Run, _ func(response)) (response, error) { return b.respond(r, i, label) }
		})
		return workflow.Then(scans, func(some []response) robustness { return robustness{b.plan, b.dial, b.nulls, some} })(r, partial)
	})
}

func (b robustness) respond(r *workflow.Run, member int, label string) (one response, err error) {
	m, err := b.load(r, member)
	if err != nil {
		return one, err
	}
	judged, null, err := m.strictest(r)
	if err != nil {
		return one, err
	}
	one.Censored, one.Null = judged.windows.Censored != nil, make([]scores, len(b.values))
	task.Report(r.Context(), task.Progress{Label: label, Total: b.nulls + 1})
	if one.Data, err = b.turn(r, judged); err != nil {
		return one, err
	}
	for n := range b.nulls {
		task.Report(r.Context(), task.Progress{Label: label, Done: n + 1, Total: b.nulls + 1})
		drawn, err := b.turn(r, null(stream(r, b.strictestKind().String()).At(member).At(n)))
		if err != nil {
			return one, err
		}
		for k := range drawn {
			floats.AddScaled(one.Null[k][:], 1/float64(b.nulls), drawn[k][:])
		}
	}
	return one, nil
}

func levelScores(r *workflow.Run, series *crosslink.Series, thresholds ...float64) (all []scores, err error) {
	levels, err := series.Sweep(r.Context(), thresholds)
	for _, level := range levels {
		all = append(all, scores{level.Strength, float64(level.Hyperedges), float64(level.Largest)})
	}
	return all, err
}

// thresholdDial steps evenly in Fisher's z, to either side of the paper's threshold.
func thresholdDial(_ *workflow.Run, p plan) (d dial, err error) {
	const steps, reach = 9, 0.4
	d = dial{label: "Least |r| of a cross-link", noun: "threshold", effort: 2 * steps}
	if d.inUse, err = (crosslink.Rule{}).Threshold(temporal.EdgeCount(len(p.kept)), p.windows.Windows); err != nil {
		return d, err
	}
	for _, share := range floats.Span(make([]float64, steps), 1-reach, 1+reach) {
		d.values = append(d.values, math.Tanh(share*math.Atanh(d.inUse)))
	}
	d.turn = func(r *workflow.Run, m material) ([]scores, error) {
		net, err := m.network(r)
		if err != nil {
			return nil, err
		}
		return levelScores(r, crosslink.Standardise(net), d.values...)
	}
	return d, nil
}

// windowDial cuts the scan into each number of equal windows that it can fill. Edges
// that come without windows are averaged within them.
func windowDial(_ *workflow.Run, p plan) (dial, error) {
	d := dial{label: "Windows T", noun: "number of windows", inUse: float64(p.windows.Windows)}
	averaged := p.temporal || p.method.Estimator == scan.EdgeSeries
	counts, plans := []int{8, 10, 12, 15, 20, 25, 30, 40, 50, 60}, map[float64]scan.Plan{}
	if p.temporal || !averaged && p.blocks == nil {
		counts = slices.Compact(slices.Sorted(slices.Values(append(counts, p.windows.Windows))))
	}
	for _, n := range counts {
		m := p.method
		m.Windows = n
		if own, err := m.Plan(p.samples); averaged && n <= p.samples || err == nil && own.Windows == n {
			d.values, plans[float64(n)] = append(d.values, float64(n)), own
		}
	}
	if !slices.Contains(d.values, d.inUse) {
		d.inUse = math.NaN()
	}
	d.effort = len(d.values)
	d.turn = func(r *workflow.Run, m material) (all []scores, err error) {
		whole := m.net
		if averaged {
			if whole, err = m.network(r); err != nil {
				return nil, err
			}
		}
		for _, n := range d.values {
			cut := material{m.recording, plans[n]}
			if cut.windows.Preparation = m.windows.Preparation; averaged {
				cut.net = whole.Windowed(0, int(n), whole.Steps/int(n))
			}
			var edges hyper.Edges
			if edges, err = cut.edges(r); err != nil {
				return nil, err
			}
			one, err := levelScores(r, edges.Series, edges.Threshold)
			if all = append(all, one...); err != nil {
				return nil, err
			}
		}
		return all, nil
	}
	return d, nil
}

// along returns, for each value, a score of each subject with a condition.
func (b robustness) along(condition string, score func(one response, value int) float64) []workflow.Sample {
	who, samples := b.people(condition, len(b.scans)), make([]workflow.Sample, len(b.values))
	for k := range samples {
		samples[k] = who.means(func(i int) float64 { return score(b.scans[i], k) })
	}
	return samples
}

func robustnessView(b robustness) workflow.View {
	if b.scans == nil {
		return workflow.Explained(fmt.Sprintf("These data are too short for more than one %s.", b.noun))
	}
	view := workflow.View{Table: workflow.NewTable("measure", "condition", b.label, "mean", "standard error", "mean of the null")}
	var charts []plots.Chart
	var keys []plots.Key
	ahead, peak, varies := map[string]string{}, map[string]string{}, false
	for kind := range byExcess {
		chart := plots.Chart{X: plots.Axis{Label: b.label}, Layers: []plots.Layer{plots.Guide{At: b.inUse, Vertical: true, Dash: plots.Dotted}}}
		var shown workflow.Sample
		for c, condition := range b.conditions {
			data := b.along(condition, func(one response, k int) float64 { return one.Data[k][kind] })
			means, errs := workflow.Pick(data, workflow.Sample.Mean), workflow.Pick(data, workflow.Sample.SEM)
			null := slices.Repeat(workflow.Sample{math.NaN()}, len(means))
			if b.nulls > 0 {
				null = workflow.Pick(b.along(condition, func(one response, k int) float64 { return one.Null[k][kind] }), workflow.Sample.Mean)
			}
			style := b.style(c).Scaled(0.8)
			chart.Add(plots.Line{X: b.values, Y: null, Style: style.With(plots.Dashed).Unmarked().Scaled(0.6), Tag: plots.InSeries(b.name(c), b.strictestKind().label())},
				plots.Line{X: b.values, Y: means, Spread: errs, Style: style, Tag: plots.InSeries(b.name(c))})
			shown = slices.Concat(shown, means, null)
			above := 0
			for k, value := range b.values {
				view.Table.Add(append([]workflow.Cell{workflow.Word(kind.label()), workflow.Word(condition)}, workflow.Nums(value, means[k], errs[k], null[k])...)...)
				if means[k] > null[k] {
					above++
				}
			}
			switch kind {
			case byStrength:
				keys, ahead[condition] = append(keys, plots.Key{Label: b.name(c), Style: style}), notation.Whole(above)
			case byCount:
				if peak[condition] = notation.Undefined; floats.Max(means) > floats.Min(means) {
					peak[condition], varies = notation.Number(b.values[floats.MaxIdx(means)]), true
				}
			default:
			}
		}
		chart.Y = kind.axis(shown)
		chart.Y.Whole = false // these are means
		charts = append(charts, chart)
	}
	view.Result = fmt.Sprintf("Hyperedges are most numerous where the %s is %s.", b.noun, b.perCondition(func(condition string) string { return peak[condition] }))
	if !varies {
		view.Result = fmt.Sprintf("The number of hyperedges is the same at each %s.", b.noun)
	}
	view.Caption = "Hyperedges are connected components, and size is in edges. Bands are ± 1 standard error over subjects; the dotted line marks the paper’s rule at the windows in use."
	if b.nulls > 0 {
		keys = append(keys, plots.Key{Label: b.strictestKind().label(), Style: plots.Style{Colour: plots.Grey, Dash: plots.Dashed, Scale: 0.6}})
		view.Result += fmt.Sprintf(" Of the %d values tried, %s gave a mean ν above its %s null.", len(b.values), b.perCondition(func(condition string) string { return ahead[condition] }), b.strictestKind())
		view.Checks = append(view.Checks, workflow.Note(fmt.Sprintf("This describes, and is no test: it has %s for each scan, and neighbouring values are not independent.", notation.Count(b.nulls, "null"))))
	}
	if slices.ContainsFunc(b.scans, func(one response) bool { return one.Censored }) {
		view.Checks = append(view.Checks, workflow.Note("Sudden motion is censored here, as it is for the verdict."))
	}
	view.Figure = twoByTwo(charts)
	view.Figure.Legend = keys
	return b.finish(view)
}
