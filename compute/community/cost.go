package community

import (
	"runtime"
	"sort"

	"weft/compute/internal/kernel"
	"weft/compute/task"
)

// scratchBytes is the memory that the workers of Optimise share, and the most
// that Consensus spends on links.
const scratchBytes = 1 << 30

// Cost estimates the time and memory of NewSigned, Optimise, Consensus and Modularity together.
//
// The bytes leave out the series, and allow for one group in every eight edges. With more groups they grow by at most
// scratchBytes. The seconds were measured on dense cross-links in a few communities, with 101 time points.
// Many unstable communities take two or three times as long, and rare cross-links far less.
func Cost(edges, runs, workers int) task.Cost {
	const perLabel, perWorker = 24, 192 // bytes for each edge
	e := int64(edges)
	matrix := 2 * e * int64(kernel.Padded(edges))
	scratch := min(scratchBytes, int64(workers)*moverBytes(edges/8, edges))
	lists := e * int64(perLabel*(runs+consensusRuns)+perWorker*workers)
	return task.Cost{Seconds: float64(e*e) * (9e-9 + 1.5e-10*float64(runs)), Bytes: matrix + scratch + lists}
}

// moverBytes returns the memory of a localMover with a number of groups among n nodes.
func moverBytes(groups, n int) int64 {
	const page = 8 << 10 // large allocations are rounded up to these
	row := int64(4*(kernel.Padded(n)+skews*kernel.Lanes) + page)
	return int64(groups)*(row+linkBytes*int64(groups)) + references*(referenceGroups+1)*row
}

// groupsWithin returns how many groups among n nodes fit in a localMover of a given size.
func groupsWithin(bytes int64, n int) int {
	return sort.Search(n, func(groups int) bool { return moverBytes(groups+1, n) > bytes })
}

// collectGarbage runs the collector every few runs if there are enough edges to take
// gigabytes. By itself, the collector would wait until the heap had doubled.
func collectGarbage(edges, run int) {
	if edges > 1<<14 && run%16 == 0 {
		runtime.GC()
	}
}
