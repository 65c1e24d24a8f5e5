package widgets

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Tile is a ready-made picture with a name and a remark, which can be clicked.
type Tile struct {
	widget.BaseWidget
	onTapped func()
	load     func(dark bool) image.Image
	picture  *canvas.Image
	dark     bool
	card     *Card
}

// NewTile returns a tile whose picture follows the theme.
func NewTile(name, remark string, load func(dark bool) image.Image, onTapped func()) *Tile {
	t := &Tile{onTapped: onTapped, load: load, picture: &canvas.Image{ScaleMode: canvas.ImageScaleFastest}}
	t.picture.SetMinSize(fyne.NewSize(136, 84))
	title, muted := Small.Line().In(theme.ColorNameForeground), Small.Line()
	title.Centred, muted.Centred = true, true
	t.card = NewCard(ColorNamePaper, Inset(4, 4, Wide(136, Column(0, container.NewCenter(t.picture), NewParagraph(name, title), NewParagraph(remark, muted)))))
	t.ExtendBaseWidget(t)
	return t
}

// Refresh implements fyne.CanvasObject.
func (t *Tile) Refresh() {
	t.follow()
	t.BaseWidget.Refresh()
}

func (t *Tile) follow() {
	if dark := onDarkPaper(t); dark != t.dark || t.picture.Image == nil {
		t.dark, t.picture.Image = dark, t.load(dark)
	}
}

// Tapped implements fyne.Tappable.
func (t *Tile) Tapped(*fyne.PointEvent) { t.onTapped() }

// Cursor implements desktop.Cursorable.
func (*Tile) Cursor() desktop.Cursor { return desktop.PointerCursor }

// CreateRenderer implements fyne.Widget.
func (t *Tile) CreateRenderer() fyne.WidgetRenderer {
	t.follow()
	return widget.NewSimpleRenderer(t.card)
}
