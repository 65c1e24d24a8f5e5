package glm

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/gonum"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// varianceScreen rules out, at a part of the cost, the statistics of a single effect that are below a floor.
//
// The statistic is at most b²/v, for the effect b and the sum v of the cells' variances. So the matrix products
// give only v, and the cells' own variances are computed for the few measures and rearrangements that pass.
// In a large study a lower bound on v is enough, which needs no product with G: in the terms of [permuter],
// √v ≥ √(wᵀe²) − √λ|a| by the triangle inequality, where λ is the largest eigenvalue of QᵀWQ.
type varianceScreen struct {
	// cells has the sum of each cell, while the permuter has only their total.
	cells []weightedSum
	// stretch is λ, or 0 if the products give v itself.
	stretch float32
}

// boundingSubjects is the number of subjects for each column of the basis from which the bound on v rules out
// enough to save time.
const boundingSubjects = 30

// ignoreBelow lets the permuter give 0 for a statistic whose size is below a floor.
func (p *permuter) ignoreBelow(floor float32) {
	p.floor = floor
	if len(p.model.effect) > 1 {
		return
	}
	weights := make([]float64, p.subjects)
	for _, c := range p.model.cells {
		floats.Add(weights, c.weights)
	}
	total := p.newSum(weights)
	p.screen = &varianceScreen{cells: p.sums}
	k := len(p.columns)
	products := mat.NewSymDense(k, weightedProducts(p.columns, weights))
	var eigen mat.EigenSym
	if p.subjects >= boundingSubjects*k && eigen.Factorize(products, false) {
		p.screen.stretch = float32(slices.Max(eigen.Values(nil)))
		total.corrections = nil
	}
	p.sums = []weightedSum{total}
}

// screenChecker computes the statistics that pass the screen, for one worker.
type screenChecker struct {
	// cells has the rearranged sums of the cells, for each rearrangement of a batch.
	cells [batchSize][]weightedSum
	// residuals and squares are those of one measure.
	residuals, squares []float32
}

func (p *permuter) newChecker() *screenChecker {
	c := &screenChecker{residuals: make([]float32, p.subjects), squares: make([]float32, p.subjects)}
	for i := range c.cells {
		for range p.screen.cells {
			sum := weightedSum{weights: make([]float32, p.subjects)}
			for range p.basis {
				sum.corrections = append(sum.corrections, make([]float32, p.subjects))
			}
			c.cells[i] = append(c.cells[i], sum)
		}
	}
	return c
}

// rearrange sets the sums of rearrangement i.
func (c *screenChecker) rearrange(i int, rows []int32, cells []weightedSum) {
	gather := func(rearranged, table []float32) {
		for subject, row := range rows {
			rearranged[subject] = table[row]
		}
	}
	for j, sum := range cells {
		gather(c.cells[i][j].weights, sum.weights)
		for k, g := range sum.corrections {
			gather(c.cells[i][j].corrections[k], g)
		}
	}
}

// screenedStatistics is like signedStatistics, for a permuter that has a screen.
func (w *workspace) screenedStatistics(statistics []float32, block, measure int) {
	const slack = 1.001 // for the rounding of float32
	variances, effects := w.variances[0].row(measure), w.coefficients[len(w.coefficients)-1].row(measure)
	if w.screen.stretch > 0 {
		w.boundVariances(measure)
	}
	clear(statistics)
	unpacked := false
	for i := range statistics {
		if slack*effects[i]*effects[i] < w.floor*variances[i] {
			continue
		}
		if !unpacked {
			w.kernel.Unpack(w.checker.residuals, w.residuals[block], measure)
			for subject, e := range w.checker.residuals {
				w.checker.squares[subject] = e * e
			}
			unpacked = true
		}
		statistics[i] = w.checkedStatistic(measure, i)
	}
}

// boundVariances replaces a measure's wᵀe² by the lower bound on v.
func (w *workspace) boundVariances(measure int) {
	var fitted [batchSize]float32
	for _, coefficients := range w.coefficients {
		for i, a := range coefficients.row(measure) {
			fitted[i] += a * a
		}
	}
	variances := w.variances[0].row(measure)
	for i, whole := range variances {
		part := w.screen.stretch * fitted[i]
		if part < whole {
			variances[i] = whole + part - 2*float32(math.Sqrt(float64(whole*part)))
		} else {
			variances[i] = 0
		}
	}
}

// checkedStatistic returns the statistic of the unpacked measure under rearrangement i.
func (w *workspace) checkedStatistic(measure, i int) float32 {
	dot := func(a, b []float32) float32 { return gonum.Implementation{}.Sdot(len(a), a, 1, b, 1) }
	var total cellTotal
	for j, sum := range w.checker.cells[i] {
		variance := dot(w.checker.squares, sum.weights)
		for k, g := range sum.corrections {
			variance -= float32(w.coefficients[k].row(measure)[i] * dot(w.checker.residuals, g))
		}
		c := &w.model.cells[j]
		total.add(variance, float32(c.ridge), float32(1/c.df))
	}
	return total.statistic(w.coefficients[len(w.coefficients)-1].row(measure)[i])
}

// mayReachFloor marks the rearrangements under which the statistic of several effects may reach the floor.
//
// The cells' shapes, weighted by their influences, add up to the identity. So Wald's W is at most |b|² over the
// least ratio of a cell's variance to its influence, and [linearModel.ceiling] limits the statistic by W.
func (w *workspace) mayReachFloor(measure int) (may [batchSize]bool) {
	var sizes [batchSize]float32
	for _, effects := range w.coefficients[len(w.coefficients)-len(w.model.effect):] {
		for i, b := range effects.row(measure) {
			sizes[i] += b * b
		}
	}
	ceiling := w.model.ceiling()
	for j, c := range w.model.cells {
		factor := w.floor / float32(ceiling*c.influence)
		for i, variance := range w.variances[j].row(measure) {
			if sizes[i] >= factor*variance {
				may[i] = true
			}
		}
	}
	return may
}
