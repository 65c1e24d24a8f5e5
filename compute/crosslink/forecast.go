package crosslink

import "weft/compute/internal/kernel"

// Bytes returns the most memory that [Series.Components] needs, with the network's
// own weights, which take 8 bytes each. Count needs a little less, and where
// cross-links are rare 4 bytes of each weight's 15 go unused. Each shuffled null
// that is scanned at the same time needs as much again, but for the weights.
func Bytes(edges, steps, workers int) int64 {
	const (
		perRounded = 3 + 4     // int8 rows and columns, and float32
		perEdge    = 32 + 160  // its scaling; padding, labels and its share of the hyperedges
		perWorker  = 32 * 1024 // a scanner and a joiner
	)
	e, t, w := int64(edges), int64(steps), int64(workers)
	padded := (e + kernel.Block - 1) / kernel.Block * kernel.Block
	remembered := 2 * min(e, kernel.Block) * t * 8
	return 8*e*t + padded*(perRounded*t+perEdge) + w*(perWorker+remembered+4*e)
}

// Kernel names the version of the inner loops that scans use on this processor:
// AVX-512, AVX2, NEON-dot, NEON or plain.
func Kernel() string { return kernel.Offered()[0].Name }
