//go:build !amd64 || noasm

package kernel

func add(sums []int32, row []int16) { addPlain(sums, row) }

func subtract(sums []int32, row []int16) { subtractPlain(sums, row) }

func maskedMax(row, mask []int16) int16 { return maskedMaxPlain(row, mask) }

func maskedIndex(row, mask []int16, value int16) int { return maskedIndexPlain(row, mask, value) }

func countEqual(counts, row []int16, value int16) { countEqualPlain(counts, row, value) }

func combine(row []int16, a float32, x []float32, b float32, y []float32) {
	combinePlain(row, a, x, b, y)
}

func findRivals(rivals *Rivals, rows [][]int32, first int, own *[Lanes]int32) {
	findRivalsPlain(rivals, rows, first, own)
}
