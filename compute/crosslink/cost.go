package crosslink

import (
	"math"

	"weft/compute/internal/kernel"
)

// Bytes returns the most memory that [Series.Components] or Count needs, including the
// network's own weights, which take 8 bytes each. Each shuffled surrogate that is searched
// at the same time needs as much again, except for the weights.
func Bytes(edges, steps, workers int) int64 {
	const perWorker = 32 * 1024 // a searcher and a componentFinder
	perEdge := int64(32 + 160)  // its scaling; padding, labels and its share of the hyperedges
	perRounded := int64(3 + 4)  // int8 rows and columns, and float32
	if edges > maxUntruncatedEdges {
		perRounded += 3 // int8 heads
	}
	if allowsCells(edges, steps) {
		perEdge += 8 * maxCandidatesPerEdge // The cells take the place of the rounded blocks.
	}
	e, t, w := int64(edges), int64(steps), int64(workers)
	padded := (e + kernel.Block - 1) / kernel.Block * kernel.Block
	cachedSeries := 2 * min(e, kernel.Block) * t * 8
	return 8*e*t + padded*(perRounded*t+perEdge) + w*(perWorker+cachedSeries+4*e)
}

// Seconds estimates the time of one pair search on one core, at the paper's threshold and with few cross-links.
func Seconds(edges, steps int) float64 {
	threshold, err := Rule{}.Threshold(edges, steps)
	if err != nil {
		return 0
	}
	_, nanoseconds := cheapestSearch(&kernel.Available()[0], edges, steps, threshold)
	return 1e-9 * nanoseconds * float64(edges)
}

// DenseSeconds estimates the time on one core that a pair search takes beyond [Seconds], when a fraction of the pairs
// are cross-links. From a density of about maxExactChecks in a tile, every tile is multiplied in float32.
func DenseSeconds(edges, steps int, density float64) float64 {
	const perStep, perLink = 0.02e-9, 1e-9
	multiplied := min(density*kernel.Rows*kernel.Block/maxExactChecks, 1)
	return pairs(edges) * (multiplied*perStep*float64(steps) + density*perLink)
}

// SampleDensity estimates the fraction of the pairs that are cross-linked, from those among up to kernel.Block evenly
// spaced edges. It costs O(T) for each of those pairs. For FalseDiscovery it takes Bonferroni's stricter threshold,
// which needs no pair search.
func (s *Series) SampleDensity(rule Rule) (float64, error) {
	if rule.Kind == FalseDiscovery {
		rule.Kind = Bonferroni
	}
	threshold, err := rule.Threshold(s.Edges(), s.freeSteps())
	if err != nil {
		return 0, err
	}
	count := min(kernel.Block, s.Edges())
	sample := new(seriesBuffer).of(count, s.Steps())
	links := 0
	for i, z := range sample {
		s.fill(z, i*s.Edges()/count)
		for _, earlier := range sample[:i] {
			if math.Abs(correlation(z, earlier)) > threshold {
				links++
			}
		}
	}
	return float64(links) / testCount(count), nil
}

// allowsCells reports whether a search is large enough for cells, and its series short enough.
func allowsCells(edges, steps int) bool {
	return edges > maxUntruncatedEdges && 5 <= steps && steps <= 64
}

// cheapestSearch returns the mean size of the cells that make a search cheapest, or 0 if it is cheaper
// to screen all pairs, and the time for each edge. It assumes independent series, which form the
// loosest clusters.
func cheapestSearch(k *kernel.PairKernel, edges, steps int, threshold float64) (cellSize int, nanoseconds float64) {
	const perVisit = 2
	perPair := 0.007 * float64(steps) / k.Speed
	nanoseconds = 15*float64(steps) + perPair*float64(edges)/2
	if !allowsCells(edges, steps) {
		return 0, nanoseconds
	}
	for size := 32; size <= 1024; size += size / 2 {
		cells := float64(edges / size)
		visits := cells * visitedFraction(cells, steps, threshold)
		clustering := 80*float64(steps) + 4*perPair*cells
		cost := clustering + visits*(perVisit+perPair*float64(size))
		if cost < nanoseconds {
			cellSize, nanoseconds = size, cost
		}
	}
	return cellSize, nanoseconds
}

// visitedFraction estimates the fraction of some cells that an edge visits, among independent series.
func visitedFraction(cells float64, steps int, threshold float64) float64 {
	bound := criticalR(0.5/cells, steps) - math.Sqrt(1-threshold)
	return pValue(max(bound, 0), steps)
}

// cheapestCellSize returns the size from cheapestSearch, or 0 if a sample of pairs shows that the
// candidates would be too many to list.
func cheapestCellSize(s *Series, threshold float64) int {
	size, _ := cheapestSearch(s.kernel, s.Edges(), s.Steps(), threshold)
	if size == 0 {
		return 0
	}
	const byChance = 4
	allowed := maxCandidatesPerEdge * float64(s.Edges()) * kernel.Block * kernel.Block / pairs(s.Edges())
	if (truncation{threshold: threshold, steps: s.Steps()}).sampleCandidates(s) > allowed+byChance {
		return 0
	}
	return size
}
