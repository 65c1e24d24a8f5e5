package survey

import (
	"fmt"
	"slices"

	"weft/app/workflow"
	"weft/app/workflow/weighted"
	"weft/compute/network"
	"weft/plots"
)

// restyled returns an analysis with another label and style.
func restyled(a weighted.Analysis, name string, style plots.Style) weighted.Analysis {
	a.Excess.Variant = name != a.Excess.Label
	a.Pruning.Variant = name != a.Pruning.Label
	a.Excess.Label = name
	a.Excess.Style = style
	a.Pruning.Label = name
	a.Pruning.Style = style
	return a
}

// variantsView returns a function that draws variants of one network. The caption credits the first variant's
// source.
func variantsView(names []string, explanation string) func([]weighted.Analysis) workflow.View {
	return func(analyses []weighted.Analysis) workflow.View {
		var variants []weighted.Analysis
		for i, a := range analyses {
			variants = append(variants, restyled(a, names[i], plots.Nth(i)))
		}
		view := weighted.AnalysisView(variants)
		whole := analyses[0].Excess.Ensemble
		view.Caption += " " + explanation
		view.Figure.Note = whole.Label
		view.Finding = whole.Label + ": " + view.Finding
		return withSources(view, []weighted.Ensemble{whole})
	}
}

// subsample stands for the subnetworks on a random percentage of a subject's nodes.
type subsample struct {
	subject subject
	percent int
}

func (s subsample) String() string { return fmt.Sprint(s.percent, "% of ", s.subject) }

const subsampleCount = 5

var subsampleSteps = workflow.NewSteps("survey.sampled", analyseSubsample)

func subsampleStep(s subject, percent int) workflow.Step[weighted.Analysis] {
	return subsampleSteps.Of(subsample{subject: s, percent: percent})
}

func analyseSubsample(r *workflow.Run, s subsample) (weighted.Analysis, error) {
	m, err := overlapSteps.Of(s.subject).Get(r)
	if err != nil {
		return weighted.Analysis{}, err
	}
	g := m.Networks[0]
	e := m.Ensemble
	e.Label = fmt.Sprintf("%d%% of %s", s.percent, m.Label)
	e.Seed = m.Seed.For("sample").At(s.percent)
	e.Networks = make([]*network.Network, subsampleCount)
	for i := range e.Networks {
		nodes := make([]int32, (g.Nodes*s.percent+99)/100)
		for k, node := range e.Seed.For("nodes").At(i).Rand().Perm(g.Nodes)[:len(nodes)] {
			nodes[k] = int32(node)
		}
		e.Networks[i], _ = g.Subgraph(nodes)
	}
	return weighted.Analyse(r, e)
}

func subsamplesView(s subject) workflow.Step[workflow.View] {
	analyses := workflow.Sequence(analysisStep(s), subsampleStep(s, 50), subsampleStep(s, 25))
	names := []string{"All nodes", "Half of the nodes", "A quarter of the nodes"}
	explanation := fmt.Sprintf("Subnetworks are averaged over %d random choices of nodes.",
		subsampleCount)
	return workflow.Then(analyses, variantsView(names, explanation))
}

// neighbourhoodKey is a subject under one value of the neighbourhood setting.
type neighbourhoodKey struct {
	subject       subject
	neighbourhood workflow.Value
}

func (key neighbourhoodKey) String() string {
	return fmt.Sprint(key.neighbourhood, " neighbours in ", key.subject)
}

var neighbourhoodSteps = workflow.NewSteps("survey.viewed", analyseWithNeighbourhood)

func neighbourhoodStep(s subject, neighbourhood workflow.Value) workflow.Step[weighted.Analysis] {
	return neighbourhoodSteps.Of(neighbourhoodKey{subject: s, neighbourhood: neighbourhood})
}

func analyseWithNeighbourhood(r *workflow.Run, key neighbourhoodKey) (weighted.Analysis, error) {
	if r.Value(weighted.Neighbourhood) == key.neighbourhood {
		return analysisStep(key.subject).Get(r)
	}
	values := map[workflow.Setting]workflow.Value{weighted.Neighbourhood: key.neighbourhood}
	a, _, err := workflow.Vary(workflow.NewVariations(), r, values, analysisStep(key.subject).Get)
	return a, err
}

// hasDirectedNetwork reports whether a directed network can be shown. The known networks include some.
func hasDirectedNetwork(r *workflow.Run) (bool, error) {
	if len(r.Inputs()) == 0 {
		return true, nil
	}
	return anyOpened(func(g *network.Network) bool { return g.Directed })(r)
}

func neighbourhoodsView(s subject) workflow.Step[workflow.View] {
	return func(r *workflow.Run, partial func(workflow.View)) (workflow.View, error) {
		m, err := overlapSteps.Of(s).Get(r)
		if err != nil {
			return workflow.View{}, err
		}
		if !m.Networks[0].Directed {
			return workflow.EmptyView(
				m.Label + " is undirected, so outgoing, incoming and all neighbours are the same."), nil
		}
		var steps []workflow.Step[weighted.Analysis]
		var names []string
		for _, neighbourhood := range weighted.Neighbourhood.Alternatives {
			steps = append(steps, neighbourhoodStep(s, neighbourhood.Value))
			names = append(names, neighbourhood.Name+" neighbours")
		}
		draw := variantsView(names, "All curves are from the same network.")
		return workflow.Then(workflow.Sequence(steps...), draw)(r, partial)
	}
}

func withAllNeighbours(s subject) workflow.Step[weighted.Analysis] {
	return neighbourhoodStep(s, "all")
}

// allNeighboursView has a row for each topology, and a colour for each rule of weights.
func allNeighboursView(analyses []weighted.Analysis) workflow.View {
	view := modelView("Neighbours are counted in both directions.")(analyses)
	names := []string{"Random weights", "From degrees (Eq. 2)", "From clustering (Eq. 3)"}
	var rows [][]plots.Chart
	for row := range slices.Chunk(slices.Clone(analyses), len(names)) {
		for i, a := range row {
			row[i] = restyled(a, names[i], plots.Nth(i))
		}
		figure := weighted.AnalysisView(row).Figure
		for i := range figure.Rows[0] {
			figure.Rows[0][i].Title = weighted.Topology(len(rows)).String()
		}
		rows = append(rows, figure.Rows[0])
		if len(rows) == 1 {
			view.Figure.Legend = figure.Legend
		}
	}
	view.Figure.Rows = labelledBelow(rows)
	view.Figure.Height = 1.6 * plots.PanelHeight
	return view
}

func growthView(analyses []weighted.Analysis) workflow.View {
	var styled []weighted.Analysis
	for i, a := range analyses {
		styled = append(styled, restyled(a, a.Excess.Label, plots.Nth(i)))
	}
	view := modelView("GM1 and GM2 grow as OHO does.")(styled)
	view.Notes = append(view.Notes, growthNote)
	return view
}
