package workflow

import (
	"context"
	"slices"

	"weft/app/library"
	"weft/compute/task"
)

// SharedData is the smallest part of a workflow's inputs that gives the same results. It goes into a project that
// is shared with other people.
type SharedData struct {
	Inputs []*library.Input
	// Settings are those that must change with the inputs.
	Settings map[Setting]string
	// Description says in sentences what the inputs are, and what was left out.
	Description string
	// Verify runs on the new inputs and settings, and fails if they would give other results. It may be nil.
	Verify func(r *Run) error
}

// Share returns c with only the data that its results need, and a description of those data. If c has none
// of the user's own data, Share returns it unchanged, with an empty description.
func (cache *Cache) Share(ctx context.Context, w *Workflow, c Config) (_ Config, description string, err error) {
	defer task.Recover(&err)
	if !c.HasOwnData() {
		return c, "", nil
	}
	shared, err := w.Importer.Share(cache.newRun(ctx, c))
	if err != nil {
		return c, "", err
	}
	// An edit that renames an input in a figure would disclose the title of a file that is not shared.
	for _, panel := range w.Panels {
		edits := c.Edits(panel)
		for title := range edits.Names {
			if !slices.ContainsFunc(shared.Inputs, func(in *library.Input) bool { return in.Title == title }) {
				edits = edits.Renamed(title, "")
			}
		}
		c = c.WithEdits(panel, edits)
	}
	c.Inputs = shared.Inputs
	c = c.WithoutStore()
	for setting, text := range shared.Settings {
		c, err = c.Set(setting, text)
		if err != nil {
			return c, "", err
		}
	}
	if shared.Verify != nil {
		err = shared.Verify(cache.newRun(ctx, c))
	}
	return c, shared.Description, err
}
