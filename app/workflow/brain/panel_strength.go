package brain

import (
	"fmt"

	"weft/app/workflow"
	"weft/compute/coevolution"
	"weft/internal/notation"
	"weft/plots"
)

var strengthPanel = &workflow.Panel{
	Name:  "strength",
	Ref:   workflow.Bassett.Fig("3b"),
	Title: "Is it real? Test against null models",
	Topic: testTopic,
	Description: "The strength of co-evolution ν is the signed sum of the correlations of all cross-links. It is " +
		"compared with ν in surrogate data from several null models. For signals, the verdict rests on the " +
		"stationary null, which keeps the static connectivity and removes its changes over time.",
	Suggestion: "Compare the null models. Static connectivity alone beats the shuffle and independent nulls, which " +
		"the paper uses. Do the data also beat the stationary null?",
	Slow:    true,
	Ignores: []workflow.Setting{groupingSetting, sizeSetting},
	View:    workflow.Then(nullTestStep, strengthView),
}

func strengthView(t nullTest) workflow.View {
	view := workflow.View{
		Finding: t.verdictInWords(),
		Numbers: t.verdictNumbers(),
		Table:   t.strengthTable(),
		Notes:   t.verdictNotes(),
	}
	if len(t.scans) == 1 {
		view.Figure = t.scanStrengthFigure()
		view.Caption = t.scanStrengthCaption()
	} else {
		view.Figure = t.groupStrengthFigure()
		view.Caption = "Large markers are the mean ν ± its standard error, filled for the data and open for the null " +
			"models. Small dots are subjects."
	}
	if len(t.conditions) > 1 {
		view.Caption += " Each condition is tested against its own surrogates, with Holm’s correction."
	}
	view.Caption += " The axis is logarithmic away from 0."
	return t.annotate(view)
}

// strengthChart returns an empty chart of ν, with a column for the first condition and one for each null model.
func (t nullTest) strengthChart() plots.Chart {
	names := []string{t.conditionName(0)}
	for _, model := range t.nullModels().All() {
		names = append(names, notation.Capital(model.String())+"\nnull")
	}
	return plots.Chart{
		X: plots.Categories("", names...),
		Y: plots.Axis{Label: "Strength of co-evolution ν", Scale: plots.SignedLog, Include: []float64{0, 10}},
	}
}

// scanStrengthFigure draws the ν of a single scan beside a box for each null model.
func (t nullTest) scanStrengthFigure() plots.Figure {
	strength := t.results[0].Totals.Strength
	chart := t.strengthChart()
	if t.allTested() {
		chart.Add(plots.ReferenceLine{At: strength, Dash: plots.Dotted})
		for i, model := range t.nullModels().All() {
			chart.Add(nullLayer(float64(i+1), t.testOf(0).NullStrengths(model), t.nullStyle(model).Colour))
		}
	}
	chart.Add(plots.Points{{Y: strength, Style: t.conditionStyle(0).With(plots.NoLine).Scaled(1.6)}})
	return plots.Of(chart)
}

func (t nullTest) scanStrengthCaption() string {
	caption := fmt.Sprintf("ν from %s with |r| above %s.",
		notation.Count(t.results[0].Totals.Links, "cross-link"), notation.Fixed(t.results[0].Threshold, 3))
	if !t.allTested() {
		return caption
	}
	var counts []string
	var hasBoxes, hasDots bool
	for _, model := range t.nullModels().All() {
		count := len(t.testOf(0).Nulls(model))
		counts = append(counts, fmt.Sprint(count, " ", model))
		hasBoxes = hasBoxes || count >= minForBox
		hasDots = hasDots || count < minForBox
	}
	caption += fmt.Sprintf(" There are %s surrogates.", notation.List(counts))
	if hasBoxes {
		caption += " Boxes show their median, quartiles and central 95%."
	}
	if hasDots {
		caption += " Small dots are single surrogates."
	}
	return caption
}

// minForBox is the fewest surrogates that are drawn as a box.
const minForBox = coevolution.MinDraws

// nullLayer draws the ν of a null model's surrogates at x: as a box, or as dots if they are few.
func nullLayer(x float64, strengths []float64, colour plots.Colour) plots.Layer {
	quantiles, ok := plots.QuantilesOf(strengths)
	if ok && len(strengths) >= minForBox {
		return plots.Box{At: x, Width: 0.45, Quantiles: quantiles, Colour: colour}
	}
	var dots plots.Points
	for i, strength := range strengths {
		style := plots.Style{Colour: colour, Marker: plots.Circle, Scale: 0.6}
		dots = append(dots, plots.Point{X: x + 2*jitter(i), Y: strength, Style: style})
	}
	return dots
}

// dotsAndMean returns a small dot for each subject, a little to the left of x, and a marker at x for their mean.
func dotsAndMean(
	x float64, subjects coevolution.Subjects, values workflow.Sample, style plots.Style, tag *plots.Tag,
) (dots plots.Points, mean plots.Point) {
	for i, value := range values {
		dots = append(dots, plots.Point{
			X:     x - 0.2 + jitter(i),
			Y:     value,
			Style: plots.Style{Colour: style.Colour.Faded(0.45), Marker: plots.Circle, Scale: 0.45},
			Tag:   tag.With(plots.Named(subjects[i].Name)),
		})
	}
	return dots, meanMarker(x, values, style, tag.With(plots.Named(meanMarkerName)))
}

// groupStrengthFigure draws the ν of several scans. With one condition, each null model has a column. With
// several, each condition has a column, in which the means of the null models stand beside the data.
func (t nullTest) groupStrengthFigure() plots.Figure {
	chart := t.strengthChart()
	for c, condition := range t.conditions {
		subjects := t.subjectsOf(condition, len(t.results))
		dots, mean := dotsAndMean(float64(c), subjects, t.strengths(condition), t.conditionStyle(c).Scaled(1.2), nil)
		chart.Add(dots, plots.Points{mean})

		tested := t.subjectsOf(condition, len(t.test.Results))
		for i, model := range t.nullModels().All() {
			tag := plots.InSeries(nullLabel(model))
			dots, mean := dotsAndMean(float64(i+1), tested, t.nullStrengths(condition, model), t.nullStyle(model), tag)
			if len(t.conditions) == 1 {
				chart.Add(dots)
			} else {
				mean.X = float64(c) + 0.14 + 0.11*float64(i)
			}
			chart.Add(plots.Points{mean})
		}
	}
	if len(t.conditions) == 1 {
		return plots.Of(chart)
	}
	chart.X = plots.Categories("", t.conditionNames()...)
	figure := plots.Of(chart)
	if t.hasManyConditions() {
		figure.Width = plots.TwoColumns
	}
	for _, model := range t.nullModels().All() {
		figure.Legend = append(figure.Legend, plots.Key{Label: nullLabel(model), Style: t.nullStyle(model)})
	}
	return figure
}

func (t nullTest) strengthTable() workflow.Table {
	models := t.nullModels().All()
	table := workflow.NewTable("subject", "condition", "cross-links", "ν")
	for _, model := range models {
		table.Columns = append(table.Columns, model.String()+" mean ν", model.String()+" p")
	}
	table.Columns = append(table.Columns, "corrected p of the condition")
	for _, model := range models {
		table.Columns = append(table.Columns, model.String()+" surrogates")
	}
	verdicts := t.verdictPs()
	for i, result := range t.results {
		row := textCells(t.scans[i].subject, t.scans[i].condition)
		row = append(row, workflow.NumberCell(result.Totals.Links), workflow.NumberCell(result.Totals.Strength))
		for _, model := range models {
			row = append(row, workflow.NumberCells(nullMean(t.testOf(i), model), t.testOf(i).P(model))...)
		}
		row = append(row, workflow.NumberCell(verdicts[t.scans[i].condition]))
		for _, model := range models {
			row = append(row, workflow.NumberCell(len(t.testOf(i).Nulls(model))))
		}
		table.Add(row...)
	}
	return table
}
