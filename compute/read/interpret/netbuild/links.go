package netbuild

import (
	"errors"
	"fmt"
	"slices"

	"weft/compute/network"
	"weft/compute/read/internal/limit"
	"weft/internal/memory"
	"weft/internal/notation"
)

// linkArrays is a list of weighted linkArrays.
type linkArrays struct {
	from, to []int32
	weights  []float64
}

func newLinks(capacity int) linkArrays {
	room := linkArrays{
		from:    memory.Make[int32](capacity),
		to:      memory.Make[int32](capacity),
		weights: memory.Make[float64](capacity),
	}
	return room.between(0, 0)
}

func (l *linkArrays) push(from, to int32, weight float64) {
	l.from = append(l.from, from)
	l.to = append(l.to, to)
	l.weights = append(l.weights, weight)
}

func (l *linkArrays) set(i int, from, to int32, weight float64) {
	l.from[i], l.to[i], l.weights[i] = from, to, weight
}

// between returns the links from first up to end, which may lie within the capacity.
func (l linkArrays) between(first, end int) linkArrays {
	return linkArrays{from: l.from[first:end], to: l.to[first:end], weights: l.weights[first:end]}
}

func (l linkArrays) network(nodes int) *network.Network {
	from, to, weights := slices.Clip(l.from), slices.Clip(l.to), slices.Clip(l.weights)
	return &network.Network{Nodes: nodes, From: from, To: to, Weight: weights}
}

// checkLinkCount refuses a network with too many links, or with none.
func checkLinkCount(links, negatives int) error {
	switch {
	case links > limit.Links:
		return fmt.Errorf("the network has %s, and the limit is 20 million; "+
			"keep only the strongest, or a part of the network", notation.Count(links, "link"))
	case links == 0 && negatives > 0:
		return fmt.Errorf("the network has no links with a positive weight, and %s; "+
			"choose magnitudes to keep those without their sign", notation.Count(negatives, "negative weight"))
	case links == 0:
		return errors.New("the network has no links: " +
			"every weight is zero or missing, or joins a node to itself; check that the right data were saved")
	}
	return nil
}
