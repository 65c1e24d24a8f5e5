package memory

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Pace keeps the garbage of a large heap to a part of it, for the rest of the process.
//
// By default the heap doubles between collections, since a collection is taken to cost as much as the heap is
// large. But it does not look inside arrays of numbers, so a heap of those can be collected often at little cost.
func Pace() {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(samples)
	debug.SetGCPercent(growthPercent(samples[0].Value.Uint64(), samples[1].Value.Uint64()))
	runtime.AddCleanup(new([64]byte), func(struct{}) { Pace() }, struct{}{}) // runs after the next collection
}

// growthPercent returns the growth after which a heap is collected, given its bytes and those that hold pointers.
func growthPercent(live, scanned uint64) int {
	const leastGarbage = 64 << 20
	garbage := max(leastGarbage, live/8, 2*scanned)
	return int(min(100, 100*garbage/max(live, 1)))
}
