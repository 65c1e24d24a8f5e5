package plots

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"weft/internal/notation"
	"weft/plots/surface"
)

// Scale is how values are spaced along an axis.
type Scale int

// The scales. SignedLog is linear near zero and logarithmic far from it, for
// values of either sign that span many powers of ten.
const (
	Linear Scale = iota
	Log
	SignedLog
)

// Tick is a labelled position on an axis.
type Tick struct {
	At    float64
	Label string
}

// Axis is the horizontal or the vertical axis of a chart.
type Axis struct {
	Label string
	Scale Scale
	// Min and Max fix the range when Min < Max. Otherwise it covers the data
	// and Include, with a margin.
	Min, Max float64
	Include  []float64
	// Ticks replace the automatic ones.
	Ticks []Tick
	// Whole keeps automatic ticks on whole numbers.
	Whole    bool
	Reversed bool
	// Unlabelled keeps the ticks and drops all text.
	Unlabelled bool

	categories bool
}

// Categories returns an axis with one named position at each of 0, 1, 2 …
func Categories(label string, names ...string) Axis {
	axis := Axis{Label: label, Min: -0.6, Max: float64(len(names)) - 0.4, categories: true}
	for i, name := range names {
		axis.Ticks = append(axis.Ticks, Tick{At: float64(i), Label: name})
	}
	return axis
}

// canShow reports whether a value can be drawn on the scale. The bounds keep ranges from overflowing.
func (s Scale) canShow(x float64) bool { return math.Abs(x) < 1e100 && (s != Log || x > 1e-100) }

func (s Scale) forward(x float64) float64 {
	switch s {
	case Log:
		return math.Log10(x)
	case SignedLog:
		return math.Asinh(x/2) / math.Ln10
	default:
		return x
	}
}

func (s Scale) inverse(u float64) float64 {
	switch s {
	case Log:
		return math.Pow(10, u)
	case SignedLog:
		return 2 * math.Sinh(u*math.Ln10)
	default:
		return u
	}
}

// Normalize implements plot.Normalizer.
//
//nolint:misspell // gonum names the method
func (s Scale) Normalize(low, high, x float64) float64 {
	return (s.forward(x) - s.forward(low)) / (s.forward(high) - s.forward(low))
}

// axisTransform converts between data values and positions, along an axis whose range and length are known.
type axisTransform struct {
	Scale
	low, span     float64 // after the scale
	start, length vg.Length
}

func (a Axis) transform(axis plot.Axis, start, end vg.Length) axisTransform {
	if a.Reversed {
		start, end = end, start
	}
	low := a.Scale.forward(axis.Min)
	high := a.Scale.forward(axis.Max)
	return axisTransform{Scale: a.Scale, low: low, span: high - low, start: start, length: end - start}
}

func (r *axisTransform) position(x float64) vg.Length {
	return r.start + r.length*vg.Length((r.forward(x)-r.low)/r.span)
}

// value is the inverse of position.
func (r *axisTransform) value(at vg.Length) float64 {
	return r.inverse(r.low + r.span*float64((at-r.start)/r.length))
}

// paddedRange returns a range that reaches a little past both ends.
func (r *axisTransform) paddedRange() Interval {
	const margin = 0.1
	return Interval{Low: r.inverse(r.low - margin*r.span), High: r.inverse(r.low + (1+margin)*r.span)}
}

// extent accumulates the range of the values that a scale can show.
type extent struct {
	scale     Scale
	low, high float64
}

func newExtent(scale Scale) *extent {
	return &extent{scale: scale, low: math.Inf(1), high: math.Inf(-1)}
}

func (e *extent) extend(values ...float64) {
	for _, x := range values {
		if (x < e.low || x > e.high) && e.scale.canShow(x) {
			e.low, e.high = min(e.low, x), max(e.high, x)
		}
	}
}

// limits returns a range that is finite and not empty, whatever the data.
func (a Axis) limits(data *extent) (low, high float64) {
	if a.Min < a.Max {
		return a.Min, a.Max
	}
	data.extend(a.Include...)
	if data.low > data.high {
		data.extend(0, 1)
	}
	from := a.Scale.forward(data.low)
	to := a.Scale.forward(data.high)
	margin := 0.05 * (to - from)
	if size := max(math.Abs(from), math.Abs(to)); margin <= max(1e-6*size, 1e-100) {
		margin = 0.5
		if a.Scale == Linear && size > 1e-90 {
			margin = 0.1 * size
		}
	}
	low = a.Scale.inverse(from - margin)
	high = a.Scale.inverse(to + margin)
	if data.low == 0 && data.high > 0 && len(a.Include) > 0 && a.Scale == Linear {
		low = 0 // no margin below a zero that was included on purpose
	}
	return low, high
}

// ticks returns at most about count labelled ticks between low and high.
func (a Axis) ticks(low, high float64, count int) []plot.Tick {
	if a.Ticks != nil {
		ticks := make([]plot.Tick, len(a.Ticks))
		for i, tick := range a.Ticks {
			ticks[i] = plot.Tick{Value: tick.At, Label: tick.Label}
		}
		return ticks
	}
	if a.Scale == Log || a.Scale == SignedLog && high-low > 25 {
		if ticks, labelled := a.Scale.decades(low, high, count); labelled >= 2 {
			return ticks
		}
	}
	return evenTicks(low, high, count, a.Whole)
}

// evenTicks steps by 1, 2 or 5 times a power of ten.
func evenTicks(low, high float64, count int, whole bool) []plot.Tick {
	rough := (high - low) / float64(count)
	step := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, factor := range []float64{2, 2.5, 2} {
		if step < rough && math.Floor(high/(step*factor))-math.Ceil(low/(step*factor)) >= 1 {
			step *= factor
		}
	}
	if whole {
		step = max(step, 1)
	}
	decimals := max(0, -int(math.Floor(math.Log10(step)+1e-9)))
	var ticks []plot.Tick
	for i := math.Ceil(low/step - 1e-9); i <= high/step+1e-9; i++ {
		label := notation.Fixed(i*step, decimals)
		if step >= 1e6 || step < 1e-5 {
			label = notation.Number(i * step)
		}
		ticks = append(ticks, plot.Tick{Value: min(max(i*step, low), high), Label: label})
	}
	return ticks
}

// decades returns ticks at the powers of ten, and on a signed scale also at zero and their negatives.
func (s Scale) decades(low, high float64, count int) (ticks []plot.Tick, labelled int) {
	first, last := 1, int(math.Ceil(math.Log10(max(math.Abs(low), math.Abs(high)))))
	span := s.forward(high) - s.forward(low)
	every := int(math.Ceil(span / float64(count+1)))
	add := func(value float64, label string) {
		if low <= value && value <= high {
			ticks = append(ticks, plot.Tick{Value: value, Label: label})
			if label != "" {
				labelled++
			}
		}
	}
	if s == Log {
		first = int(math.Floor(math.Log10(low)))
	}
	add(0, "0")
	if s == SignedLog && span < 2 && max(high, -low) <= 1e3 { // So short a range has too few powers of ten.
		for _, value := range []float64{2, 5, 20, 50, 200, 500} {
			add(value, notation.Number(value))
			add(-value, notation.Number(-value))
		}
	}
	for exponent := first; exponent <= last; exponent++ {
		value := math.Pow(10, float64(exponent))
		label := notation.PowerOfTen(exponent)
		if (s == SignedLog || low >= 1e-3) && max(high, -low) <= 1e3 {
			label = notation.Number(value)
		}
		if exponent%every != 0 {
			add(value, "")
			add(-value, "")
			continue
		}
		add(value, label)
		add(-value, "−"+label)
		for multiple := 2.0; s == Log && span < 4.5 && multiple < 10; multiple++ {
			if span < 2 && (multiple == 2 || multiple == 5) && low >= 1e-3 && high <= 1e3 {
				add(multiple*value, notation.Number(multiple*value))
			} else {
				add(multiple*value, "")
			}
		}
	}
	return ticks, labelled
}

// apply sets up one of gonum's axes, which will be about length long, without its label.
func (a Axis) apply(to *plot.Axis, data *extent, length, perTick vg.Length, look Appearance) {
	to.Min, to.Max = a.limits(data)
	to.Scale = a.Scale
	if a.Reversed {
		to.Scale = plot.InvertedScale{Normalizer: a.Scale}
	}
	to.Padding = 0
	to.LineStyle = thinLine(Foreground, look)
	to.Tick.LineStyle = thinLine(Foreground, look)
	to.Tick.Length = 3
	to.Tick.Marker = plot.ConstantTicks{}
	if look.Thumbnail {
		return
	}
	count := min(max(int(length/perTick), 3), 8)
	to.Tick.Marker = plot.ConstantTicks(a.ticks(to.Min, to.Max, count))
	style := textStyle(smallSize, Foreground, look)
	if a.Unlabelled {
		style.Font.Size = 0
	}
	style.XAlign, style.YAlign = to.Tick.Label.XAlign, to.Tick.Label.YAlign
	if style.YAlign == text.YTop {
		style.Handler = surface.Typesetter{Drop: 1.2} // clear of the ticks, superscripts included
	}
	to.Tick.Label = style
	to.Label.TextStyle = style // gonum measures a space in each
}
