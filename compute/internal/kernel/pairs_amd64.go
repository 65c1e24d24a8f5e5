//go:build !noasm

package kernel

import "golang.org/x/sys/cpu"

const (
	avx2Panel   = 24
	avx512Panel = 96
)

func hasAVX2() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

func accelerated() (kernels []PairKernel) {
	if !hasAVX2() {
		return nil
	}
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512VNNI {
		kernels = append(kernels, PairKernel{
			Name:      "AVX-512",
			Speed:     2,
			packing:   shiftedFours,
			screen:    screenAVX512,
			transpose: transposePlain,
			list:      listAVX2,
			panel:     avx512Panel,
			multiply:  multiplyAVX512,
			classify:  classifyAVX512,
		})
	}
	return append(kernels, PairKernel{
		Name:      "AVX2",
		Speed:     1,
		packing:   shiftedTwos,
		screen:    screenAVX2,
		transpose: transposeAVX2,
		list:      listAVX2,
		panel:     avx2Panel,
		multiply:  multiplyAVX2,
		classify:  classifyAVX2,
	})
}

func screenAVX2(marks *PairMask, rows [][Rows]uint32, columns []byte, words int, cut int32) int
func screenAVX512(marks *PairMask, rows [][Rows]uint32, columns []byte, words int, cut int32) int

func transposeAVX2(columns *[chunkBytes * Block]byte, values []byte, stride int, chosen *[Block]int32)
func listAVX2(indexes *[Block]int32, row *[Words]uint64, first int32) int

// setBits has, for each byte, the positions of its set bits.
//
//nolint:unused // The assembly of listAVX2 reads it.
var setBits = func() (table [256][8]uint8) {
	for value := range table {
		positions := table[value][:0]
		for bit := range uint8(8) {
			if value>>bit&1 == 1 {
				positions = append(positions, bit)
			}
		}
	}
	return table
}()

func multiplyAVX2(products *Values, rows, columns []float32, steps int)
func multiplyAVX512(products *Values, rows, columns []float32, steps int)

func classifyAVX2(classified *Classified, values *Values, low, high float32) float64
func classifyAVX512(classified *Classified, values *Values, low, high float32) float64
