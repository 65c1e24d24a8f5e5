package netbuild

import (
	"context"
	"errors"
	"math"

	"weft/compute/network"
	"weft/compute/note"
)

// setOrigin gives g its origin, with the cut that was made if g was dense.
func setOrigin(g *network.Network, origin *network.Origin, options Options) {
	g.Origin = origin
	if g.Dense {
		g.Origin = origin.After(options.cut(g.UncutPairs))
	}
}

// FromTwoMode returns the projection of a table onto its nodes, of which only the strongest pairs are kept if it is
// dense.
func FromTwoMode(
	ctx context.Context, table *network.TwoMode, weights network.ProjectionWeights, options Options, notes *note.List,
) (*network.Network, error) {
	g, err := table.Project(ctx, weights)
	if err != nil {
		return nil, err
	}
	if g.Links() == 0 {
		return nil, errors.New("the projection has no links, because no two of its nodes have anything in common; " +
			"project onto the other side")
	}
	origin := g.Origin
	err = (&List{options: options}).cutIfDense(ctx, g, notes)
	setOrigin(g, origin, options)
	return g, err
}

// correlationSlack is how far rounding may take a correlation from 1.
const correlationSlack = 1e-6

// hasUnitDiagonal reports whether over half of the diagonal is 1. A node without data may have another value.
func (w matrixEntries) hasUnitDiagonal() bool {
	ones := 0
	for k := 0; k < len(w.values); k += w.n + 1 {
		if math.Abs(w.values[k]-1) < correlationSlack {
			ones++
		}
	}
	return 2*ones > w.n
}

// correlations returns the upper triangle if it looks like a whole correlation matrix, and else returns nil. Its
// values must lie within ±1, with a unit diagonal or some negative value. They must fill every pair of the nodes
// that have any, though values on both sides of 0 may have been rounded to it. Null matrices cost the cube of
// the nodes, so a very large matrix is not kept.
func (w matrixEntries) correlations(unitDiagonal bool, options Options) *network.Correlations {
	const fewestNodes, mostNodes, mostRounded = 4, 1100, 0.25
	if w.n > mostNodes {
		return nil
	}
	filled := newFilledPairs(w.n)
	signed := false
	for i := range w.n {
		for j := i + 1; j < w.n; j++ {
			r := w.values[i*w.n+j]
			if math.Abs(r) > 1+correlationSlack {
				return nil
			}
			if r != 0 {
				filled.add(int32(i), int32(j))
				signed = signed || r < 0
			}
		}
	}
	pairs := float64(network.Pairs(filled.nodes(), false))
	empty := 1 - float64(filled.count)/pairs
	whole := signed && empty <= mostRounded || unitDiagonal && empty == 0
	if filled.nodes() < fewestNodes || !whole {
		return nil
	}
	c := &network.Correlations{Nodes: filled.nodes(), Magnitudes: options.Magnitudes}
	for j := range w.n {
		for i := range j {
			if filled.seen[i] && filled.seen[j] {
				c.Lower = append(c.Lower, float32(w.values[i*w.n+j]))
			}
		}
	}
	return c
}
