package population

import (
	"context"
	"math"

	"weft/compute/community"
	"weft/compute/crosslink"
	"weft/compute/task"
	"weft/compute/temporal"
)

// edgeSeries has a series for each edge, over subjects or over time.
type edgeSeries struct {
	network    *temporal.Network
	regressors int // how many were removed from each series, apart from the constant
}

// division is the community of each edge in one sample of subjects.
type division struct {
	labels     community.Partition // canonical
	threshold  float64
	crossLinks int64
}

// divide finds the cross-links among the series, and their communities.
func (e edgeSeries) divide(ctx context.Context, o Options, seed task.Seed) (division, error) {
	series := crosslink.Standardise(e.network).AsResiduals(e.regressors)
	threshold, err := o.Rule.ThresholdFor(ctx, series)
	if err != nil {
		return division{}, err
	}
	if e.network.Nodes > MaxExactNodes {
		return divideByCore(ctx, e.network, coreNodes, threshold, o, seed)
	}
	return divideExactly(ctx, series, threshold, o, seed)
}

// divideExactly returns the consensus of Louvain runs on all the cross-links.
func divideExactly(
	ctx context.Context, series *crosslink.Series, threshold float64, o Options, seed task.Seed,
) (division, error) {
	signed, err := community.NewSigned(ctx, series, threshold, o.Gamma)
	if err != nil {
		return division{}, err
	}
	d := division{threshold: threshold, crossLinks: signed.Totals().Links}
	runs, err := signed.Optimise(ctx, o.runs(), seed.For("louvain"))
	if err != nil {
		return division{}, err
	}
	d.labels, err = community.Consensus(ctx, runs, seed.For("consensus"))
	return d, err
}

// hyperedges returns the communities of MinEdges or more. The label of each is its index.
func (d division) hyperedges() []Hyperedge {
	members := make([][]int32, d.labels.Count())
	for edge, label := range d.labels {
		members[label] = append(members[label], int32(edge))
	}
	var hyperedges []Hyperedge
	for _, edges := range members {
		if len(edges) >= MinEdges {
			hyperedges = append(hyperedges, Hyperedge{Edges: edges, Replication: math.NaN()})
		}
	}
	return hyperedges
}
