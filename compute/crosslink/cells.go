package crosslink

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/floats"

	"weft/compute/internal/kernel"
	"weft/compute/task"
)

// cell is a cluster of edges whose series lie near one direction, or near its opposite.
//
// Cells let a search at a high threshold t skip most pairs, and miss none. Take a cross-link between
// x in the cell with centre a, and y in that with centre b, with signs such that x·y > t. Then
// ‖x − y‖ < d = √(2 − 2t), and by Cauchy-Schwarz
//
//	x·(a − b) + y·(b − a) ≤ d‖a − b‖ ≤ d√2·(1 − a·b/2).
//
// So one of the two terms is at most half of that. If it is the first, then
//
//	|b·(x − a·d/√8)| ≥ x·a − d/√2.
//
// The vector x − a·d/√8 is the probe of x, and the right side is its bound. It is enough to compare
// each edge with the members of the cells whose centres pass that test: it visits them. This holds
// for any cells and any centres of norm at most 1. Better clusters only mean fewer visits.
type cell struct {
	centre  []float64
	members []int32
	rows    []*kernel.Int8Block // the members, kernel.Block at a time
}

// clustering is the cells of a search, with what it needs of each edge.
type clustering struct {
	*Series
	threshold float64
	cells     []cell
	// The other fields have an entry for each edge. The probes have norm 1, and the bounds match that.
	rounded, probes *kernel.Int8Table
	bounds          []float64
	// heads has the truncated series. It is nil if they are screened whole.
	heads        *kernel.Int8Table
	truncation   truncation
	hasHeavyTail atomic.Bool
}

// cluster divides the edges that vary among a number of cells, by one round of k-means from evenly
// spaced edges. For K cells it costs O(EKT).
func (s *Series) cluster(ctx context.Context, count int, threshold float64) (*clustering, error) {
	c := &clustering{
		Series:    s,
		threshold: threshold,
		cells:     make([]cell, count),
		rounded:   s.kernel.NewInt8Table(s.Edges(), s.Steps()),
		probes:    s.kernel.NewInt8Table(s.Edges(), s.Steps()),
		bounds:    make([]float64, s.Edges()),
	}
	c.truncation = s.truncation(threshold, 2*visitedFraction(float64(count), s.Steps(), threshold))
	if c.truncation.steps > 0 {
		c.heads = s.kernel.NewInt8Table(s.Edges(), c.truncation.steps)
	}
	for k := range c.cells {
		c.cells[k].centre = make([]float64, s.Steps())
		s.fill(c.cells[k].centre, k*(s.Edges()/count))
	}
	seeds := s.roundCentres(c.cells, kernel.Block)
	homes := make([]int32, s.Edges())
	scratches := make([]seriesBuffer, task.Workers(ctx))
	err := task.Each(ctx, len(s.scalings), func(_ context.Context, worker, i int) error {
		first := i * kernel.Block
		c.findHomes(homes[first:min(first+kernel.Block, len(homes))], first, seeds, &scratches[worker])
		return nil
	})
	if err != nil {
		return nil, err
	}
	if c.hasHeavyTail.Load() {
		c.heads = nil
	}
	members := groupByLabel(homes, count)
	return c, task.Each(ctx, count, func(_ context.Context, worker, k int) error {
		c.fitCell(&c.cells[k], members[k], &scratches[worker])
		return nil
	})
}

// seriesBuffer is working space for some series.
type seriesBuffer [][]float64

// of returns a number of series.
func (b *seriesBuffer) of(count, steps int) [][]float64 {
	for len(*b) < count {
		*b = append(*b, make([]float64, steps))
	}
	return (*b)[:count]
}

// roundCentres returns the centres of the cells as blocks of some size.
func (s *Series) roundCentres(cells []cell, size int) (blocks []*kernel.Int8Block) {
	for some := range slices.Chunk(cells, size) {
		fill := func(z []float64, k int) { copy(z, some[k].centre) }
		blocks = append(blocks, s.kernel.Quantise(len(some), s.Steps(), fill))
	}
	return blocks
}

// findHomes chooses a near centre for each edge from first on, or −1 for a constant one. It tries
// only the centres that come about as near as the mean of the best so far.
func (c *clustering) findHomes(homes []int32, first int, centres []*kernel.Int8Block, scratch *seriesBuffer) {
	const margin = 0.04
	const minNearness = 0.1 // above the rounding error of any screen here
	series := scratch.of(len(homes), c.Steps())
	for j, z := range series {
		if !c.fill(z, first+j) {
			homes[j] = -1
		}
		c.rounded.Set(first+j, z)
	}
	c.roundHeads(first, series)
	edges := c.rounded.Slice(first, len(homes)).Columns()
	var nearness [kernel.Block]float64
	var sum, found float64
	var marks kernel.PairMask
	for b, block := range centres {
		cells := c.cells[b*kernel.Block : min((b+1)*kernel.Block, len(c.cells))]
		for row := 0; row < len(cells); row += kernel.Rows {
			screen, _ := c.kernel.Screen(block, edges, max(sum/max(found, 1)-margin, minNearness))
			row = screen.Next(&marks, row)
			for i, j := range marks.All() {
				r := math.Abs(kernel.Dot(cells[row+i].centre, series[j]))
				if r <= nearness[j] {
					continue
				}
				if nearness[j] == 0 {
					found++
				}
				sum += r - nearness[j]
				nearness[j] = r
				homes[j] = int32(b*kernel.Block + row + i)
			}
		}
	}
}

// roundHeads truncates the series of the edges from first on, if the search does that.
func (c *clustering) roundHeads(first int, series [][]float64) {
	if c.heads == nil {
		return
	}
	head := make([]float64, c.truncation.steps)
	for j, z := range series {
		if !c.truncation.head(head, z) {
			c.hasHeavyTail.Store(true)
			return
		}
		c.heads.Set(first+j, head)
	}
}

// screened returns the vectors by which members and visitors are screened, and their threshold.
func (c *clustering) screened() (*kernel.Int8Table, float64) {
	if c.heads != nil {
		return c.heads, headThreshold
	}
	return c.rounded, c.threshold
}

// fitCell gives a cell its members, moves its centre to their mean direction, and finds their probes.
func (c *clustering) fitCell(home *cell, members []int32, scratch *seriesBuffer) {
	series := scratch.of(len(members), c.Steps())
	centre := make([]float64, c.Steps())
	for i, z := range series {
		c.fill(z, int(members[i]))
		floats.AddScaled(centre, math.Copysign(1, kernel.Dot(z, home.centre)), z)
	}
	normalise(centre)
	centre = kernel.Representable(centre)
	*home = cell{centre: centre, members: members}
	screened, _ := c.screened()
	for some := range slices.Chunk(members, kernel.Block) {
		home.rows = append(home.rows, screened.Rows(some))
	}
	reach := math.Sqrt(1 - c.threshold + 1e-12) // d/√2, with room for the rounding of r
	for i, z := range series {
		along := kernel.Dot(z, centre)
		floats.AddScaled(z, -math.Copysign(reach/2, along), centre)
		c.bounds[members[i]] = (math.Abs(along) - reach) / normalise(z)
		c.probes.Set(int(members[i]), z)
	}
}

// groupByLabel lists the indexes that have each label from 0 to count−1. It leaves out negative labels.
func groupByLabel(labels []int32, count int) [][]int32 {
	sizes := make([]int, count)
	for _, label := range labels {
		if label >= 0 {
			sizes[label]++
		}
	}
	groups := make([][]int32, count)
	for label, size := range sizes {
		groups[label] = make([]int32, 0, size)
	}
	for i, label := range labels {
		if label >= 0 {
			groups[label] = append(groups[label], int32(i))
		}
	}
	return groups
}

// normalise scales x to norm 1, unless it is zero, and returns the norm that it had.
func normalise(x []float64) float64 {
	norm := math.Sqrt(kernel.Dot(x, x))
	if norm > 0 {
		floats.Scale(1/norm, x)
	}
	return norm
}
