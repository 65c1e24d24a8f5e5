package scan

import (
	"math/rand/v2"

	"weft/compute/scan/simd"
	"weft/compute/task"
)

// Surrogates makes signals with the mean and power spectrum of each region of a
// scan, but with random Fourier phases. It is safe for concurrent use.
type Surrogates struct {
	shape    Signals // without values
	backward simd.Transform
	spectra  []spectra
	// long is set in place of those, if each surrogate computes the spectra again. Then fill writes the signals
	// into a copy of their shape.
	long *simd.LongTransform
	fill func(*Signals)
}

// spectra describe the regions that are packed together. For each of the two
// groups of lanes, bins holds the transform of the centred series, over the number
// of samples, up to the Nyquist frequency.
type spectra struct {
	units [2]units
	bins  [2][]simd.Complex
}

// NewSurrogates prepares surrogates of s, which must have no gaps. For N regions and S samples,
// that costs O(NS log S), and so does each surrogate.
func NewSurrogates(s *Signals) *Surrogates {
	return newSurrogates(s, func(into *Signals) { copy(into.Values, s.Values) }, s.isLarge())
}

// newSurrogates prepares surrogates of the signals that fill writes. To save memory it keeps no spectra, and each
// surrogate then takes longer. The surrogates are the same either way, but for rounding.
func newSurrogates(shape *Signals, fill func(*Signals), savesMemory bool) *Surrogates {
	n := shape.Samples
	g := &Surrogates{shape: Signals{Regions: shape.Regions, Samples: n, Names: shape.Names}, fill: fill}
	if n == 0 {
		return g
	}
	if savesMemory {
		g.long = simd.NewLongTransform(n)
		return g
	}
	forward := simd.NewTransform(n, simd.Forward)
	g.backward = simd.NewTransform(n, simd.Backward)
	s := g.shape.zeroed(n)
	fill(s)
	x := make([]simd.Complex, n)
	series := make([]simd.Real, n)
	scratch := forward.Scratch()
	for first := 0; first < s.Regions; first += packed {
		sp := spectra{units: s.pack(x, first, series), bins: g.newBins()}
		separate(sp.bins, forward.Apply(x, scratch))
		g.spectra = append(g.spectra, sp)
	}
	return g
}

func (g *Surrogates) newBins() [2][]simd.Complex {
	bins := g.shape.Samples/2 + 1
	return [2][]simd.Complex{make([]simd.Complex, bins), make([]simd.Complex, bins)}
}

// Independent returns a surrogate with the spectra Xᵣ(f)·exp(iφᵣ(f)): each region r has its own
// uniform random phases, so that regions are unrelated (Theiler et al. 1992).
func (g *Surrogates) Independent(seed task.Seed) *Signals {
	source := seed.Source()
	phases := g.zeroPhases()
	if g.long != nil {
		pair := [2][]complex128{phases, g.zeroPhases()}
		return g.synthesiseInPlace(func(region int) []complex128 {
			return g.drawPhases(pair[region%2], source)
		})
	}
	conjugates := make([]simd.Complex, len(phases))
	return g.synthesise(func(dst, bins []simd.Complex) {
		for lane := range simd.Width {
			for k, phase := range g.drawPhases(phases, source) {
				conjugates[k].Re[lane] = real(phase)
				conjugates[k].Im[lane] = -imag(phase)
			}
		}
		simd.Cross(dst, bins, conjugates)
	})
}

// Stationary returns a surrogate with the spectra Xᵣ(f)·exp(iφ(f)): all regions r get the same
// uniform random phases. That keeps every static correlation and cross-spectrum, and
// destroys only their changes over time (Prichard and Theiler 1994).
func (g *Surrogates) Stationary(seed task.Seed) *Signals {
	phases := g.drawPhases(g.zeroPhases(), seed.Source())
	if g.long != nil {
		return g.synthesiseInPlace(func(int) []complex128 { return phases })
	}
	return g.synthesise(func(dst, bins []simd.Complex) { simd.Multiply(dst, bins, phases) })
}

// zeroPhases returns a factor of 1 for each bin.
func (g *Surrogates) zeroPhases() []complex128 {
	phases := make([]complex128, g.shape.Samples/2+1)
	for k := range phases {
		phases[k] = 1
	}
	return phases
}

// drawPhases puts a uniform point of the unit circle in each bin but those of the
// mean and the Nyquist frequency, which must stay real. Squaring a point of the
// unit disc needs neither a sine nor a root (von Neumann 1951). A point outside
// the disc is stored too, and then replaced, since a branch would cost more.
func (g *Surrogates) drawPhases(phases []complex128, source *rand.PCG) []complex128 {
	free := phases[1 : (g.shape.Samples+1)/2]
	local := *source
	for k := 0; k < len(free); {
		bits := local.Uint64()
		x, y := float64(int32(bits))+0.5, float64(int32(bits>>32))+0.5
		free[k] = complex(x, y)
		k += 1 - min(int(int64((x*x+y*y)/(1<<62))), 1)
	}
	*source = local
	for k, point := range free {
		x := real(point)
		y := imag(point)
		inverse := 1 / (x*x + y*y)
		free[k] = complex((x*x-y*y)*inverse, 2*x*y*inverse)
	}
	return phases
}

// synthesise applies rotate to the spectra of each group in order, and returns their inverse transforms.
func (g *Surrogates) synthesise(rotate func(dst, bins []simd.Complex)) *Signals {
	s := g.shape.zeroed(g.shape.Samples)
	if s.Samples == 0 {
		return s
	}
	rotated := g.newBins()
	x := make([]simd.Complex, s.Samples)
	scratch := g.backward.Scratch()
	for first := 0; first < s.Regions; first += packed {
		sp := g.spectra[first/packed]
		rotate(rotated[0], sp.bins[0])
		rotate(rotated[1], sp.bins[1])
		join(x, rotated)
		s.unpack(g.backward.Apply(x, scratch), first, sp.units)
	}
	return s
}

// separate finds the spectra A and B of two real series, over their length n, from
// that of a + i·b: Aₖ = (Zₖ + Zₙ₋ₖ*)/2 and Bₖ = (Zₖ − Zₙ₋ₖ*)/2i. It leaves out the mean.
func separate(bins [2][]simd.Complex, z []simd.Complex) {
	scale := 0.5 / float64(len(z))
	for k := 1; k < len(bins[0]); k++ {
		a, b := &bins[0][k], &bins[1][k]
		up, down := &z[k], &z[len(z)-k]
		for i := range simd.Width {
			a.Re[i], a.Im[i] = scale*(up.Re[i]+down.Re[i]), scale*(up.Im[i]-down.Im[i])
			b.Re[i], b.Im[i] = scale*(up.Im[i]+down.Im[i]), scale*(down.Re[i]-up.Re[i])
		}
	}
}

// join is the reverse: Zₖ = Aₖ + i·Bₖ and Zₙ₋ₖ = Aₖ* + i·Bₖ*.
func join(z []simd.Complex, bins [2][]simd.Complex) {
	for k := 1; k < len(bins[0]); k++ {
		a, b := &bins[0][k], &bins[1][k]
		up, down := &z[k], &z[len(z)-k]
		for i := range simd.Width {
			ar, ai, br, bi := a.Re[i], a.Im[i], b.Re[i], b.Im[i]
			up.Re[i], up.Im[i] = ar-bi, ai+br
			down.Re[i], down.Im[i] = ar+bi, br-ai
		}
	}
}
