package plots

import (
	"bytes"
	"encoding/binary"
	"image"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"
	"pgregory.net/rapid"

	"weft/internal/picturetest"
)

func sampleFigure() Figure {
	scale := ColourScale{Label: "Weight A_ij", Max: 1}
	lines := Chart{X: Axis{Label: "Time t", Scale: Log}, Y: Axis{Label: "Excess ΔC_L"}, Title: `A&B<1> "α_β" $x$`}
	lines.Add(Line{
		X:      []float64{1, 100, 1e5},
		Y:      []float64{-1, 2, 1},
		Spread: []float64{0.2, 0.4, 0.2},
		Style:  Nth(0).With(Dashed),
	})
	lines.Add(Points{{X: 10, Y: 0, Style: Nth(5).Hollowed(), Label: "=1+1"}})
	fig := Of(lines, Matrix("Node", 6, func(i, j int) Colour { return scale.At(float64(i*j) / 25) }))
	fig.Colours = &scale
	fig.Legend = []Key{{Label: "R_CL\x07", Style: Nth(0)}}
	fig.Note = "Synthetic"
	fig.Width = TwoColumns
	return fig
}

func TestPNGHasItsPrintSize(t *testing.T) {
	t.Parallel()
	png := writeFile(t, PageSetup.WritePNG, PageSetup{}, sampleFigure())
	if got := picturetest.Decode(t, png).Bounds().Dx(); got != 2161 { // 183 mm at 300 dpi
		t.Errorf("width %d", got)
	}
	at := bytes.Index(png, []byte("pHYs"))
	if got := binary.BigEndian.Uint32(png[at+4:]); at < 0 || got != 11811 { // dots a metre
		t.Errorf("pHYs at %d says %d", at, got)
	}
}

func TestSVGKeepsTextAndLooksLikeThePNG(t *testing.T) {
	t.Parallel()
	svg := asSVG(t, sampleFigure())
	png := asPNG(t, PageSetup{}, sampleFigure())
	texts := picturetest.Texts(t, svg)
	for _, want := range []string{`A&B<1> "α_β" $x$`, "=1+1", "Excess ΔCL", "RCL ", "104", "Synthetic"} {
		if !slices.Contains(texts, want) {
			t.Errorf("%q is not among %q", want, texts)
		}
	}
	if difference := picturetest.Difference(t, svg, png); difference > picturetest.Tolerance {
		t.Errorf("they differ by %.2f", difference)
	}
}

func TestAnyNumbersCanBeDrawn(t *testing.T) {
	t.Parallel()
	extremes := []float64{0, 1, -1, 1 + 1e-15, 1e-300, math.MaxFloat64, math.NaN(), math.Inf(1), math.Inf(-1)}
	value := rapid.OneOf(rapid.Float64(), rapid.SampledFrom(extremes))
	axis := rapid.Custom(func(t *rapid.T) Axis {
		return Axis{
			Label: "x",
			Scale: Scale(rapid.IntRange(0, 2).Draw(t, "scale")),
			Whole: rapid.Bool().Draw(t, "whole"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 3).Draw(t, "n")
		draw := func() []float64 { return rapid.SliceOfN(value, n, n).Draw(t, "values") }
		xs, ys := draw(), draw()
		chart := Chart{X: axis.Draw(t, "x"), Y: axis.Draw(t, "y")}
		chart.Add(Line{X: xs, Y: ys, Spread: draw(), Style: Nth(1).With(Dashed)}, ReferenceLine{})
		for i, x := range xs {
			chart.Add(Points{{X: x, Y: ys[i], YBar: Around(ys[i], x), Label: "a", Style: Nth(i)}})
			chart.Add(Bars{Bars: []Bar{{At: x, Width: 1, Value: ys[i]}}})
			if q, ok := QuantilesOf(ys); ok {
				chart.Add(Box{At: x, Width: 1, Quantiles: q})
			}
		}
		fig := Of(chart)
		fig.Colours = &ColourScale{Min: value.Draw(t, "min"), Max: value.Draw(t, "max")}
		if picturetest.InkFraction(Render(fig, Screen{Pixels: image.Pt(260, 200), Zoom: 1})) == 0 {
			t.Fatal("the figure is blank")
		}
		var svg bytes.Buffer
		err := (PageSetup{}).WriteSVG(&svg, fig)
		if err != nil || bytes.Contains(svg.Bytes(), []byte(" NaN")) || bytes.Contains(svg.Bytes(), []byte("Inf ")) {
			t.Fatalf("%v in %s", err, svg.Bytes())
		}
	})
}

func TestTicksAreRoundAndDistinct(t *testing.T) {
	t.Parallel()
	labels := func(a Axis, low, high float64) (all []string) {
		for _, tick := range a.ticks(low, high, 5) {
			if tick.Label != "" {
				all = append(all, tick.Label)
			}
		}
		return all
	}
	for _, c := range []struct{ got, want []string }{
		{labels(Axis{}, -0.25, 0.61), []string{"−0.2", "0.0", "0.2", "0.4", "0.6"}},
		{labels(Axis{Whole: true}, 0.5, 2.5), []string{"1", "2"}},
		{labels(Axis{Scale: Log}, 1.5, 30), []string{"2", "5", "10", "20"}},
		{labels(Axis{Scale: Log}, 90, 2e5), []string{"10²", "10³", "10⁴", "10⁵"}},
		{labels(Axis{Scale: SignedLog}, -3, 30), []string{"0", "2", "−2", "5", "20", "10"}},
		{labels(Axis{Scale: SignedLog}, -200, 2e6), []string{"0", "10²", "−10²", "10⁴", "10⁶"}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestACompositeShowsEachKeyOnce(t *testing.T) {
	t.Parallel()
	texts := picturetest.Texts(t, asSVG(t, oneColumn(sampleFigure(), sampleFigure())))
	count := func(text string) int {
		return len(slices.DeleteFunc(slices.Clone(texts), func(s string) bool { return s != text }))
	}
	if count("a") != 1 || count("b") != 1 || count("RCL ") != 1 || count("Synthetic") != 2 {
		t.Errorf("got %q", texts)
	}
}

func TestAThinnedLineKeepsTheEndsAndExtremesOfEachColumn(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		var line thinnedLine
		for x, heights := range rapid.SliceOf(rapid.SliceOfN(rapid.IntRange(0, 9), 1, 20)).Draw(t, "columns") {
			start := len(line.points)
			for _, y := range heights {
				line.add(vg.Point{X: vg.Length(x), Y: vg.Length(y)})
			}
			var remaining []int
			for _, p := range line.points[start:] {
				remaining = append(remaining, int(p.Y))
			}
			summary := func(ys []int) [4]int { return [4]int{ys[0], slices.Min(ys), slices.Max(ys), ys[len(ys)-1]} }
			if len(remaining) != min(len(heights), 4) || summary(remaining) != summary(heights) {
				t.Fatalf("kept %v of %v", remaining, heights)
			}
		}
	})
}

// The SVG has each marker and rim as a path of its own, and the line in one piece.
func TestCrowdedFiguresLookLikeTheirSVG(t *testing.T) {
	t.Parallel()
	const n = 3000
	x, y := make([]float64, n), make([]float64, n)
	for i := range x {
		at := OnCircle(7*i, n)
		x[i] = float64(i) * at.X
		y[i] = float64(i) * at.Y
	}
	translucent := Style{Colour: Pink.Faded(0.3), Marker: Circle, Rimmed: true, Dash: NoLine}
	for _, style := range []Style{{Colour: Blue}, translucent, Nth(5).Hollowed()} {
		fig := Of(Chart{Bare: true, Layers: []Layer{Line{X: x, Y: y, Style: style, MarkEvery: 5}}})
		if difference := picturetest.Difference(t, asSVG(t, fig), asPNG(t, PageSetup{}, fig)); difference > 0.08 {
			t.Errorf("%+v: they differ by %.2f", style, difference)
		}
	}
}

func BenchmarkRender(b *testing.B) {
	for b.Loop() {
		Render(sampleFigure(), Screen{Pixels: image.Pt(900, 600), Zoom: 2})
	}
}
