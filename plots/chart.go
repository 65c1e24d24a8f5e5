package plots

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"weft/plots/surface"
)

// Chart is one pair of axes with its layers, drawn in order.
type Chart struct {
	Title  string
	X, Y   Axis
	Layers []Layer
	// Share is the chart's width relative to the others in its row; 0 means 1.
	Share float64
	// Isometric gives a unit the same length on both axes.
	Isometric bool
	// Bare hides the axes, for a drawing.
	Bare bool

	// cropped is set if data may lie beyond the axes, and zoomWindow if the user has zoomed in.
	cropped    bool
	zoomWindow *zoomWindow
}

// Add appends layers.
func (ch *Chart) Add(layers ...Layer) { ch.Layers = append(ch.Layers, layers...) }

// isLayer reports whether a layer is of type L.
func isLayer[L Layer](layer Layer) bool {
	_, ok := layer.(L)
	return ok
}

// hasLayer reports whether a chart has a layer of type L.
func hasLayer[L Layer](ch Chart) bool { return slices.ContainsFunc(ch.Layers, isLayer[L]) }

// SharingY hides the labels of the y axis in all but the first of a row of charts,
// which must all have the same range.
func SharingY(row []Chart) []Chart {
	for i := 1; i < len(row); i++ {
		row[i].Y.Unlabelled = true
	}
	return row
}

// Layer is a set of marks on a chart.
type Layer interface {
	// extend widens the extents to include the layer's data.
	extend(x, y *extent)
	draw(f *chartFrame)
}

// chartFrame is the data area of a chart, on which layers draw.
type chartFrame struct {
	draw.Canvas
	Chart
	chartIndex
	x, y axisTransform
	// xLimits and yLimits are the bounds of clampedAt.
	xLimits, yLimits Interval
	look             Appearance
	view             ViewState
	// xAxis and yAxis are the axes with the labels that a Readout uses.
	xAxis, yAxis Axis
	hitIndex     *hitIndex
	// layout is nil in print.
	layout *Layout
	// obstacles are the boxes that labels avoid.
	obstacles []vg.Rectangle
}

// strokeObstacle strokes a horizontal or vertical line, which labels then avoid.
func (f *chartFrame) strokeObstacle(style draw.LineStyle, from, to vg.Point) {
	f.StrokeLines(style, []vg.Point{from, to})
	f.addObstacles(boxAround(from.Add(to).Scale(0.5), vg.Point{X: abs(to.X-from.X) + 1.5, Y: abs(to.Y-from.Y) + 1.5}))
}

func (f *chartFrame) addObstacles(bounds ...vg.Rectangle) {
	f.obstacles = append(f.obstacles, bounds...)
}

func (f *chartFrame) canShow(x, y float64) bool { return f.x.canShow(x) && f.y.canShow(y) }

func (f *chartFrame) at(x, y float64) vg.Point {
	return vg.Point{X: f.x.position(x), Y: f.y.position(y)}
}

// clampedAt is like at, but moves a point that is off the chart to its border, or under
// a zoom just beyond it.
func (f *chartFrame) clampedAt(x, y float64) vg.Point {
	return f.at(min(max(x, f.xLimits.Low), f.xLimits.High), min(max(y, f.yLimits.Low), f.yLimits.High))
}

// Plot implements plot.Plotter.
func (l *placedChart) Plot(c draw.Canvas, p *plot.Plot) {
	f := &chartFrame{
		Canvas:     c,
		Chart:      l.Chart,
		chartIndex: l.chartIndex,
		x:          l.X.transform(p.X, c.Min.X, c.Max.X),
		y:          l.Y.transform(p.Y, c.Min.Y, c.Max.Y),
		xLimits:    Interval{Low: p.X.Min, High: p.X.Max},
		yLimits:    Interval{Low: p.Y.Min, High: p.Y.Max},
		look:       l.look,
		layout:     l.figure.layout,
		view:       l.figure.layout.viewState(),
	}
	if layout := l.figure.layout; layout != nil {
		layout.charts = append(layout.charts, f)
		if !l.look.Thumbnail {
			f.xAxis, f.yAxis = l.figure.labelledAxes(l.chartIndex)
			f.hitIndex = newHitIndex(c.Rectangle)
		}
	}
	if !l.cropped {
		f.drawLayers()
		return
	}
	f.xLimits = f.x.paddedRange()
	f.yLimits = f.y.paddedRange()
	surface.Clip(c, c.Rectangle, f.drawLayers)
	if l.Bare {
		f.outline(Pale)
	}
}

func (f *chartFrame) drawLayers() {
	for _, layer := range f.Layers {
		layer.draw(f)
		f.look.faint = false
	}
	f.obstacles = nil // frees them, since a Layout retains the frame
}

func (f *chartFrame) outline(c Colour) {
	f.SetLineStyle(thinLine(c, f.look))
	f.Stroke(f.Path())
}

// placedChart is a chart with its ranges and ticks chosen for a cell. It draws the
// axis labels itself, since gonum's labels shrink the data area on a log scale.
type placedChart struct {
	Chart
	plot *plot.Plot
	look Appearance
	// The texts, broken into lines.
	title, xLabel, yLabel string
	// area is where the data go; the axes and the texts lie outside it.
	area vg.Rectangle
	// figure and chartIndex say where the chart belongs.
	figure     *Figure
	chartIndex chartIndex
}

// labelGap lies between the tick labels and the label of an axis.
const labelGap vg.Length = 3

func (ch Chart) extents() (x, y *extent) {
	x, y = newExtent(ch.X.Scale), newExtent(ch.Y.Scale)
	for _, layer := range ch.Layers {
		layer.extend(x, y)
	}
	return x, y
}

func (fig *Figure) placeChart(at chartIndex, c draw.Canvas, look Appearance) *placedChart {
	view := fig.layout.viewState()
	ch := view.zoom(at, fig.Rows[at.row][at.column])
	if ch.zoomWindow == nil && at.column > 0 && ch.Y.Unlabelled {
		first := view.zoom(chartIndex{row: at.row}, fig.Rows[at.row][0])
		ch.Y.Unlabelled = first.zoomWindow == nil // the labels of a zoomed chart do not apply to the others
	}
	x, y := ch.extents()
	l := &placedChart{Chart: ch, plot: plot.New(), look: look, figure: fig, chartIndex: at}
	l.plot.BackgroundColor = nil
	size := c.Size()
	ticks := textStyle(smallSize, Foreground, look)
	ch.X.Ticks = mapTickLabels(ch.X.Ticks, func(name string) string {
		return wrap(ticks, name, (size.X-9*gap)/vg.Length(len(ch.X.Ticks)))
	})
	ch.Y.Ticks = mapTickLabels(ch.Y.Ticks, func(name string) string { return shorten(ticks, name, 0.42*size.X) })
	side := min(size.X, size.Y)
	if ch.Isometric {
		ch.X.apply(&l.plot.X, x, side, 26, look)
		ch.Y.apply(&l.plot.Y, y, side, 26, look)
	} else {
		ch.X.apply(&l.plot.X, x, size.X, 36, look)
		ch.Y.apply(&l.plot.Y, y, size.Y, 26, look)
	}
	if ch.Bare {
		l.plot.HideAxes()
	}
	// fit wraps a text, and returns the space that it takes.
	fit := func(txt string, style text.Style, length, apart vg.Length, hidden bool) (string, vg.Length) {
		if txt == "" || hidden || look.Thumbnail {
			return "", 0
		}
		txt = wrap(style, txt, length)
		return txt, style.Height(txt) + apart
	}
	var left, bottom, top vg.Length
	l.yLabel, left = fit(ch.Y.Label, l.labelStyle(), size.Y-2*gap, labelGap, ch.Y.Unlabelled)
	l.xLabel, bottom = fit(ch.X.Label, l.labelStyle(), size.X-left-2*gap, labelGap, ch.X.Unlabelled)
	l.area = l.plot.DataCanvas(draw.Crop(c, left, 0, bottom, 0)).Rectangle
	if !isPlausible(l.area) {
		l.area = c.Rectangle
	}
	l.title, top = fit(ch.Title, l.titleStyle(), size.X-left, gap, false)
	l.area.Max.Y = min(l.area.Max.Y, c.Max.Y-top)
	return l
}

// isPlausible reports whether a box that gonum has laid out could be part of a page. If an axis has no space, and a
// tick at or very near its start, gonum divides by about zero. Text at such a distance would take for ever to draw.
func isPlausible(box vg.Rectangle) bool {
	const largest = 1000 * vg.Inch
	return abs(box.Size().X) < largest && abs(box.Size().Y) < largest
}

// mapTickLabels returns a copy of the ticks with each label changed.
func mapTickLabels(ticks []Tick, change func(label string) string) []Tick {
	ticks = slices.Clone(ticks)
	for i := range ticks {
		ticks[i].Label = change(ticks[i].Label)
	}
	return ticks
}

func (l *placedChart) labelStyle() text.Style { return textStyle(labelSize, Foreground, l.look) }
func (l *placedChart) titleStyle() text.Style { return textStyle(smallSize, Foreground, l.look) }

// makeIsometric shrinks the area of an isometric chart about its centre.
func (l *placedChart) makeIsometric() {
	if !l.Isometric {
		return
	}
	size := l.area.Size()
	aspect := vg.Length((l.plot.X.Max - l.plot.X.Min) / (l.plot.Y.Max - l.plot.Y.Min))
	spare := vg.Point{X: max(size.X-size.Y*aspect, 0), Y: max(size.Y-size.X/aspect, 0)}.Scale(0.5)
	l.area = vg.Rectangle{Min: l.area.Min.Add(spare), Max: l.area.Max.Sub(spare)}
}

func (l *placedChart) draw(c draw.Canvas) {
	if size := l.area.Size(); !(size.X > 1 && size.Y > 1) {
		return // too small to show anything
	}
	// Gonum derives the data area from the outer box, so iterate to find the outer box that gives l.area.
	c.Rectangle = l.area
	for range 3 {
		got := l.plot.DataCanvas(c).Rectangle
		c.Min = c.Min.Add(l.area.Min.Sub(got.Min))
		c.Max = c.Max.Add(l.area.Max.Sub(got.Max))
	}
	if !isPlausible(c.Rectangle) {
		return
	}
	l.plot.Add(l)
	l.plot.Draw(c)
	middle := l.area.Min.Add(l.area.Max).Scale(0.5)
	upright := l.labelStyle()
	upright.Rotation = math.Pi / 2
	drawText(c, l.titleStyle(), text.XCenter, text.YBottom, vg.Point{X: middle.X, Y: l.area.Max.Y + gap}, l.title)
	drawText(c, l.labelStyle(), text.XCenter, text.YTop, vg.Point{X: middle.X, Y: c.Min.Y - labelGap}, l.xLabel)
	drawText(c, upright, text.XCenter, text.YBottom, vg.Point{X: c.Min.X - labelGap, Y: middle.Y}, l.yLabel)
}
