package project

import (
	"cmp"
	"fmt"
	"slices"

	"weft"
	"weft/app/workflow"
)

// savedStore is the link from a tab to the store in which a job left its results.
type savedStore struct {
	// Link is the path from the project's folder to the store.
	Link        string `json:"link"`
	Weft        string `json:"weft"`
	Fingerprint string `json:"fingerprint"`
}

func (s *saver) store(config workflow.Config) *savedStore {
	job := config.JobStore()
	if job == nil {
		return nil
	}
	return &savedStore{Link: s.relative(job.Folder), Weft: job.Version, Fingerprint: job.Fingerprint}
}

func (r *restorer) withStore(config workflow.Config, saved *savedStore) workflow.Config {
	if saved == nil {
		return config
	}
	job := workflow.JobStore{Folder: r.target(saved.Link), Version: saved.Weft, Fingerprint: saved.Fingerprint}
	return config.ReadingStore(job)
}

// HasResults reports whether the results of a job can be shown, even if the data are missing.
func (p Project) HasResults() bool {
	return slices.ContainsFunc(p.panels(), func(panel workflow.PanelConfig) bool {
		return panel.Config.JobStore().IsUsable()
	})
}

// storeNotice says why the results of a job cannot be shown. It is empty if they can, or if there are none.
func (p Project) storeNotice() (notice string) {
	for _, panel := range p.panels() {
		notice = cmp.Or(notice, whyUnusable(panel.Config.JobStore()))
	}
	return notice
}

func whyUnusable(job *workflow.JobStore) string {
	switch {
	case job == nil || job.IsUsable():
		return ""
	case job.Version != weft.About().Version:
		return fmt.Sprintf("The stored results of this project were computed by Weft %.20s, and only that version can "+
			"show them. This one computes them again from the data.", job.Version)
	}
	return fmt.Sprintf("The stored results of this project are not in %s, so Weft computes them again from the data. "+
		"To keep them, copy the project together with its store.", job.Folder)
}
