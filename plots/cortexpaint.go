package plots

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// resolutionOf returns the pixels in a point of a raster canvas, or else of an image within a vector file.
func resolutionOf(c vg.Canvas) float64 {
	const vectorDPI = 400
	switch c := c.(type) {
	case draw.Canvas:
		return resolutionOf(c.Canvas)
	case *draw.Canvas:
		return resolutionOf(c.Canvas)
	case interface{ DPI() float64 }:
		return c.DPI() / vg.Inch.Points()
	}
	return vectorDPI / vg.Inch.Points()
}

// cortexPainter colours the views of a cortex.
type cortexPainter struct {
	// colours are those of the regions. One that is transparent leaves the cortex bare.
	colours []color.NRGBA
	// outlined may be nil.
	outlined []bool
	// gyrus and sulcus are the colours of bare cortex.
	gyrus, sulcus color.NRGBA
}

// The widths of the border of each region, and of the dark and the light line that outline one.
const borderWidth, outlineWidth, haloWidth = 0.3, 0.9, 0.35

// strokeSizes are those widths in samples. The lines of an outline are given by their reach from the border.
type strokeSizes struct{ border, outline, halo int }

// paint draws the part of a view that is visible, in a box.
func (p *cortexPainter) paint(f diagramFrame, c *Cortex, index int, box vg.Rectangle) {
	perPoint := resolutionOf(f.Canvas)
	toPixels := func(l Length) int { return int(math.Round(float64(l) * perPoint)) }
	toPoints := func(pixels int) Length { return Length(float64(pixels) / perPoint) }
	low, high := clampToBox(box.Min, f.Rectangle), clampToBox(box.Max, f.Rectangle)
	pixels := image.Rect(toPixels(low.X), toPixels(low.Y), toPixels(high.X), toPixels(high.Y))
	if pixels.Empty() {
		return
	}
	shown := vg.Rectangle{
		Min: vg.Point{X: toPoints(pixels.Min.X), Y: toPoints(pixels.Min.Y)},
		Max: vg.Point{X: toPoints(pixels.Max.X), Y: toPoints(pixels.Max.Y)},
	}
	view := c.viewsFor(float64(box.Size().X) * perPoint)[index]
	samplesPerPoint := float64(view.width) / float64(box.Size().X)
	// Lines grow thinner on a small brain.
	lineScale := samplesPerPoint * min(float64(box.Size().X)/90, 1)
	inSamples := func(width float64) int { return max(int(math.Round(width*lineScale)), 1) }
	sizes := strokeSizes{border: inSamples(borderWidth), outline: inSamples(outlineWidth / 2)}
	sizes.halo = sizes.outline + inSamples(haloWidth)

	left := float64(shown.Min.X-box.Min.X) * samplesPerPoint
	top := float64(box.Max.Y-shown.Max.Y) * samplesPerPoint
	step := samplesPerPoint / perPoint
	f.DrawImage(shown, cellImage(pixels.Dy(), pixels.Dx(), func(row, column int) color.NRGBA {
		var r, g, b, covered int
		for _, offset := range subsamples {
			x, y := int(left+(float64(column)+offset.X)*step), int(top+(float64(row)+offset.Y)*step)
			if view.regionAt(x, y) != offCortex {
				c := p.colourAt(view, x, y, sizes)
				r += int(c.R)
				g += int(c.G)
				b += int(c.B)
				covered++
			}
		}
		if covered == 0 {
			return color.NRGBA{}
		}
		opacity := uint8(math.MaxUint8 * covered / len(subsamples))
		return color.NRGBA{R: uint8(r / covered), G: uint8(g / covered), B: uint8(b / covered), A: opacity}
	}))
}

// subsamples are the places within a pixel whose colours are averaged.
var subsamples = [...]XY{{X: 0.375, Y: 0.125}, {X: 0.875, Y: 0.375}, {X: 0.625, Y: 0.875}, {X: 0.125, Y: 0.625}}

func (p *cortexPainter) colourAt(view *cortexView, x, y int, sizes strokeSizes) color.NRGBA {
	sample := view.samples[y*view.width+x]
	if int(sample.clearance) < sizes.halo && p.outlined != nil && p.isNearOutline(view, x, y, sizes.halo) {
		if p.isNearOutline(view, x, y, sizes.outline) {
			return rgb(0x111111)
		}
		if p.isOutlined(sample.region) {
			return rgb(0xffffff)
		}
	}
	const sulcusShade, borderShade = 0.09, 0.72
	sulcus := float64(sample.sulcus) * (1.0 / math.MaxUint8)
	light := float64(sample.light) * (1.0 / math.MaxUint8)
	var c color.NRGBA
	if p.isColoured(sample.region) {
		c = p.colours[sample.region]
		light *= 1 - sulcusShade*sulcus
	} else {
		c = mix(p.gyrus, p.sulcus, sulcus)
	}
	if int(sample.clearance) < sizes.border && p.isOnBorder(view, x, y, sizes.border) {
		light *= borderShade
	}
	shade := func(channel uint8) uint8 { return uint8(light * float64(channel)) }
	return color.NRGBA{R: shade(c.R), G: shade(c.G), B: shade(c.B)}
}

// isOnBorder reports whether a sample is on the line, of a given width, that surrounds a coloured region.
func (p *cortexPainter) isOnBorder(view *cortexView, x, y, width int) bool {
	own := view.regionAt(x, y)
	for _, other := range [2]int16{view.regionAt(x+width, y), view.regionAt(x, y+width)} {
		if other != own && other != offCortex && (p.isColoured(other) || p.isColoured(own)) {
			return true
		}
	}
	return false
}

func (p *cortexPainter) isColoured(region int16) bool { return region >= 0 && p.colours[region].A > 0 }
func (p *cortexPainter) isOutlined(region int16) bool { return region >= 0 && p.outlined[region] }

// isNearOutline reports whether the border of an outlined region lies within reach of a sample.
func (p *cortexPainter) isNearOutline(view *cortexView, x, y, reach int) bool {
	own := view.regionAt(x, y)
	slanted := (reach*7 + 5) / 10
	for _, to := range [...][2]int{{reach, 0}, {0, reach}, {slanted, slanted}, {slanted, -slanted}} {
		for _, other := range [2]int16{view.regionAt(x+to[0], y+to[1]), view.regionAt(x-to[0], y-to[1])} {
			if other != own && (p.isOutlined(own) || p.isOutlined(other)) {
				return true
			}
		}
	}
	return false
}
