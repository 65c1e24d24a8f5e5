package plots

import (
	"image"

	"gonum.org/v1/plot/vg"
)

// Layout records where the parts of a figure fell in its image, so that a pixel can be
// traced back to the data.
type Layout struct {
	// height is that of the image, and zoom the pixels that a point takes.
	height, zoom float64
	charts       []placedChart
}

// placedChart is a chart as it was drawn.
type placedChart struct {
	row, column int
	*frame
}

// Pixel is a place in an image, from its top left.
type Pixel struct{ X, Y float64 }

// Hit is a place in one of a figure's charts.
type Hit struct {
	Row, Column int
	// At is in the units of the chart's data.
	At XY
}

// RenderLaid is like Render, and also returns the layout.
func RenderLaid(fig Figure, screen Screen) (image.Image, *Layout) {
	size, dpi := screen.fit(fig.Size())
	fig.layout = &Layout{zoom: float64(dpi) / vg.Inch.Points()}
	picture := raster(fig, size, dpi, screen.Look).Image()
	fig.layout.height = float64(picture.Bounds().Dy())
	return picture, fig.layout
}

func (l *Layout) point(p Pixel) vg.Point {
	return vg.Point{X: vg.Length(p.X / l.zoom), Y: vg.Length((l.height - p.Y) / l.zoom)}
}

// Hit returns what lies at a pixel, if that is in a chart.
func (l *Layout) Hit(p Pixel) (Hit, bool) {
	at := l.point(p)
	for _, chart := range l.charts {
		if chart.Contains(at) {
			return Hit{Row: chart.row, Column: chart.column, At: XY{chart.x.value(at.X), chart.y.value(at.Y)}}, true
		}
	}
	return Hit{}, false
}
