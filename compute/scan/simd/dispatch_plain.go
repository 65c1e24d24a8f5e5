//go:build (!amd64 && !arm64) || noasm

package simd

func widen(low, high *Real, x []Real) { widenPlain(low, high, x) }

func affine(m *Moments, x []Real, scale, shift *Real) { affinePlain(m, x, scale, shift) }

func multiply(dst, x []Complex, by []complex128) { multiplyPlain(dst, x, by) }

func cross(dst, x, y []Complex) { crossPlain(dst, x, y) }

func blend(dst, x []Complex, weights []float64) { blendPlain(dst, x, weights) }

func addPower(sum *Real, z []Complex, a, b []Real) { addPowerPlain(sum, z, a, b) }

func addProducts(out []Strip, rows, columns []Real, stride int) {
	addProductsPlain(out, rows, columns, stride)
}

func coherences(out []Strip, rows, columns []Real, runs, length int, scale float64) {
	coherencesPlain(out, rows, columns, runs, length, scale)
}

func alignments(out []Strip, rows, columns []Real, length int, scale float64) {
	alignmentsPlain(out, rows, columns, length, scale)
}

func split(dst, x []Complex, p *pass) { splitPlain(dst, x, p) }
