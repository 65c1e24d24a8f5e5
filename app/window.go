// Package app is Weft's window. It has no code for any one workflow: each tab is
// made from a declaration in the workflow packages.
package app

import (
	"context"
	"errors"
	"slices"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/driver"

	"weft/app/cache"
	"weft/app/workflow"
	"weft/assets"
	"weft/plots/notation"
	"weft/widgets"
)

// Window is the main window.
type Window struct {
	fyne.Window
	app    fyne.App
	post   widgets.Post
	memory workflow.Memory

	tabs    []*tab
	tabsBar *container.AppTabs

	// The large dialog boxes, while they are open.
	sheet   *sheet
	shelves *shelves

	dialogs map[fyne.CanvasObject]dialog.Dialog // by their overlays

	status *widgets.Status
	// message is shown in the status bar while nothing runs.
	message            string
	opening, exporting runner
	// exported counts the items of the export that is running.
	exported string
}

// NewWindow returns a window with a tab for each workflow. Background work
// reaches it through post.
func NewWindow(a fyne.App, flows []*workflow.Workflow, post widgets.Post) *Window {
	applyTheme(a)
	a.SetIcon(fyne.NewStaticResource("icon.png", assets.Icon))
	w := &Window{Window: a.NewWindow("Weft"), app: a, post: post, tabsBar: container.NewAppTabs(), dialogs: map[fyne.CanvasObject]dialog.Dialog{}}
	w.memory.Store = cache.Open()
	w.opening, w.exporting = runner{post: post, changed: w.showStatus}, runner{post: post, changed: w.showStatus}
	w.status = widgets.NewStatus(w.cancel)
	for _, flow := range flows {
		w.tabs = append(w.tabs, newTab(w, flow))
		w.tabsBar.Append(container.NewTabItem(flow.Title, container.NewStack()))
	}
	w.tabsBar.OnSelected = func(*container.TabItem) { w.enter() }
	w.SetContent(container.NewBorder(nil, widgets.Inset(1, 6, w.status), nil, nil, w.tabsBar))
	w.SetMainMenu(w.menu())
	w.Canvas().SetOnTypedKey(w.typed)
	w.SetOnDropped(func(_ fyne.Position, dropped []fyne.URI) {
		paths := make([]string, len(dropped))
		for i, uri := range dropped {
			paths[i] = uri.Path()
		}
		w.Open(paths...)
	})
	w.SetOnClosed(w.stopAll)
	w.Resize(fyne.NewSize(1280, 720))
	w.enter()
	return w
}

// OnScreen reports whether the system made a window, once it has been shown.
func (w *Window) OnScreen() bool {
	made := true
	if native, ok := w.Window.(driver.NativeWindow); ok {
		native.RunNative(func(context any) {
			switch c := context.(type) {
			case driver.X11WindowContext:
				made = c.WindowHandle != 0
			case driver.WaylandWindowContext:
				made = c.WaylandSurface != 0
			case driver.WindowsWindowContext:
				made = c.HWND != 0
			}
		})
	}
	return made
}

// tab returns the tab in view.
func (w *Window) tab() *tab { return w.tabs[w.tabsBar.SelectedIndex()] }

// tabFor returns the tab of a workflow.
func (w *Window) tabFor(flow *workflow.Workflow) *tab {
	return w.tabs[slices.IndexFunc(w.tabs, func(t *tab) bool { return t.flow == flow })]
}

// enter starts the example of the tab in view, the first time that it is.
func (w *Window) enter() {
	t := w.tab()
	for _, other := range w.tabs {
		if other.awaited == nil {
			other.stop() // the thumbnails of a hidden tab can wait
		}
	}
	if t.page != nil {
		t.fill(0)
	} else {
		t.page = newPage(t)
		holder := w.tabsBar.Selected().Content.(*fyne.Container)
		holder.Add(t.page.content)
		t.adopt(t.config)
	}
	w.message = ""
	w.showStatus()
}

func (w *Window) showStatus() {
	progress := func(heading string, r *runner) {
		w.status.SetProgress(heading+r.pace.Doing(), r.pace.Share(), r.pace.Left())
	}
	switch t := w.tab(); {
	case w.exporting.busy():
		progress(w.exported+"  ·  ", &w.exporting)
	case w.opening.busy():
		progress("", &w.opening)
	case t.awaited != nil:
		progress("", &t.runner)
	case w.message != "":
		w.status.SetMessage(w.message)
	case t.runner.busy() && t.runner.pace != workflow.Pace{}:
		progress("Other panels  ·  ", &t.runner)
	default:
		w.status.SetMessage("Ready")
	}
}

// cancel stops the work that the status bar shows.
func (w *Window) cancel() {
	switch {
	case w.exporting.busy():
		w.message = "The export was cancelled. The files that were finished are whole."
		w.exporting.stop()
	case w.opening.busy():
		w.opening.stop()
	default:
		w.tab().cancel()
	}
}

func (w *Window) stopAll() {
	w.exporting.stop()
	w.opening.stop()
	for _, t := range w.tabs {
		t.stop()
	}
}

// forewarning returns a context in which long work that was asked for says how long it will take.
func (w *Window) forewarning(ctx context.Context, send widgets.Post) context.Context {
	var once sync.Once
	return workflow.WithForecasts(ctx, func(forecast *workflow.Forecast) error {
		once.Do(func() {
			send(func() {
				w.tell("This will take a while", notation.Sentence(forecast.Error())+" You can cancel it at the foot of the window.")
			})
		})
		return nil
	})
}

// complain says in a dialog what went wrong.
func (w *Window) complain(title string, err error) {
	text := err.Error()
	if wrong, ok := errors.AsType[*workflow.SettingError](err); ok {
		text = wrong.Setting.About().Name + ": " + wrong.Error()
	}
	w.tell(title, notation.Sentence(text))
}

const dialogWidth = 460

func (w *Window) tell(title, text string) {
	w.present(dialog.NewCustom(title, "OK", prose(text), w))
}

// present shows a dialog that Escape closes.
func (w *Window) present(box dialog.Dialog) {
	box.Show()
	overlay := w.Canvas().Overlays().Top()
	w.dialogs[overlay] = box
	box.SetOnClosed(func() { delete(w.dialogs, overlay) })
}

// prose is a paragraph that already knows its height, as a dialog needs.
func prose(text string) fyne.CanvasObject {
	paragraph := widgets.NewParagraph(text, widgets.Body)
	paragraph.Resize(fyne.NewSize(dialogWidth, 1))
	return widgets.Wide(dialogWidth, paragraph)
}
