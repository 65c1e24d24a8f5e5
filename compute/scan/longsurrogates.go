package scan

import (
	"math/cmplx"

	"gonum.org/v1/gonum/floats"

	"weft/internal/memory"
)

// synthesiseInPlace makes a surrogate without stored spectra, and with working space for only two regions. It
// calls phasesOf for each region in order, up to an even number, and uses each result until after the next call.
func (g *Surrogates) synthesiseInPlace(phasesOf func(region int) []complex128) *Signals {
	n := g.shape.Samples
	s := g.shape.zeroed(n)
	g.fill(s)
	z, scratch := make([]complex128, n), g.long.Scratch()
	for first := 0; first < s.Regions; first += 2 {
		second := min(first+1, s.Regions-1)
		a, b := newScaledSeries(s.Region(first)), newScaledSeries(s.Region(second))
		for t := range z {
			z[t] = complex(a.centred(t), b.centred(t))
		}
		g.long.Apply(z, scratch)
		rotateConjugated(z, phasesOf(first), phasesOf(first+1))
		g.long.Apply(z, scratch)
		for t, value := range z {
			b.series[t] = b.mean - b.scale*imag(value)/float64(n)
			a.series[t] = a.mean + a.scale*real(value)/float64(n)
		}
	}
	memory.Tidy(8 * len(s.Values))
	return s
}

// scaledSeries gives a series as mean + scale·x, for a centred series x.
type scaledSeries struct {
	series               []float64
	mean, scale, inverse float64
}

func newScaledSeries(series []float64) scaledSeries {
	u := scaledSeries{series: series, scale: magnitude(floats.Min(series), floats.Max(series))}
	if u.scale == 0 {
		u.mean = floats.Min(series)
		return u
	}
	u.inverse = 1 / u.scale
	for _, value := range series {
		u.mean += value * u.inverse
	}
	u.mean = u.mean / float64(len(series)) * u.scale
	return u
}

func (u *scaledSeries) centred(t int) float64 { return u.series[t]*u.inverse - u.mean*u.inverse }

// rotateConjugated multiplies the spectra of a and b by their phases, within z, the spectrum of a + i·b. It also
// conjugates z, so that its forward transform is the conjugate of the rotated series. See [separate] and [join].
func rotateConjugated(z, phasesOfA, phasesOfB []complex128) {
	z[0] = 0
	for k := 1; k < len(phasesOfA); k++ {
		up, down := z[k], cmplx.Conj(z[len(z)-k])
		a, ib := (up+down)*0.5*phasesOfA[k], (up-down)*0.5*phasesOfB[k]
		z[k], z[len(z)-k] = cmplx.Conj(a+ib), a-ib
	}
}
