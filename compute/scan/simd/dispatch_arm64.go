//go:build !noasm

package simd

// Every arm64 processor has NEON, so these are the assembly routines themselves.

//go:noescape
func widen(low, high *Real, x []Real)

//go:noescape
func affine(m *Moments, x []Real, scale, shift *Real)

//go:noescape
func multiply(dst, x []Complex, by []complex128)

//go:noescape
func cross(dst, x, y []Complex)

//go:noescape
func blend(dst, x []Complex, weights []float64)

//go:noescape
func addPower(sum *Real, z []Complex, a, b []Real)

//go:noescape
func addProducts(out []Strip, rows, columns []Real, stride int)

//go:noescape
func coherences(out []Strip, rows, columns []Real, runs, length int, scale float64)

//go:noescape
func alignments(out []Strip, rows, columns []Real, length int, scale float64)

//go:noescape
func split2(dst, x []Complex, p *pass)

//go:noescape
func split4(dst, x []Complex, p *pass)

//go:noescape
func splitOdd(dst, x []Complex, p *pass)

func split(dst, x []Complex, p *pass) {
	switch p.radix {
	case 4:
		split4(dst, x, p)
	case 2:
		split2(dst, x, p)
	default:
		splitOdd(dst, x, p)
	}
}
