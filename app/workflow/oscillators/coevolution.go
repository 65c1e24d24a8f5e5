package oscillators

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"weft/app/workflow"
	"weft/compute/note"
	"weft/compute/significance"
	"weft/internal/notation"
	"weft/plots"
)

// variationView draws the SD over time of the edges of each kind.
func variationView(s simulation) workflow.View {
	sds := s.net.EdgeSDs()
	within, between := s.byKind(sds)
	chart := plots.Chart{
		X: plots.Categories("Edges", "All", "Within\ncommunities", "Between\ncommunities"),
		Y: plots.Axis{Label: "SD of edge weight over time", Include: []float64{0}},
	}
	table := workflow.NewTable(append([]string{"edges", "count"}, quantileColumns...)...)
	numbers := workflow.NewNumbers("Median SD", "Edges")
	var medians []float64
	kinds := []struct {
		name, label string
		values      []float64
		colour      plots.Colour
	}{
		{"all", "All edges", sds, plots.Grey},
		{"within", withinLabel, within, withinColour},
		{"between", betweenLabel, between, betweenColour},
	}
	for i, kind := range kinds {
		q, ok := plots.QuantilesOf(kind.values)
		if !ok {
			continue
		}
		numbers.Add(kind.label, notation.Fixed(q.Median(), 3), notation.Whole(len(kind.values)))
		medians = append(medians, q.Median())
		chart.Add(plots.Box{At: float64(i), Width: 0.45, Quantiles: q, Colour: kind.colour})
		row := []workflow.Cell{workflow.TextCell(kind.name), workflow.NumberCell(len(kind.values))}
		table.Add(append(row, workflow.NumberCells(q[:]...)...)...)
	}
	finding := "The median SD of an edge’s weight over time is " + notation.Fixed(medians[0], 3) + "."
	if len(medians) == len(kinds) {
		finding = "The median edge within communities varies " +
			comparative(medians[1], medians[2], "less than", "as much as", "more than") +
			" the median edge between communities."
	}
	return s.finish(workflow.View{
		Figure:  plots.Of(chart),
		Table:   table,
		Finding: finding,
		Numbers: numbers,
		Caption: fmt.Sprintf("The standard deviation over time of each of %s. %s",
			notation.Count(len(sds), "edge"), boxCaption),
	})
}

// comparative returns the words that say how a compares with b, when both are rounded to three decimals.
func comparative(a, b float64, less, equal, more string) string {
	return [...]string{less, equal, more}[1+cmp.Compare(math.Round(1000*a), math.Round(1000*b))]
}

const boxCaption = "Boxes show the median and quartiles, and whiskers the central 95%."

var quantileColumns = []string{"2.5%", "25%", "median", "75%", "97.5%"}

// strengthView draws ν beside its distribution under each null model.
func strengthView(t nullTest) workflow.View {
	strength := t.totals.Strength
	chart := plots.Chart{
		X: plots.Categories("", "Oscillators", "Shuffled\nin time", "Uncoupled\n(κ = 0)"),
		Y: plots.Axis{Label: "Strength of co-evolution ν", Scale: plots.SignedLog, Include: []float64{0, 10}},
	}
	chart.Add(plots.ReferenceLine{At: strength, Dash: plots.Dotted},
		plots.Points{{Y: strength, Style: plots.Style{Colour: plots.Blue, Marker: plots.Circle, Scale: 1.7}}})
	table := workflow.NewTable("network", "number", "ν")
	table.Add(workflow.TextCell("oscillators"), workflow.NumberCell(1), workflow.NumberCell(strength))
	for i, null := range []workflow.Sample{t.shuffled, t.uncoupled} {
		if q, ok := plots.QuantilesOf(null); ok {
			chart.Add(plots.Box{At: float64(i + 1), Width: 0.45, Quantiles: q, Colour: plots.Grey})
		}
		name := []string{"shuffled", "uncoupled"}[i]
		for number, value := range null {
			table.Add(workflow.TextCell(name), workflow.NumberCell(number+1), workflow.NumberCell(value))
		}
	}
	view := workflow.View{
		Figure:  plots.Of(chart),
		Table:   table,
		Finding: t.finding(),
		Numbers: t.numbers(),
		Notes:   slices.Clone(t.fewNulls),
		Caption: fmt.Sprintf("ν of the oscillators, from %s with |r| above %s, and of two null models. %s The axis "+
			"is logarithmic, except near 0.",
			notation.Count(t.totals.Links, "cross-link"), notation.Fixed(t.edges.Threshold, 3), boxCaption),
	}
	if t.model.Custom != nil {
		view.Notes = append(view.Notes, note.Info("This test compares coupling with no coupling. It does not show "+
			"that this topology differs from another, or that the real system oscillates."))
	}
	return t.finish(view)
}

func (t nullTest) finding() string {
	switch {
	case len(t.uncoupled) == 0:
		return "Co-evolution is not tested, because there are no uncoupled runs to compare with."
	case t.coEvolving(t.uncoupled):
		return "The edges co-evolve: ν is significantly higher than for uncoupled oscillators."
	case t.model.Coupling == 0:
		return "Without coupling there is no co-evolution. Any difference from the uncoupled runs is due to chance."
	}
	return "The edges are not shown to co-evolve: ν is not significantly higher than for uncoupled oscillators."
}

// numbers gives ν, and its mean and p under each null model that has been run.
func (t nullTest) numbers() workflow.Numbers {
	numbers := workflow.NewNumbers("ν", "p")
	numbers.Add("Oscillators", notation.Number(t.totals.Strength), "")
	addNull := func(noun string, nulls workflow.Sample) {
		if len(nulls) == 0 {
			return
		}
		null := t.summariseNulls(nulls)
		numbers.Add("Mean of "+notation.Count(len(nulls), noun),
			notation.Number(float64(null.Mean)), notation.PValue(float64(null.P)))
	}
	addNull("uncoupled run", t.uncoupled)
	addNull("shuffle", t.shuffled)
	return numbers
}

// mixingView draws how often each kind of pair of edges is cross-linked.
func mixingView(m mixingResult) workflow.View {
	if m.Chance == 0 {
		return workflow.EmptyView("There are no cross-links, so the types of pair cannot be compared.")
	}
	chart := plots.Chart{
		X: plots.Categories("Type of pair of edges", "Both within", "Both between", "Mixed (across)"),
		Y: plots.Axis{Label: "Fraction of pairs that are cross-linked", Include: []float64{0}},
	}
	table := workflow.NewTable("pair", "share cross-linked", "share by chance", "compared with", "p")
	names := []string{"within", "between", "across"}
	ps := []float64{m.PWithinBetween, m.PBetweenAcross, m.PWithinAcross}
	for i, fraction := range []float64{m.Within, m.Between, m.Across} {
		colour := []plots.Colour{withinColour, betweenColour, plots.Grey}[i]
		chart.Add(plots.Bars{Bars: []plots.Bar{{At: float64(i), Width: 0.6, Value: fraction, Colour: colour}}})
		chart.Y.Include = append(chart.Y.Include, 1.06*fraction)
		table.Add(
			workflow.TextCell(names[i]),
			workflow.NumberCell(fraction),
			workflow.NumberCell(m.Chance),
			workflow.TextCell(names[(i+1)%3]),
			workflow.NumberCell(ps[i]),
		)
	}
	chance := plots.Style{Dash: plots.Dashed, Scale: 0.7}
	chart.Add(plots.Line{
		X:     []float64{chart.X.Min, chart.X.Max},
		Y:     []float64{m.Chance, m.Chance},
		Style: chance,
		Tag:   plots.InSeries("Chance"),
	})
	figure := plots.Of(chart)
	figure.Legend = []plots.Key{{Label: "Chance", Style: chance}}
	caveat := "The result for between pairs depends on the natural frequencies, so try several seeds."
	if m.model.Custom != nil {
		caveat = "The p values apply only to these natural frequencies. They overstate small differences, because " +
			"edges share nodes. Check that a difference appears with several seeds."
	}
	numbers := workflow.NewNumbers("Cross-linked", "p vs mixed")
	numbers.Add("Both within", notation.Percent(m.Within), notation.PValue(m.PWithinAcross))
	numbers.Add("Both between", notation.Percent(m.Between), notation.PValue(m.PBetweenAcross))
	numbers.Add("Mixed", notation.Percent(m.Across), "")
	numbers.Add("By chance", notation.Percent(m.Chance), "")
	return m.finish(workflow.View{
		Figure: figure,
		Table:  table,
		Caption: "The fraction of pairs of edges that are cross-linked, if both edges lie within communities, both " +
			"lie between communities, or the pair is mixed. The tests permute the types of the edges.",
		Finding: m.finding(),
		Numbers: numbers,
		Notes:   []note.Note{note.Info(caveat)},
	})
}

// finding compares the within pairs and the between pairs with the mixed pairs.
func (m mixingResult) finding() string {
	if math.IsNaN(m.PWithinAcross) || math.IsNaN(m.PBetweenAcross) {
		return fmt.Sprintf("%s of all pairs of edges are cross-linked. The differences between the types of pair "+
			"are not tested.",
			notation.Percent(m.Chance))
	}
	compare := func(fraction, p float64) string {
		switch {
		case p > significance.Level:
			return "do not differ significantly from"
		case fraction > m.Across:
			return "are cross-linked more often than"
		}
		return "are cross-linked less often than"
	}
	within := compare(m.Within, m.PWithinAcross)
	between := compare(m.Between, m.PBetweenAcross)
	if within == between {
		return "Within pairs and between pairs " + within + " mixed pairs."
	}
	return fmt.Sprintf("Within pairs %s mixed pairs. Between pairs %s mixed pairs.", within, between)
}
