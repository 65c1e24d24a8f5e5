package community

import (
	"context"

	"gonum.org/v1/gonum/floats"

	"weft/compute/internal/kernel"
	"weft/compute/task"
)

// company counts how often items are together in some partitions. Where the
// communities are small it goes through their members; otherwise it compares the
// labels of all the items, a vector at a time.
type company struct {
	labels  [][]int16              // by item and run
	rosters []roster               // by run, if the communities are small
	tiles   [][][kernel.Span]int16 // if not: the labels by span of items, run and item
}

// comparisonsPerMember is the number of labels that are compared in the time it
// takes to count one member of a community.
const comparisonsPerMember = 128

// newCompany takes the labels of the items in each run from partition.
func newCompany(ctx context.Context, runs, items int, partition func(run int) []int32) (*company, error) {
	c := &company{labels: make([][]int16, items), rosters: make([]roster, runs)}
	pairs, byRun := make([]float64, runs), make([][]int32, runs)
	err := task.Each(ctx, runs, func(_ context.Context, _, run int) error {
		labels, sizes := renumber(partition(run))
		byRun[run], c.rosters[run], pairs[run] = labels, newRoster(labels, len(sizes)), pairsWithin(sizes)
		return nil
	})
	if err != nil {
		return nil, err
	}
	spans := (items + kernel.Span - 1) / kernel.Span
	if floats.Sum(pairs)*comparisonsPerMember > float64(runs)*pairsWithin([]int{items}) {
		c.rosters, c.tiles = nil, make([][][kernel.Span]int16, spans)
	}
	return c, task.Each(ctx, spans, func(_ context.Context, _, span int) error {
		first := span * kernel.Span
		byItem := c.labels[first:min(first+kernel.Span, items)]
		for j := range byItem {
			byItem[j] = make([]int16, runs)
		}
		tile := make([][kernel.Span]int16, runs)
		for run, labels := range byRun {
			for j, label := range labels[first:][:len(byItem)] {
				byItem[j][run], tile[run][j] = int16(label), int16(label)
			}
		}
		if c.tiles != nil {
			c.tiles[span] = tile
		}
		return nil
	})
}

func (c *company) runs() int { return len(c.labels[0]) }

// mates returns the other items below end that are with a more than cut times,
// and how often. The list lasts until s is used again.
func (c *company) mates(a int32, end, cut int, s *spare) []link {
	s.links = s.links[:0]
	if c.tiles != nil {
		c.compareLabels(a, end, int16(cut), s)
	} else {
		c.countMembers(a, end, int16(cut), s)
	}
	return s.links
}

func (c *company) compareLabels(a int32, end int, cut int16, s *spare) {
	var counts [kernel.Span]int16
	for first := 0; first < end; first += kernel.Span {
		kernel.CountEqual(&counts, c.tiles[first/kernel.Span], c.labels[a])
		if kernel.Max(counts[:]) <= cut {
			continue
		}
		for j, count := range counts[:min(kernel.Span, end-first)] {
			if b := int32(first + j); count > cut && b != a {
				s.links = append(s.links, link{b, float32(count)})
			}
		}
	}
}

func (c *company) countMembers(a int32, end int, cut int16, s *spare) {
	if s.counts == nil {
		s.counts = make([]int16, len(c.labels))
	}
	met := s.links
	for run, label := range c.labels[a] {
		for _, b := range c.rosters[run].of(int32(label)) {
			if int(b) >= end {
				break
			}
			if s.counts[b]++; s.counts[b] == 1 {
				met = append(met, link{to: b})
			}
		}
	}
	s.links = met[:0]
	for _, l := range met {
		if count := s.counts[l.to]; count > cut && l.to != a {
			s.links = append(s.links, link{l.to, float32(count)})
		}
		s.counts[l.to] = 0
	}
}
