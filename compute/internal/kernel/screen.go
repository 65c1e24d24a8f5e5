package kernel

import (
	"encoding/binary"
	"math"
)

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

// Quantise rounds up to Block vectors of norm at most 1, and of at least one step, to the integers
// nearest to int8Scale·x. The function fill supplies each vector. Missing vectors are zero. It
// costs O(Block × steps).
func (p *PairKernel) Quantise(count, steps int, fill func(vector []float64, i int)) *Int8Block {
	width := p.packing.width()
	words := p.packing.words(steps)
	c := &Int8Block{
		words:   words,
		rows:    make([][Rows]uint32, (count+Rows-1)/Rows*words),
		columns: make([]byte, (1+words)*Block*width),
	}
	fours := make([]uint32, (steps+3)/4)
	vector := make([]float64, 4*len(fours))
	var worst float64
	for i := range len(c.rows) / words * Rows {
		if i < count {
			fill(vector[:steps], i)
		} else {
			clear(vector)
		}
		sum, squares := quantise(fours, vector)
		worst = max(worst, squares)
		c.store(p.packing, uint(i), fours, uint32(-int8Scale*sum))
	}
	c.rounding = math.Sqrt(worst) / int8Scale
	return c
}

// quantise rounds a scaled vector to shifted bytes. It returns their sum before
// the shift, and the squared norm of the error.
func quantise(fours []uint32, vector []float64) (sum int32, squares float64) {
	for w := range fours {
		x := (*[4]float64)(vector[4*w:])
		a, da := round(x[0])
		b, db := round(x[1])
		c, dc := round(x[2])
		d, dd := round(x[3])
		squares += (da + db) + (dc + dd)
		sum += a + b + c + d
		fours[w] = uint32(a+b<<8+c<<16+d<<24) + int8Scale*eachByte
	}
	return sum, squares
}

const eachByte = 0x01010101

// round returns the integer nearest to int8Scale·x, and the square of what is
// left over. Adding 1.5·2⁵² leaves that integer in the low bits, faster than a
// conversion would. The conversions forbid fused multiplication.
func round(x float64) (int32, float64) {
	const shift = 3 << 51
	x = float64(x * int8Scale)
	shifted := x + shift
	rest := x - (shifted - shift)
	return int32(math.Float64bits(shifted)), float64(rest * rest)
}

// store packs the shifted bytes of vector i.
func (c *Int8Block) store(p packing, i uint, fours []uint32, unshift uint32) {
	rows := c.rows[int(i/Rows)*c.words:][:c.words]
	if p == shiftedTwos {
		columns := c.columns[2*i:]
		binary.LittleEndian.PutUint16(columns, uint16(unshift))
		for w := range rows {
			two := fours[w/2] >> (w % 2 * 16) & 0xffff
			rows[w][i%Rows] = two * 0x10001
			binary.LittleEndian.PutUint16(columns[(1+w)*2*Block:], uint16(signed(two)))
		}
		return
	}
	columns := c.columns[4*i:]
	binary.LittleEndian.PutUint32(columns, unshift)
	for w, four := range fours {
		binary.LittleEndian.PutUint32(columns[(1+w)*4*Block:], signed(four))
		if p == signedFours {
			four = signed(four)
		}
		rows[w][i%Rows] = four
	}
}

// signed takes the shift off each byte of a word.
func signed(word uint32) uint32 { return (word + (128-int8Scale)*eachByte) ^ 128*eachByte }

// Screen finds the pairs between two blocks that may pass a threshold.
type Screen struct {
	kernel        *PairKernel
	rows, columns *Int8Block
	cut           int32
}

// Screen prepares a screen for |a·b| > threshold, which is at most 1. With
// rounding errors of norm e and f, a product is off by at most e + f + ef
// (Cauchy-Schwarz). It reports false when that leaves nothing to rule out.
func (p *PairKernel) Screen(rows, columns *Int8Block, threshold float64) (Screen, bool) {
	e, f := rows.rounding, columns.rounding
	cut := (threshold - e - f - float64(e*f) - 1e-9) * int8Scale * int8Scale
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
