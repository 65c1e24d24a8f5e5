package brain

import (
	"fmt"
	"slices"

	"weft/app/workflow"
	"weft/app/workflow/hypergraph"
	"weft/compute/coevolution"
	"weft/compute/note"
	"weft/internal/notation"
)

var explorerPanel = &workflow.Panel{
	Name:  "explorer",
	Title: "Hyperedge explorer",
	Topic: hyperedgeTopic,
	Description: "This panel shows one hyperedge: where its edges lie, and how their mean weight changes over time. " +
		"The list starts with the strongest hyperedge. Each p compares a hyperedge with the strongest ones in " +
		"surrogate data.",
	Suggestion: "Sort the list by SD, the standard deviation of the weight over time. Do the hyperedges that vary " +
		"most follow the task?",
	Slow:     true,
	Settings: []workflow.Setting{shownScanSetting, shownHyperedgeSetting},
	View:     explorerView,
}

// explorerView shows the chosen hyperedge at once, and adds the p-values when the nulls have been drawn.
func explorerView(r *workflow.Run, partial func(workflow.View)) (workflow.View, error) {
	h, err := hyperedgesStep.Get(r)
	if err != nil {
		return workflow.View{}, err
	}
	if view, none := h.noHyperedgesView(); none {
		return view, nil
	}
	view := h.hyperedgeView(shownHyperedge(r))
	untested := view
	untested.Finding += " It has not been tested against a null model."
	if h.hyperedgeNullCount(r) == 0 {
		return h.annotate(untested), nil
	}
	partial(h.annotate(untested))

	test, err := hyperedgeTestSteps.Of(h.scanIndex).Get(r)
	if err != nil {
		return workflow.View{}, err
	}
	view.Notes = append(view.Notes, h.warnOfArtefacts(r)...)
	return h.annotate(h.withSignificance(view, test)), nil
}

// noHyperedgesView returns the view that says why the scan has no hyperedges, and whether that is the case.
func (h scanHyperedges) noHyperedgesView() (workflow.View, bool) {
	view, none := scanResults{plan: h.plan, results: []scanResult{h.scanResult}}.noHyperedgesView()
	if none && h.anyScanHasHyperedges {
		view = h.annotate(workflow.EmptyView(fmt.Sprintf("The %s of %s has no hyperedge, but others in the study "+
			"have some. Choose another one.",
			h.words.recording, h.shownScan().title())))
	}
	view.Questions = []workflow.Question{h.scanQuestion}
	return view, none
}

// hyperedgeView shows the hyperedge with an index, or the first if the scan has too few.
func (h scanHyperedges) hyperedgeView(chosen int) workflow.View {
	notes := slices.Clone(h.layout.notes)
	if chosen >= len(h.infos) {
		notes = append(notes, note.Warning(fmt.Sprintf(
			"This %s has no hyperedge %d, so the first is shown.", h.words.recording, chosen+1)))
		chosen = 0
	}
	tasks := h.tasksOf(h.scanIndex)
	figure, charts := h.hyperedgeFigure(chosen, tasks)
	return workflow.View{
		Figure:    figure,
		Caption:   h.hyperedgeCaption(chosen) + charts,
		Finding:   h.hyperedgeInWords(chosen),
		Numbers:   h.hyperedgeNumbers(chosen, tasks),
		Notes:     append(notes, h.taskNotes(tasks)...),
		Table:     h.table,
		Questions: []workflow.Question{h.scanQuestion},
		RowPicker: &workflow.RowPicker{Setting: shownHyperedgeSetting, Row: chosen, Columns: 4},
	}
}

func (h scanHyperedges) hyperedgeCaption(chosen int) string {
	return fmt.Sprintf("Hyperedge %d of %s in the %s of %s: its edges, and their mean %s over time.",
		chosen+1, notation.Whole(len(h.infos)), h.words.recording, h.shownScan().title(), h.weightNoun())
}

// newTable lists the hyperedges, without their p-values.
func (h scanHyperedges) newTable() workflow.Table {
	nodes := h.words.nodes
	table := workflow.NewTable(
		"no.", "edges", nodes, "SD", "strength", "mean "+h.weightNoun(), "positive cross-links", "main "+nodes)
	if h.layout.systems != nil {
		table.Columns = append(table.Columns, "main systems")
	}
	tasks, spans := h.tasksOf(h.scanIndex), h.windowSpans(h.scanIndex)
	for _, task := range tasks {
		table.Columns = append(table.Columns, "mean "+h.weightNoun()+" during "+task.name)
	}
	for i, hyperedge := range h.Hyperedges {
		info := h.infos[i]
		row := []workflow.Cell{
			workflow.NumberCell(i + 1),
			workflow.NumberCell(len(hyperedge.Edges)),
			workflow.NumberCell(len(info.regions)),
			workflow.NumberCell(info.profile.SD()),
			workflow.NumberCell(hyperedge.Strength),
			workflow.NumberCell(info.profile.Mean()),
			workflow.NumberCell(hyperedge.PositiveLinks),
			workflow.TextCell(h.mainRegionsInWords(info)),
		}
		if h.layout.systems != nil {
			row = append(row, workflow.TextCell(info.mainSystemsInWords()))
		}
		for _, task := range tasks {
			row = append(row, workflow.NumberCell(task.meanOf(info.profile, spans)))
		}
		table.Add(row...)
	}
	return table
}

// withSignificance adds to the explorer's view the p of each hyperedge, and says what it means.
func (h scanHyperedges) withSignificance(view workflow.View, test coevolution.Result) workflow.View {
	const pColumn = 1
	table := workflow.NewTable(slices.Insert(slices.Clone(view.Table.Columns), pColumn, "p")...)
	for i, row := range view.Table.Rows {
		p := workflow.NumberCell(test.HyperedgeP(h.Hyperedges[i].Strength))
		table.Add(slices.Insert(slices.Clone(row), pColumn, p)...)
	}
	view.Table = table
	picks := *view.RowPicker
	picks.Columns++
	view.RowPicker = &picks

	p := test.HyperedgeP(h.Hyperedges[picks.Row].Strength)
	view.Finding = h.significanceInWords(picks.Row, p)
	var numbers workflow.Numbers
	numbers.Add("Corrected p", notation.PValue(p))
	numbers.Add("Significant hyperedges", outOf(test.SignificantHyperedges(h.Hypergraph), len(h.Hyperedges)))
	view.Numbers.Rows = append(numbers.Rows, view.Numbers.Rows...)
	view.Caption += fmt.Sprintf(" Its %s, against %d %s "+
		"surrogates.", notation.P(p), len(test.Draws), h.decisiveNullNames())
	if test.Models.Approximate {
		view.Notes = append(view.Notes, note.Info("No hyperedge is given a smaller p than that of the whole network."))
	}
	view.Notes = slices.Concat(view.Notes, hypergraph.TooFewNulls(test.Planned.Decisive))
	if len(h.scans) > 1 {
		view.Notes = append(view.Notes, note.Info(fmt.Sprintf("Each p is corrected for the number of hyperedges in "+
			"this %s. It is not corrected for the number of %[1]ss that you look at.", h.words.recording)))
	}
	return view
}
