//go:build !amd64 || noasm

package kernel

func screen(marks *Marks, rows [][Rows]uint32, columns [][coarsePanel][2]int8, _ *[Block]int16, cut int16) bool {
	return screenPlain(marks, rows, columns, cut)
}

func multiply(products *Values, rows [][finePanel]float32, first int, columns [][finePanel]float32) {
	multiplyPlain(products, rows, first, columns)
}

func sift(sifted *Sifted, values *Values, low, high float32) float64 {
	return siftPlain(sifted, values, low, high)
}
