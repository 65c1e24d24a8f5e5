//go:build !amd64 || noasm

package kernel

func dotFours(a, b []float64) float64 { return dotFoursPlain(a, b) }

func widenFours(x []float64, low, high float64) (least, greatest float64) {
	return widenPlain(x, low, high)
}

func scaleFours(z, x []float64, c *Standardisation) float64 { return scaleFoursPlain(z, x, c) }

func roundFours(rounded []byte, x []float64) (sum int32, squares float64) {
	return roundFoursPlain(rounded, x)
}
