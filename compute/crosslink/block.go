package crosslink

import (
	"context"
	"slices"
	"sync"

	"weft/compute/internal/kernel"
	"weft/compute/task"
)

// block is a range of consecutive edges, whose series are rounded for the kernels.
type block struct {
	first, count int
	heads        *kernel.Int8Block // nil unless the series are truncated
	// If isListed is set, the block needs no screen: the sorted candidates include all the cross-links
	// whose lower edge is in it.
	isListed   bool
	candidates []candidate
	// The rounded series are made when first needed.
	int8Block    func() *kernel.Int8Block
	float32Block func() *kernel.Float32Block
}

// blocks divides the edges into blocks, for a search whose lowest threshold is given.
func (s *Series) blocks(ctx context.Context, threshold float64) ([]block, error) {
	if s.Steps() == 0 {
		return nil, nil
	}
	candidates, err := s.candidates(ctx, threshold)
	if err != nil {
		return nil, err
	}
	var truncation truncation
	if candidates == nil {
		truncation = s.truncation(threshold, 1)
	}
	return task.Map(task.Named(ctx, ""), len(s.scalings), func(_ context.Context, i int) (block, error) {
		first := i * kernel.Block
		count := min(kernel.Block, s.Edges()-first)
		fill := func(z []float64, i int) { s.fill(z, first+i) }
		b := block{
			first: first,
			count: count,
			heads: truncation.heads(s, first, 1, count),
			int8Block: sync.OnceValue(func() *kernel.Int8Block {
				return s.kernel.Quantise(count, s.Steps(), fill)
			}),
			float32Block: sync.OnceValue(func() *kernel.Float32Block {
				return s.kernel.PackFloat32(count, s.Steps(), fill)
			}),
		}
		if candidates != nil {
			b.isListed, b.candidates = true, candidates[i]
			slices.Sort(b.candidates)
		} else if b.heads == nil {
			b.int8Block() // Round it here, where no two workers wait for the same block.
		}
		return b, nil
	})
}

// seriesCache holds the standardised series that were last read, one for each position
// in a block.
type seriesCache [kernel.Block]struct {
	edge int
	z    []float64
}

func (c *seriesCache) read(s *Series, edge int) []float64 {
	slot := &c[uint(edge)%kernel.Block]
	if slot.z == nil {
		slot.edge = -1
		slot.z = make([]float64, s.Steps())
	}
	if slot.edge != edge {
		slot.edge = edge
		s.fill(slot.z, edge)
	}
	return slot.z
}
