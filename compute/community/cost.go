package community

import (
	"runtime"
	"sort"

	"weft/compute/internal/kernel"
)

// scratchBytes is the memory that the workers of Optimise share, and the most
// that Consensus spends on links.
const scratchBytes = 1 << 30

// moverBytes returns the memory of a mover with so many groups of n nodes.
func moverBytes(groups, n int) int64 {
	const page = 8 << 10 // large allocations are rounded up to these
	row := int64(4*(kernel.Padded(n)+skews*kernel.Lanes) + page)
	return int64(groups) * (row + linkBytes*int64(groups))
}

// groupsWithin returns how many groups of n nodes fit in a mover of so many bytes.
func groupsWithin(bytes int64, n int) int {
	return sort.Search(n, func(groups int) bool { return moverBytes(groups+1, n) > bytes })
}

// reclaim collects garbage if the work on so many edges holds gigabytes. Unasked,
// the collector would wait until there was as much garbage again.
func reclaim(edges int) {
	if edges > 1<<14 {
		runtime.GC()
	}
}
