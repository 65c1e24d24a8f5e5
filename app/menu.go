package app

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"weft/app/export"
)

func (w *Window) menu() *fyne.MainMenu {
	item := func(label string, key fyne.KeyName, action func()) *fyne.MenuItem {
		item := fyne.NewMenuItem(label, func() {
			if w.Canvas().Overlays().Top() == nil { // a shortcut works under a dialog too
				action()
			}
		})
		if key != "" {
			item.Shortcut = &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
		}
		return item
	}
	var view []*fyne.MenuItem
	for i, t := range w.tabs {
		view = append(view, item(t.flow.Title, fyne.KeyName(fmt.Sprint(i+1)), func() { w.tabsBar.SelectIndex(i) }))
	}
	view = append(view, fyne.NewMenuItemSeparator(),
		item("Next panel", fyne.KeyRightBracket, func() { w.tab().step(1) }),
		item("Previous panel", fyne.KeyLeftBracket, func() { w.tab().step(-1) }),
		item("Figure or table", fyne.KeyT, func() { w.tab().page.stage.flip.OnTapped() }),
		fyne.NewMenuItemSeparator(),
		item("Show or hide the settings", "", func() { w.tab().page.fold(w.tab().page.left) }),
		item("Show or hide the notes", "", func() { w.tab().page.fold(w.tab().page.right) }),
		fyne.NewMenuItemSeparator())
	for _, choice := range []appearance{light, dark, followSystem} {
		view = append(view, &fyne.MenuItem{Label: string(choice), Checked: choice == appearanceOf(w.app), Action: func() {
			w.app.Preferences().SetString(appearanceKey, string(choice))
			applyTheme(w.app)
			w.SetMainMenu(w.menu())
		}})
	}
	return fyne.NewMainMenu(
		fyne.NewMenu("File",
			item("Open a file…", fyne.KeyO, func() { w.askOpen(w.Open) }),
			item("Open a folder…", "", func() { w.askOpenFolder(w.Open) }),
			item("Data library…", fyne.KeyL, func() { w.showLibrary(nil, w.claimant()) }),
			fyne.NewMenuItemSeparator(),
			item("Use in another tab…", fyne.KeyU, w.askUseIn),
			item("Export…", fyne.KeyE, w.askExport),
			fyne.NewMenuItemSeparator(),
			item("Stored results…", "", w.showStored)),
		fyne.NewMenu("Edit",
			item("Run", fyne.KeyR, func() { w.tab().run() }),
			item("Reset the settings", "", func() { w.tab().reset() }),
			fyne.NewMenuItemSeparator(),
			item("Copy the caption and result", "", w.copyWords)),
		fyne.NewMenu("View", view...),
		fyne.NewMenu("Help",
			item("Which files can I open?", "", func() { w.tell("Which files can I open?", aboutFiles) }),
			item("About Weft", "", func() { w.tell("About Weft", aboutWeft) })),
	)
}

// typed handles the keys that no control takes.
func (w *Window) typed(key *fyne.KeyEvent) {
	if top := w.Canvas().Overlays().Top(); top != nil {
		if box := w.dialogs[top]; box != nil && key.Name == fyne.KeyEscape {
			box.Hide()
		}
		return
	}
	switch key.Name {
	case fyne.KeyRight, fyne.KeyPageDown:
		w.tab().step(1)
	case fyne.KeyLeft, fyne.KeyPageUp:
		w.tab().step(-1)
	case fyne.KeyEscape:
		w.cancel()
	}
}

func (w *Window) copyWords() {
	if t := w.tab(); t.fresh(t.current) {
		w.app.Clipboard().SetContent(export.Words(t.results[t.current]))
		w.message = "Copied the caption and result."
	} else {
		w.message = "Nothing was copied, because this panel is not finished."
	}
	w.showStatus()
}

const aboutFiles = `A weighted network: a list of links or a square matrix, as text, Excel, MATLAB or NumPy; or a Pajek, GML, GraphML, GEXF, Matrix Market, KONECT or UCINET file; or spike times.

Region time series: a table as text or Excel, a MATLAB or NumPy array, or a CIFTI ptseries. A folder, several files or a three-way array make a study. An atlas and a participants.tsv can come with them.

A temporal network: a stack of matrices, or a list of links with times.

Any of these may be packed with gzip or zip. Drop them anywhere on the window: Weft shows what it understood before it starts.`

const aboutWeft = `Weft shows how the links of a network are organised, in time and in weight. It implements two papers:

Bassett, Wymbs, Porter, Mucha and Grafton (2014). Cross-linked structure of network evolution. Chaos 24, 013112.

Pajevic and Plenz. The organization of strong links in complex networks.

Weft is free software under the BSD 3-Clause licence. Each caption credits its data.`
