package glm

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"weft/compute/internal/kernel"
	"weft/compute/task"
)

// batchSize is the number of rearrangements, and of measures, that are multiplied at a time.
const batchSize = kernel.Block

// permuter computes the statistic of many measures under many rearrangements, as matrix products.
//
// Let e be a measure's rearranged residuals on the nuisance, Q the model's basis and a = Qᵀe. A weighted sum of
// the squared residuals on the whole model is (e − Qa)ᵀW(e − Qa) = wᵀe² − aᵀGᵀe, where G = 2WQ − QQᵀWQ. So
// all that is needed is the products of e with the columns of Q and G, and of e² with w. A column of Q that no
// rearrangement changes has a = 0, and is left out. The model's rows are rearranged in place of the data.
type permuter struct {
	model    *linearModel
	kernel   kernel.PairKernel
	subjects int
	// columns is Q, which ends with the effect.
	columns [][]float64
	// basis has the tables of Q. Each table has a column, and then its values under a flipped sign.
	basis [][]float32
	sums  []weightedSum
	// residuals holds the standardised measures, batchSize to a block.
	residuals []*kernel.Float32Block
	fits      []fit
	// floor is the size below which a statistic is of no interest, and may be given as 0.
	floor float32
	// screen is set if there is a floor and a single effect.
	screen *varianceScreen
}

// weightedSum has the tables of w and of G.
type weightedSum struct {
	weights     []float32
	corrections [][]float32
}

// newPermuter fits some measures. The function values returns a new slice of each subject's value of one.
func (c *Contrast) newPermuter(ctx context.Context, measures int, values func(m int) []float64) (*permuter, error) {
	p := &permuter{
		model:    c.linear,
		kernel:   kernel.Available()[0],
		subjects: len(c.Subjects),
		fits:     make([]fit, measures),
	}
	p.columns = c.movingColumns()
	for _, q := range p.columns {
		p.basis = append(p.basis, table(q, -1))
	}
	for _, cell := range c.linear.cells {
		p.sums = append(p.sums, p.newSum(cell.weights))
	}
	var err error
	p.residuals, err = task.Map(ctx, batches(measures), func(_ context.Context, b int) (*kernel.Float32Block, error) {
		return p.kernel.PackFloat32(batchLength(measures, b), p.subjects, func(vector []float64, i int) {
			copy(vector, values(b*batchSize+i))
			p.fits[b*batchSize+i] = p.model.fit(vector)
		}), nil
	})
	return p, err
}

// movingColumns returns the columns of the basis that a rearrangement can change, which end with the effect.
func (c *Contrast) movingColumns() [][]float64 {
	return append(slices.DeleteFunc(slices.Clone(c.linear.nuisance), c.exchange.keeps), c.linear.effect...)
}

func (p *permuter) newSum(weights []float64) weightedSum {
	sum := weightedSum{weights: table(weights, 1)}
	for _, q := range p.columns {
		weighted := product(q, weights)
		correction := slices.Clone(weighted)
		removeFit(correction, p.columns)
		floats.Add(correction, weighted)
		sum.corrections = append(sum.corrections, table(correction, -1))
	}
	return sum
}

func table(column []float64, flipped float32) []float32 {
	values := make([]float32, 2*len(column))
	for i, x := range column {
		values[i], values[len(column)+i] = float32(x), flipped*float32(x)
	}
	return values
}

func batches(items int) int { return (items + batchSize - 1) / batchSize }

func batchLength(items, batch int) int { return min(batchSize, items-batch*batchSize) }

// collector receives the statistics of a batch of rearrangements.
type collector interface {
	// add takes a measure's statistic under each rearrangement. Measures come in order.
	add(measure int, statistics []float32)
	// finish is called for one batch at a time, in order. It reports whether more are wanted.
	finish() bool
}

// run works through a schedule in parallel, with a new collector for each batch of a given size.
func (p *permuter) run(ctx context.Context, s schedule, newCollector func(size int) collector) error {
	var (
		workspaces = make([]*workspace, task.Workers(ctx))
		waiting    = make([]collector, batches(s.total))
		next       int
		mutex      sync.Mutex
		stopped    atomic.Bool
	)
	return task.Each(ctx, len(waiting), func(ctx context.Context, worker, batch int) error {
		if stopped.Load() {
			return nil
		}
		if workspaces[worker] == nil {
			workspaces[worker] = p.newWorkspace()
		}
		w := workspaces[worker]
		size := batchLength(s.total, batch)
		results := newCollector(size)
		w.rearrange(s, batch)
		for block := range p.residuals {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			w.multiply(block)
			w.collect(block, size, results)
		}
		mutex.Lock()
		defer mutex.Unlock()
		waiting[batch] = results
		for ; next < len(waiting) && waiting[next] != nil && !stopped.Load(); next++ {
			stopped.Store(!waiting[next].finish())
			waiting[next] = nil
		}
		return nil
	})
}

// sheet has a number for each measure of a block and each rearrangement of a batch.
type sheet []kernel.Values

func (s sheet) row(measure int) *[batchSize]float32 {
	return &s[measure/kernel.Rows][measure%kernel.Rows]
}

// workspace is the memory of one worker.
type workspace struct {
	*permuter
	selection *kernel.Selection
	// gathered holds the rearranged tables. With a single block of measures each is used once, so there is one.
	gathered []kernel.Float32Block
	squares  kernel.Float32Block
	// coefficients has a sheet for each column of the basis, and variances one for each sum.
	coefficients, variances []sheet
	correction              sheet
	// checker is set if the permuter has a screen.
	checker *screenChecker
}

func (p *permuter) newWorkspace() *workspace {
	tiles := (min(len(p.fits), batchSize) + kernel.Rows - 1) / kernel.Rows
	w := &workspace{permuter: p, selection: p.kernel.NewSelection(p.subjects), correction: make(sheet, tiles)}
	tables := 1
	if len(p.residuals) > 1 {
		tables = len(p.basis) + len(p.sums)*(1+len(p.sums[0].corrections))
	}
	if p.screen != nil {
		w.checker = p.newChecker()
	}
	w.gathered = make([]kernel.Float32Block, tables)
	for range p.basis {
		w.coefficients = append(w.coefficients, make(sheet, tiles))
	}
	for range p.sums {
		w.variances = append(w.variances, make(sheet, tiles))
	}
	return w
}

// rearrange selects the rearrangements of a batch.
func (w *workspace) rearrange(s schedule, batch int) {
	rows := make([]int32, w.subjects)
	source := s.seed.At(batch).Source()
	for i := range batchLength(s.total, batch) {
		if s.exact {
			s.exchange.list(rows, batch*batchSize+i)
		} else {
			s.exchange.draw(rows, source)
		}
		w.selection.Set(i, rows)
		if w.screen != nil {
			w.checker.rearrange(i, rows, w.screen.cells)
		}
	}
}

// multiply sets the coefficients and variances of a block of measures. Block 0 must come first in a batch.
func (w *workspace) multiply(block int) {
	measures := batchLength(len(w.fits), block)
	used := 0
	multiply := func(products sheet, data *kernel.Float32Block, table []float32) {
		columns := &w.gathered[used%len(w.gathered)]
		used++
		if block == 0 {
			columns.Gather(table, w.selection)
		}
		for row := 0; row < measures; row += kernel.Rows {
			w.kernel.Multiply(&products[row/kernel.Rows], data, row, columns)
		}
	}
	residuals := w.residuals[block]
	w.squares.Square(residuals)
	for k, q := range w.basis {
		multiply(w.coefficients[k], residuals, q)
	}
	for j, sum := range w.sums {
		multiply(w.variances[j], &w.squares, sum.weights)
		for k, g := range sum.corrections {
			multiply(w.correction, residuals, g)
			for m := range measures {
				variances, a, b := w.variances[j].row(m), w.coefficients[k].row(m), w.correction.row(m)
				for i := range variances {
					variances[i] -= float32(a[i] * b[i])
				}
			}
		}
	}
}

// collect hands over the statistics of a block's testable measures, under the first rearrangements of the batch.
func (w *workspace) collect(block, rearrangements int, results collector) {
	statistics := make([]float32, rearrangements)
	for m := range batchLength(len(w.fits), block) {
		switch {
		case !w.fits[block*batchSize+m].testable():
			continue
		case w.screen != nil:
			w.screenedStatistics(statistics, block, m)
		case len(w.model.effect) == 1:
			w.signedStatistics(statistics, m)
		default:
			w.jointStatistics(statistics, m)
		}
		results.add(block*batchSize+m, statistics)
	}
}

// jointStatistics is linearModel.statistic for several effects, under each rearrangement.
func (w *workspace) jointStatistics(statistics []float32, measure int) {
	q := len(w.model.effect)
	effectSheets := w.coefficients[len(w.coefficients)-q:]
	effects, variances, scratch := make([]float64, q), make([]float64, len(w.sums)), make([]float64, q*q)
	mayReach := w.mayReachFloor(measure)
	clear(statistics)
	for i := range statistics {
		if w.floor > 0 && !mayReach[i] {
			continue
		}
		for k, s := range effectSheets {
			effects[k] = float64(s.row(measure)[i])
		}
		for j, s := range w.variances {
			variances[j] = float64(s.row(measure)[i])
		}
		statistics[i] = float32(w.model.statistic(effects, variances, scratch))
	}
}

// signedStatistics is linearModel.statistic for a single effect, with its sign, under each rearrangement.
func (w *workspace) signedStatistics(statistics []float32, measure int) {
	var totals [batchSize]cellTotal
	for j, c := range w.model.cells {
		ridge, perDF := float32(c.ridge), float32(1/c.df)
		for i, variance := range w.variances[j].row(measure) {
			totals[i].add(variance, ridge, perDF)
		}
	}
	for i, effect := range w.coefficients[len(w.coefficients)-1].row(measure)[:len(statistics)] {
		statistics[i] = totals[i].statistic(effect)
	}
}

// cellTotal has the sums over the cells that the statistic of a single effect needs.
type cellTotal struct{ variance, spread float32 }

func (t *cellTotal) add(variance, ridge, perDF float32) {
	variance = abs(variance) + ridge
	t.variance += variance
	t.spread += variance * variance * perDF
}

func (t cellTotal) statistic(effect float32) float32 {
	size := chiSquared(float64(effect*effect/t.variance), 1, float64(t.variance*t.variance/t.spread))
	return float32(math.Copysign(size, float64(effect)))
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) << 1 >> 1) }
