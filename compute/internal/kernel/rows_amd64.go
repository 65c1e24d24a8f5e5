//go:build !noasm

package kernel

// head returns how much of row the assembly takes: whole vectors of 16 values.
// The plain loop takes the rest.
func head(row []int16) int {
	if hasAVX2() {
		return len(row) &^ 15
	}
	return 0
}

func add(sums []int32, row []int16) {
	n := head(row)
	if n > 0 {
		addAVX2(&sums[0], &row[0], n)
	}
	addPlain(sums[n:], row[n:])
}

func subtract(sums []int32, row []int16) {
	n := head(row)
	if n > 0 {
		subtractAVX2(&sums[0], &row[0], n)
	}
	subtractPlain(sums[n:], row[n:])
}

func maskedMax(row, mask []int16) (top int16) {
	n := head(row)
	if n > 0 {
		top = maskedMaxAVX2(&row[0], &mask[0], n)
	}
	return max(top, maskedMaxPlain(row[n:], mask[n:]))
}

func maskedIndex(row, mask []int16, value int16) int {
	n := head(row)
	if n > 0 {
		n = skipUnequalAVX2(&row[0], &mask[0], n, value)
	}
	return n + maskedIndexPlain(row[n:], mask[n:], value)
}

func countEqual(counts, row []int16, value int16) {
	n := head(row)
	if n > 0 {
		countEqualAVX2(&counts[0], &row[0], n, value)
	}
	countEqualPlain(counts[n:], row[n:], value)
}

func combine(row []int16, a float32, x []float32, b float32, y []float32) {
	n := head(row)
	if n > 0 {
		combineAVX2(&row[0], &x[0], &y[0], n, a, b)
	}
	combinePlain(row[n:], a, x[n:], b, y[n:])
}

func findRivals(rivals *Rivals, rows [][]int32, first int, own *[Lanes]int32) {
	if hasAVX2() && len(rows) > 0 {
		findRivalsAVX2(rivals, &rows[0], len(rows), first, own)
		return
	}
	findRivalsPlain(rivals, rows, first, own)
}

//go:noescape
func addAVX2(sums *int32, row *int16, n int)

//go:noescape
func subtractAVX2(sums *int32, row *int16, n int)

//go:noescape
func maskedMaxAVX2(row, mask *int16, n int) int16

//go:noescape
func skipUnequalAVX2(row, mask *int16, n int, value int16) int

//go:noescape
func countEqualAVX2(counts, row *int16, n int, value int16)

//go:noescape
func combineAVX2(row *int16, x, y *float32, n int, a, b float32)

//go:noescape
func findRivalsAVX2(rivals *Rivals, rows *[]int32, count, first int, own *[Lanes]int32)
