package kernel

import (
	"encoding/binary"
	"math"
	"slices"

	"weft/compute/index"
)

// chunkBytes is the length of the pieces in which a vector is copied from a table to a column.
const chunkBytes = 16

// columnBytes returns the room for a column of some words and the word before them, in whole chunks.
func (p packing) columnBytes(words int) int {
	return ((1+words)*p.width() + chunkBytes - 1) / chunkBytes * chunkBytes
}

// Int8Table holds unit vectors that are rounded as in an Int8Block. Each lies in one piece, so that
// any selection of them can quickly become the columns of a block.
type Int8Table struct {
	kernel *PairKernel
	words  int    // in a vector
	stride int    // the bytes of a vector
	values []byte // [vector][1+word][width], with the words of its column
	// squares has the squared norm of each vector's rounding error, times int8Scale².
	squares []float64
}

// NewInt8Table returns a table of zero vectors, of at least one step.
func (p *PairKernel) NewInt8Table(count, steps int) *Int8Table {
	words := p.packing.words(steps)
	stride := p.packing.columnBytes(words)
	return &Int8Table{
		kernel: p, words: words, stride: stride, values: make([]byte, count*stride), squares: make([]float64, count),
	}
}

// Set rounds vector i, whose norm is at most 1, in O(steps). Different vectors may be set at once.
func (t *Int8Table) Set(i int, vector []float64) {
	width := t.kernel.packing.width()
	column := t.values[i*t.stride:][:t.stride]
	sum, squares := roundVector(column[width:], vector)
	var unshift [4]byte
	binary.LittleEndian.PutUint32(unshift[:], uint32(-int8Scale*sum))
	copy(column[:width], unshift[:])
	t.squares[i] = squares
}

// Quantise rounds up to Block vectors of norm at most 1, and of at least one step, to the integers
// nearest to int8Scale·x. The function fill supplies each vector. Missing vectors are zero. It
// costs O(Block × steps).
func (p *PairKernel) Quantise(count, steps int, fill func(vector []float64, i int)) *Int8Block {
	t := p.NewInt8Table(Block, steps)
	vector := make([]float64, steps)
	for i := range count {
		fill(vector, i)
		t.Set(i, vector)
	}
	c := t.Columns()
	c.rows = t.Rows(firstVectors[:count]).rows
	return c
}

// firstVectors chooses the first Block vectors of a table.
var firstVectors = (*[Block]int32)(index.Range[int32](Block))

// MayPass screens one pair of the table's vectors as a [Screen] does, in O(steps).
func (t *Int8Table) MayPass(i, j int, threshold float64) bool {
	width := t.kernel.packing.width()
	a := t.values[i*t.stride+width : (i+1)*t.stride]
	b := t.values[j*t.stride+width:][:len(a)]
	var product int32
	for step, x := range a {
		product += int32(int8(x)) * int32(int8(b[step]))
	}
	e, f := math.Sqrt(t.squares[i])/int8Scale, math.Sqrt(t.squares[j])/int8Scale
	return math.Abs(float64(product)) > roundedThreshold(threshold, e, f)
}

// Slice returns count vectors from first on, without copying them.
func (t *Int8Table) Slice(first, count int) *Int8Table {
	some := *t
	some.values = t.values[first*t.stride:][:count*t.stride]
	some.squares = t.squares[first:][:count]
	return &some
}

// Select returns a table of some of the vectors, in O(len(chosen) × steps).
func (t *Int8Table) Select(chosen []int32) *Int8Table {
	selected := *t
	selected.values = make([]byte, 0, len(chosen)*t.stride)
	selected.squares = make([]float64, len(chosen))
	for k, i := range chosen {
		selected.values = append(selected.values, t.values[int(i)*t.stride:][:t.stride]...)
		selected.squares[k] = t.squares[i]
	}
	return &selected
}

// Rows returns a block without columns, whose rows are up to Block chosen vectors, in O(Block × steps).
func (t *Int8Table) Rows(chosen []int32) *Int8Block {
	p := t.kernel.packing
	c := &Int8Block{words: t.words, rows: make([][Rows]uint32, (len(chosen)+Rows-1)/Rows*t.words)}
	zero := make([]byte, t.stride)
	var worst float64
	for i := range len(c.rows) / t.words * Rows {
		column := zero
		if i < len(chosen) {
			column = t.values[int(chosen[i])*t.stride:]
			worst = max(worst, t.squares[chosen[i]])
		}
		p.convertToRow(c.rows[i/Rows*t.words:][:t.words], uint(i)%Rows, column[p.width():])
	}
	c.rounding = math.Sqrt(worst) / int8Scale
	return c
}

// convertToRow writes the words of a column to one row of a tile.
func (p packing) convertToRow(tile [][Rows]uint32, row uint, words []byte) {
	if p == shiftedTwos {
		for w := range tile {
			tile[w][row%Rows] = shifted(uint32(binary.LittleEndian.Uint16(words[2*w:])) * 0x10001)
		}
		return
	}
	for w := range tile {
		four := binary.LittleEndian.Uint32(words[4*w:])
		if p == shiftedFours {
			four = shifted(four)
		}
		tile[w][row%Rows] = four
	}
}

const eachByte = 0x01010101

// shifted adds int8Scale to each signed byte of a word.
func shifted(word uint32) uint32 { return (word ^ 128*eachByte) - (128-int8Scale)*eachByte }

// Columns returns a block without rows, whose columns are the first Block vectors. Missing ones are
// zero. Its bound on the rounding error holds for all the table's vectors, of which there must be at
// least one, so it costs O(vectors + Block × steps).
func (t *Int8Table) Columns() *Int8Block {
	c := &Int8Block{
		words:    t.words,
		columns:  make([]byte, t.stride*Block),
		rounding: math.Sqrt(slices.Max(t.squares)) / int8Scale,
	}
	padded := *t
	if len(t.squares) < Block {
		padded.values = make([]byte, t.stride*Block)
		copy(padded.values, t.values)
	}
	padded.Gather(c, firstVectors)
	return c
}

// Gather puts the chosen vectors, which must exist, in a block from t.Columns, in O(Block × steps).
func (t *Int8Table) Gather(c *Int8Block, chosen *[Block]int32) {
	for first := 0; first < t.stride; first += chunkBytes {
		columns := (*[chunkBytes * Block]byte)(c.columns[first*Block:])
		t.kernel.transpose(columns, t.values[first:], t.stride, chosen)
	}
}

// transposePlain spreads the first chunk of each chosen vector over the words of its column.
func transposePlain(columns *[chunkBytes * Block]byte, values []byte, stride int, chosen *[Block]int32) {
	for j, i := range chosen {
		chunk := (*[chunkBytes]byte)(values[int(i)*stride:])
		*(*[4]byte)(columns[4*j:]) = [4]byte(chunk[0:])
		*(*[4]byte)(columns[4*(Block+j):]) = [4]byte(chunk[4:])
		*(*[4]byte)(columns[4*(2*Block+j):]) = [4]byte(chunk[8:])
		*(*[4]byte)(columns[4*(3*Block+j):]) = [4]byte(chunk[12:])
	}
}

// Representable returns a vector of norm at most 1 that is near a unit vector, and has no rounding
// error. A screen with it is therefore tighter.
func Representable(vector []float64) []float64 {
	near := make([]float64, len(vector))
	for scale := 1.0; ; scale -= 0.002 {
		var squares int32
		for t, x := range vector {
			rounded, _ := round(scale * x)
			near[t] = float64(rounded) / int8Scale
			squares += rounded * rounded
		}
		if squares < int8Scale*int8Scale {
			return near
		}
	}
}
