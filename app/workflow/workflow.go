package workflow

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"weft/app/library"
	"weft/compute/read/interpret"
	"weft/compute/task"
)

// Workflow declares one analysis. It is both a tab of the window and a command.
type Workflow struct {
	// Name is the name of the command.
	Name string
	// Title is the title of the tab.
	Title string
	// Purpose describes the analysis in one line.
	Purpose string
	// Aim puts the workflow on the Start tab. It may be nil.
	Aim *Aim
	// Groups hold the settings of the form. The first group is always visible.
	Groups []Group
	Panels []*Panel
	// Topics are the questions under which the window lists the panels.
	Topics []Topic
	// First lists the panels with which the tab prefers to start. It starts with the first of them that applies.
	First []*Panel
	// PaperFigures are the figures of the paper that the panels make up.
	PaperFigures []PaperFigure
	// Examples are ready-made configurations. The first is the paper's example.
	Examples []Example
	// Importer is nil if the workflow takes no input.
	Importer *Importer
	// Model is nil if the workflow fits no statistical model.
	Model *ModelEditor
	// Summary computes the content of results.json.
	Summary SummaryFunc
	// Data are the exports for other programs.
	Data []*DataExport
	// Claims are the statements of the paper that this workflow can test.
	Claims []*Claim
	// Offers lists the results that other workflows can take as input. It may be nil.
	Offers func(r *Run) ([]Offer, error)
	// Methods writes the methods section of a report.
	Methods MethodsFunc
}

// Group is a set of settings under a heading.
type Group struct {
	Title    string
	Settings []Setting
}

// Example is data of the library, with the settings that suit them.
type Example struct {
	Name    string
	Inputs  []*library.Input
	Presets []library.Preset
	// First is the panel to show first, or nil for the usual one.
	First *Panel
	// RequiredDataset returns the data set that must be downloaded first. It may be nil.
	RequiredDataset func() *library.Dataset
}

// ExampleOf returns a data set as an example.
func ExampleOf(d *library.Dataset) Example {
	return Example{Name: d.Title, Inputs: d.Inputs, Presets: d.Presets}
}

// Configure returns an example's configuration.
func (w *Workflow) Configure(e Example) (c Config, err error) {
	c.Inputs = e.Inputs
	for _, preset := range e.Presets {
		setting := w.Setting(preset.Key)
		if setting == nil {
			return c, fmt.Errorf("%s cannot be used in the workflow “%s”", e.Name, w.Name)
		}
		c, err = c.Set(setting, preset.Text)
		if err != nil {
			return c, err
		}
	}
	return c, nil
}

// Sections returns the groups of the form, followed by groups for the settings of the model, of each panel and
// of the importer. Each setting is in exactly one of them.
func (w *Workflow) Sections() []Group {
	sections := slices.Clone(w.Groups)
	isListed := func(s Setting) bool {
		return slices.ContainsFunc(sections, func(g Group) bool { return slices.Contains(g.Settings, s) })
	}
	add := func(title string, settings []Setting) {
		unlisted := slices.DeleteFunc(slices.Clone(settings), isListed)
		if len(unlisted) > 0 {
			sections = append(sections, Group{Title: title, Settings: unlisted})
		}
	}
	add("The model", w.Model.Settings())
	for _, p := range w.Panels {
		add(p.Title, p.Settings)
	}
	if w.Importer != nil {
		add("Reading the files", w.Importer.AllSettings())
	}
	return sections
}

// Settings returns all the settings.
func (w *Workflow) Settings() []Setting {
	var all []Setting
	for _, group := range w.Sections() {
		all = append(all, group.Settings...)
	}
	return all
}

// Setting returns the setting with a key, or nil.
func (w *Workflow) Setting(key string) Setting {
	for _, setting := range w.Settings() {
		if setting.Info().Key == key {
			return setting
		}
	}
	return nil
}

// Accepts reports whether the workflow can have a kind of data as its input.
func (w *Workflow) Accepts(kind interpret.Kind) bool {
	return w.Importer != nil && slices.Contains(w.Importer.Kinds, kind)
}

// Panel returns the panel with a name, or nil.
func (w *Workflow) Panel(name string) *Panel {
	i := slices.IndexFunc(w.Panels, func(p *Panel) bool { return p.Name == name })
	if i < 0 || name == "" {
		return nil
	}
	return w.Panels[i]
}

// PanelsFor returns the panels whose scope covers c, whether or not they apply.
func (w *Workflow) PanelsFor(c Config) []*Panel {
	return slices.DeleteFunc(slices.Clone(w.Panels), func(p *Panel) bool { return !p.Scope.Covers(c) })
}

// SummaryFunc computes a workflow's main numbers, as JSON.
type SummaryFunc func(r *Run) ([]byte, error)

// SummaryOf returns a SummaryFunc that encodes the result of summarise as indented JSON.
func SummaryOf[T any](summarise func(r *Run) (T, error)) SummaryFunc {
	return func(r *Run) ([]byte, error) {
		summary, err := summarise(r)
		if err != nil {
			return nil, err
		}
		return json.MarshalIndent(summary, "", "  ")
	}
}

// Summarise returns a workflow's results.json under c.
func (cache *Cache) Summarise(ctx context.Context, w *Workflow, c Config) (_ json.RawMessage, err error) {
	defer task.Recover(&err)
	r := cache.newRun(ctx, c)
	summary, err := w.Summary(r)
	err = r.recorder.orPostponed(err)
	if err != nil {
		return nil, err
	}
	return summary, nil
}
