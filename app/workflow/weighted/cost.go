package weighted

import (
	"weft/compute/network"
	"weft/compute/task"
)

// perLink is the cost of work that takes so many nanoseconds and bytes for each link.
func perLink(g *network.Network, nanoseconds, bytes float64) task.Cost {
	links := float64(g.Links())
	return task.Cost{Seconds: 1e-9 * nanoseconds * links, Bytes: int64(bytes * links)}
}
