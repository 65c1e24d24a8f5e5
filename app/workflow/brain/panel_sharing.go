package brain

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"weft/app/workflow"
	"weft/app/workflow/hypergraph"
	"weft/app/workflow/model"
	"weft/compute/coevolution"
	"weft/compute/index"
	"weft/compute/population"
	"weft/compute/scan"
	"weft/compute/significance"
	"weft/compute/task"
	"weft/compute/temporal"
	"weft/internal/notation"
	"weft/plots"
)

var sharingPanel = &workflow.Panel{
	Name:  "shared-regions",
	Scope: workflow.WithInput,
	Title: "Nodes that share hyperedges",
	Topic: hyperedgeTopic,
	Description: "Two nodes share a hyperedge if the edge between them belongs to one. This panel shows the fraction " +
		"of subjects in whom they do, minus the same fraction in surrogate data (Davison et al. 2015).",
	Suggestion: "Look for blocks of colour. Do they lie within systems, or between them?",
	Slow:       true,
	Settings:   []workflow.Setting{model.Shown},
	Applies:    canShareHyperedges,
	Needs:      "several subjects, and an edge weight that has windows",
	View:       sharingView,
}

func canShareHyperedges(r *workflow.Run) (bool, error) {
	d, err := datasetStep.Get(r)
	if err != nil || d.subjectCount() < 2 {
		return false, err
	}
	return d.isTemporal || d.estimator(r) != scan.EdgeSeries, nil
}

// membershipsStep finds the edges that belong to hyperedges, in every scan and in its decisive nulls.
var membershipsStep = workflow.NewStep("brain.memberships", func(r *workflow.Run) ([]population.Membership, error) {
	p, err := planStep.Get(r)
	if err != nil {
		return nil, err
	}
	nulls := p.nullCount(r)
	members := func(r *workflow.Run, i int) (population.Membership, error) {
		recording, err := p.recordingOf(r, i)
		if err != nil {
			return population.Membership{}, err
		}
		return population.Members(r.Context(), recording, coevolution.Options{
			Rule:  hypergraph.Rule(r),
			Draws: coevolution.Draws{Decisive: nulls},
			Seed:  task.Seed(seedSetting.Get(r)),
			Index: i,
		})
	}
	return forEachScan(p, "Edges in hyperedges", p.searchesCost(r, 1, nulls), withoutPartials(members)).Get(r)
})

func sharingView(r *workflow.Run, _ func(workflow.View)) (workflow.View, error) {
	p, err := planStep.Get(r)
	if err != nil {
		return workflow.View{}, err
	}
	if p.hyperedgeNullCount(r) == 0 {
		return workflow.SkippedView(nullsSetting), nil
	}
	condition, question, err := p.chooseCondition(r)
	if err != nil {
		return workflow.View{}, err
	}
	layout, err := layoutStep.Get(r)
	if err != nil {
		return workflow.View{}, err
	}
	memberships, err := membershipsStep.Get(r)
	if err != nil {
		return workflow.View{}, err
	}
	subjects := p.subjectsOf(p.conditions[condition], len(p.scans))
	sharing, err := population.SharedRegions(r.Context(), temporal.EdgeCount(len(p.regions)), subjects, memberships,
		workflow.RandomStream(r, seedSetting, "sharing"))
	if err != nil {
		return workflow.View{}, err
	}
	view := p.drawSharing(layout, sharing)
	view.Numbers.Add(p.inCondition("Subjects", condition), notation.Whole(len(subjects)))
	view.Questions = []workflow.Question{question}
	view.Notes = slices.Concat(p.warnOfArtefacts(r), layout.notes)
	return p.annotate(view), nil
}

func (p plan) drawSharing(layout regionLayout, sharing population.Sharing) workflow.View {
	excess := floats.SubTo(make([]float64, len(sharing.Observed)), sharing.Observed, sharing.Expected)
	ranked := index.Range[int32](len(excess))
	slices.SortStableFunc(ranked, func(a, b int32) int {
		return cmp.Or(cmp.Compare(sharing.CorrectedP[a], sharing.CorrectedP[b]), cmp.Compare(excess[b], excess[a]))
	})
	significant := ranked[:countFunc(sharing.CorrectedP, func(p float64) bool { return p <= significance.Level })]

	ends := temporal.AllEndpoints(len(p.regions))
	names := layout.distinctNames()
	table := workflow.NewTable(
		p.nodeNoun(),
		"other "+p.nodeNoun(),
		"fraction of subjects",
		"fraction of nulls",
		"corrected p",
	)
	for _, edge := range ranked {
		addRow(&table, textCells(names[ends[edge].I], names[ends[edge].J]),
			workflow.NumberCells(sharing.Observed[edge], sharing.Expected[edge], sharing.CorrectedP[edge]))
	}
	charts := []plots.Chart{layout.matrixChart(excess, "Fraction of subjects minus null", true)}
	view := workflow.View{
		Caption: fmt.Sprintf("How often two %s share a hyperedge, minus how often they do in %s surrogates. The p "+
			"values are one-sided, and corrected over all pairs.",
			p.words.nodes, p.decisiveNullNames()),
		Finding: fmt.Sprintf("No pair of %s is shown to share hyperedges more often than in the null "+
			"model.", p.words.nodes),
		Table: table,
	}
	view.Numbers.Add("Significant pairs", outOf(len(significant), len(excess)))
	view.Numbers.Add("Smallest corrected p", notation.PValue(sharing.CorrectedP[ranked[0]]))
	if len(significant) > 0 {
		charts = append(charts, layout.ringChart(significant, nil))
		view.Caption += " The ring shows the significant pairs."
		view.Finding = fmt.Sprintf("In %s of %s, hyperedges are shared significantly more often than in the null "+
			"model.",
			notation.Count(len(significant), "pair"), p.words.nodes)
		p.addMainHub(&view.Numbers, layout, significant)
	}
	view.Figure = sideBySide(charts)
	view.Figure.Height = 1.35 * plots.PanelHeight
	return view
}
