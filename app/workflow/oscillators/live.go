package oscillators

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"weft/app/workflow"
	"weft/compute/kuramoto"
	"weft/compute/task"
	"weft/plots"
	"weft/plots/notation"
)

var liveCoupling = &amount{Max: coupling.Max, Slider: coupling.Slider, Label: label{
	Key: "live-kappa", Name: "Live coupling κ", Help: "Drag it up while the oscillators run", Ours: true}}

var livePanel = workflow.LivePanel(workflow.Panel{
	Title: "Oscillators falling into step", Settings: []workflow.Setting{liveCoupling}, View: liveStill,
	Live:  &workflow.Live{Start: startDance, Twins: map[workflow.Setting]workflow.Setting{coupling: liveCoupling}},
	About: "Each dot is an oscillator that runs round at its own pace, and each circle is a community. The order is near 0 when dots are scattered, and 1 when they move as one.",
	Try:   "Drag the live κ slowly up from 0. Which fall into step first: the dots of one circle, or the circles with each other?",
})

// A demonstration has no coupling for some samples, raises it over as many again, and then
// holds it until the chart of the order is full.
const (
	samplesShown = 300
	samplesFree  = 60
)

// setup is what cannot change while the oscillators run.
type setup struct {
	model  kuramoto.Model // without κ and the spread of ω
	starts task.Seed
}

// moment is what is traced at each sample.
type moment struct{ coupling, within, overall float64 }

// dance is the simulations of the analysis, under a coupling that can change as they run.
type dance struct {
	ensemble
	setup    setup
	running  *kuramoto.Ensemble
	backdrop *plots.Figure
	sample   int
	past     []moment // the latest, up to samplesShown
	// goal is the κ that a demonstration rises to.
	goal          float64
	demonstrating bool
}

func startDance(r *workflow.Run, earlier workflow.Show) (workflow.Show, error) {
	return newDance(r, earlier)
}

func newDance(r *workflow.Run, earlier workflow.Show) (*dance, error) {
	e, err := uncoupledIn(r)
	if err != nil {
		return nil, err
	}
	s := setup{e.model, stream(r, "starts")}
	s.model.FrequencySD = 0
	d, carried := earlier.(*dance)
	if !carried || d.setup != s {
		d = &dance{setup: s}
		if d.running, err = e.model.Begin(r.Context(), stream(r, "frequencies"), s.starts); err != nil {
			return nil, err
		}
	}
	if err := d.running.Retune(liveCoupling.In(r), e.model.FrequencySD); err != nil {
		return nil, &workflow.SettingError{Setting: liveCoupling, Err: err}
	}
	d.ensemble, d.goal = e, cmp.Or(liveCoupling.In(r), coupling.In(r))
	if d.past == nil {
		d.note()
	}
	d.dress()
	return d, nil
}

// dress brings the model and the backdrop up to date with the coupling.
func (d *dance) dress() {
	d.model = d.running.Model()
	note := cmp.Or(d.provenance().note, "Simulated oscillators")
	if d.backdrop == nil || d.backdrop.Note != note {
		d.backdrop = d.newBackdrop(note)
	}
}

func (d *dance) note() {
	overall, within := d.running.Order()
	d.past = append(d.past[max(len(d.past)-samplesShown, 0):], moment{d.running.Model().Coupling, within, overall})
}

func (d *dance) Demonstrate() { d.demonstrating = true }
func (d *dance) Ended() bool  { return d.demonstrating && d.sample >= samplesShown }

func (d *dance) Advance(ctx context.Context) (bool, error) {
	if d.demonstrating {
		risen := min(max(float64(d.sample-samplesFree)/samplesFree, 0), 1)
		if err := d.running.Retune(risen*d.goal, d.model.FrequencySD); err != nil {
			return false, err
		}
		if d.sample == 0 || d.sample == 2*samplesFree {
			d.dress()
		}
	}
	err := d.running.Advance(ctx)
	d.sample++
	d.note()
	return true, err
}

var traces = []struct {
	plots.Key
	read func(moment) float64
}{
	{plots.Key{Label: "Order within communities", Style: plots.Style{Colour: withinColour, Scale: 1.3}}, func(m moment) float64 { return m.within }},
	{plots.Key{Label: "Order of all", Style: plots.Style{Colour: betweenColour, Scale: 1.3}}, func(m moment) float64 { return m.overall }},
	{plots.Key{Label: "κ", Style: plots.Style{Colour: plots.Grey, Scale: 0.6}}, func(m moment) float64 { return m.coupling }},
}

func (d *dance) scale() *plots.ColourScale {
	scale := plots.ColourScale{Label: "Synchrony A_ij", Min: 0.5, Max: 1}
	if d.model.SignedCosine {
		scale.Min = -1
	}
	return &scale
}

// circlePitch is the distance between the centres of the unit circles.
const circlePitch = 2.6

// grid returns how many circles stand in a row, and how many rows there are.
func (d *dance) grid() (across, down int) {
	down = int(math.Round(math.Sqrt(float64(d.model.Communities) / 2.5)))
	return (d.model.Communities + down - 1) / down, down
}

func (d *dance) centre(community int) plots.XY {
	across, _ := d.grid()
	return plots.XY{X: circlePitch * float64(community%across), Y: -circlePitch * float64(community/across)}
}

func (d *dance) newBackdrop(note string) *plots.Figure {
	across, down := d.grid()
	circles := plots.Chart{Bare: true, Isometric: true, Share: 2.1,
		X: plots.Axis{Min: -circlePitch / 2, Max: circlePitch * (float64(across) - 0.5)}, Y: plots.Axis{Min: circlePitch * (0.5 - float64(down)), Max: circlePitch / 2}}
	for community := range d.model.Communities {
		circles.Add(plots.Path{Strokes: plots.Envelope([]plots.XY{d.centre(community)}, 1), Style: plots.Style{Colour: plots.Grey.Shaded(-0.5), Scale: 0.6}})
	}
	matrix := plots.Matrix("", d.model.Nodes(), nil)
	matrix.Layers, matrix.Bare = nil, true
	order := plots.Chart{X: plots.Axis{Label: "Time before now", Min: -samplesShown * d.model.TimeStep}, Y: plots.Axis{Label: "Order, and κ", Min: -0.02, Max: 1.04}}
	figure := &plots.Figure{Rows: [][]plots.Chart{{circles, matrix}, {order}}, Colours: d.scale(), Note: note, Width: plots.TwoColumns, Height: 1.35 * plots.PanelHeight}
	for _, trace := range traces {
		figure.Legend = append(figure.Legend, trace.Key)
	}
	return figure
}

// phases draws the first simulation, with a hand to the mean of each community.
func (d *dance) phases() []plots.Layer {
	state, communities := d.running.States[0], d.model.Communities
	_, down := d.grid()
	sums, sizes := make([]plots.XY, communities), make([]float64, communities)
	var dots plots.Points
	for node := range d.model.Nodes() {
		oscillator, c := d.model.Recorded(node)
		x, y, centre := state.Cos[oscillator], state.Sin[oscillator], d.centre(c)
		sums[c], sizes[c] = plots.XY{X: sums[c].X + x, Y: sums[c].Y + y}, sizes[c]+1
		dots = append(dots, plots.Point{X: centre.X + x, Y: centre.Y + y,
			Style: plots.Style{Colour: plots.Nth(c).Colour, Marker: plots.Circle, Rimmed: true, Scale: min(1.2, 1.9/float64(down))}})
	}
	hands := plots.Path{Style: plots.Style{Scale: 0.9}}
	for c, sum := range sums {
		centre := d.centre(c)
		hands.Strokes = append(hands.Strokes, plots.Stroke{centre, {X: centre.X + sum.X/max(sizes[c], 1), Y: centre.Y + sum.Y/max(sizes[c], 1)}})
	}
	return []plots.Layer{hands, dots}
}

func (d *dance) Frame(ctx context.Context) (workflow.Frame, error) {
	weights, err := d.running.Synchrony(ctx)
	if err != nil {
		return workflow.Frame{}, err
	}
	frame, scale, now := workflow.Frame{Scene: plots.Scene{Backdrop: d.backdrop}}, d.scale(), d.past[len(d.past)-1]
	frame.Add(0, 0, d.phases()...)
	frame.Add(0, 1, d.scaledMatrix(*scale, func(edge int) float64 { return weights[edge] }).Layers...)
	times := make([]float64, len(d.past))
	for i := range times {
		times[i] = float64(i+1-len(times)) * d.model.TimeStep
	}
	for _, trace := range slices.Backward(traces) {
		frame.Add(1, 0, plots.Line{X: times, Y: workflow.Pick(d.past, trace.read), Style: trace.Style})
	}
	kappa := d.running.Model().Coupling
	frame.Readout = fmt.Sprintf("κ = %s. Order is %s within communities and %s over all.", notation.Fixed(kappa, 2), notation.Fixed(now.within, 2), notation.Fixed(now.overall, 2))
	if kappa == 0 && !d.demonstrating {
		frame.Readout += " Drag the live κ up to couple them."
	}
	return frame, nil
}

var liveStill = workflow.NewLongStep(func(r *workflow.Run, partial func(workflow.View)) (view workflow.View, err error) {
	d, err := newDance(r, nil)
	if err != nil {
		return view, err
	}
	view.Caption = "The circles show the phases in one simulation, with a hand to each community’s mean. The matrix of synchrony and the order are means over " +
		notation.Count(d.model.Simulations, "simulation") + "."
	longer := d.model
	longer.Coupling, longer.Steps = d.goal, samplesShown
	if cost := longer.Cost(); cost.Seconds > 1 {
		view.Figure = *d.backdrop
		partial(d.describe(view)) // the show need not wait for its still
		if err := r.Expect("Simulating", task.Cost{Seconds: cost.Seconds}); err != nil {
			return view, err
		}
	}
	last, err := workflow.Finale(r.Context(), d)
	if err != nil {
		return view, err
	}
	view.Figure, view.Table = last.Still(), workflow.NewTable("t", "κ", "order within communities", "order of all")
	for i, m := range d.past {
		view.Table.Add(workflow.Nums(float64(i)*d.model.TimeStep, m.coupling, m.within, m.overall)...)
	}
	order := func(moments []moment) string {
		return fmt.Sprintf("%s within communities and %s over all", notation.Fixed(workflow.Pick(moments, traces[0].read).Mean(), 2), notation.Fixed(workflow.Pick(moments, traces[1].read).Mean(), 2))
	}
	view.Result = fmt.Sprintf("Without coupling, the order is %s. With κ raised to %g, it reaches %s.", order(d.past[:samplesFree]), d.goal, order(d.past[len(d.past)-samplesFree:]))
	view = simulation{ensemble: d.ensemble}.finish(view)
	view.Figure.Note = d.backdrop.Note
	return view, nil
})
