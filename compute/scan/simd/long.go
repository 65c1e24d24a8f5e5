package simd

import (
	"math"
	"math/cmplx"
)

// LongTransform is the forward transform of one series, in place. It suits series so long that the working space
// of [Transform] would matter, of which it needs about a tenth. It is safe for concurrent use.
type LongTransform struct {
	grid fourStepTransform
	// chirps and kernel are as in [chirp]. They are nil if the series itself fills the grid.
	chirps, kernel []complex128
}

// NewLongTransform returns the transform of n values, which must be 3 or more. It costs O(n log n).
func NewLongTransform(n int) *LongTransform {
	const fewestRows = 16
	if gridRows(n) >= fewestRows {
		return &LongTransform{grid: newFourStepTransform(n)}
	}
	padded := convolutionLength(n)
	l := &LongTransform{
		grid: newFourStepTransform(padded), chirps: make([]complex128, n), kernel: make([]complex128, padded),
	}
	for t := range l.chirps {
		l.chirps[t] = Forward.rootOfUnity(t*t, 2*n)
		l.kernel[t] = cmplx.Conj(l.chirps[t]) * complex(1/float64(padded), 0)
		l.kernel[(padded-t)%padded] = l.kernel[t]
	}
	l.grid.apply(l.kernel, make([]complex128, padded))
	return l
}

// Scratch returns new working space.
func (l *LongTransform) Scratch() []complex128 {
	return make([]complex128, l.grid.rows*l.grid.columns+len(l.kernel))
}

// Apply replaces x by its transform.
func (l *LongTransform) Apply(x, scratch []complex128) {
	if l.chirps == nil {
		l.grid.apply(x, scratch)
		return
	}
	work, scratch := scratch[:len(l.kernel)], scratch[len(l.kernel):]
	for t, chirp := range l.chirps {
		work[t] = x[t] * chirp
	}
	clear(work[len(l.chirps):])
	l.grid.apply(work, scratch)
	for k, z := range l.kernel {
		work[k] = cmplx.Conj(work[k] * z) // Between two conjugations, a forward transform goes backward.
	}
	l.grid.apply(work, scratch)
	for k, chirp := range l.chirps {
		x[k] = cmplx.Conj(work[k]) * chirp
	}
}

// fourStepTransform is that of Bailey (1990). It lays a series out in rows, transforms each column, multiplies
// by roots of unity, and transforms each row.
type fourStepTransform struct {
	rows, columns int
	down, along   Transform
}

// gridRows returns the largest factor of n that is at most its root.
func gridRows(n int) int {
	rows := int(math.Sqrt(float64(n)))
	for n%rows != 0 {
		rows--
	}
	return rows
}

func newFourStepTransform(n int) fourStepTransform {
	rows := gridRows(n)
	return fourStepTransform{
		rows: rows, columns: n / rows, down: NewTransform(rows, Forward), along: NewTransform(n/rows, Forward),
	}
}

func (g fourStepTransform) apply(x, scratch []complex128) {
	n := g.rows * g.columns
	transformColumns(x[:n], g.columns, g.down, func(first, lanes int, spectra []Complex) {
		for lane := range lanes {
			step, root := Forward.rootOfUnity(first+lane, n), complex(1, 0)
			transposed := scratch[(first+lane)*g.rows:][:g.rows]
			for k := range transposed {
				transposed[k] = spectra[k].At(lane) * root
				root *= step
			}
		}
	})
	transformColumns(scratch[:n], g.rows, g.along, func(first, lanes int, spectra []Complex) {
		for k := range spectra {
			for lane := range lanes {
				x[k*g.rows+first+lane] = spectra[k].At(lane)
			}
		}
	})
}

// transformColumns passes the transforms of a matrix's columns to store, up to Width at a time.
func transformColumns(matrix []complex128, columns int, t Transform, store func(first, lanes int, spectra []Complex)) {
	packed, scratch := make([]Complex, len(matrix)/columns), t.Scratch()
	for first := 0; first < columns; first += Width {
		lanes := min(Width, columns-first)
		for row := range packed {
			for lane, z := range matrix[row*columns+first:][:lanes] {
				packed[row].Set(lane, z)
			}
		}
		store(first, lanes, t.Apply(packed, scratch))
	}
}
