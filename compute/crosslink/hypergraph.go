package crosslink

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"weft/compute/temporal"
)

// Hyperedge is a set of two or more edges that vary together.
type Hyperedge struct {
	Edges         []int32 // ascending
	PositiveLinks int64   // positive cross-links among its members
}

// Hypergraph lists hyperedges, largest first, and ties by their first edge.
type Hypergraph struct {
	Nodes      int
	Hyperedges []Hyperedge
}

// Degrees returns the number of hyperedges that touch each node.
func (h Hypergraph) Degrees() []int {
	ends := temporal.AllEnds(h.Nodes)
	degrees := make([]int, h.Nodes)
	counted := make([]int, h.Nodes) // how many hyperedges the node's degree covers
	for i, hyperedge := range h.Hyperedges {
		for _, edge := range hyperedge.Edges {
			for _, node := range [2]int{ends[edge].I, ends[edge].J} {
				if counted[node] <= i {
					counted[node] = i + 1
					degrees[node]++
				}
			}
		}
	}
	return degrees
}

// Group returns a hyperedge for each label that two or more edges share. Labels
// run from 0 to E−1.
func (s *Series) Group(ctx context.Context, threshold float64, labels []int32) (Hypergraph, error) {
	if err := s.CheckLabels(labels); err != nil {
		return Hypergraph{}, err
	}
	positive := make([]int32, s.Edges())
	_, err := s.Scan(ctx, threshold, func(_ int, strip *Strip) {
		for i, j := range strip.marks.Positive.All() {
			if a := strip.row + i; labels[a] == labels[strip.column+j] {
				positive[a]++
			}
		}
	})
	if err != nil {
		return Hypergraph{}, err
	}
	return s.hypergraph(labels, positive), nil
}

// CheckLabels returns an error unless each edge has a label from 0 to E−1.
func (s *Series) CheckLabels(labels []int32) error {
	if err := s.checkLabelCount(len(labels)); err != nil {
		return err
	}
	for _, label := range labels {
		if label < 0 || int(label) >= s.Edges() {
			return fmt.Errorf("an edge is in group %d: number the groups from 0 to %d", label, s.Edges()-1)
		}
	}
	return nil
}

func (s *Series) checkLabelCount(count int) error {
	if count != s.Edges() {
		return fmt.Errorf("there are %d labels for %d edges: give each edge one label", count, s.Edges())
	}
	return nil
}

// hypergraph groups the edges by label. For each edge, positive counts its
// positive cross-links to later edges of its group.
func (s *Series) hypergraph(labels, positive []int32) Hypergraph {
	sizes := groupSizes(labels)
	var hyperedges []Hyperedge
	place := make([]int32, len(labels)) // by label, counting from 1
	for edge, label := range labels {
		if sizes[label] < 2 {
			continue
		}
		if place[label] == 0 {
			hyperedges = append(hyperedges, Hyperedge{Edges: make([]int32, 0, sizes[label])})
			place[label] = int32(len(hyperedges))
		}
		h := &hyperedges[place[label]-1]
		h.Edges = append(h.Edges, int32(edge))
		h.PositiveLinks += int64(positive[edge])
	}
	slices.SortStableFunc(hyperedges, func(a, b Hyperedge) int { return cmp.Compare(len(b.Edges), len(a.Edges)) })
	return Hypergraph{Nodes: s.Nodes(), Hyperedges: hyperedges}
}

// groupSizes returns the number of edges with each label.
func groupSizes(labels []int32) []int32 {
	sizes := make([]int32, len(labels))
	for _, label := range labels {
		sizes[label]++
	}
	return sizes
}
