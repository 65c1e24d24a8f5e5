package hyper

import (
	"weft/app/workflow"
	"weft/compute/task"
	"weft/compute/temporal"
)

// ScanCost is that of taking a network to its cross-links.
func ScanCost(nodes, steps int) task.Cost {
	edges := float64(temporal.EdgeCount(nodes))
	return task.Cost{Seconds: 6e-12 * edges * edges / 2 * float64(steps), Bytes: int64(24 * edges * float64(steps))}
}

// SearchCost is that of so many searches for communities.
func SearchCost(nodes, runs int) task.Cost {
	edges := float64(temporal.EdgeCount(nodes))
	return task.Cost{Seconds: 4e-10 * edges * edges * float64(runs), Bytes: int64(3.5 * edges * edges)}
}

// Cost is that of finding hyperedges by the method.
func (m Method) Cost(r *workflow.Run, nodes, steps int) task.Cost {
	if m == Components || Runs.In(r) == 0 {
		return ScanCost(nodes, steps)
	}
	return ScanCost(nodes, steps).Plus(SearchCost(nodes, Runs.In(r)))
}
