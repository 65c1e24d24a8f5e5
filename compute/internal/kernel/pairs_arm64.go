//go:build !noasm

package kernel

import "golang.org/x/sys/cpu"

const neonPanel = 24

// Every arm64 processor has NEON. Its dot products came with ARMv8.2.
func accelerated() (kernels []PairKernel) {
	if cpu.ARM64.HasASIMDDP {
		kernels = append(kernels, PairKernel{
			Name:      "NEON-dot",
			Speed:     1,
			packing:   signedFours,
			screen:    screenNEONDot,
			transpose: transposePlain,
			list:      listPlain,
			panel:     neonPanel,
			multiply:  multiplyNEON,
			classify:  classifyNEON,
		})
	}
	return append(kernels, PairKernel{
		Name:      "NEON",
		Speed:     0.5,
		packing:   signedFours,
		screen:    screenNEON,
		transpose: transposePlain,
		list:      listPlain,
		panel:     neonPanel,
		multiply:  multiplyNEON,
		classify:  classifyNEON,
	})
}

func screenNEON(marks *PairMask, rows [][Rows]uint32, columns []byte, words int, cut int32) int
func screenNEONDot(marks *PairMask, rows [][Rows]uint32, columns []byte, words int, cut int32) int

func multiplyNEON(products *Values, rows, columns []float32, steps int)

func classifyNEON(classified *Classified, values *Values, low, high float32) float64
