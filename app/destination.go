package app

import (
	"errors"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"weft/app/files"
	"weft/plots/notation"
	"weft/widgets"
)

// destination is the part of a dialog that asks under which name, and in which folder, to write.
type destination struct {
	window       *Window
	name, folder *widget.Entry
	problem      *widgets.Paragraph
}

func newDestination(w *Window, folder string) destination {
	d := destination{w, widget.NewEntry(), widget.NewEntry(), widgets.NewParagraph("", widgets.Small.In(theme.ColorNameError))}
	d.folder.SetText(folder)
	return d
}

// part is a piece of a dialog under its heading.
func part(title string, content fyne.CanvasObject) fyne.CanvasObject {
	return widgets.Column(3, heading(title), content)
}

const partGap = 10

func (d destination) fields() fyne.CanvasObject {
	choose := widget.NewButtonWithIcon("Choose…", theme.FolderOpenIcon(), func() { d.window.pickFolder(d.folder.Text, d.folder.SetText) })
	return widgets.Column(partGap, part("NAME", d.name), part("FOLDER", container.NewBorder(nil, nil, nil, choose, d.folder)))
}

// typedFolder returns the folder, and why it cannot be written to, if that is plain already.
func (d destination) typedFolder() (string, error) {
	folder := strings.TrimSpace(d.folder.Text)
	if !filepath.IsAbs(folder) {
		return folder, errors.New("choose a folder, or type its whole path")
	}
	return folder, files.CheckFolder(folder)
}

// ask shows the dialog. On its main button, plan returns the paths to be written and how to
// write them, or else what is wrong with the entries. No file is replaced unasked.
func (d destination) ask(title string, content fyne.CanvasObject, action string, icon fyne.Resource, plan func() (paths []string, write func(), err error)) {
	content.Resize(content.MinSize())
	settle(content)
	box := dialog.NewCustomWithoutButtons(title, content, d.window)
	confirm := func() {
		paths, write, err := plan()
		if err != nil {
			d.problem.SetText(notation.Sentence(err.Error()))
			return
		}
		d.window.confirmReplacing(paths, func() {
			box.Hide()
			write()
		})
	}
	d.name.OnSubmitted, d.folder.OnSubmitted = func(string) { confirm() }, func(string) { confirm() }
	box.SetButtons([]fyne.CanvasObject{widget.NewButton("Cancel", box.Hide), &widget.Button{Text: action, Icon: icon, Importance: widget.HighImportance, OnTapped: confirm}})
	d.window.present(box)
}
