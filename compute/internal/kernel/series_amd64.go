//go:build !noasm

package kernel

func dotFours(a, b []float64) float64 {
	if hasAVX2() {
		return dotFoursAVX2(a, b)
	}
	return dotFoursPlain(a, b)
}

func widenFours(x []float64, low, high float64) (least, greatest float64) {
	if hasAVX2() {
		return widenFoursAVX2(x, low, high)
	}
	return widenPlain(x, low, high)
}

func scaleFours(z, x []float64, c *Standardisation) float64 {
	if hasAVX2() {
		return scaleFoursAVX2(z, x, c)
	}
	return scaleFoursPlain(z, x, c)
}

func roundFours(rounded []byte, x []float64) (sum int32, squares float64) {
	if hasAVX2() {
		return roundFoursAVX2(rounded, x)
	}
	return roundFoursPlain(rounded, x)
}

//go:noescape
func dotFoursAVX2(a, b []float64) float64

//go:noescape
func widenFoursAVX2(x []float64, low, high float64) (least, greatest float64)

//go:noescape
func scaleFoursAVX2(z, x []float64, c *Standardisation) float64

//go:noescape
func roundFoursAVX2(rounded []byte, x []float64) (sum int32, squares float64)
