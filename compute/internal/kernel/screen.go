package kernel

// int8Scale turns a value of a unit vector into an int8. AVX2 adds two products
// of a shifted and a signed byte with saturation; they come to at most
// (1+√2)(scale+½√2)², and 115 is the largest scale that keeps this within an int16.
const int8Scale = 115

// packing is the layout of bytes that a screen needs. A word of a column holds
// the two or four steps that one instruction multiplies. x86 multiplies unsigned
// by signed bytes, so there the rows are shifted up by int8Scale.
type packing int

const (
	signedFours packing = iota
	shiftedFours
	shiftedTwos // a row's two bytes are repeated to fill 32 bits
)

// width returns the steps in a word.
func (p packing) width() int {
	if p == shiftedTwos {
		return 2
	}
	return 4
}

// words returns the words that hold a number of steps.
func (p packing) words(steps int) int { return (steps + p.width() - 1) / p.width() }

// Int8Block is a block of unit vectors rounded to int8: enough to rule out most
// pairs at a quarter of the cost of float32.
type Int8Block struct {
	words int            // in a vector
	rows  [][Rows]uint32 // [tile][word]
	// columns is [1+word][Block][width]. The first word holds no steps, but the integer
	// that undoes the shift of the rows: −int8Scale·Σ column.
	columns  []byte
	rounding float64 // the largest norm of a vector's rounding error
}

// Screen finds the pairs between two blocks that may pass a threshold.
type Screen struct {
	kernel        *PairKernel
	rows, columns *Int8Block
	cut           int32
}

// roundedThreshold returns a value that the product of two rounded vectors exceeds if theirs exceeds a
// threshold. With rounding errors of norm e and f, a product is off by at most e + f + ef (Cauchy-Schwarz).
func roundedThreshold(threshold, e, f float64) float64 {
	return (threshold - e - f - float64(e*f) - 1e-9) * int8Scale * int8Scale
}

// Screen prepares a screen for |a·b| > threshold, which is at most 1. It reports false when the
// rounding errors leave nothing to rule out.
func (p *PairKernel) Screen(rows, columns *Int8Block, threshold float64) (Screen, bool) {
	cut := roundedThreshold(threshold, rows.rounding, columns.rounding)
	if cut < 0 {
		return Screen{}, false
	}
	// Here (1+e)(1+f) < 2, so every rounded product fits an int16.
	return Screen{kernel: p, rows: rows, columns: columns, cut: int32(cut)}, true
}

// Next finds the first tile, from the one that starts at row, with a pair that
// passes the threshold or nearly does. It marks all such pairs of that tile, and
// returns its first row. If there is none, it returns a row past the last. Each tile
// costs O(Rows × Block × steps).
func (s *Screen) Next(marks *PairMask, row int) int {
	*marks = PairMask{}
	words := s.rows.words
	return row + Rows*s.kernel.screen(marks, s.rows.rows[row/Rows*words:], s.columns.columns, words, s.cut)
}

// screenPlain keeps the four rows in the 16-bit quarters of one integer, so that
// a multiplication serves them all.
func screenPlain(marks *PairMask, rows [][Rows]uint32, columns []byte, words int, cut int32) (skipped int) {
	const quarters, top = 0x0001_0001_0001_0001, 1 << 15
	above, below := uint64(top-1-cut)*quarters, uint64(top+cut)*quarters
	for ; len(rows) > 0; rows, skipped = rows[words:], skipped+1 {
		var sums [Block]int64
		for w := range words {
			addProducts(&sums, &rows[w], (*[4 * Block]byte)(columns[(1+w)*4*Block:]))
		}
		for j, sum := range &sums {
			// A quarter's top bit is set by adding above if it exceeds cut, and is
			// left clear by adding below if it is under −cut.
			passed := ((uint64(sum) + above) | ^(uint64(sum) + below)) & (top * quarters)
			for i := 0; passed != 0; i, passed = i+1, passed>>16 {
				if passed&top != 0 {
					marks.Set(i, j)
				}
			}
		}
		if *marks != (PairMask{}) {
			break
		}
	}
	return skipped
}

func addProducts(sums *[Block]int64, rows *[Rows]uint32, columns *[4 * Block]byte) {
	var x [4]int64
	for t := range x {
		for i, four := range rows {
			x[t] += int64(int8(four>>(8*t))) << (16 * i)
		}
	}
	x0, x1, x2, x3 := x[0], x[1], x[2], x[3]
	for j := range sums {
		y := (*[4]byte)(columns[4*j:])
		sums[j] += x0*int64(int8(y[0])) + x1*int64(int8(y[1])) + x2*int64(int8(y[2])) + x3*int64(int8(y[3]))
	}
}
