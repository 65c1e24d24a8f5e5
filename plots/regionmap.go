package plots

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// RegionMap is a value for each region, drawn on the cortical surface. Regions that are not on it are listed.
type RegionMap struct {
	Regions
	Cortex     *Cortex
	Structures []Structure
	// Noun labels the axis of a map without a Cortex, which is drawn as stems.
	Noun string
	// Values that are NaN leave their regions bare.
	Values []float64
	Scale  ColourScale
	// Marked regions are outlined. It may be nil.
	Marked []bool
	// While Item is selected on the screen, the regions of InItem are outlined instead.
	Item   string
	InItem []bool
}

// Chart draws the lateral and the medial view of each hemisphere, the list, and a colour bar.
func (m RegionMap) Chart() Chart {
	if m.Cortex == nil {
		return m.stems()
	}
	return diagram{paint: m.draw, tags: []*Tag{{Item: m.Item}}, barLabel: m.Scale.Label}.chart()
}

// mapLayout is an arrangement of a RegionMap.
type mapLayout struct {
	// columns is the number of views side by side, and view is the size of each.
	columns int
	view    vg.Point
	list    structureList
	// listBelow is set if the list lies below the views, and not to their right.
	listBelow bool
}

func (l mapLayout) viewsSize() vg.Point {
	return vg.Point{X: l.view.X * Length(l.columns), Y: l.view.Y * Length(4/l.columns)}
}

// layOut returns the arrangement with the largest views, among those that list about as much as any.
func (m RegionMap) layOut(f diagramFrame, space vg.Point) (best mapLayout) {
	bestScore := Length(-1)
	for _, columns := range []int{2, 4} {
		for _, below := range []bool{false, true} {
			l := mapLayout{columns: columns, listBelow: below}
			rest := space
			if below {
				l.list = m.list(f, vg.Point{X: space.X, Y: 0.42 * space.Y}, true)
				rest.Y -= l.list.size.Y
			} else {
				l.list = m.list(f, vg.Point{X: 0.45 * space.X, Y: space.Y}, false)
				rest.X -= l.list.size.X
			}
			width := min(rest.X/Length(columns), rest.Y/Length(4/columns)*viewAspect)
			l.view = vg.Point{X: width, Y: width / viewAspect}
			score := width * (1 - 0.5*Length(l.list.omitted)/Length(max(len(m.Structures), 1)))
			if score > bestScore {
				best = l
				bestScore = score
			}
		}
	}
	return best
}

func (m RegionMap) draw(f diagramFrame) {
	if m.Item != "" && f.view.Selected == m.Item {
		m.Marked = m.InItem
	}
	z := f.magnification
	bar := f.textSpace(levelBarHeight)
	l := m.layOut(f, f.whole.Size().Sub(vg.Point{Y: bar}).Scale(1/z))
	if l.view.X < 2 {
		return
	}
	views, list := l.viewsSize().Scale(z), l.list.size.Scale(z)
	all := vg.Point{X: views.X + list.X, Y: max(views.Y+bar, list.Y)}
	if l.listBelow {
		all = vg.Point{X: max(views.X, list.X), Y: views.Y + bar + list.Y}
	}
	box := boxAround(f.whole.Min.Add(f.whole.Max).Scale(0.5), all)
	middle := box.Min.Add(box.Max).Scale(0.5)
	viewsAt := vg.Point{X: box.Min.X, Y: middle.Y + (views.Y+bar)/2}
	listAt := vg.Point{X: box.Max.X - list.X, Y: min(middle.Y+(list.Y+bar)/2, box.Max.Y)}
	barAt := viewsAt.Add(vg.Point{X: views.X / 2, Y: -views.Y})
	if l.listBelow {
		viewsAt = vg.Point{X: middle.X - views.X/2, Y: box.Max.Y}
		listAt = vg.Point{X: middle.X - list.X/2, Y: box.Max.Y - views.Y}
		barAt = vg.Point{X: middle.X, Y: box.Min.Y + bar}
	}
	m.drawViews(f, l, viewsAt)
	m.drawList(f, l.list, listAt)
	if !f.look.Thumbnail {
		m.Scale.drawLevelBar(f, barAt, min(0.8*views.X, 110*z))
	}
}

func (m RegionMap) painter(look Appearance) *cortexPainter {
	p := &cortexPainter{
		outlined: m.Marked,
		gyrus:    Hex(0xebebeb, 0x9a9ea6).In(look),
		sulcus:   Hex(0xbdbdbd, 0x6c7078).In(look),
		colours:  make([]color.NRGBA, len(m.Values)),
	}
	if look.Grey { // Bare cortex must be lighter than any value.
		p.gyrus = rgb(0xffffff)
		p.sulcus = rgb(0xf0f0f0)
	}
	for region, value := range m.Values {
		if !math.IsNaN(value) {
			p.colours[region] = m.Scale.At(value).In(look)
		}
	}
	return p
}

// drawViews draws the left hemisphere on the left. In two rows, the lateral views are above.
func (m RegionMap) drawViews(f diagramFrame, l mapLayout, topLeft vg.Point) {
	cells := [4]vg.Point{{X: 0}, {X: 1}, {X: 2}, {X: 3}}
	if l.columns == 2 {
		cells = [4]vg.Point{{}, {Y: 1}, {X: 1, Y: 1}, {X: 1}}
	}
	size := l.view.Scale(f.magnification)
	painter := m.painter(f.look)
	for index, cell := range cells {
		centre := topLeft.Add(vg.Point{X: (cell.X + 0.5) * size.X, Y: -(cell.Y + 0.5) * size.Y})
		box := boxAround(centre, size.Scale(0.97))
		painter.paint(f, m.Cortex, index, box)
		f.hitIndex.recordArea(box, func(at vg.Point) (hitMark, bool) {
			view := m.Cortex.viewsFor(0)[index]
			perPoint := Length(view.width) / box.Size().X
			region := int(view.regionAt(int((at.X-box.Min.X)*perPoint), int((box.Max.Y-at.Y)*perPoint)))
			if region < 0 {
				return hitMark{}, false
			}
			return m.describe(region, at), true
		})
	}
	top := topLeft.Y - min(0.1*size.Y, 2*gap) - 1
	f.label(f.smallText(Foreground), text.XLeft, vg.Point{X: topLeft.X + 1, Y: top}, "L")
	f.label(f.smallText(Foreground), text.XRight, vg.Point{X: topLeft.X + size.X*Length(l.columns) - 1, Y: top}, "R")
}

func (m RegionMap) tag(region int) *Tag {
	tag := m.regionTag(region)
	if m.InItem != nil && m.InItem[region] {
		tag.Item = m.Item
	}
	return tag
}

func (m RegionMap) describe(region int, at vg.Point) hitMark {
	tag := m.tag(region)
	if !math.IsNaN(m.Values[region]) {
		tag.Readings = []Reading{{Label: m.Scale.Label, Value: m.Values[region]}}
	}
	return hitMark{tag: tag, shape: Round, bounds: boxAround(at, vg.Point{X: 9, Y: 9})}
}
