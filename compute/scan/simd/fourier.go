package simd

import (
	"math"
	"math/bits"
	"math/cmplx"
)

// Direction is the sign of the exponent in a Fourier transform.
type Direction int

// A transform in one direction and then the other multiplies a series by its length.
const (
	Forward  Direction = -1
	Backward Direction = 1
)

// rootOfUnity returns exp(±2πi·k/n).
func (d Direction) rootOfUnity(k, n int) complex128 {
	return cmplx.Rect(1, float64(d)*2*math.Pi*float64(k%n)/float64(n))
}

// Transform is the discrete Fourier transform, Xₖ = Σₜ xₜ exp(±2πi·kt/n), in time
// n log n for any n. It is safe for concurrent use.
type Transform interface {
	// Scratch returns new working space.
	Scratch() []Complex
	// Apply returns the transform of x as a part of scratch, in which x must not lie.
	Apply(x, scratch []Complex) []Complex
}

// NewTransform returns the transform of n values, which must be 1 or more. It uses Stockham's
// algorithm, or Bluestein's (1970) if n has large prime factors.
func NewTransform(n int, d Direction) Transform {
	// A pass takes time in proportion to its radix. Above this sum of them, the two
	// longer transforms of a convolution are quicker.
	const maxWork = 110
	work := 0
	for _, radix := range radices(n) {
		work += radix
	}
	if work > maxWork {
		return newChirp(n, d)
	}
	return newStockham(n, d)
}

// radices returns factors of n: fours, and then rising primes.
func radices(n int) (factors []int) {
	for ; n%4 == 0; n /= 4 {
		factors = append(factors, 4)
	}
	for factor := 2; n > 1; factor++ {
		for ; n%factor == 0; n /= factor {
			factors = append(factors, factor)
		}
	}
	return factors
}

// stockham is the self-sorting transform of mixed radix, by decimation in frequency.
type stockham struct {
	n      int
	passes []pass
}

// pass splits each of run interleaved series into radix shorter ones. For p below
// parts, q below run and k below radix,
//
//	dst[(p·radix + k)·run + q] = twiddles[p·radix + k] · Σⱼ x[(j·parts + p)·run + q] · ωʲᵏ,
//
// where ω is the first root of unity of order radix.
type pass struct {
	radix, parts, run int
	direction         Direction
	twiddles          []complex128
	roots             []complex128 // ωʲᵏ at k·radix + j, for k up to half the radix
}

func newStockham(n int, d Direction) stockham {
	s := stockham{n: n}
	run := 1
	for _, radix := range radices(n) {
		p := pass{radix: radix, parts: n / run / radix, run: run, direction: d, twiddles: make([]complex128, n/run)}
		for i := range p.twiddles {
			p.twiddles[i] = d.rootOfUnity(i/radix*(i%radix), n/run)
		}
		for i := range (radix/2 + 1) * radix {
			p.roots = append(p.roots, d.rootOfUnity(i/radix*(i%radix), radix))
		}
		s.passes = append(s.passes, p)
		run *= radix
	}
	return s
}

func (s stockham) Scratch() []Complex { return make([]Complex, 2*s.n) }

func (s stockham) Apply(x, scratch []Complex) []Complex {
	x, dst, spare := x[:s.n], scratch[:s.n], scratch[s.n:2*s.n]
	if s.n == 1 {
		return append(dst[:0], x...)
	}
	for i := range s.passes {
		split(dst, x, &s.passes[i])
		x, dst, spare = dst, spare, dst
	}
	return x
}

func splitPlain(dst, x []Complex, p *pass) {
	for part := range p.parts {
		twiddles := p.twiddles[part*p.radix:][:p.radix]
		for q := range p.run {
			from, to := x[part*p.run+q:], dst[part*p.radix*p.run+q:]
			if p.radix == 4 {
				p.butterfly4(to, from, twiddles)
			} else {
				p.butterfly(to, from, twiddles)
			}
		}
	}
}

func (p *pass) butterfly4(dst, x []Complex, twiddles []complex128) {
	gap := p.parts * p.run
	sign := float64(p.direction)
	x0, x1, x2, x3 := &x[0], &x[gap], &x[2*gap], &x[3*gap]
	y0, y1, y2, y3 := &dst[0], &dst[p.run], &dst[2*p.run], &dst[3*p.run]
	for lane := range Width {
		a, b, c, d := x0.At(lane), x1.At(lane), x2.At(lane), x3.At(lane)
		rotated := complex(-sign*imag(b-d), sign*real(b-d))
		y0.Set(lane, (a+c)+(b+d))
		y1.Set(lane, ((a-c)+rotated)*twiddles[1])
		y2.Set(lane, ((a+c)-(b+d))*twiddles[2])
		y3.Set(lane, ((a-c)-rotated)*twiddles[3])
	}
}

// butterfly computes outputs k and radix−k together, since their roots are conjugate.
func (p *pass) butterfly(dst, x []Complex, twiddles []complex128) {
	gap := p.parts * p.run
	for k := range p.radix/2 + 1 {
		roots := p.roots[k*p.radix:][:p.radix]
		mirror := (p.radix - k) % p.radix
		for lane := range Width {
			even := x[0].At(lane)
			odd := 0i
			for j := 1; j < len(roots); j++ {
				re, im := x[j*gap].Re[lane], x[j*gap].Im[lane]
				cos := real(roots[j])
				sin := imag(roots[j])
				even, odd = even+complex(cos*re, cos*im), odd+complex(-sin*im, sin*re)
			}
			dst[mirror*p.run].Set(lane, (even-odd)*twiddles[mirror])
			dst[k*p.run].Set(lane, (even+odd)*twiddles[k])
		}
	}
}

// chirp uses kt = (k² + t² − (k−t)²)/2 to write the transform as a convolution,
// which may be padded to a convenient length (Bluestein 1970).
type chirp struct {
	forward, backward stockham
	chirps, kernel    []complex128
}

// convolutionLength returns the least of 5, 6 or 8 times a power of two that holds the convolution of n values.
func convolutionLength(n int) int {
	eighth := 1 << (bits.Len(uint(2*n-2)) - 3)
	padded := 8 * eighth
	for _, eighths := range []int{6, 5} {
		if eighths*eighth >= 2*n-1 {
			padded = eighths * eighth
		}
	}
	return padded
}

func newChirp(n int, d Direction) chirp {
	padded := convolutionLength(n)
	c := chirp{
		forward:  newStockham(padded, Forward),
		backward: newStockham(padded, Backward),
		chirps:   make([]complex128, n),
		kernel:   make([]complex128, padded),
	}
	kernel := make([]Complex, padded)
	for t := range c.chirps {
		c.chirps[t] = d.rootOfUnity(t*t, 2*n)
		kernel[t].Set(0, cmplx.Conj(c.chirps[t])*complex(1/float64(padded), 0))
		kernel[(padded-t)%padded] = kernel[t]
	}
	for k, z := range c.forward.Apply(kernel, c.forward.Scratch()) {
		c.kernel[k] = z.At(0)
	}
	return c
}

func (c chirp) Scratch() []Complex { return make([]Complex, 3*len(c.kernel)) }

func (c chirp) Apply(x, scratch []Complex) []Complex {
	n := len(c.chirps)
	work, scratch := scratch[:len(c.kernel)], scratch[len(c.kernel):]
	Multiply(work[:n], x, c.chirps)
	clear(work[n:])
	Multiply(work, c.forward.Apply(work, scratch), c.kernel)
	Multiply(work[:n], c.backward.Apply(work, scratch), c.chirps)
	return work[:n]
}
