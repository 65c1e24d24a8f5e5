package app

import (
	"context"
	"path/filepath"

	"weft/app/project"
	"weft/internal/notation"
	"weft/widgets"
)

// projectOpener reads projects, asks for their files that have moved, and has them loaded.
type projectOpener struct {
	dialogs *dialogStack
	status  *statusBar
	saver   *saver
	loading *runner
	// load puts the window in a project's state. The path is empty if the project has no file.
	load func(p project.Project, path string)
}

// projectSource says how to read a project, and what to do with it.
type projectSource struct {
	// read looks in some folders for files that have moved.
	read func(ctx context.Context, lookIn ...string) (project.Project, error)
	// folder is where the user starts to look for such files.
	folder     string
	errorTitle string
	// onRead is called once no unsaved work would be lost. Moved is set if the user had to choose a folder.
	onRead func(p project.Project, moved bool)
}

func (o *projectOpener) open(path string) {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	o.read(projectSource{
		read: func(ctx context.Context, lookIn ...string) (project.Project, error) {
			return project.Open(ctx, path, lookIn...)
		},
		folder:     filepath.Dir(path),
		errorTitle: "The project could not be opened",
		onRead:     func(p project.Project, moved bool) { o.loadFile(p, path, moved) },
	})
}

// loadFile loads the project from a path. If its data have moved, the file lacks their new place, so it is unsaved.
func (o *projectOpener) loadFile(p project.Project, path string, moved bool) {
	o.load(p, path)
	if moved {
		o.saver.markUnsaved()
		o.status.setMessage("Save the project to keep the new place of the files that were found.")
	}
}

// read reads a project in the background. It looks in some folders for files that have moved.
func (o *projectOpener) read(source projectSource, lookIn ...string) {
	o.loading.start(func(ctx context.Context, send widgets.Post) {
		p, err := source.read(ctx, lookIn...)
		send(func() {
			if err != nil {
				o.dialogs.showError(source.errorTitle, err)
				return
			}
			o.confirm(source, p, lookIn)
		})
	})
}

// confirm asks about missing files and about unsaved work, and then hands the project over.
func (o *projectOpener) confirm(source projectSource, p project.Project, lookedIn []string) {
	proceed := func() {
		o.saver.confirmDiscard("Open without saving", func() {
			source.onRead(p, lookedIn != nil)
			if p.Notice != "" {
				o.dialogs.showMessage("The numbers may differ", p.Notice)
			}
		})
	}
	missing := p.Missing()
	if missing == nil {
		proceed()
		return
	}
	chooseFolder := func() {
		o.dialogs.pickFolder(source.folder, func(chosen string) { o.read(source, append(lookedIn, chosen)...) })
	}
	if p.HasResults() {
		o.dialogs.ask("The results are here, but not the data",
			"Weft can show, restyle and export the results that were computed on the cluster. "+
				"It needs the data only for what was not computed there.",
			choice{label: "Cancel", onEscape: true},
			choice{label: "Choose the data’s folder…", action: chooseFolder},
			choice{label: "Show the results", action: proceed})
		return
	}
	o.dialogs.ask("Where are the data?",
		notation.Printable(missing.Error())+
			". If the data have moved, Weft can look for them in a folder and all those inside it. "+
			"Without them, the other tabs work as usual, and the project keeps all its settings and links.",
		choice{label: "Cancel", onEscape: true},
		choice{label: "Open without them", action: proceed},
		choice{label: "Choose their folder…", action: chooseFolder})
}
