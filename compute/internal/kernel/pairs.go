package kernel

// PairKernel holds the loops of the pair search for one kind of processor.
type PairKernel struct {
	Name string
	// Speed is about how many times as fast as the AVX2 screen this one is, beside scalar code.
	Speed float64

	packing packing
	// screen goes through the tiles in rows, each of the given number of words, until one has
	// a rounded product with a magnitude above cut. It marks all such pairs of that
	// tile in marks, which must be empty, and returns how many tiles came before.
	screen func(marks *PairMask, rows [][Rows]uint32, columns []byte, words int, cut int32) int
	// transpose does what transposePlain does, for words of the packing's width.
	transpose func(columns *[chunkBytes * Block]byte, values []byte, stride int, chosen *[Block]int32)
	list      func(indexes *[Block]int32, row *[Words]uint64, first int32) int

	panel int // columns that are multiplied together; a multiple of Rows
	// multiply takes the first Rows vectors of rows times all those of columns.
	multiply func(products *Values, rows, columns []float32, steps int)

	classify func(classified *Classified, values *Values, low, high float32) float64
}

// Available returns the versions that this processor can run, fastest first. The
// last is in plain Go.
func Available() []PairKernel {
	return append(accelerated(), PairKernel{
		Name:      "plain",
		Speed:     0.04,
		packing:   signedFours,
		screen:    screenPlain,
		transpose: transposePlain,
		list:      listPlain,
		panel:     plainPanel,
		multiply:  multiplyPlain,
		classify:  classifyPlain,
	})
}
