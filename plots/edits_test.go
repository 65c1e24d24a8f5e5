package plots

import (
	"bytes"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"
	"pgregory.net/rapid"
)

func limitAt(x float64) Limit { return Limit{At: x, Given: true} }

func TestAnEditSaysWhatItHidesOrWhyItIsRefused(t *testing.T) {
	t.Parallel()
	up := AxisName{Side: YSide, Label: "Excess ΔC_L"}
	across := AxisName{Side: XSide, Label: "Time t"}
	nodes := AxisName{Side: YSide, Label: "Node"}
	for _, c := range []struct {
		edit    AxisEdit
		warning string
		refused bool
		shown   Interval
	}{
		{edit: AxisEdit{Of: up, From: limitAt(-5), To: limitAt(5)}, shown: Interval{Low: -5, High: 5}},
		{
			edit:    AxisEdit{Of: up, From: limitAt(0), To: limitAt(5)},
			warning: "does not reach all the data",
			shown:   Interval{Low: 0, High: 5},
		},
		{
			edit:    AxisEdit{Of: up, From: limitAt(0.1), To: limitAt(10), Spacing: LogSpacing},
			warning: "leaves out values of 0 or less",
			shown:   Interval{Low: 0.1, High: 10},
		},
		{
			edit:  AxisEdit{Of: across, From: limitAt(0), To: limitAt(2e5), Spacing: LinearSpacing},
			shown: Interval{Low: 0, High: 2e5},
		},
		{
			edit:    AxisEdit{Of: nodes, To: limitAt(3.5), Spacing: LogSpacing},
			warning: "does not reach all the data",
			shown:   Interval{Low: 0.5, High: 3.5},
		},
		{edit: AxisEdit{Of: across, From: limitAt(0)}, warning: "above 0", refused: true},
		{edit: AxisEdit{Of: up, From: limitAt(9)}, warning: "must rise", refused: true},
		{edit: AxisEdit{Of: up, From: limitAt(1), To: limitAt(1.0001)}, warning: "thousandth", refused: true},
		{edit: AxisEdit{Of: up, To: limitAt(1e200)}, warning: "that far", refused: true},
	} {
		shown := func(fig Figure) Interval {
			axes := fig.Axes()
			return axes[slices.IndexFunc(axes, func(a EditableAxis) bool { return a.AxisName == c.edit.Of })].Shown
		}
		if c.refused {
			c.shown = shown(sampleFigure())
		}
		edited, warnings := sampleFigure().Edited(Edits{}.With(c.edit))
		warning := append(warnings, EditWarning{})[0]
		rightText := strings.Contains(warning.Text, c.warning) && (warning.Text == "") == (c.warning == "")
		if !rightText || warning.Refused != c.refused || shown(edited) != c.shown {
			t.Errorf("%+v gives %v, and %+v", c.edit, shown(edited), warnings)
		}
	}
}

func TestAnEditOfAnAbsentAxisIsIgnored(t *testing.T) {
	t.Parallel()
	edit := AxisEdit{Of: AxisName{Side: YSide, Label: "Another measure"}, Label: "Mine", To: limitAt(1)}
	edited, _ := sampleFigure().Edited(Edits{}.With(edit))
	if !slices.Equal(edited.Axes(), sampleFigure().Axes()) {
		t.Errorf("got %v", edited.Axes())
	}
}

func TestAnyEditsCanBeDrawnAndLeaveTheFigureAlone(t *testing.T) {
	t.Parallel()
	fig := sampleFigure()
	limit := rapid.Custom(func(r *rapid.T) Limit {
		at := rapid.SampledFrom([]float64{-1e300, -3, 0, 1e-200, 0.01, 1, 2, 500, 1e9}).Draw(r, "at")
		return Limit{At: at, Given: rapid.Bool().Draw(r, "given")}
	})
	before := fig.Axes()
	rapid.Check(t, func(r *rapid.T) {
		e := Edits{
			Title:  rapid.StringN(0, 200, -1).Draw(r, "title"),
			Legend: LegendPlace(rapid.IntRange(0, int(NoLegend)).Draw(r, "legend")),
		}
		for _, axis := range before {
			e = e.With(AxisEdit{
				Of:      axis.AxisName,
				Label:   rapid.String().Draw(r, "label"),
				From:    limit.Draw(r, "from"),
				To:      limit.Draw(r, "to"),
				Spacing: Spacing(rapid.IntRange(0, 2).Draw(r, "spacing")),
			})
		}
		edited, _ := fig.Edited(e)
		var svg bytes.Buffer
		err := (PageSetup{}).WriteSVG(&svg, Composite{{{Letter: "a", Figure: edited}, {Letter: "b", Figure: fig}}})
		hasNaN := bytes.Contains(svg.Bytes(), []byte(" NaN"))
		if err != nil || hasNaN || !bytes.Contains(svg.Bytes(), []byte(">Synthetic<")) {
			r.Fatalf("%v, or a number is undefined, or the note is gone", err)
		}
		PageSetup{}.Preview(edited, image.Pt(200, 100))
		if !slices.Equal(fig.Axes(), before) {
			r.Fatal("the figure itself was changed")
		}
	})
}

// gonum's margins are enormous if an axis without space has a tick very near its start.
func TestAnAxisThatEndsJustPastATickStaysOnThePage(t *testing.T) {
	t.Parallel()
	chart := Chart{Y: Axis{Min: -3, Max: 1e-200, Reversed: true}}
	chart.Add(Points{{X: 1, Y: -1, Style: Nth(0)}})
	fig := Of(chart)
	for height := vg.Length(2); height < 40; height++ {
		drawing := new(recorder.Canvas)
		fig.Draw(draw.NewCanvas(drawing, 100, height), Appearance{})
		for _, action := range drawing.Actions {
			if text, ok := action.(*recorder.FillString); ok && abs(text.Point.Y) > 1e6 {
				t.Fatalf("at a height of %v, %q is drawn at %v", height, text.String, text.Point)
			}
		}
	}
}

func TestThePanelsOfACompositeShareTheirEdges(t *testing.T) {
	t.Parallel()
	panel := func(x, y string, top float64) LetteredPanel {
		return LetteredPanel{Letter: "a", Figure: Of(Chart{X: Axis{Label: x}, Y: Axis{Label: y, Max: top}, Title: y})}
	}
	composite := Composite{
		{panel("x", "y", 1), panel("", "", 1)},
		{panel("x", "y", 50_000), panel("two\nlines", "y", 1)},
	}
	for _, height := range []Length{composite.Size().Y, 2 * composite.Size().Y} {
		c := draw.Canvas{Canvas: &recorder.Canvas{}, Rectangle: vg.Rectangle{Max: vg.Point{X: TwoColumns, Y: height}}}
		panels := composite.place(c, Appearance{})
		var data []vg.Rectangle
		for _, p := range panels {
			p.edges = p.edgesAmong(panels)
			data = append(data, p.draw(c))
		}
		for _, pair := range [][2]Length{
			{data[0].Min.Y, data[1].Min.Y}, {data[0].Max.Y, data[1].Max.Y}, {data[2].Min.Y, data[3].Min.Y},
			{data[0].Min.X, data[2].Min.X}, {data[1].Min.X, data[3].Min.X}, {panels[3].cell.Min.Y, 0},
		} {
			if math.Abs(float64(pair[0]-pair[1])) > 0.01 {
				t.Errorf("%v and %v should meet, in %v", pair[0], pair[1], data)
			}
		}
	}
}

func TestTheColourBarOfAMatrixOfRegionsAndTheFootnoteCanBeReworded(t *testing.T) {
	t.Parallel()
	regions := Regions{Names: []string{"a", "b"}, Numbers: []int{1, 2}}
	fig := Of(regions.Matrix(func(_, _ int) float64 { return 1 }, ScaleOf("Degree", false, []float64{0, 1})))
	fig.Note = "Stand-in data"
	edits := Edits{Footnote: "Mine"}.With(AxisEdit{Of: fig.Axes()[0].AxisName, Label: "Hubness"})
	edited, _ := fig.Edited(edits)
	var svg bytes.Buffer
	if err := (PageSetup{}).WriteSVG(&svg, edited); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{"Hubness": true, "Degree": false, "Mine (stand-in)": true} {
		if strings.Contains(svg.String(), text) != want {
			t.Errorf("whether it shows %s should be %v", text, want)
		}
	}
}
