package glm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// linearModel holds what is the same in the fit of every measure.
type linearModel struct {
	// nuisance and effect are orthonormal, together.
	nuisance, effect [][]float64
	// effectLength is the length of the last tested column, less its fit by all the others.
	effectLength float64
	df           float64
	cells        []cell
}

// cell is a group of subjects who may have a variance of their own.
//
// With xᵢ the effect's row for subject i, hᵢ its leverage and rᵢ its residual, the cell's variance is
// v = Σ|xᵢ|²rᵢ²/(1 − hᵢ), and it adds v·Σxᵢxᵢᵀ/Σ|xᵢ|² to the covariance of the effect. For one tested column that
// is HC2. For several groups it gives the numerator of Welch's F.
type cell struct {
	weights []float64 // of the squared residuals; 0 outside the cell
	shape   []float64 // Σxᵢxᵢᵀ/Σ|xᵢ|², row by row
	df      float64   // of the variance (Bell and McCaffrey 2002)
	// influence is Σ|xᵢ|².
	influence float64
	// ridge is added to the variance, so that a perfect fit has a statistic that is finite and not mere rounding.
	ridge float64
}

// newLinearModel takes a model whose last columns are tested, and an indicator of each cell.
func newLinearModel(full span, tested int, cells [][]float64) *linearModel {
	first, last := full.rank()-tested, full.rank()-1
	m := &linearModel{
		nuisance:     full.basis[:first],
		effect:       full.basis[first:],
		effectLength: floats.Dot(full.basis[last], full.columns[last]),
		df:           float64(len(full.basis[0]) - full.rank()),
	}
	m.cells = m.newCells(full, cells)
	few := func(c cell) bool { return c.df < manyDF }
	if tested == 1 && !slices.ContainsFunc(m.cells, few) {
		m.cells = m.newCells(full, [][]float64{ones(len(full.basis[0]))})
	}
	return m
}

// manyDF is the degrees of freedom from which a cell's variance is as good as known. If all have so many, a single
// effect needs only the sum of the variances, which saves a third of the work.
const manyDF = 150

func (m *linearModel) newCells(full span, cells [][]float64) (all []cell) {
	const ridge = 1e-3 // of the variance that a standardised measure has without an effect
	leverages, influences := squaredRows(full.basis), squaredRows(m.effect)
	for _, members := range cells {
		weights := product(members, influences)
		influence := floats.Sum(weights)
		if influence < rounding {
			continue
		}
		for i, leverage := range leverages {
			if 1-leverage > negligible {
				weights[i] /= 1 - leverage
			} else {
				weights[i] = 0
			}
		}
		shape := weightedProducts(m.effect, members)
		floats.Scale(1/influence, shape)
		all = append(all, cell{
			weights:   weights,
			shape:     shape,
			df:        varianceDF(full.basis, weights, leverages),
			ridge:     ridge * influence / m.df,
			influence: influence,
		})
	}
	return all
}

// squaredRows returns the sum of squares of each row.
func squaredRows(columns [][]float64) []float64 {
	sums := make([]float64, len(columns[0]))
	for _, column := range columns {
		floats.Add(sums, product(column, column))
	}
	return sums
}

// weightedProducts returns QᵀWQ, row by row, for columns Q and diagonal W.
func weightedProducts(columns [][]float64, weights []float64) (all []float64) {
	for _, a := range columns {
		weighted := product(a, weights)
		for _, b := range columns {
			all = append(all, floats.Dot(weighted, b))
		}
	}
	return all
}

// varianceDF returns tr(WR)²/tr(WRWR), where R = I − QQᵀ makes residuals: the degrees of freedom of the χ²
// that matches a weighted sum of squared residuals.
func varianceDF(basis [][]float64, weights, leverages []float64) float64 {
	products := weightedProducts(basis, weights)
	mean, variance := 0.0, floats.Dot(products, products)
	for i, w := range weights {
		mean += w * (1 - leverages[i])
		variance += w * w * (1 - 2*leverages[i])
	}
	if !(variance > 0) {
		return 1
	}
	return max(1, mean*mean/variance)
}

// fit is the least-squares fit of a measure, in units of scale.
type fit struct {
	// scale is the length of the measure's residuals on the nuisance.
	scale float64
	// effects are the coefficients of the orthonormal effect, and variances those of the cells.
	effects, variances []float64
	residualSquares    float64
	// statistic is what is permuted, with the sign of the effect if that is a single column.
	statistic float64
}

// standardise replaces y by its residuals on the nuisance, scaled to length 1, and returns their former length.
// If y is not finite, or the nuisance explains all of it, it returns 0 and clears y.
func (m *linearModel) standardise(y []float64) float64 {
	size := length(y)
	removeFit(y, m.nuisance)
	scale := length(y)
	if !finite(size) || !(scale > 10*rounding*size) {
		clear(y)
		return 0
	}
	floats.Scale(1/scale, y)
	return scale
}

// fit standardises y and fits the effect to it.
func (m *linearModel) fit(y []float64) fit {
	f := fit{scale: m.standardise(y)}
	for _, x := range m.effect {
		f.effects = append(f.effects, floats.Dot(x, y))
	}
	squares := slices.Clone(y)
	removeFit(squares, m.effect)
	floats.Mul(squares, squares)
	f.residualSquares = floats.Sum(squares)
	for _, c := range m.cells {
		f.variances = append(f.variances, floats.Dot(c.weights, squares))
	}
	f.statistic = m.statistic(f.effects, f.variances, make([]float64, len(m.effect)*len(m.effect)))
	if len(m.effect) == 1 {
		f.statistic = math.Copysign(f.statistic, f.effects[0])
	}
	return f
}

func (f fit) testable() bool { return f.scale > 0 }

// robustDF returns the degrees of freedom of a single effect's variance, by Satterthwaite's rule over the
// cells. For two groups they are Welch's.
func (m *linearModel) robustDF(f fit) float64 {
	var sum, spread float64
	for j, variance := range f.variances {
		variance += rounding
		sum += variance
		spread += variance * variance / m.cells[j].df
	}
	return min(sum*sum/spread, m.df)
}
