//go:build !noasm

package simd

import "golang.org/x/sys/cpu"

func hasAVX2() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

func widen(low, high *Real, x []Real) {
	if hasAVX2() {
		widenAVX2(low, high, x)
		return
	}
	widenPlain(low, high, x)
}

//go:noescape
func widenAVX2(low, high *Real, x []Real)

func affine(m *Moments, x []Real, scale, shift *Real) {
	if hasAVX2() {
		affineAVX2(m, x, scale, shift)
		return
	}
	affinePlain(m, x, scale, shift)
}

//go:noescape
func affineAVX2(m *Moments, x []Real, scale, shift *Real)

func multiply(dst, x []Complex, by []complex128) {
	if hasAVX2() {
		multiplyAVX2(dst, x, by)
		return
	}
	multiplyPlain(dst, x, by)
}

//go:noescape
func multiplyAVX2(dst, x []Complex, by []complex128)

func cross(dst, x, y []Complex) {
	if hasAVX2() {
		crossAVX2(dst, x, y)
		return
	}
	crossPlain(dst, x, y)
}

//go:noescape
func crossAVX2(dst, x, y []Complex)

func blend(dst, x []Complex, weights []float64) {
	if hasAVX2() {
		blendAVX2(dst, x, weights)
		return
	}
	blendPlain(dst, x, weights)
}

//go:noescape
func blendAVX2(dst, x []Complex, weights []float64)

func addPower(sum *Real, z []Complex, a, b []Real) {
	if hasAVX2() {
		addPowerAVX2(sum, z, a, b)
		return
	}
	addPowerPlain(sum, z, a, b)
}

//go:noescape
func addPowerAVX2(sum *Real, z []Complex, a, b []Real)

func addProducts(out []Strip, rows, columns []Real, stride int) {
	if hasAVX2() {
		addProductsAVX2(out, rows, columns, stride)
		return
	}
	addProductsPlain(out, rows, columns, stride)
}

//go:noescape
func addProductsAVX2(out []Strip, rows, columns []Real, stride int)

func coherences(out []Strip, rows, columns []Real, runs, length int, scale float64) {
	if hasAVX2() {
		coherencesAVX2(out, rows, columns, runs, length, scale)
		return
	}
	coherencesPlain(out, rows, columns, runs, length, scale)
}

//go:noescape
func coherencesAVX2(out []Strip, rows, columns []Real, runs, length int, scale float64)

func alignments(out []Strip, rows, columns []Real, length int, scale float64) {
	if hasAVX2() {
		alignmentsAVX2(out, rows, columns, length, scale)
		return
	}
	alignmentsPlain(out, rows, columns, length, scale)
}

//go:noescape
func alignmentsAVX2(out []Strip, rows, columns []Real, length int, scale float64)

func split(dst, x []Complex, p *pass) {
	switch {
	case !hasAVX2():
		splitPlain(dst, x, p)
	case p.radix == 4:
		split4AVX2(dst, x, p)
	case p.radix == 2:
		split2AVX2(dst, x, p)
	default:
		splitOddAVX2(dst, x, p)
	}
}

//go:noescape
func split4AVX2(dst, x []Complex, p *pass)

//go:noescape
func split2AVX2(dst, x []Complex, p *pass)

//go:noescape
func splitOddAVX2(dst, x []Complex, p *pass)
