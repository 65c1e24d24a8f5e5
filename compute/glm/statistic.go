package glm

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// statistic returns Wald's W = bᵀC⁻¹b, for effects b and their covariance C, as the χ² with the same tail
// probability. It overwrites scratch, which has the size of C.
//
// W itself has longer tails when a small cell holds most of the variance than after a permutation has evened the
// variances out, and a correction over many measures relies on those tails. So W is referred to the F distribution
// of Johansen (1980), which for groups is Welch's, with degrees of freedom that follow the cells' variances.
func (m *linearModel) statistic(effects, variances, scratch []float64) float64 {
	q := len(effects)
	clear(scratch)
	for j, c := range m.cells {
		floats.AddScaled(scratch, max(variances[j], 0)+c.ridge, c.shape)
	}
	invert(scratch, q)
	var wald, spread float64
	for k, effect := range effects {
		wald += effect * floats.Dot(scratch[k*q:(k+1)*q], effects)
	}
	for j, c := range m.cells {
		share := (max(variances[j], 0) + c.ridge) * floats.Dot(scratch, c.shape)
		spread += share * share / c.df
	}
	rank := float64(q)
	f := wald / (rank + 2*spread*(rank-1)/(rank+2))
	return chiSquared(f, rank, rank*(rank+2)/(3*spread))
}

// ceiling returns a factor by which the statistic of several effects exceeds W at most, with room for rounding.
// The statistic is at most (1 + (q/2 − 1)/df)W, and the cells' shares add up to q, which limits 1/df.
func (m *linearModel) ceiling() float64 {
	q, fewest := float64(len(m.effect)), math.Inf(1)
	for _, c := range m.cells {
		fewest = min(fewest, c.df)
	}
	return 1.001 + (q/2-1)*3*q/((q+2)*fewest)
}

// invert replaces a positive definite matrix of q rows by its inverse, by Gauss–Jordan elimination. It runs for
// each measure and rearrangement, on matrices so small that LAPACK's checks would cost more than the work.
func invert(matrix []float64, q int) {
	for k := range q {
		pivotRow := matrix[k*q : (k+1)*q]
		inverse := 1 / pivotRow[k]
		pivotRow[k] = 1
		for j := range pivotRow {
			pivotRow[j] *= inverse
		}
		for i := range q {
			if i == k {
				continue
			}
			row := matrix[i*q : (i+1)*q]
			factor := row[k]
			row[k] = 0
			for j, x := range pivotRow {
				row[j] -= factor * x
			}
		}
	}
}

// chiSquared returns the χ² on q degrees of freedom with nearly the tail probability of an F on q and df, by
// Bartlett's approximation. It is at most qF for a single effect.
func chiSquared(f, q, df float64) float64 { return (df + q/2 - 1) * math.Log1p(q*f/df) }

// fOf is the inverse of chiSquared.
func fOf(chiSquared, q, df float64) float64 { return df / q * math.Expm1(chiSquared/(df+q/2-1)) }

// bar returns what a permuted statistic must reach to count as at least a given one. It is a little lower, so
// that rounding to float32 breaks no tie.
func bar(statistic float64) float32 {
	const slack = 1e-4
	root := max(0, math.Sqrt(math.Abs(statistic))*(1-slack)-slack)
	return float32(root * root)
}
