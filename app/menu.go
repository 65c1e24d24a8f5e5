package app

import (
	"runtime"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

func (w *Window) mainMenu() *fyne.MainMenu {
	return fyne.NewMainMenu(w.fileMenu(), w.editMenu(), w.viewMenu(), w.helpMenu())
}

func (w *Window) fileMenu() *fyne.Menu {
	menu := fyne.NewMenu("File",
		w.menuItem("Open a file or project…", fyne.KeyO, w.opener.chooseFile),
		w.menuItem("Open a folder…", "", w.opener.chooseFolder),
		w.menuItem("Data library…", fyne.KeyL, w.opener.browseLibrary),
		w.menuItem("Draw a network", fyne.KeyN, w.opener.drawNetwork),
		w.menuItem("Open a lesson…", "", w.lessons.chooseFile),
		w.menuItem("Write a lesson", "", w.lessons.editor.open),
		w.menuItem("Add this view to my lesson", fyne.KeyJ, w.lessons.editor.addView),
		fyne.NewMenuItemSeparator(),
		w.menuItem("Save the project", fyne.KeyS, w.saver.save),
		w.menuItem("Save the project as…", "", w.saver.saveAs),
		w.menuItem("Save a copy for sharing…", "", w.saver.saveForSharing),
		fyne.NewMenuItemSeparator(),
		w.tabMenuItem("Use in another tab…", fyne.KeyU, func(*tab) { w.transfer.showDialog() }),
		w.tabMenuItem("Export…", fyne.KeyE, func(t *tab) { w.tabActions(t).export() }),
		w.menuItem(subjectsLabel, "", w.exporter.exportSubjects),
		w.menuItem("Build a figure…", fyne.KeyF, w.withPanelsKnown(w.exporter.showBuilder)),
		w.tabMenuItem("Report", fyne.KeyD, func(t *tab) { w.tabActions(t).writeReport() }),
		fyne.NewMenuItemSeparator(),
		w.tabMenuItem(clusterLabel, "", w.askForClusterJob),
		w.menuItem("Stored results…", "", func() { showCacheDialog(w.scheduler, w.dialogs, w.status) }))
	menu.Items = append(menu.Items, w.systemItems()...)
	if runtime.GOOS != "darwin" { // macOS has its own Quit
		quit := w.menuItem("Quit", fyne.KeyQ, w.confirmClose)
		quit.IsQuit = true
		menu.Items = append(menu.Items, fyne.NewMenuItemSeparator(), quit)
	}
	return menu
}

func (w *Window) editMenu() *fyne.Menu {
	shiftZ := shortcutFor(fyne.KeyZ)
	shiftZ.Modifier |= fyne.KeyModifierShift
	return fyne.NewMenu("Edit",
		w.historyMenuItem("Undo", w.history.undo, &fyne.ShortcutUndo{}),
		w.historyMenuItem("Redo", w.history.redo, &fyne.ShortcutRedo{}, shiftZ),
		fyne.NewMenuItemSeparator(),
		w.tabMenuItem("Run", fyne.KeyR, (*tab).run),
		w.tabMenuItem("Reset the settings", "", (*tab).resetSettings),
		w.menuItem("Go on with the lesson", fyne.KeyReturn, w.lessons.advance),
		fyne.NewMenuItemSeparator(),
		w.tabMenuItem("Copy the figure", "", w.exporter.copyFigure),
		w.tabMenuItem("Copy the caption and result", "", w.exporter.copyCaption))
}

func (w *Window) viewMenu() *fyne.Menu {
	items := []*fyne.MenuItem{w.menuItem("Start", fyne.Key0, func() { w.workspace.show(nil) })}
	for i, t := range w.workspace.tabs {
		items = append(items, w.menuItem(t.flow.Title, fyne.KeyName(strconv.Itoa(i+1)), func() { w.workspace.show(t) }))
	}
	items = append(items,
		fyne.NewMenuItemSeparator(),
		w.tabMenuItem("Choose a panel… (P)", "", func(t *tab) { t.view.chooser.show() }),
		w.tabMenuItem("Next panel", fyne.KeyRightBracket, func(t *tab) { t.stepPanel(1) }),
		w.tabMenuItem("Previous panel", fyne.KeyLeftBracket, func(t *tab) { t.stepPanel(-1) }),
		w.tabMenuItem("Figure or table", fyne.KeyT, func(t *tab) { t.view.pane.toggleTable() }),
		w.tabMenuItem("Start or end a comparison", fyne.KeyK, func(t *tab) { t.view.pane.togglePinned() }),
		w.tabMenuItem("Show the whole figure again (Home)", "", (*tab).resetView),
		fyne.NewMenuItemSeparator(),
		w.tabMenuItem("Show or hide the settings", fyne.KeyB, func(t *tab) { t.view.toggleSettings(t) }),
		w.tabMenuItem("Figure options", "", func(t *tab) { t.view.toggleOptions(t) }),
		w.tabMenuItem("Show or hide the result", fyne.KeyI, func(t *tab) { t.view.toggleNotes(t) }),
		w.menuItem("Presentation mode (F5)", fyne.KeyP, func() { w.setPresenting(!w.presenting) }),
		fyne.NewMenuItemSeparator(),
		w.menuItem("Larger text", fyne.KeyEqual, func() { w.changeTextSize(1) }),
		w.menuItem("Smaller text", fyne.KeyMinus, func() { w.changeTextSize(-1) }),
		fyne.NewMenuItemSeparator())
	for _, choice := range []appearance{light, dark, followSystem} {
		item := fyne.NewMenuItem(string(choice), func() {
			w.themes.setAppearance(choice)
			w.applyTheme()
		})
		item.Checked = choice == w.themes.appearance()
		items = append(items, item)
	}
	return fyne.NewMenu("View", items...)
}

func (w *Window) helpMenu() *fyne.Menu {
	return fyne.NewMenu("Help",
		w.menuItem("Manual and tour", "", w.help.showTour),
		w.menuItem("Help for this tab (F1)", "", func() { w.help.showPageOf(w.workspace.currentWorkflow()) }),
		w.menuItem("Which files can I open?", "", func() { w.help.showManual("formats.md") }),
		fyne.NewMenuItemSeparator(),
		w.menuItem("Glossary", fyne.KeyG, w.help.showGlossary),
		w.menuItem("Keys", "", func() { w.help.showDefinitions("Keys", describeKeys(w.MainMenu())) }),
		w.menuItem("About Weft", "", w.help.showAbout))
}

// shortcutFor returns a key together with Ctrl, or on macOS with Command.
func shortcutFor(key fyne.KeyName) *desktop.CustomShortcut {
	return &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
}

// menuItem returns an entry of a menu, with a shortcut if it has a key.
func (w *Window) menuItem(label string, key fyne.KeyName, action func()) *fyne.MenuItem {
	item := fyne.NewMenuItem(label, func() {
		if !w.dialogs.covered() { // Fyne delivers a shortcut under a dialog too
			w.scheduler.try(action)
		}
	})
	if key != "" {
		item.Shortcut = shortcutFor(key)
		// The canvas takes it too, since a presentation has no menus.
		w.Canvas().AddShortcut(item.Shortcut, func(fyne.Shortcut) { item.Action() })
	}
	return item
}

// tabMenuItem returns an entry that acts on the tab in view, and does nothing on the Start tab.
func (w *Window) tabMenuItem(label string, key fyne.KeyName, action func(*tab)) *fyne.MenuItem {
	return w.menuItem(label, key, func() {
		if t := w.workspace.current(); t != nil {
			action(t)
		}
	})
}

// historyMenuItem returns Undo or Redo. In a dialog that edits no figure, the shortcut goes to the
// field that is being typed in.
func (w *Window) historyMenuItem(label string, action func(), shortcuts ...fyne.Shortcut) *fyne.MenuItem {
	item := fyne.NewMenuItem(label, func() {
		overlays := len(w.Canvas().Overlays().List())
		if overlays == 0 || overlays == 1 && w.exporter.editor != nil {
			w.scheduler.try(action)
		} else if field, ok := w.Canvas().Focused().(fyne.Shortcutable); ok {
			field.TypedShortcut(shortcuts[0])
		}
	})
	item.Shortcut = shortcuts[0]
	for _, shortcut := range shortcuts {
		w.Canvas().AddShortcut(shortcut, func(fyne.Shortcut) { item.Action() })
	}
	return item
}
