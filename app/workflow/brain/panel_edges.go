package brain

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"weft/app/workflow"
	"weft/app/workflow/model"
	"weft/compute/glm"
	"weft/compute/index"
	"weft/compute/note"
	"weft/compute/significance"
	"weft/compute/temporal"
	"weft/internal/notation"
	"weft/plots"
)

var edgesPanel = &workflow.Panel{
	Name:  "edges",
	Scope: workflow.WithInput,
	Title: "The effect by edge",
	Topic: effectTopic,
	Description: "This is the network-based statistic (Zalesky et al. 2010). The model is tested on every edge, and " +
		"the edges that pass a threshold form connected components. A permutation test on its size gives each " +
		"component one p.",
	Suggestion: "Lower the threshold to look for weak, widespread effects. Choose it before you see the results, or " +
		"report all that you try.",
	Settings: append([]workflow.Setting{edgeThresholdSetting, edgePermutationsSetting, shownComponentSetting},
		model.PanelSettings...),
	Applies: hasEffect,
	Needs:   model.NeedsEffect,
	View:    edgesView,
}

func edgesView(r *workflow.Run, _ func(workflow.View)) (workflow.View, error) {
	s, err := connectivityStudyOf(r)
	if err != nil || !s.model.HasTest() {
		return workflow.EmptyView(s.model.NoTest), err
	}
	if !testsEdges(r) {
		return workflow.EmptyView("Single edges are not tested, because the number of permutations is 0."), nil
	}
	contrast, questions, err := s.model.Choose(r)
	if err != nil {
		return workflow.View{}, err
	}
	nbs, err := componentSteps.Of(contrast).Get(r)
	if err != nil {
		return workflow.View{}, err
	}
	view := s.componentView(r, nbs, contrast)
	view.Questions = append(view.Questions, questions...)
	view.Notes = slices.Concat(view.Notes, s.model.Notes, s.layout.notes)
	return s.annotate(view), nil
}

func (s connectivityStudy) componentView(r *workflow.Run, nbs glm.NBS, contrast int) workflow.View {
	label, signed := statisticLabel(s.model, contrast)
	threshold := "|t| ≥ " + notation.Number(nbs.Threshold)
	if !signed {
		threshold = "F ≥ " + notation.Number(nbs.Threshold)
	}
	if len(nbs.Components) == 0 {
		figure := plots.Of(s.layout.matrixChart(nbs.T, label, signed))
		figure.Height = 1.35 * plots.PanelHeight
		return workflow.View{
			Figure:  figure,
			Caption: "The statistic of every edge. " + s.model.Sentence(),
			Finding: fmt.Sprintf("No edge has %s, so there is no component to test.", threshold),
			Table:   s.edgeTable(nbs.T, index.Range[int32](len(nbs.T)), label),
		}
	}
	chosen, notes := chosenRow(r, shownComponentSetting, len(nbs.Components), 0)
	shown := component{Component: nbs.Components[chosen], contrast: contrast}
	question := workflow.Question{Setting: shownComponentSetting, Chosen: "1"}
	for i, c := range nbs.Components {
		question.Options = append(question.Options, workflow.Option{
			Value: workflow.Value(strconv.Itoa(i + 1)),
			Name:  fmt.Sprintf("%d. %s, %s", i+1, notation.Count(len(c.Edges), "edge"), notation.P(c.CorrectedP)),
		})
	}
	significant := countFunc(nbs.Components, func(c glm.Component) bool { return c.CorrectedP <= significance.Level })
	title := fmt.Sprintf("%s, corrected %s", notation.Count(len(shown.Edges), "edge"), notation.P(shown.CorrectedP))
	matrix := s.layout.matrixChart(valuesOn(shown.Edges, nbs.T), label, signed)
	finding := fmt.Sprintf("The effect of %s is not significant in any component of edges.", s.model.EffectName())
	if significant > 0 {
		where := outOf(significant, len(nbs.Components)) + " components"
		if len(nbs.Components) == 1 {
			where = "the only component"
		}
		finding = fmt.Sprintf("The effect of %s is significant in %s.", s.model.EffectName(), where)
		finding = model.WithDetail(finding, s.componentInWords(shown))
		notes = append(notes, note.Info("A significant component shows that some of its edges have the effect. It "+
			"does not show which ones."))
	}
	var numbers workflow.Numbers
	numbers.Add("Component shown", outOf(chosen+1, len(nbs.Components)))
	numbers.Add("Edges", notation.Whole(len(shown.Edges)))
	numbers.Add("Corrected p", notation.PValue(shown.CorrectedP))
	numbers.Add("Subjects", notation.Whole(len(s.model.Design.Contrasts[contrast].Subjects)))
	s.addMainHub(&numbers, s.layout, shown.Edges)
	return workflow.View{
		Figure: s.layout.edgeSetFigure(shown.Edges, title, matrix, nil),
		Caption: fmt.Sprintf("Component %d of the edges with %s, as a map of edge counts, a ring and a matrix.%s %s "+
			"Its p is from %s permutations.",
			chosen+1, threshold, s.layout.mapCaption(), s.model.Sentence(), notation.Whole(nbs.Permutations)),
		Finding:   finding,
		Numbers:   numbers,
		Notes:     notes,
		Table:     s.edgeTable(nbs.T, shown.Edges, label),
		Questions: []workflow.Question{question},
	}
}

// componentInWords reports the test of a component.
func (s connectivityStudy) componentInWords(c component) string {
	size := notation.Count(len(c.Edges), "edge")
	if c.CorrectedP > significance.Level {
		return fmt.Sprintf("The component of %s is not significant.", size)
	}
	return fmt.Sprintf("In a component of %s, "+
		"%s.", size, s.model.Direction(c.contrast, "connectivity", float64(c.Sign)))
}

// edgeTable lists the statistics of some edges, from the largest down.
func (s connectivityStudy) edgeTable(statistics []float64, edges []int32, label string) workflow.Table {
	ends := temporal.AllEndpoints(len(s.regions))
	names := s.layout.distinctNames()
	table := workflow.NewTable(s.nodeNoun(), "other "+s.nodeNoun(), label)
	byStatistic := func(a, b int32) int { return cmp.Compare(math.Abs(statistics[b]), math.Abs(statistics[a])) }
	for _, edge := range slices.SortedStableFunc(slices.Values(edges), byStatistic) {
		addRow(&table, textCells(names[ends[edge].I], names[ends[edge].J]), workflow.NumberCells(statistics[edge]))
	}
	return table
}
