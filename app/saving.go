package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"

	"weft/app/files"
	"weft/app/project"
	"weft/app/workflow"
	"weft/plots/notation"
	"weft/widgets"
)

// home is the file that Save writes to.
type home struct {
	path    string
	keeping project.Keeping
}

// project returns the state of all tabs.
func (w *Window) project() (p project.Project) {
	for _, t := range w.tabs {
		saved := project.Tab{Flow: t.flow, Config: t.config, Panel: cmp.Or(t.opensOn, t.current)}
		if t == w.tab() {
			p = slices.Insert(p, 0, saved)
		} else {
			p = append(p, saved)
		}
	}
	return p
}

func (w *Window) save() {
	if w.home == nil {
		w.askSave()
	} else {
		w.saveTo(*w.home)
	}
}

func (w *Window) askSave() {
	usual, _ := os.UserHomeDir() // without one, the user is asked for a folder
	name, folder := "My project", w.app.Preferences().StringWithFallback(openFolderKey, usual)
	if w.openedFrom != "" {
		name, folder = strings.TrimSuffix(filepath.Base(w.openedFrom), project.Extension), filepath.Dir(w.openedFrom)
	}
	to := newDestination(w, folder)
	to.name.SetText(name)
	keeping, data := project.Inside, prose("It holds the settings of all four tabs. Data from the library are named, and not copied.")
	if count, bytes := w.project().OwnFiles(); count > 0 {
		data = widgets.NewChoices([]string{
			fmt.Sprintf("Your data go inside (%s, %s). Whoever gets the project gets them too.", notation.Count(count, "file"), notation.Bytes(bytes)),
			"Only link to your files. The project stays small and holds their names, but opens only where they are at hand.",
		}, int(keeping), func(chosen int) { keeping = project.Keeping(chosen) })
	}
	content := widgets.Wide(dialogWidth, widgets.Column(partGap, to.fields(), part("DATA", data), to.problem))
	to.ask("Save the project", content, "Save", theme.DocumentSaveIcon(), func() ([]string, func(), error) {
		stem := strings.TrimSuffix(strings.TrimSpace(to.name.Text), project.Extension)
		folder, unusable := to.typedFolder()
		path := filepath.Join(folder, stem+project.Extension)
		return []string{path}, func() { w.saveTo(home{path, keeping}) }, cmp.Or(files.CheckName(stem), unusable)
	})
	w.Canvas().Focus(to.name)
	to.name.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func (w *Window) saveTo(h home) {
	p := w.project()
	w.saving.start(func(ctx context.Context, send widgets.Post) {
		err := p.Save(ctx, h.path, h.keeping)
		send(func() {
			if err != nil {
				w.complain("The project was not saved", err)
				return
			}
			w.settleOn(h.path)
			w.home, w.message = &h, "Saved "+h.path
			if count, _ := p.OwnFiles(); count > 0 && h.keeping == project.Inside {
				w.message += ", with your data inside"
			}
		})
	})
}

// settleOn names the window after a project's file.
func (w *Window) settleOn(path string) {
	w.openedFrom = path
	w.remember([]string{path})
	w.SetTitle(notation.Printable(filepath.Base(path)) + " – Weft")
}

func (w *Window) openProject(path, lookIn string) {
	w.opening.start(func(ctx context.Context, send widgets.Post) {
		p, err := project.Open(ctx, path, lookIn)
		send(func() {
			if _, missing := errors.AsType[*project.MissingError](err); missing {
				w.present(dialog.NewCustomConfirm("Where are the data?", "Choose their folder…", "Cancel", prose(notation.Sentence(err.Error())+" If they have moved, Weft can look for them by their content."), func(look bool) {
					if look {
						w.pickFolder(filepath.Dir(path), func(folder string) { w.openProject(path, folder) })
					}
				}, w))
			} else if err != nil {
				w.complain("The project could not be opened", err)
			} else {
				w.confirmClosing(w.tabs, "The project", func() { w.takeUp(p, path) })
			}
		})
	})
}

// takeUp puts the window in a project's state. Tabs that it lacks go back to their examples, so that no other data are saved with it.
func (w *Window) takeUp(p project.Project, path string) {
	w.dropPages()
	for _, t := range w.tabs {
		saved := project.Tab{}
		if at := slices.IndexFunc(p, func(one project.Tab) bool { return one.Flow == t.flow }); at >= 0 {
			saved = p[at]
		}
		t.config, t.opensOn, t.example, t.presets = saved.Config, saved.Panel, nil, nil
		if at := slices.IndexFunc(t.flow.Examples, func(e workflow.Example) bool { return slices.Equal(e.Inputs, t.config.Inputs) }); at >= 0 {
			t.example, t.presets = &t.flow.Examples[at], t.flow.Examples[at].Presets
		}
	}
	w.show(w.tabFor(p[0].Flow))
	w.enter()
	// The first save asks, so that linked data are never copied in unnoticed.
	w.home = nil
	w.settleOn(path)
}
