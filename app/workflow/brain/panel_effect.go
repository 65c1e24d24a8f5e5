package brain

import (
	"fmt"
	"math"
	"slices"

	"weft/app/workflow"
	"weft/app/workflow/model"
	"weft/compute/note"
	"weft/internal/notation"
	"weft/plots"
)

var designPanel = model.NewDesignPanel(modelStep, func(r *workflow.Run, view workflow.View) (workflow.View, error) {
	d, err := datasetStep.Get(r)
	view.Caption += " From " + d.source + "."
	return d.annotateOrigin(view), err
})

var effectPanel = &workflow.Panel{
	Name:  "effect",
	Scope: workflow.WithInput,
	Title: "Overview of the effect",
	Topic: effectTopic,
	Description: "The model is tested on static connectivity in up to five families of tests: overall, by pair of " +
		"systems, by node, by hyperedge and by edge. This panel also corrects for the number of families.",
	Suggestion: "Open “Model”, and adjust for one more covariate. Does the effect remain?",
	Applies:    hasEffect,
	Needs:      model.NeedsEffect,
	View:       workflow.Then(overviewStep, effectView),
}

// familyLabel names the family with a key, on an axis or in a table.
func (o overview) familyLabel(key string) string {
	if key == "regions" {
		return notation.Capital(o.words.nodes)
	}
	return notation.Capital(key)
}

// familyPlace says where the family with a key looks for the effect.
func (o overview) familyPlace(key string) string {
	return map[string]string{
		"overall": "overall", "systems": "by system", "regions": "by " + o.nodeNoun(), "hyperedges": "by hyperedge",
		edgesKey: "by edge",
	}[key]
}

func effectView(o overview) workflow.View {
	results := o.results()
	if results == nil {
		return workflow.EmptyView(o.model.NoTest)
	}
	mean := o.families[0]
	shown := mean
	if family, found := o.clearestFamily(results); found {
		shown = family
	}
	var numbers workflow.Numbers
	test, found := shown.Best()
	if found {
		numbers = shown.NumbersOf("Shown", test)
	}
	ps := workflow.Map(results, func(f familyResult) float64 { return f.correctedP })
	numbers.Add("Smallest p over all families", notation.PValue(slices.Min(append(ps.Defined(), 1))))
	subjects := subjectsChart(shown, test.Contrast, test.Measure, "Connectivity")
	figure := sideBySide([]plots.Chart{subjects, o.extentChart(results)})
	figure.Legend = mean.Legend()
	notes := mean.TestNotes()
	if o.across != acrossTime && !o.hasStudyHyperedges() {
		notes = append(notes, note.Info(o.whyNoStudyHyperedges()))
	}
	return o.annotate(workflow.View{
		Figure: figure,
		Caption: fmt.Sprintf("Left: %s. %s Right: the significant tests in each family. A bar is coloured if its "+
			"family is significant after Holm’s correction. %s",
			shown.Measures[test.Measure].Name, shown.ChartCaption(), shown.Caption()),
		Finding: o.inWords(results),
		Numbers: numbers,
		Points:  shown.ChartTable(test.Contrast, test.Measure),
		Notes:   notes,
		Table:   o.table(results),
	})
}

// extentChart draws the percentage of each family's tests that are significant.
func (o overview) extentChart(results []familyResult) plots.Chart {
	var names []string
	bars := plots.Bars{Horizontal: true}
	for i, result := range results {
		name := o.familyLabel(result.key)
		colour := plots.Grey.Faded(0.6)
		if result.significant() {
			colour = plots.Indigo
		}
		percent := 100 * float64(result.withEffect) / float64(result.tests)
		count := notation.Whole(result.withEffect) + " of " + notation.Whole(result.tests)
		names = append(names, name+"\n"+count)
		bars.Bars = append(bars.Bars, plots.Bar{
			At: float64(i), Width: 0.6, Value: percent, Colour: colour,
			Tag: plots.Named(name).With(plots.Valued("Smallest p over all families", result.correctedP)),
		})
	}
	families := plots.Categories("", names...)
	families.Reversed = true
	return plots.Chart{
		X:      plots.Axis{Label: "Significant tests, %", Min: 0, Max: 100},
		Y:      families,
		Layers: []plots.Layer{bars},
	}
}

// clearestFamily returns the significant family that has the largest statistic, if there is one.
func (o overview) clearestFamily(results []familyResult) (clearest model.Tests, found bool) {
	largest := 0.0
	for i, family := range o.families {
		best, _ := family.Best()
		if results[i].significant() && math.Abs(best.Statistic()) > largest {
			clearest, found = family, true
			largest = math.Abs(best.Statistic())
		}
	}
	return clearest, found
}

// inWords says in which families the effect is significant, and reports the clearest test of one of them.
func (o overview) inWords(results []familyResult) string {
	var significant []string
	for _, result := range results {
		if result.significant() {
			significant = append(significant, o.familyPlace(result.key))
		}
	}
	effect := "The effect of " + o.model.EffectName()
	switch len(significant) {
	case 0:
		return fmt.Sprintf("%s on connectivity is not significant in any of the %d families of "+
			"tests.", effect, len(results))
	case len(results):
		effect += fmt.Sprintf(" is significant in all %d families of tests.", len(results))
	default:
		effect += " is significant " + notation.List(significant) + "."
	}
	clearest, found := o.clearestFamily(results)
	if !found {
		return model.WithDetail(effect, o.componentInWords(o.components[0]))
	}
	best, _ := clearest.Best()
	return model.WithDetail(effect, clearest.InWords(best))
}

// table has the clearest test of each family.
func (o overview) table(results []familyResult) workflow.Table {
	table := workflow.NewTable(slices.Concat(
		[]string{"family", "tests", "significant", "clearest", "p over all families"}, model.TestColumns)...)
	add := func(result familyResult, clearest string, cells []workflow.Cell) {
		counts := []workflow.Cell{workflow.NumberCell(result.tests), workflow.NumberCell(result.withEffect)}
		addRow(&table, textCells(o.familyLabel(result.key)), counts,
			textCells(clearest), workflow.NumberCells(result.correctedP), cells)
	}
	for i, family := range o.families {
		if best, found := family.Best(); found {
			add(results[i], family.Measures[best.Measure].Label, family.Cells(best))
		}
	}
	if !o.testsEdges {
		return table
	}
	edges := results[len(o.families)]
	clearest, contrast := "No edge reaches the threshold", 0
	if o.components != nil {
		clearest = "A component of " + notation.Count(len(o.components[0].Edges), "edge")
		contrast = o.components[0].contrast
	}
	add(edges, clearest, o.families[0].Cells(model.OnlyCorrectedP(contrast, edges.p)))
	return table
}
