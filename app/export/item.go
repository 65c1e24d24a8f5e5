package export

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"weft/app/workflow"
	"weft/plots"
)

// Item is one panel, or a whole figure of lettered panels, with the name of its files.
type Item struct {
	ID, Name string
	Grid     workflow.Grid
	Lettered bool
}

// Panel returns the item of one panel, or of one of its charts.
func Panel(p workflow.PanelConfig) Item {
	id := p.Panel.ID(p.Config)
	item := Item{ID: id, Name: id, Grid: workflow.Grid{{p}}}
	if p.Chart > 0 {
		item.Name += "-" + ChartLetter(p.Chart-1)
	}
	return item
}

// PaperFigure returns the item of a paper's whole figure.
func PaperFigure(w *workflow.Workflow, figure workflow.PaperFigure, c workflow.Config) Item {
	id := figure.Ref.ID()
	return Item{ID: id, Name: id, Grid: w.GridOf(figure, c), Lettered: true}
}

// BuiltFigure returns the item of the figure that the user has put together.
func BuiltFigure(g workflow.Grid) Item {
	const id = "my-figure"
	return Item{ID: id, Name: id, Grid: g, Lettered: true}
}

// InFiguresFolder returns the item with its files in the subfolder "figures", apart from those of single panels.
func (item Item) InFiguresFolder() Item {
	item.Name = filepath.Join("figures", item.Name)
	return item
}

// Panels returns the items of the panels of a workflow that c does not hide.
func Panels(w *workflow.Workflow, c workflow.Config) (items []Item) {
	for _, p := range w.ShownPanels(c) {
		if p.Requires == nil || c.Value(p.Requires) != p.Requires.DefaultValue() {
			items = append(items, Panel(workflow.PanelConfig{Workflow: w, Config: c, Panel: p}))
		}
	}
	return items
}

// AllItems returns the items of all a workflow's panels and whole figures.
func AllItems(w *workflow.Workflow, c workflow.Config) []Item {
	items := Panels(w, c)
	for _, figure := range w.PaperFiguresFor(c) {
		items = append(items, PaperFigure(w, figure, c).InFiguresFolder())
	}
	return items
}

// Choose returns those of the items that have one of some ids, or all for no id.
func Choose(items []Item, ids []string) (chosen []Item, err error) {
	var known []string
	for _, item := range items {
		known = append(known, item.ID)
		if item.IsAmong(ids) {
			chosen = append(chosen, item)
		}
	}
	for _, id := range ids {
		if !slices.Contains(known, id) {
			return nil, fmt.Errorf("there is no panel “%s” here; the panels are %s", id, strings.Join(known, ", "))
		}
	}
	return chosen, nil
}

// IsAmong reports whether the item has one of some ids. No id stands for all.
func (item Item) IsAmong(ids []string) bool { return len(ids) == 0 || slices.Contains(ids, item.ID) }

func (item Item) first() workflow.PanelConfig { return item.Grid[0][0] }

// Title names the item as the window does.
func (item Item) Title() string {
	if item.Lettered {
		return item.ID
	}
	return item.first().Panel.Title
}

// IsAnimated reports whether the item is the whole of a live panel.
func (item Item) IsAnimated() bool {
	return !item.Lettered && item.first().Chart == 0 && item.first().Panel.Live != nil
}

// InPaper reports whether the item is a panel or a whole figure of a paper.
func (item Item) InPaper() bool {
	_, placed := item.first().Panel.RefIn(item.first().Config)
	return placed
}

// Compute returns the results of the item's panels, in the order of their letters.
func (item Item) Compute(ctx context.Context, cache *workflow.Cache) (results []*workflow.Result, err error) {
	for _, panel := range item.Grid.Panels() {
		result, err := cache.Compute(ctx, panel.Panel, panel.Config, nil)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}

// Picture returns the figure of the item's results.
func (item Item) Picture(results []*workflow.Result) plots.Picture {
	if !item.Lettered {
		return item.first().Shown(results[0].Figure)
	}
	figures := make([]plots.Figure, len(results))
	for i, result := range results {
		figures[i] = result.Figure
	}
	return item.Grid.Arrange(figures)
}
