package kernel

import (
	"math"
	"runtime"
)

// Fine is a block of unit vectors in float32.
type Fine struct {
	steps  int
	values []float32 // [panel][step][vector of the panel]
}

// Fine rounds up to Block vectors, of at least one step. Fill supplies each of
// them. Missing vectors are zero.
func (p *Pairs) Fine(count, steps int, fill func(vector []float64, i int)) *Fine {
	f, vector := &Fine{steps: steps, values: make([]float32, Block*steps)}, make([]float64, steps)
	for i := range count {
		fill(vector, i)
		values := f.from(i, p.panel)
		for t, x := range vector {
			values[t*p.panel] = float32(x)
		}
	}
	return f
}

// from returns the values from the first of vector i on.
func (f *Fine) from(i, panel int) []float32 { return f.values[(i-i%panel)*f.steps+i%panel:] }

// FineError bounds the error of a product of two unit vectors. It is twice the
// bound (n+2)u of Higham (2002, section 3.1), with room for the rounding of a
// threshold.
func FineError(steps int) float64 { return float64(steps+4) * 0x1p-23 }

// Multiply stores the dot products of the strip that starts at row, a multiple
// of Rows.
func (p *Pairs) Multiply(products *Values, rows *Fine, row int, columns *Fine) {
	p.multiply(products, rows.from(row, p.panel), columns.values, rows.steps)
}

const plainPanel = Block

func multiplyPlain(products *Values, rows, columns []float32, steps int) {
	*products = Values{}
	for t := range steps {
		a := (*[Rows]float32)(rows[t*plainPanel:])
		a0, a1, a2, a3 := a[0], a[1], a[2], a[3]
		for j, b := range (*[Block]float32)(columns[t*plainPanel:]) {
			products[0][j] = fused(a0, b, products[0][j])
			products[1][j] = fused(a1, b, products[1][j])
			products[2][j] = fused(a2, b, products[2][j])
			products[3][j] = fused(a3, b, products[3][j])
		}
	}
}

// fused returns a·b + c with one rounding, as the assembly does, so that even sums
// that nearly cancel agree. The compiler fuses by itself on arm64.
func fused(a, b, c float32) float32 {
	if runtime.GOARCH == "arm64" {
		return a*b + c
	}
	return float32(float64(a)*float64(b) + float64(c))
}

// Sifted sorts the values of a strip by their magnitude.
type Sifted struct {
	Kept     Marks // above high
	Positive Marks // kept, and above 0
	Doubtful Marks // above low, but not kept
}

// Sift marks the values by their magnitude, and returns the sum of those kept.
// It needs low ≤ high and 0 ≤ high.
func (p *Pairs) Sift(sifted *Sifted, values *Values, low, high float32) float64 {
	return p.sift(sifted, values, low, high)
}

// siftPlain has no branches, which would be guessed wrong. Floats that are not
// negative are in the same order as their bits.
func siftPlain(sifted *Sifted, values *Values, low, high float32) (sum float64) {
	lowBits, highBits := int64(int32(math.Float32bits(low))), int64(math.Float32bits(high))
	for i := range values {
		for w := range Words {
			var kept, negative, possible uint64
			for _, v := range values[i][64*w:][:64] {
				bits := math.Float32bits(v)
				size := int64(bits << 1 >> 1)
				keep := (highBits - size) >> 63
				kept = kept>>1 | uint64(keep)<<63
				negative = negative>>1 | uint64(bits>>31)<<63
				possible = possible>>1 | uint64(lowBits-size)>>63<<63
				sum += float64(math.Float32frombits(bits & uint32(keep)))
			}
			sifted.Kept[i][w], sifted.Positive[i][w], sifted.Doubtful[i][w] = kept, kept&^negative, possible&^kept
		}
	}
	return sum
}
