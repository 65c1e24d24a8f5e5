package plots

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// XY is a place in a chart's own units.
type XY struct{ X, Y float64 }

// OnCircle returns the place of item i of n on the unit circle, clockwise from
// the top.
func OnCircle(i, n int) XY {
	sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
	return XY{sin, cos}
}

// Stroke is a straight line through two places, or a Bézier curve of three or
// four.
type Stroke []XY

// Envelope returns the convex outline that keeps a margin from all the places.
func Envelope(places []XY, margin float64) []Stroke {
	const corners = 72
	corner := func(i int) XY {
		out := OnCircle(i%corners, corners)
		far := slices.MaxFunc(places, func(a, b XY) int { return cmp.Compare(a.X*out.X+a.Y*out.Y, b.X*out.X+b.Y*out.Y) })
		return XY{far.X + margin*out.X, far.Y + margin*out.Y}
	}
	strokes := make([]Stroke, corners)
	for i := range strokes {
		strokes[i] = Stroke{corner(i), corner(i + 1)}
	}
	return strokes
}

// Path draws strokes in one style, joining each to the last where they touch.
type Path struct {
	Strokes []Stroke
	Style   Style
	// Fill paints the inside in place of the line.
	Fill bool
}

func (p Path) cover(x, y *extent) {
	for _, stroke := range p.Strokes {
		for _, end := range []XY{stroke[0], stroke[len(stroke)-1]} {
			x.cover(end.X)
			y.cover(end.Y)
		}
	}
}

func (p Path) draw(f *frame) {
	var path vg.Path
	var pen XY
	for _, stroke := range p.Strokes {
		at := func(i int) vg.Point { return f.at(stroke[i].X, stroke[i].Y) }
		if len(path) == 0 || stroke[0] != pen {
			path.Move(at(0))
		}
		switch len(stroke) {
		case 2:
			path.Line(at(1))
		case 3:
			path.QuadTo(at(1), at(2))
		case 4:
			path.CubeTo(at(1), at(2), at(3))
		}
		pen = stroke[len(stroke)-1]
	}
	f.SetLineStyle(p.Style.line(f.look))
	if p.Fill {
		f.Fill(path)
	} else {
		f.Stroke(path)
	}
}

// Text is a short label centred on a place.
type Text struct {
	At     XY
	Text   string
	Colour Colour
}

func (t Text) cover(x, y *extent) {
	x.cover(t.At.X)
	y.cover(t.At.Y)
}

func (t Text) draw(f *frame) {
	if f.look.Thumbnail || !f.shows(t.At.X, t.At.Y) {
		return
	}
	write(f.Canvas, lettering(smallSize, t.Colour, f.look), text.XCenter, text.YCenter, f.at(t.At.X, t.At.Y), t.Text)
}

// grid is coloured cells that fill their chart.
type grid struct {
	rows, columns int
	at            func(row, column int) Colour
}

func (grid) cover(_, _ *extent) {}

func (g grid) draw(f *frame) {
	f.DrawImage(f.Rectangle, cells(g.rows, g.columns, f.look, g.at))
	f.SetLineStyle(thin(Ink, f.look))
	f.Stroke(f.Path())
}

// Span is one side of a carpet: Count items, drawn as so many Cells.
type Span struct {
	Label        string
	Count, Cells int
}

// Carpet returns a chart of coloured cells, with items numbered from 1 at the top left.
func Carpet(across, down Span, at func(row, column int) Colour) Chart {
	axis := func(s Span) Axis { return Axis{Label: s.Label, Min: 0.5, Max: float64(s.Count) + 0.5, Whole: true} }
	chart := Chart{X: axis(across), Y: axis(down), Layers: []Layer{grid{down.Cells, across.Cells, at}}}
	chart.Y.Reversed = true
	return chart
}

// Matrix returns the carpet of a size × size matrix.
func Matrix(label string, size int, at func(row, column int) Colour) Chart {
	chart := Carpet(Span{label, size, size}, Span{label, size, size}, at)
	chart.Isometric = true
	return chart
}
