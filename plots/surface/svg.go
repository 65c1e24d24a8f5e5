package surface

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"html"
	"image"
	"image/color"
	"io"
	"math"
	"strconv"
	"strings"

	xdraw "golang.org/x/image/draw"
	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// SVG is a canvas that keeps each label as one editable text element, and
// images as cells with square edges. Gonum's own SVG canvas does neither.
type SVG struct {
	width, height vg.Length
	body          bytes.Buffer
	pen           pen
	saved         []pen
}

// pen is the state that Push saves.
type pen struct {
	colour color.NRGBA
	width  vg.Length
	dashes []vg.Length
	offset vg.Length
	groups int // opened since the last Push
}

// NewSVG returns an empty canvas of the given size.
func NewSVG(width, height vg.Length) *SVG {
	s := &SVG{width: width, height: height}
	vg.Initialize(s)
	return s
}

// Size implements vg.CanvasSizer.
func (s *SVG) Size() (width, height vg.Length) { return s.width, s.height }

// SetLineWidth implements vg.Canvas.
func (s *SVG) SetLineWidth(width vg.Length) { s.pen.width = width }

// SetLineDash implements vg.Canvas.
func (s *SVG) SetLineDash(dashes []vg.Length, offset vg.Length) {
	s.pen.dashes, s.pen.offset = dashes, offset
}

// SetColor implements vg.Canvas.
func (s *SVG) SetColor(c color.Color) { s.pen.colour = color.NRGBAModel.Convert(c).(color.NRGBA) }

// The y axis of vg points up and that of SVG down, so every y and every angle
// is negated, and the view box lies above the origin.

// Rotate implements vg.Canvas.
func (s *SVG) Rotate(radians float64) { s.transform(fmt.Sprintf("rotate(%g)", -radians*180/math.Pi)) }

// Translate implements vg.Canvas.
func (s *SVG) Translate(by vg.Point) { s.transform("translate(" + string(appendPoint(nil, by)) + ")") }

// Scale implements vg.Canvas.
func (s *SVG) Scale(x, y float64) { s.transform(fmt.Sprintf("scale(%g %g)", x, y)) }

func (s *SVG) transform(how string) {
	fmt.Fprintf(&s.body, "<g transform=\"%s\">\n", how)
	s.pen.groups++
}

// Push implements vg.Canvas.
func (s *SVG) Push() {
	s.saved = append(s.saved, s.pen)
	s.pen.groups = 0
}

// Pop implements vg.Canvas.
func (s *SVG) Pop() {
	s.body.WriteString(strings.Repeat("</g>\n", s.pen.groups))
	last := len(s.saved) - 1
	s.pen, s.saved = s.saved[last], s.saved[:last]
}

// Stroke implements vg.Canvas.
func (s *SVG) Stroke(path vg.Path) {
	if s.pen.width <= 0 {
		return
	}
	s.startPath(path, "stroke")
	s.body.WriteString(` fill="none" stroke-width="` + length(s.pen.width) + `"`)
	if len(s.pen.dashes) > 0 {
		dashes := make([]string, len(s.pen.dashes))
		for i, dash := range s.pen.dashes {
			dashes[i] = length(dash)
		}
		fmt.Fprintf(&s.body, ` stroke-dasharray="%s" stroke-dashoffset="%s"`, strings.Join(dashes, " "), length(s.pen.offset))
	}
	s.body.WriteString("/>\n")
}

// Fill implements vg.Canvas.
func (s *SVG) Fill(path vg.Path) {
	s.startPath(path, "fill")
	s.body.WriteString("/>\n")
}

func (s *SVG) startPath(path vg.Path, property string) {
	tag := appendOutline(append(s.body.AvailableBuffer(), `<path d="`...), path)
	s.body.Write(s.appendPaint(append(tag, `" `...), property))
}

// FillString implements vg.Canvas.
func (s *SVG) FillString(face font.Face, at vg.Point, line string) {
	fmt.Fprintf(&s.body, `<text x="%s" y="%s" font-size="%s" %s`, length(at.X), length(-at.Y), length(face.Font.Size), s.appendPaint(nil, "fill"))
	if face.Font.Weight == xfont.WeightBold {
		s.body.WriteString(` font-weight="bold"`)
	}
	s.body.WriteString(` xml:space="preserve">`)
	var rise vg.Length
	for _, span := range spans(line, face.Font) {
		var style string
		if span.face.Font.Style == xfont.StyleItalic {
			style += ` font-style="italic"`
		}
		if span.face.Font.Size != face.Font.Size {
			style += ` font-size="` + length(span.face.Font.Size) + `"`
		}
		if span.rise != rise {
			style += ` dy="` + length(rise-span.rise) + `"`
			rise = span.rise
		}
		if style == "" {
			s.body.WriteString(html.EscapeString(span.text))
		} else {
			fmt.Fprintf(&s.body, "<tspan%s>%s</tspan>", style, html.EscapeString(span.text))
		}
	}
	s.body.WriteString("</text>\n")
}

// DrawImage implements vg.Canvas for a white page. Many viewers smooth an image
// whatever it asks, so each cell is enlarged until the blur is too fine to see.
func (s *SVG) DrawImage(rect vg.Rectangle, cells image.Image) {
	const dpi = 300
	size, bounds := rect.Size(), cells.Bounds()
	enlarge := func(extent vg.Length, n int) int { return n * int(math.Ceil(extent.Dots(dpi)/float64(n))) }
	large := image.NewRGBA(image.Rect(0, 0, enlarge(size.X, bounds.Dx()), enlarge(size.Y, bounds.Dy())))
	xdraw.Draw(large, large.Rect, image.White, image.Point{}, xdraw.Src)
	xdraw.NearestNeighbor.Scale(large, large.Rect, cells, bounds, xdraw.Over, nil)
	fmt.Fprintf(&s.body, `<image x="%s" y="%s" width="%s" height="%s" preserveAspectRatio="none" image-rendering="optimizeSpeed" xlink:href="data:image/png;base64,%s"/>`+"\n",
		length(rect.Min.X), length(-rect.Max.Y), length(size.X), length(size.Y), base64.StdEncoding.EncodeToString(encodePNG(large, dpi)))
}

// Write writes the document.
func (s *SVG) Write(w io.Writer) error {
	head := fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%[1]spt" height="%[2]spt" viewBox="0 -%[2]s %[1]s %[2]s" font-family="%[3]s" stroke-linejoin="round">
`, length(s.width), length(s.height), fontFamily)
	foot := strings.Repeat("</g>\n", s.pen.groups) + "</svg>\n"
	_, err := io.Copy(w, io.MultiReader(strings.NewReader(head), bytes.NewReader(s.body.Bytes()), strings.NewReader(foot)))
	return err
}

// What follows is run for every marker, so it appends in place of formatting.

func (s *SVG) appendPaint(b []byte, property string) []byte {
	c := s.pen.colour
	b = hex.AppendEncode(append(append(b, property...), `="#`...), []byte{c.R, c.G, c.B})
	if c.A < math.MaxUint8 {
		b = appendNumber(append(append(append(b, `" `...), property...), `-opacity="`...), float64(c.A)/math.MaxUint8)
	}
	return append(b, '"')
}

func appendOutline(b []byte, path vg.Path) []byte {
	for i, part := range path {
		switch part.Type {
		case vg.MoveComp:
			b = appendPoint(append(b, 'M'), part.Pos)
		case vg.LineComp:
			b = appendPoint(append(b, 'L'), part.Pos)
		case vg.CurveComp:
			b = append(b, "QC"[len(part.Control)-1])
			for _, control := range part.Control {
				b = append(appendPoint(b, control), ' ')
			}
			b = appendPoint(b, part.Pos)
		case vg.ArcComp:
			b = appendArc(append(b, "ML"[min(i, 1)]), part)
		case vg.CloseComp:
			b = append(b, 'Z')
		}
	}
	return b
}

// appendArc spells the start of an arc, and then the arc in two halves, since SVG
// cannot draw a whole circle as one.
func appendArc(b []byte, arc vg.PathComp) []byte {
	flags := " 0 0 0 "
	if arc.Angle < 0 {
		flags = " 0 0 1 "
	}
	for half := range 3 {
		if half > 0 {
			b = append(appendPoint(append(b, 'A'), vg.Point{X: arc.Radius, Y: -arc.Radius}), flags...)
		}
		sin, cos := math.Sincos(arc.Start + arc.Angle*float64(half)/2)
		b = appendPoint(b, arc.Pos.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(arc.Radius)))
	}
	return b
}

func appendPoint(b []byte, p vg.Point) []byte {
	return appendNumber(append(appendNumber(b, p.X.Points()), ' '), -p.Y.Points())
}

// appendNumber rounds to two decimals.
func appendNumber(b []byte, x float64) []byte {
	if !(math.Abs(x) < 1e15) { // too large to count in hundredths
		return strconv.AppendFloat(b, x, 'f', 0, 64)
	}
	hundredths := int64(math.Round(x * 100))
	if hundredths < 0 {
		b, hundredths = append(b, '-'), -hundredths
	}
	b = strconv.AppendInt(b, hundredths/100, 10)
	if rest := byte(hundredths % 100); rest%10 > 0 {
		b = append(b, '.', '0'+rest/10, '0'+rest%10)
	} else if rest > 0 {
		b = append(b, '.', '0'+rest/10)
	}
	return b
}

func length(l vg.Length) string { return string(appendNumber(nil, l.Points())) }
