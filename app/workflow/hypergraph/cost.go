package hypergraph

import (
	"weft/app/workflow"
	"weft/compute/community"
	"weft/compute/crosslink"
	"weft/compute/task"
	"weft/compute/temporal"
)

// PairSearchCost estimates the cost of finding cross-links, if they are few.
func PairSearchCost(r *workflow.Run, nodes, steps int) task.Cost {
	edges := temporal.EdgeCount(nodes)
	return task.Cost{
		Seconds: crosslink.Seconds(edges, steps),
		Bytes:   crosslink.Bytes(edges, steps, task.Workers(r.Context())),
	}
}

// LouvainCost estimates the cost of a number of searches for communities.
func LouvainCost(r *workflow.Run, nodes, runs int) task.Cost {
	return community.Cost(temporal.EdgeCount(nodes), runs, task.Workers(r.Context()))
}

// MixingCost estimates the cost of comparing the kinds of pair under so many permutations of their labels.
func MixingCost(edges, permutations int) task.Cost {
	const picoseconds = 5 // for a pair of edges, which is one bit
	pairs := float64(edges) * float64(edges) / 2
	return task.Cost{Seconds: 1e-12 * picoseconds * pairs * float64(permutations), Bytes: int64(pairs / 8)}
}

// Cost estimates the cost of finding hyperedges by the method.
func (m Method) Cost(r *workflow.Run, nodes, steps int) task.Cost {
	if m == Components || Runs.Get(r) == 0 {
		return PairSearchCost(r, nodes, steps)
	}
	return PairSearchCost(r, nodes, steps).Plus(LouvainCost(r, nodes, Runs.Get(r)))
}
