package sweep

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"weft/app/workflow"
	"weft/compute/note"
	"weft/internal/notation"
	"weft/plots"
)

// curve is the outcome of one condition, network or rule.
type curve struct {
	name string
	// samples has the outcome over the seeds, for each value of the setting.
	samples []workflow.Sample
}

// tabulate sorts the replicates into curves and a table. It also returns the values of the last replicate
// that has any, which say where the data come from.
func (res results) tabulate() (curves []curve, table workflow.Table, last OutcomeValues) {
	table = workflow.NewTable("of", res.setting.Info().Name, "seed", res.outcome.Name, "data")
	for i, rep := range res.replicates {
		for k, outcome := range rep.Values {
			last = rep.OutcomeValues
			name := ""
			if rep.Names != nil {
				name = rep.Names[k]
			}
			c := slices.IndexFunc(curves, func(other curve) bool { return other.name == name })
			if c < 0 {
				c = len(curves)
				curves = append(curves, curve{name: name, samples: make([]workflow.Sample, len(res.values))})
			}
			sample := &curves[c].samples[i/res.seedCount]
			*sample = append(*sample, outcome)
			table.Add(
				workflow.TextCell(name),
				workflow.NumberCell(res.value(i)),
				workflow.NumberCell(res.seed(i)),
				workflow.NumberCell(outcome),
				workflow.TextCell(rep.Origin),
			)
		}
	}
	if last.Names == nil { // a single curve needs no column of names
		table.Columns = table.Columns[1:]
		for i := range table.Rows {
			table.Rows[i] = table.Rows[i][1:]
		}
	}
	return curves, table, last
}

// maxCurves is the number of curves beyond which only their mean and SD are drawn.
const maxCurves = 12

func (c curve) means() workflow.Sample { return workflow.Map(c.samples, workflow.Sample.Mean) }

// pool returns one curve whose samples are the means of several.
func pool(curves []curve) curve {
	pooled := curve{samples: make([]workflow.Sample, len(curves[0].samples))}
	for _, c := range curves {
		for k, mean := range c.means() {
			pooled.samples[k] = append(pooled.samples[k], mean)
		}
	}
	return pooled
}

func (res results) view() workflow.View {
	curves, table, last := res.tabulate()
	curves = slices.DeleteFunc(curves, func(c curve) bool { return len(c.means().Defined()) == 0 })
	if len(curves) == 0 {
		view := workflow.EmptyView(fmt.Sprintf("“%s” is undefined at every value that was tried.", res.outcome.Name))
		view.Notes = res.notes()
		return view
	}
	view := workflow.View{Table: table, Notes: res.notes()}
	seeds := notation.Count(res.seedCount, "seed")
	view.Caption = "Lines show the mean over " + seeds + ", and bands show ± 1 SD. Each dot is one run."
	switch {
	case len(curves) == 1:
		view.Figure = res.figure(curves, "One run")
		view.Finding = res.describe(curves[0])
		view.Numbers = res.numbersByValue(curves[0])
	case len(curves) <= maxCurves:
		view.Figure = res.figure(curves, "One run")
		view.Finding = res.compareEnds(curves)
		view.Numbers = res.numbersByCurve(curves)
	default:
		pooled := pool(curves)
		view.Figure = res.figure([]curve{pooled}, "Mean of one curve")
		view.Finding = res.compareEnds(curves)
		view.Numbers = res.numbersByValue(pooled)
		view.Caption = fmt.Sprintf("There are %s, and each dot is the mean of one of them over %s. The line shows "+
			"the mean of the dots, and the band shows ± 1 SD.",
			notation.Count(len(curves), "curve"), seeds)
	}
	view.Figure.Note = last.Note
	view.Caption += " From " + last.Source + "."
	return view
}

// figure draws the mean and the SD of each curve, over dots that have a name.
func (res results) figure(curves []curve, dotName string) plots.Figure {
	chart := plots.Chart{
		X: plots.Axis{
			Label:   res.setting.Info().Name,
			Include: res.values,
			Whole:   res.setting.Form().Limits.Step == 1,
		},
		Y: plots.Axis{Label: res.outcome.Name},
	}
	if res.logarithmic {
		chart.X.Scale = plots.Log
	}
	var keys []plots.Key
	var allMeans workflow.Sample
	for i, c := range curves {
		style := plots.Nth(i)
		meanLine := plots.Line{
			X:      res.values,
			Y:      c.means(),
			Spread: workflow.Map(c.samples, workflow.Sample.SD),
			Style:  style,
			Tag:    plots.InSeries(c.name).With(plots.Named("Mean ± SD")),
		}
		chart.Add(res.dots(c, dotName, style.Colour), meanLine)
		allMeans = append(allMeans, meanLine.Y...)
		if len(curves) > 1 {
			keys = append(keys, plots.Key{Label: c.name, Style: style})
		}
	}
	chart.Y.Scale = allMeans.Scale()
	figure := plots.Of(chart)
	figure.Legend = keys
	return figure
}

// dots returns a dot for each value in the samples of a curve.
func (res results) dots(c curve, name string, colour plots.Colour) (dots plots.Points) {
	style := plots.Style{Colour: colour.Faded(0.45), Marker: plots.Circle, Scale: 0.45}
	tag := plots.InSeries(c.name).With(plots.Named(name))
	for k, sample := range c.samples {
		for _, outcome := range sample {
			dots = append(dots, plots.Point{X: res.values[k], Y: outcome, Style: style, Tag: tag})
		}
	}
	return dots
}

// describe says where a curve is lowest and highest.
func (res results) describe(c curve) string {
	means := c.means()
	low := slices.Min(means.Defined())
	high := slices.Max(means.Defined())
	if low == high {
		return fmt.Sprintf("“%s” is %s at every value.", res.outcome.Name, notation.Number(low))
	}
	return fmt.Sprintf("“%s” is lowest when “%s” is %g, and highest when it is %g.", res.outcome.Name,
		res.setting.Info().Name, res.values[slices.Index(means, low)], res.values[slices.Index(means, high)])
}

// compareEnds counts the curves that end higher than they start, and those that end lower. It uses the first and the
// last value at which each is defined.
func (res results) compareEnds(curves []curve) string {
	var higher, lower int
	for _, c := range curves {
		means := c.means().Defined()
		switch change := means[len(means)-1] - means[0]; {
		case change > 0:
			higher++
		case change < 0:
			lower++
		}
	}
	return fmt.Sprintf("As “%s” goes from %g to %g, “%s” ends higher in %s of %s, and lower in %s.",
		res.setting.Info().Name, res.values[0], res.values[len(res.values)-1], res.outcome.Name,
		notation.Whole(higher), notation.Count(len(curves), "curve"), notation.Whole(lower))
}

// numbersByValue has the mean and the SD of a curve at each value of the setting.
func (res results) numbersByValue(c curve) workflow.Numbers {
	numbers := workflow.NewNumbers("Mean", "SD")
	for k, sample := range c.samples {
		if len(sample) > 0 {
			numbers.Add(fmt.Sprintf("At %g", res.values[k]),
				notation.Number(sample.Mean()), notation.Number(sample.SD()))
		}
	}
	return numbers
}

// numbersByCurve has the mean of each curve at the two ends of the sweep.
func (res results) numbersByCurve(curves []curve) workflow.Numbers {
	last := len(res.values) - 1
	numbers := workflow.NewNumbers("Start", "End")
	for _, c := range curves {
		numbers.Add(c.name, notation.Number(c.samples[0].Mean()), notation.Number(c.samples[last].Mean()))
	}
	return numbers
}

// constant reports whether the sweep is finished, and each seed gave the same outcome at all values. A
// setting can be read and yet have no effect, as the number of windows has none on a temporal network that
// comes with its own time steps.
func (res results) constant() bool {
	for i, rep := range res.replicates {
		if rep.Problem != "" || !floats.Same(rep.Values, res.replicates[i%res.seedCount].Values) {
			return false
		}
	}
	finished := len(res.replicates) == len(res.values)*res.seedCount
	return finished && len(workflow.Sample(res.replicates[0].Values).Defined()) > 0
}

func (res results) notes() (notes []note.Note) {
	var failedValues []string
	var firstProblem string
	var usedSetting, usedSeed bool
	for i, rep := range res.replicates {
		usedSetting = usedSetting || rep.UsedSetting
		usedSeed = usedSeed || rep.UsedSeed
		for _, n := range rep.Notes {
			if n.Warning {
				notes = append(notes, n)
			}
		}
		if rep.Problem != "" {
			failedValues = append(failedValues, fmt.Sprint(res.value(i)))
			firstProblem = cmp.Or(firstProblem, rep.Problem)
		}
	}
	if failedValues != nil {
		text := fmt.Sprintf("There is no result at %s: %s", notation.Some(slices.Compact(failedValues)), firstProblem)
		notes = append(notes, note.Warning(notation.Sentence(text)))
	}
	name := res.setting.Info().Name
	switch {
	case !usedSetting:
		notes = append(notes, note.Warning(fmt.Sprintf("With these settings, “%s” does not affect this result.",
			name)))
	case res.constant():
		notes = append(notes,
			note.Warning(fmt.Sprintf("Every value gives exactly the same result. “%s” may have no effect on these "+
				"data, so this alone does not show that the result is robust.",
				name)))
	}
	if !usedSeed {
		notes = append(notes, note.Info("This result involves no random choices, so it does not vary with the seed."))
	}
	return append(notes, note.Info("Choosing the best value after a sweep overstates the result."))
}
