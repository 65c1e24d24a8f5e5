package widgets

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"weft/compute/task"
	"weft/plots"
)

// Figure shows a figure at the screen's own resolution. It draws in the
// background, and keeps the last picture up until the next is ready.
type Figure struct {
	widget.BaseWidget
	post      Post
	thumbnail bool
	image     *canvas.Image
	// drawn is the size of the image, in Fyne's units.
	drawn fyne.Size

	figure  *plots.Figure
	latest  drawing // the last one asked for
	drawing bool
}

// drawing is a figure and how to draw it.
type drawing struct {
	figure *plots.Figure
	screen plots.Screen
	scale  float32 // pixels in a unit
}

// NewFigure returns an empty view.
func NewFigure(post Post) *Figure {
	f := &Figure{post: post, image: &canvas.Image{ScaleMode: canvas.ImageScaleFastest}}
	f.ExtendBaseWidget(f)
	return f
}

// SetFigure changes the figure; nil clears the view.
func (f *Figure) SetFigure(figure *plots.Figure) {
	if f.figure = figure; figure == nil {
		f.image.Image = nil
		f.image.Hide()
	}
	f.redraw()
}

// SetFaded dims the picture, to show that it is out of date.
func (f *Figure) SetFaded(faded bool) {
	translucency := 0.0
	if faded {
		translucency = 0.6
	}
	if f.image.Translucency != translucency {
		f.image.Translucency = translucency
		canvas.Refresh(f.image)
	}
}

// Image returns the picture on view, if any.
func (f *Figure) Image() image.Image { return f.image.Image }

func (f *Figure) wanted() drawing {
	// The most units that a point of the printed figure may take.
	zoom := 2.1
	if f.thumbnail {
		zoom = 0.7
	}
	scale := float32(1)
	if c := fyne.CurrentApp().Driver().CanvasForObject(f); c != nil {
		const probe = 1000
		x, _ := c.PixelCoordinateForPosition(fyne.NewPos(probe, 0))
		scale = float32(x) / probe
	}
	dark := plots.Look{Dark: true}
	return drawing{f.figure, plots.Screen{
		Pixels: image.Pt(int(f.Size().Width*scale), int(f.Size().Height*scale)), Zoom: zoom * float64(scale),
		Look: plots.Look{Dark: theme.ColorForWidget(ColorNamePaper, f) == plots.Paper.In(dark), Thumbnail: f.thumbnail},
	}, scale}
}

// redraw starts a drawing if one is needed. At most one runs at a time, so that
// a stream of changes is followed as fast as drawing allows.
func (f *Figure) redraw() {
	const leastPixels = 16
	want := f.wanted()
	if f.drawing || want == f.latest {
		return
	}
	f.latest = want
	if want.figure == nil || min(want.screen.Pixels.X, want.screen.Pixels.Y) < leastPixels {
		return
	}
	f.drawing = true
	go func() {
		picture, err := want.render()
		if err != nil {
			picture = plots.Render(plots.Figure{Message: "The figure could not be drawn: " + err.Error()}, want.screen)
		}
		f.post(func() {
			f.drawing = false
			if f.figure != nil {
				size := picture.Bounds().Size()
				f.image.Image, f.drawn = picture, fyne.NewSize(float32(size.X)/want.scale, float32(size.Y)/want.scale)
				f.place()
				f.image.Show()
				f.image.Refresh()
				canvas.Refresh(f) // an image that has never been shown knows no canvas to tell
			}
			f.redraw()
		})
	}()
}

func (d drawing) render() (_ image.Image, err error) {
	defer task.Recover(&err)
	return plots.Render(*d.figure, d.screen), nil
}

// place centres the image on whole units, and shrinks it while it is too large.
func (f *Figure) place() {
	if f.drawn.IsZero() {
		return
	}
	room := f.Size()
	shrink := min(1, (room.Width+1)/f.drawn.Width, (room.Height+1)/f.drawn.Height)
	size := fyne.NewSize(f.drawn.Width*shrink, f.drawn.Height*shrink)
	f.image.Resize(size)
	f.image.Move(fyne.NewPos(float32(int(room.Width-size.Width)/2), float32(int(room.Height-size.Height)/2)))
}

// CreateRenderer implements fyne.Widget.
func (f *Figure) CreateRenderer() fyne.WidgetRenderer { return figureRenderer{f} }

type figureRenderer struct{ f *Figure }

func (figureRenderer) Destroy()                       {}
func (figureRenderer) MinSize() fyne.Size             { return fyne.NewSquareSize(32) }
func (r figureRenderer) Objects() []fyne.CanvasObject { return []fyne.CanvasObject{r.f.image} }
func (r figureRenderer) Layout(fyne.Size)             { r.Refresh() }

func (r figureRenderer) Refresh() {
	r.f.place()
	r.f.redraw()
}
