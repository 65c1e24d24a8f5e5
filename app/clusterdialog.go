package app

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2/theme"

	"weft/app/cluster"
	"weft/app/files"
	"weft/app/project"
	"weft/app/workflow"
	"weft/internal/notation"
	"weft/widgets"
)

const clusterLabel = "Run on a cluster…"

// askForClusterJob asks what of a tab to run on a cluster, and where to write the folder for that.
func (w *Window) askForClusterJob(t *tab) {
	request := cluster.Request{Tab: t.panelConfig(t.current), Page: w.workspace.pageSetup, Storage: project.Linked}
	panelID := t.current.ID(t.config)
	scopes := []string{"All the panels of this tab", "Only “" + t.current.Title + "”"}
	scope := widgets.NewChoices(scopes, 0, func(chosen int) { request.Panels = [][]string{nil, {panelID}}[chosen] })
	about := widgets.Column(sectionGap,
		dialogText("Weft writes a folder with instructions, and with the jobs for a cluster that uses Slurm."),
		section("COMPUTE", scope))
	userFiles, bytes := project.Project{Tabs: []workflow.PanelConfig{request.Tab}}.OwnFiles()
	if userFiles > 0 {
		options := []string{
			fmt.Sprintf("Copy the data into the folder (up to %s).", notation.Bytes(bytes)),
			"Only link to the data. They must be on the cluster too.",
		}
		choose := func(chosen int) { request.Storage = project.Storage(chosen) }
		about.Add(section("DATA", widgets.NewChoices(options, int(request.Storage), choose)))
	}

	name, parent := w.saver.suggestedLocation()
	to := newDestination(w.dialogs, parent)
	to.name.SetText(name + "-job")
	prepare := func() ([]string, writeFunc, error) {
		name := strings.TrimSpace(to.name.Text)
		parent, parentErr := to.typedFolder()
		request.Folder = filepath.Join(parent, name)
		write := func(files.OverwritePolicy) { w.writeClusterJob(request) }
		return nil, write, cmp.Or(files.CheckName(name), parentErr, request.CheckFolder())
	}
	action := writeAction{label: "Write the folder", icon: theme.FolderNewIcon(), prepare: prepare}
	to.ask("Run on a cluster", about, action)
}

func (w *Window) writeClusterJob(request cluster.Request) {
	w.loading.start(func(ctx context.Context, send widgets.Post) {
		plan, err := request.Write(ctx, w.cache)
		send(func() {
			if err != nil {
				w.dialogs.showError("The folder for the cluster was not written", err)
				return
			}
			instructions := filepath.Join(request.Folder, cluster.InstructionsName)
			text := strings.Join(plan.Sentences(), " ") + "\n\nThe next steps are in " + instructions
			w.dialogs.askPersistent("The folder for the cluster is ready", text,
				choice{label: "Close", onEscape: true},
				choice{
					label:  "Open the instructions",
					icon:   theme.DocumentIcon(),
					action: func() { w.exporter.openInBrowser(instructions) },
				})
		})
	})
}
