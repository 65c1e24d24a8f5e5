//go:build !noasm

package kernel

import "golang.org/x/sys/cpu"

func hasAVX2() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

func screen(marks *Marks, rows [][Rows]uint32, columns [][coarsePanel][2]int8, unshift *[Block]int16, cut int16) bool {
	if hasAVX2() {
		return screenAVX2(marks, &rows[0], &columns[0], len(rows), unshift, cut)
	}
	return screenPlain(marks, rows, columns, cut)
}

func multiply(products *Values, rows [][finePanel]float32, first int, columns [][finePanel]float32) {
	if hasAVX2() {
		multiplyAVX2(products, &rows[0][first], &columns[0], len(rows))
		return
	}
	multiplyPlain(products, rows, first, columns)
}

func sift(sifted *Sifted, values *Values, low, high float32) float64 {
	if hasAVX2() {
		return siftAVX2(sifted, values, low, high)
	}
	return siftPlain(sifted, values, low, high)
}

//go:noescape
func screenAVX2(marks *Marks, rows *[Rows]uint32, columns *[coarsePanel][2]int8, twos int, unshift *[Block]int16, cut int16) bool

//go:noescape
func multiplyAVX2(products *Values, rows *float32, columns *[finePanel]float32, steps int)

//go:noescape
func siftAVX2(sifted *Sifted, values *Values, low, high float32) float64
