package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"weft/app/export"
	"weft/app/files"
	"weft/app/library"
	"weft/app/workflow"
	"weft/plots/notation"
	"weft/widgets"
)

// extent is one answer to what should be exported.
type extent struct {
	label   string
	items   []export.Item
	bundles []export.Bundle
}

func (w *Window) extents() []extent {
	t := w.tab()
	bundles := export.Bundles(t.flow, t.config)
	all := []extent{{"This panel", []export.Item{export.Panel(t.current, t.config)}, bundles}}
	for _, plate := range t.flow.PlatesFor(t.config) {
		if plate.Place.Figure == t.current.Place.Figure {
			all = append(all, extent{fmt.Sprintf("The whole of Figure %s, with lettered panels", plate.Place.Figure), []export.Item{export.Plate(t.flow, plate, t.config)}, bundles})
		}
	}
	all = append(all, extent{"All panels of this tab", export.Everything(t.flow, t.config), bundles})
	everything := extent{label: "Everything, from every tab (takes a minute or more)"}
	for _, other := range w.tabs {
		everything.items = append(everything.items, export.Everything(other.flow, other.config)...)
		everything.bundles = append(everything.bundles, export.Bundles(other.flow, other.config)...)
	}
	return append(all, everything)
}

// exportForm asks what to export, and where.
type exportForm struct {
	extents []extent
	extent  *widget.RadioGroup
	formats []formatCheck
	data    *widget.Check
	dataAre *widgets.Paragraph
	destination
}

type formatCheck struct {
	*widget.Check
	format export.Format
}

func newExportForm(extents []extent, ticked []export.Format, data []*workflow.Data, to destination) *exportForm {
	f := &exportForm{extents: extents, destination: to}
	f.extent = &widget.RadioGroup{Required: true, OnChanged: func(string) {
		if items := f.chosen().items; len(items) == 1 {
			f.name.Enable()
			f.name.SetText(items[0].Name)
		} else {
			f.name.SetText("Each file is named after its panel")
			f.name.Disable()
		}
	}}
	for _, e := range extents {
		f.extent.Options = append(f.extent.Options, e.label)
	}
	f.extent.SetSelected(extents[0].label)
	offer := func(format export.Format, label string) {
		f.formats = append(f.formats, formatCheck{&widget.Check{Text: label, Checked: slices.Contains(ticked, format)}, format})
	}
	offer(export.PNG, "PNG, 300 dpi")
	offer(export.SVG, "SVG")
	offer(export.Text, "Caption (text)")
	offer(export.CSV, "Numbers (CSV)")
	offer(export.XLSX, "Numbers (Excel)")
	if extents[0].items[0].Moves() {
		offer(export.GIF, "Animation (GIF)")
	}
	var titles []string
	for _, d := range data {
		titles = append(titles, d.Title)
	}
	f.data, f.dataAre = widget.NewCheck("Data for other programs", nil), widgets.NewParagraph(notation.Sentence(strings.Join(titles, "; ")), widgets.Small)
	return f
}

func (f *exportForm) chosen() extent {
	return f.extents[slices.IndexFunc(f.extents, func(e extent) bool { return e.label == f.extent.Selected })]
}

func (f *exportForm) order() (export.Order, error) {
	folder, unusable := f.typedFolder()
	order := export.Order{Folder: folder, Items: f.chosen().items}
	if f.data.Checked {
		order.Bundles = f.chosen().bundles
	}
	for _, check := range f.formats {
		if check.Checked {
			order.Formats = append(order.Formats, check.format)
		}
	}
	if order.Formats == nil && order.Bundles == nil {
		return order, errors.New("tick at least one kind of file")
	}
	if len(order.Items) == 1 {
		item := order.Items[0]
		item.Name = strings.TrimSpace(f.name.Text)
		for _, check := range f.formats {
			item.Name = strings.TrimSuffix(item.Name, "."+string(check.format))
		}
		if err := files.CheckName(item.Name); err != nil {
			return order, err
		}
		order.Items = []export.Item{item}
	}
	return order, unusable
}

func (w *Window) askExport() {
	w.askExportAs(export.PNG, export.SVG, export.Text, export.CSV)
}

func (w *Window) askGIF() { w.askExportAs(export.GIF) }

// askExportAs opens the dialog with some formats ticked.
func (w *Window) askExportAs(ticked ...export.Format) {
	if w.exporting.busy() {
		w.tell("An export is running", "Wait for it to finish, or cancel it at the foot of the window.")
		return
	}
	home, _ := os.UserHomeDir() // without one, the user is asked for a folder
	home = filepath.Join(home, "Weft figures")
	f := newExportForm(w.extents(), ticked, w.tab().flow.Data, newDestination(w, w.app.Preferences().StringWithFallback(exportFolderKey, home)))
	formats := container.NewGridWithColumns(3)
	for _, check := range f.formats {
		formats.Add(check.Check)
	}
	content := widgets.Wide(dialogWidth+40, widgets.Column(partGap, part("WHAT", f.extent), part("AS", widgets.Column(4, formats, f.data, widgets.Inset(0, 6, f.dataAre))), f.fields(), f.problem))
	f.ask("Export", content, "Export", theme.DownloadIcon(), func() ([]string, func(), error) {
		order, err := f.order()
		return order.Paths(), func() { w.export(order) }, err
	})
}

// confirmReplacing goes ahead at once if no file would be replaced, and else asks.
func (w *Window) confirmReplacing(paths []string, proceed func()) {
	taken := files.Existing(paths)
	if len(taken) == 0 {
		proceed()
		return
	}
	for i, path := range taken {
		taken[i] = filepath.Base(path)
	}
	dialog.ShowCustomConfirm("Replace "+notation.Count(len(taken), "file")+"?", "Replace", "Go back",
		prose("The folder already has "+notation.Some(taken)+"."), func(replace bool) {
			if replace {
				proceed()
			}
		}, w)
}

func (w *Window) export(order export.Order) {
	w.app.Preferences().SetString(exportFolderKey, order.Folder)
	count := func(done int) {
		w.exported = fmt.Sprintf("Exporting %d of %d", min(done+1, len(order.Items)), len(order.Items))
		w.showStatus()
	}
	count(0)
	w.exporting.start(func(ctx context.Context, send widgets.Post) {
		ctx = w.forewarning(ctx, send)
		if files.Existing([]string{order.Folder}) == nil {
			// If this fails, so does the export, which says why.
			_ = library.MarkResults(order.Folder)
		}
		finished := 0
		written, err := order.Write(ctx, &w.memory, func(_ export.Item, results []*workflow.Result) {
			finished++
			done := finished
			send(func() {
				count(done)
				w.share(results)
			})
		})
		send(func() {
			if err != nil {
				w.complain("The export stopped", err)
				return
			}
			w.message = fmt.Sprintf("Saved %s in %s", notation.Count(written, "file"), order.Folder)
		})
	})
}

// share gives the tabs the results that an export computed, where they still hold.
func (w *Window) share(results []*workflow.Result) {
	for _, t := range w.tabs {
		for _, result := range results {
			if t.page != nil && t.page.strip.thumbnails[result.Panel] != nil && result.HoldsFor(t.config) && !t.fresh(result.Panel) {
				t.receive(result)
			}
		}
	}
}
