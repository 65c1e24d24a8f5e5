package crosslink

import (
	"context"
	"sync"

	"weft/compute/internal/kernel"
	"weft/compute/task"
)

// block is a run of series, rounded for the kernels.
type block struct {
	first, count int
	coarse       *kernel.Coarse
	fine         func() *kernel.Fine // made when first needed
}

func (s *Series) blocks(ctx context.Context) ([]block, error) {
	if s.Steps() == 0 {
		return nil, nil
	}
	return task.Map(task.Named(ctx, ""), len(s.scalings), func(_ context.Context, i int) (block, error) {
		first := i * kernel.Block
		count := min(kernel.Block, s.Edges()-first)
		fill := func(z []float64, i int) { s.fill(z, first+i) }
		return block{
			first: first, count: count,
			coarse: s.kernel.Coarse(count, s.Steps(), fill),
			fine:   sync.OnceValue(func() *kernel.Fine { return s.kernel.Fine(count, s.Steps(), fill) }),
		}, nil
	})
}

// exact remembers the standardised series that were last read, one for each place
// in a block.
type exact [kernel.Block]struct {
	edge int
	z    []float64
}

func (e *exact) read(s *Series, edge int) []float64 {
	slot := &e[uint(edge)%kernel.Block]
	if slot.z == nil {
		slot.edge, slot.z = -1, make([]float64, s.Steps())
	}
	if slot.edge != edge {
		slot.edge = edge
		s.fill(slot.z, edge)
	}
	return slot.z
}
