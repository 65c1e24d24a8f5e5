package crosslink

import (
	"context"
	"errors"
	"slices"
	"sync"

	"weft/compute/internal/kernel"
	"weft/compute/task"
)

// candidate is a pair of edges that may be cross-linked. It is listed under the block of its lower
// edge. From the high bits down, it holds the block of the higher edge, and the places of the lower
// and the higher edge in their blocks, in one byte each. So candidates sort in the order of a search.
type candidate uint64

func (c candidate) columnBlock() int { return int(c >> 16) }
func (c candidate) row() int         { return int(uint8(c >> 8)) }
func (c candidate) column() int      { return int(uint8(c)) }

// maxCandidatesPerEdge limits the memory of the candidates. With more, a search compares all pairs.
const maxCandidatesPerEdge = 16

var errManyCandidates = errors.New("too many pairs may be cross-linked to list them")

// candidateLists collects the candidates of each block from several workers.
type candidateLists struct {
	mu      sync.Mutex
	byBlock [][]candidate
	room    int
}

// add lists a pair of different edges. It returns errManyCandidates if there is no room.
func (l *candidateLists) add(first, second int32) error {
	a, b := candidate(min(first, second)), candidate(max(first, second))
	l.mu.Lock()
	defer l.mu.Unlock()
	list := &l.byBlock[a/kernel.Block]
	*list = append(*list, b/kernel.Block<<16|a%kernel.Block<<8|b%kernel.Block)
	l.room--
	if l.room < 0 {
		return errManyCandidates
	}
	return nil
}

// cellsPerTask is the number of cells that share one reading of all the probes.
const cellsPerTask = 32

// candidates lists, for each block and in no order, pairs that include all the cross-links at a threshold.
// Some are listed twice. It returns nil if a search of all pairs is cheaper, or if the pairs are too many.
func (s *Series) candidates(ctx context.Context, threshold float64) ([][]candidate, error) {
	size := s.cellSize(s, threshold)
	if size == 0 {
		return nil, nil
	}
	c, err := s.cluster(task.Named(ctx, ""), max(s.Edges()/size, 1), threshold)
	if err != nil {
		return nil, err
	}
	found := &candidateLists{byBlock: make([][]candidate, len(s.scalings)), room: maxCandidatesPerEdge * s.Edges()}
	visitors := c.visitors()
	if len(visitors.edges) == 0 {
		return found.byBlock, nil
	}
	centres := s.roundCentres(c.cells, cellsPerTask)
	searchers := make([]*cellSearcher, task.Workers(ctx))
	err = task.Each(ctx, len(centres), func(ctx context.Context, worker, k int) error {
		if searchers[worker] == nil {
			columns := visitors.rounded.Columns()
			searchers[worker] = &cellSearcher{clustering: c, visitors: visitors, columns: columns, found: found}
		}
		cells := c.cells[k*cellsPerTask : min((k+1)*cellsPerTask, len(c.cells))]
		return searchers[worker].search(ctx, cells, centres[k])
	})
	if errors.Is(err, errManyCandidates) {
		return nil, nil
	}
	return found.byBlock, err
}

// visitors are the members of all cells, in about the order of their bounds, so that a block of
// probes loses little by having one bound.
type visitors struct {
	edges   []int32
	rounded *kernel.Int8Table
	blocks  []probeBlock
}

// probeBlock is the probes of up to kernel.Block visitors, with the least of their bounds.
type probeBlock struct {
	probes *kernel.Int8Block
	count  int
	bound  float64
}

func (c *clustering) visitors() visitors {
	const levels = 256
	boundLevels := slices.Repeat([]int32{-1}, c.Edges())
	for _, home := range c.cells {
		for _, edge := range home.members {
			boundLevels[edge] = int32(levels * max(c.bounds[edge], 0))
		}
	}
	v := visitors{edges: slices.Concat(groupByLabel(boundLevels, levels+1)...)}
	screened, _ := c.screened()
	v.rounded = screened.Select(v.edges)
	for edges := range slices.Chunk(v.edges, kernel.Block) {
		b := probeBlock{probes: c.probes.Select(edges).Columns(), count: len(edges), bound: 1}
		for _, edge := range edges {
			b.bound = min(b.bound, c.bounds[edge])
		}
		v.blocks = append(v.blocks, b)
	}
	return v
}

// cellSearcher is one worker that compares the members of cells with their visitors.
type cellSearcher struct {
	*clustering
	visitors visitors
	found    *candidateLists
	queues   [cellsPerTask]visitorQueue
	columns  *kernel.Int8Block
}

// visitorQueue holds the indexes of the visitors that wait for one cell, until they fill a block.
type visitorQueue struct {
	count   int
	waiting [2 * kernel.Block]int32
}

// search lists the candidates of some cells, whose rounded centres are given.
func (s *cellSearcher) search(ctx context.Context, cells []cell, centres *kernel.Int8Block) error {
	var marks kernel.PairMask
	for b, block := range s.visitors.blocks {
		if err := ctx.Err(); err != nil {
			return err
		}
		screen, useful := s.kernel.Screen(centres, block.probes, block.bound)
		for row := 0; row < len(cells); row += kernel.Rows {
			if useful {
				row = screen.Next(&marks, row)
			} else {
				marks.SetAll(block.count)
			}
			for k := row; k < min(row+kernel.Rows, len(cells)); k++ {
				q := &s.queues[k]
				q.count += s.kernel.List((*[kernel.Block]int32)(q.waiting[q.count:]), &marks[k-row], b*kernel.Block)
				if q.count < kernel.Block {
					continue
				}
				if err := s.admit(&cells[k], q); err != nil {
					return err
				}
			}
		}
	}
	for k := range cells {
		if err := s.admit(&cells[k], &s.queues[k]); err != nil {
			return err
		}
	}
	return nil
}

// admit takes up to a block of visitors from a cell's queue, and screens them against its members.
func (s *cellSearcher) admit(host *cell, q *visitorQueue) error {
	count := min(q.count, kernel.Block)
	clear(q.waiting[count:kernel.Block])
	s.visitors.rounded.Gather(s.columns, (*[kernel.Block]int32)(q.waiting[:]))
	_, threshold := s.screened()
	var marks kernel.PairMask
	for b, rows := range host.rows {
		members := host.members[b*kernel.Block : min((b+1)*kernel.Block, len(host.members))]
		screen, useful := s.kernel.Screen(rows, s.columns, threshold)
		if !useful {
			return errManyCandidates
		}
		for row := screen.Next(&marks, 0); row < len(members); row = screen.Next(&marks, row+kernel.Rows) {
			for i, j := range marks.All() {
				member, visitor := members[row+i], s.visitors.edges[q.waiting[j]]
				if j >= count || member == visitor || s.isRuledOut(member, visitor) {
					continue
				}
				if err := s.found.add(member, visitor); err != nil {
					return err
				}
			}
		}
	}
	q.count = copy(q.waiting[:], q.waiting[count:q.count])
	return nil
}

// isRuledOut reports whether a pair whose heads pass the screen fails it with the whole series, as most do.
func (c *clustering) isRuledOut(a, b int32) bool {
	return c.heads != nil && !c.rounded.MayPass(int(a), int(b), c.threshold)
}

// nextCandidates is like [kernel.Screen.Next] for the block of columns with an index. It takes the
// pairs from the start of a sorted list, and returns the rest of that too.
func nextCandidates(list []candidate, marks *kernel.PairMask, columnBlock, row int) (int, []candidate) {
	for len(list) > 0 && list[0] < candidate(columnBlock<<16|row<<8) {
		list = list[1:]
	}
	if len(list) == 0 || list[0].columnBlock() > columnBlock {
		return kernel.Block, list
	}
	row = list[0].row() / kernel.Rows * kernel.Rows
	*marks = kernel.PairMask{}
	for ; len(list) > 0 && list[0] < candidate(columnBlock<<16|(row+kernel.Rows)<<8); list = list[1:] {
		marks.Set(list[0].row()-row, list[0].column())
	}
	return row, list
}
