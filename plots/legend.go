package plots

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Key is one entry of a legend.
type Key struct {
	Label string
	Style Style
	// WithNext keeps this key on one row with the next, if there is room.
	WithNext bool
}

// Filled returns the key of an area of one colour.
func Filled(label string, c Colour) Key {
	return Key{Label: label, Style: Style{Colour: c, Dash: NoLine, Marker: Swatch}}
}

const keyHeight vg.Length = 9.5

// legend lies above the charts, so it never covers data.
type legend struct {
	keys   []Key
	labels []string   // of each key, cut to fit
	places []vg.Point // of each key's left end, from the top left
	height vg.Length
}

func (k Key) sampleWidth() vg.Length {
	if k.Style.Dash == NoLine {
		return 7
	}
	return 15
}

// layLegend flows the keys into rows of the given width.
func layLegend(keys []Key, width vg.Length) legend {
	var l legend
	if len(keys) == 0 {
		return l
	}
	style := lettering(smallSize, Ink, Look{})
	at := vg.Point{Y: -keyHeight / 2}
	needs := func(key Key) vg.Length { return key.sampleWidth() + 2.5 + style.Width(key.Label) }
	for i, key := range keys {
		l.keys = append(l.keys, key)
		key.Label = shorten(style, key.Label, width-key.sampleWidth()-2.5)
		ahead := needs(key)
		if key.WithNext && i+1 < len(keys) {
			ahead += 2*gap + needs(keys[i+1])
		}
		if at.X > 0 && at.X+ahead > width {
			at = vg.Point{Y: at.Y - keyHeight}
		}
		l.labels, l.places = append(l.labels, key.Label), append(l.places, at)
		at.X += needs(key) + 2*gap
	}
	l.height = keyHeight/2 - at.Y + gap
	return l
}

func (l legend) draw(c draw.Canvas, look Look, layout *Layout, topLeft vg.Point) {
	for i, key := range l.keys {
		at, sample := topLeft.Add(l.places[i]), vg.Point{X: key.sampleWidth()}
		hidden, ink := layout.viewed().Hides(key.Label), Ink
		if look.faint = hidden; hidden {
			ink = Grey
		}
		c.StrokeLines(key.Style.line(look), []vg.Point{at, at.Add(sample)})
		key.Style.mark(c, look, at.Add(sample.Scale(0.5)))
		look.faint = false
		style, start := lettering(smallSize, ink, look), at.Add(sample).Add(vg.Point{X: 2.5})
		write(c, style, text.XLeft, text.YCenter, start, l.labels[i])
		if layout == nil || !layout.series[key.Label] {
			continue
		}
		end := start.Add(vg.Point{X: style.Width(l.labels[i])})
		layout.keys = append(layout.keys, placedKey{key.Label, grown(spanning(at, end), keyHeight/2)})
		if hidden {
			c.StrokeLines(thin(ink, look), []vg.Point{start, end})
		}
	}
}

// colourBarWidth is the room that a colour bar takes, with its labels.
const colourBarWidth vg.Length = 44

// drawBar draws the scale as an upright bar to the right of an area.
func (s ColourScale) drawBar(c draw.Canvas, look Look, beside vg.Rectangle) {
	const thickness, longest = 6, 130
	trim := max(beside.Size().Y-longest, 0) / 2
	left := beside.Max.X + 2*gap
	bar := vg.Rectangle{Min: vg.Point{X: left, Y: beside.Min.Y + trim}, Max: vg.Point{X: left + thickness, Y: beside.Max.Y - trim}}
	if bar.Size().Y < 1 {
		return
	}
	low, high := s.limits()
	c.DrawImage(bar, cells(scaleLevels, 1, func(row, _ int) color.NRGBA {
		return s.At(high - (high-low)*float64(row)/(scaleLevels-1)).In(look)
	}))
	style := lettering(smallSize, Ink, look)
	var widest vg.Length
	for _, tick := range evenTicks(low, high, 5, false) {
		at := vg.Point{X: bar.Max.X, Y: bar.Min.Y + bar.Size().Y*vg.Length((tick.Value-low)/(high-low))}
		c.StrokeLines(thin(Ink, look), []vg.Point{at, at.Add(vg.Point{X: 2})})
		write(c, style, text.XLeft, text.YCenter, at.Add(vg.Point{X: gap}), tick.Label)
		widest = max(widest, style.Width(tick.Label))
	}
	style = lettering(labelSize, Ink, look)
	style.Rotation = math.Pi / 2
	write(c, style, text.XCenter, text.YTop, vg.Point{X: bar.Max.X + widest + 2*gap, Y: (bar.Min.Y + bar.Max.Y) / 2}, s.Label)
}
