package brain

import (
	"fmt"
	"slices"

	"weft/app/workflow"
	"weft/app/workflow/hypergraph"
	"weft/compute/coevolution"
	"weft/internal/notation"
	"weft/plots"
)

var sizesPanel = &workflow.Panel{
	Name:  "sizes",
	Ref:   workflow.Bassett.Fig("3c"),
	Title: "Sizes of the hyperedges",
	Topic: hyperedgeTopic,
	Description: "Each curve shows the fraction of hyperedges that have at least a given size. A heavy tail means " +
		"that some very large sets of edges change together.",
	Suggestion: "Set “Hyperedge size” to “Positive cross-links”. Does the shape of the distribution change?",
	Slow:       true,
	View:       workflow.Then(nullTestStep, sizesView),
}

// sizeCurves collects the cumulative distributions of hyperedge sizes that the panel shows.
type sizeCurves struct {
	chart   plots.Chart
	legend  []plots.Key
	table   workflow.Table
	numbers workflow.Numbers
}

func newSizeCurves(size coevolution.Size) *sizeCurves {
	return &sizeCurves{
		chart: plots.Chart{
			X: plots.Axis{Label: "Hyperedge size, in " + sizeUnit(size), Scale: plots.Log, Include: []float64{2, 10}},
			Y: plots.Axis{Label: "Fraction with at least this size", Scale: plots.Log, Include: []float64{0.1, 1}},
		},
		table:   workflow.NewTable("hyperedges of", "size", "share of that size or more"),
		numbers: workflow.NewNumbers("Mean size", "Largest"),
	}
}

// add draws a distribution behind the earlier ones, so that the data lie over the nulls.
func (c *sizeCurves) add(name string, sizes coevolution.Histogram, style plots.Style) {
	if len(sizes) == 0 {
		c.numbers.Add(name, "", "none")
		return
	}
	count, sum := sizes.Totals()
	c.numbers.Add(name, notation.Number(float64(sum)/float64(count)), notation.Whole(sizes.Largest()))
	x, y := sizes.Survival()
	line := plots.Line{X: x, Y: y, Style: style, Tag: plots.InSeries(name)}
	c.chart.Layers = slices.Insert(c.chart.Layers, 0, plots.Layer(line))
	c.legend = append(c.legend, plots.Key{Label: name, Style: style.Scaled(1), WithNext: style.Dash == plots.Dotted})
	for i := range x {
		addRow(&c.table, textCells(name), workflow.NumberCells(x[i], y[i]))
	}
}

func sizesView(t nullTest) workflow.View {
	if view, none := t.noHyperedgesView(); none {
		return view
	}
	curves := newSizeCurves(t.size)
	style := func(c int) plots.Style { return t.conditionStyle(c).With(plots.NoLine).Scaled(0.85) }
	all := coevolution.Histogram{}
	for c, condition := range t.conditions {
		all.Add(t.sizes(condition))
		if !t.hasManyConditions() {
			curves.add(t.conditionName(c), t.sizes(condition), style(c))
		}
	}
	if t.hasManyConditions() {
		curves.add(fmt.Sprintf("All %d conditions", len(t.conditions)), all, style(0))
	}
	first := t.results[0]
	view := workflow.View{
		Caption: "The cumulative distribution of hyperedge sizes. Hyperedges are " + first.How + ".",
		Finding: fmt.Sprintf("The largest hyperedge has %s %s.", notation.Whole(all.Largest()), sizeUnit(t.size)),
	}
	switch {
	case !t.byComponents:
		view.Notes = first.Checks
		view.Caption += " The null models are drawn only for connected components."
	case len(t.test.Results) > 0:
		t.addNullSizes(curves)
	}
	if len(t.scans) == 1 {
		view.Finding = fmt.Sprintf("The data have %s%s. %s",
			notation.Count(len(first.Hyperedges), "hyperedge"), t.significantCountSuffix(), view.Finding)
		view.Selection = first.hyperedgeQuestion()
		curves.chart.Add(t.selectionPoints())
	}
	view.Numbers = curves.numbers
	view.Figure = plots.Of(curves.chart)
	view.Figure.Legend = curves.legend
	view.Table = curves.table
	return t.annotate(view)
}

// addNullSizes adds the curve of each null model except the shuffle.
func (t nullTest) addNullSizes(curves *sizeCurves) {
	for _, model := range t.nullModels().All()[1:] {
		style := t.nullStyle(model).With(plots.Dashed).Unmarked()
		if model == coevolution.Independent {
			style = t.nullStyle(model).With(plots.Dotted)
		}
		curves.add(nullLabel(model), t.nullSizes(model), style)
	}
}

// significantCountSuffix follows "12 hyperedges" for a single scan. It is empty until there are enough nulls.
func (t nullTest) significantCountSuffix() string {
	if !t.givesVerdict() || !t.isFinished() || t.test.Draws.Decisive < coevolution.MinDraws {
		return ""
	}
	return fmt.Sprintf(" (%d significant)", t.testOf(0).SignificantHyperedges(t.results[0].Hypergraph))
}

// selectionPoints returns an invisible point for each hyperedge of a single scan, on the marker of its size.
// Clicking one selects the hyperedge for the explorer. The first hyperedge of each size lies on top.
func (t nullTest) selectionPoints() plots.Points {
	sizes, fractions := t.sizes(t.conditions[0]).Survival()
	var points plots.Points
	for i, hyperedge := range slices.Backward(t.results[0].Hyperedges) {
		at, _ := slices.BinarySearch(sizes, float64(t.size.Of(hyperedge)))
		tag := &plots.Tag{Item: hypergraph.Name(i), Key: t.conditionName(0)}
		points = append(points, plots.Point{X: sizes[at], Y: fractions[at], Tag: tag})
	}
	return points
}
