package widgets

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"weft/plots"
)

// Figure is a Picture that answers to the mouse.
type Figure struct {
	widget.BaseWidget
	// OnTapped, if set, is told of each click in a chart.
	OnTapped func(plots.Hit)

	picture *Picture
}

// NewFigure returns an empty view.
func NewFigure(post Post) *Figure {
	f := &Figure{picture: NewPicture(post)}
	f.ExtendBaseWidget(f)
	return f
}

// SetFigure changes the figure; nil clears the view.
func (f *Figure) SetFigure(figure *plots.Figure) { f.picture.SetFigure(figure) }

// SetFaded dims the picture, to show that it is out of date.
func (f *Figure) SetFaded(faded bool) { f.picture.SetFaded(faded) }

// Image returns the picture on view, if any.
func (f *Figure) Image() image.Image { return f.picture.Image() }

// Tapped implements fyne.Tappable.
func (f *Figure) Tapped(event *fyne.PointEvent) {
	if f.picture.layout == nil || f.OnTapped == nil {
		return
	}
	if hit, ok := f.picture.layout.Hit(f.picture.pixel(event.Position)); ok {
		f.OnTapped(hit)
	}
}

// CreateRenderer implements fyne.Widget.
func (f *Figure) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(f.picture) }
