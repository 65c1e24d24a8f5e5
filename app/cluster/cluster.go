// Package cluster writes the folder with which Slurm runs an analysis: a job array whose tasks each compute one part,
// and the job that joins the parts.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"weft/app/export"
	"weft/app/files"
	"weft/app/library"
	"weft/app/project"
	"weft/app/workflow"
	"weft/compute/task"
	"weft/internal/memory"
)

// The names of what a job's folder holds.
const (
	ScriptName       = "submit.sh"
	InstructionsName = "README.txt"
	projectName      = "project" + project.Extension
	storeName        = "store"
)

// Request says which analysis to run, and where to write its folder.
type Request struct {
	// Folder must be new or empty.
	Folder string
	Tab    workflow.PanelConfig
	// Page has the values of export.PageSettings.
	Page workflow.Config
	// Panels are the ids of those to compute, or nil for all.
	Panels  []string
	Storage project.Storage
	// Parts is the size of the job array. If it is 0, the forecast decides.
	Parts int
	// Program is the path of Weft on the cluster. If it is empty, the user copies Weft into the folder.
	Program string
}

// CheckFolder returns an error unless the folder is new or empty.
func (r Request) CheckFolder() error {
	entries, err := os.ReadDir(r.Folder)
	switch {
	case len(entries) > 0:
		return fmt.Errorf("%s is not empty; choose a new folder for the job", r.Folder)
	case errors.Is(err, fs.ErrNotExist):
		return nil
	}
	return err
}

// Write writes the folder. To forecast the work, it reads the data once, and leaves what it learns of them in the
// job's store. If it fails, it leaves nothing.
func (r Request) Write(ctx context.Context, cache *workflow.Cache) (plan Plan, err error) {
	if err := cmp.Or(library.Missing(r.Tab.Config.Inputs), r.CheckFolder()); err != nil {
		return plan, err
	}
	plan, err = r.write(ctx, cache)
	if err != nil {
		return plan, errors.Join(err, os.RemoveAll(r.Folder))
	}
	return plan, nil
}

func (r Request) write(ctx context.Context, cache *workflow.Cache) (Plan, error) {
	if err := library.MarkResults(r.Folder); err != nil {
		return Plan{}, err
	}
	r.Tab.Config = r.Tab.Config.WithoutStore()
	path := filepath.Join(r.Folder, projectName)
	p := project.Project{Tabs: []workflow.PanelConfig{r.Tab}, Page: r.Page}
	if _, err := p.Save(ctx, cache, path, r.Storage, files.OverwritePolicy(nil)); err != nil {
		return Plan{}, err
	}
	// The parts see the inputs as the project gives them, so the store must be filled from those.
	inUse := memory.InUse()
	p, err := project.OpenUnchecked(ctx, path)
	if err != nil {
		return Plan{}, err
	}
	jobCache := new(workflow.Cache)
	works, err := r.listWork(task.WithWorkers(ctx, Cores), jobCache, p.Tabs[0])
	if err != nil {
		return Plan{}, err
	}
	study := studySize{memory: max(memory.InUse()-inUse, 0), inputs: len(r.Tab.Config.Inputs)}
	_, study.bytes = p.OwnFiles()
	plan := newPlan(works, study, r.Parts)
	return plan, r.writeScripts(plan, p.Storage == project.Linked)
}

// listWork returns the work that the join would have to do by itself.
func (r Request) listWork(
	ctx context.Context, cache *workflow.Cache, tab workflow.PanelConfig,
) ([]workflow.Work, error) {
	store, err := filepath.Abs(filepath.Join(r.Folder, storeName))
	if err != nil {
		return nil, err
	}
	w := tab.Workflow
	config := tab.Config.FillingStore(store)
	config = config.Hiding(cache.Inapplicable(ctx, w, config))
	var request export.Request
	request.DataExports, _ = export.SplitAlways(export.DataExports(w, config))
	request.Items, err = export.Choose(export.AllItems(w, config), r.Panels)
	if err != nil {
		return nil, err
	}
	return workflow.ListWork(ctx, func(ctx context.Context) error {
		if _, err := cache.Summarise(ctx, w, config); err != nil && !workflow.IsPostponed(err) {
			return err
		}
		return request.Compute(ctx, cache)
	})
}
