package kernel

import (
	"iter"
	"math/bits"
)

// The pair search cuts the series into blocks, and works on tiles: Rows series of
// one block against all the series of another.
const (
	Block = 192        // series in a block; a multiple of Rows, 64 and both panel widths
	Rows  = 4          // rows of a tile
	Words = Block / 64 // words in a row of PairMask
)

// Values has a number for each pair of a tile.
type Values [Rows][Block]float32

// PairMask has a bit for each pair of a tile. Column j is bit j%64 of word j/64.
type PairMask [Rows][Words]uint64

// Set marks one pair.
func (m *PairMask) Set(row, column int) { m[row][column>>6] |= 1 << (column & 63) }

// SetAll marks the first columns of every row, and no others.
func (m *PairMask) SetAll(columns int) {
	for row := range m {
		for w := range Words {
			m[row][w] = 1<<max(columns-64*w, 0) - 1
		}
	}
}

// Count returns the number of marked pairs.
func (m *PairMask) Count() int {
	n := 0
	for row := range m {
		for _, word := range &m[row] {
			n += bits.OnesCount64(word)
		}
	}
	return n
}

// All yields the row and column of each marked pair, in order.
func (m *PairMask) All() iter.Seq2[int, int] {
	return func(yield func(row, column int) bool) {
		for row := range m {
			for w, word := range &m[row] {
				for ; word != 0; word &= word - 1 {
					if !yield(row, 64*w+bits.TrailingZeros64(word)) {
						return
					}
				}
			}
		}
	}
}

// Without returns the marks of m that other lacks.
func (m *PairMask) Without(other *PairMask) (rest PairMask) {
	for row := range m {
		for w, word := range &m[row] {
			rest[row][w] = word &^ other[row][w]
		}
	}
	return rest
}

// List writes first+j to indexes for each marked column j of one row, in order, and returns their
// number. It may overwrite the rest of indexes.
func (p *PairKernel) List(indexes *[Block]int32, row *[Words]uint64, first int) int {
	return p.list(indexes, row, int32(first))
}

func listPlain(indexes *[Block]int32, row *[Words]uint64, first int32) (count int) {
	for w, word := range row {
		for ; word != 0; word &= word - 1 {
			indexes[count] = first + int32(64*w+bits.TrailingZeros64(word))
			count++
		}
	}
	return count
}
