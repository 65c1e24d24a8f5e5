package kernel

import "math"

// The loops of this file work on one series of float64. Each takes the values four at a time, with a sum
// for each of the four places, and then the rest one by one. The conversions forbid fused multiplication.
// So every processor gives the same bits, whatever the alignment, which gonum's sums do not.

// laneSums has a sum for each of the four lanes of a vector register.
type laneSums [4]float64

func (s *laneSums) total() float64 { return (s[0] + s[2]) + (s[1] + s[3]) }

// Dot returns a·b.
func Dot(a, b []float64) float64 {
	whole := len(a) &^ 3
	b = b[:len(a)]
	sum := dotFours(a[:whole], b)
	for t := whole; t < len(a); t++ {
		sum += float64(a[t] * b[t])
	}
	return sum
}

func dotFoursPlain(a, b []float64) float64 {
	var s0, s1, s2, s3 float64
	for ; len(a) >= 4 && len(b) >= 4; a, b = a[4:], b[4:] {
		s0 += float64(a[0] * b[0])
		s1 += float64(a[1] * b[1])
		s2 += float64(a[2] * b[2])
		s3 += float64(a[3] * b[3])
	}
	return (&laneSums{s0, s1, s2, s3}).total()
}

// Range returns the least and the greatest of the values that are not NaN. Without any, it returns +∞ and −∞.
func Range(x []float64) (low, high float64) {
	whole := len(x) &^ 3
	low, high = widenFours(x[:whole], math.Inf(1), math.Inf(-1))
	return widenPlain(x[whole:], low, high)
}

func widenPlain(x []float64, low, high float64) (least, greatest float64) {
	for _, v := range x {
		// The built-in min and max take several times as long.
		if v < low {
			low = v
		}
		if v > high {
			high = v
		}
	}
	return low, high
}

// Standardisation turns x into (x·Power − Origin − Mean)·Factor, with a rounding after each operation.
type Standardisation struct{ Power, Origin, Mean, Factor float64 }

func (c *Standardisation) of(x float64) float64 {
	return float64((float64(x*c.Power) - c.Origin - c.Mean) * c.Factor)
}

// Apply writes the scaled values of x to z, and returns their sum.
func (c *Standardisation) Apply(z, x []float64) float64 {
	whole := len(x) &^ 3
	z = z[:len(x)]
	sum := scaleFours(z, x[:whole], c)
	for t := whole; t < len(x); t++ {
		z[t] = c.of(x[t])
		sum += z[t]
	}
	return sum
}

func scaleFoursPlain(z, x []float64, c *Standardisation) float64 {
	var sums laneSums
	for t, v := range x {
		z[t] = c.of(v)
		sums[t&3] += z[t]
	}
	return sums.total()
}

// roundVector writes the integers nearest to int8Scale·x, as signed bytes. It returns their sum, and the
// squared norm of what is left over.
func roundVector(rounded []byte, x []float64) (sum int32, squares float64) {
	whole := len(x) &^ 3
	rounded = rounded[:len(x)]
	sum, squares = roundFours(rounded, x[:whole])
	for t := whole; t < len(x); t++ {
		integer, square := round(x[t])
		rounded[t] = byte(integer)
		sum += integer
		squares += square
	}
	return sum, squares
}

func roundFoursPlain(rounded []byte, x []float64) (sum int32, squares float64) {
	var sums laneSums
	for t, v := range x {
		integer, square := round(v)
		rounded[t] = byte(integer)
		sum += integer
		sums[t&3] += square
	}
	return sum, sums.total()
}

// round returns the integer nearest to int8Scale·x, and the square of what is left over. Adding 1.5·2⁵²
// leaves that integer in the low bits, faster than a conversion would.
func round(x float64) (int32, float64) {
	const shift = 3 << 51
	x = float64(x * int8Scale)
	shifted := x + shift
	rest := x - (shifted - shift)
	return int32(math.Float64bits(shifted)), float64(rest * rest)
}
