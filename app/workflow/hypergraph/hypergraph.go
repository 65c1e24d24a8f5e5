// Package hypergraph holds what the two workflows of Bassett et al. 2014 share: the
// settings and the steps that lead from edge series to hyperedges.
package hypergraph

import (
	"fmt"
	"math"
	"runtime"
	"strconv"

	"weft/app/workflow"
	"weft/compute/community"
	"weft/compute/crosslink"
	"weft/compute/note"
	"weft/compute/significance"
	"weft/compute/task"
	"weft/compute/temporal"
)

// Method is how cross-linked edges are grouped into hyperedges.
type Method int

// The methods.
const (
	Components Method = iota
	Communities
)

// Edges are edge series that are ready for the pair search.
type Edges struct {
	*crosslink.Series
	// Threshold is the |r| that a cross-link exceeds.
	Threshold float64
}

// Prepare standardises a network and finds its threshold under the run's rule.
func Prepare(r *workflow.Run, network *temporal.Network) (Edges, error) {
	return withThreshold(r, crosslink.Standardise(network))
}

func withThreshold(r *workflow.Run, series *crosslink.Series) (Edges, error) {
	threshold, err := Rule(r).ThresholdFor(task.Named(r.Context(), "Finding the threshold"), series)
	return Edges{Series: series, Threshold: threshold}, err
}

// Strength returns ν.
func (e Edges) Strength(r *workflow.Run) (float64, error) {
	totals, err := e.Count(r.Context(), e.Threshold)
	return totals.Strength, err
}

// Shuffle returns the paper's null: each edge's series permuted in time.
func (e Edges) Shuffle(r *workflow.Run, seed task.Seed) (Edges, error) {
	return withThreshold(r, e.Shuffled(seed))
}

// Grouping is the hyperedges of a network, with its cross-links counted.
type Grouping struct {
	crosslink.Hypergraph
	Totals crosslink.Totals
	// Skipped is set when communities were asked for with no optimisations.
	Skipped bool
	// Modularity is the normalised Q of the consensus; NaN for components.
	Modularity float64
	// How says in a few words how the hyperedges were found.
	How    string
	Checks []note.Note
}

// GroupingLabel names the search for hyperedges in a forecast.
const GroupingLabel = "Finding hyperedges"

// Connect finds the connected components of the cross-links. Unlike Group, it does not announce its cost.
func (e Edges) Connect(r *workflow.Run) (g Grouping, err error) {
	g = Grouping{Modularity: math.NaN(), How: "connected components of the cross-links"}
	g.Totals, g.Hypergraph, err = e.Components(task.Named(r.Context(), "Finding cross-links"), e.Threshold)
	return g, err
}

// Group finds hyperedges by a method.
func (e Edges) Group(r *workflow.Run, method Method, seed task.Seed) (Grouping, error) {
	if err := r.CheckCost(GroupingLabel, method.Cost(r, e.Nodes(), e.Steps())); err != nil {
		return Grouping{}, err
	}
	if method == Components {
		return e.Connect(r)
	}
	return e.Communities(r, seed)
}

// Communities finds the communities of the cross-links. Unlike Group, it does not announce its cost.
func (e Edges) Communities(r *workflow.Run, seed task.Seed) (g Grouping, err error) {
	ctx := r.Context()
	g.Modularity = math.NaN()
	if Runs.Get(r) == 0 {
		g.Skipped = true
		g.Totals, err = e.Count(task.Named(ctx, "Finding cross-links"), e.Threshold)
		return g, err
	}
	g.How = fmt.Sprintf("communities of the cross-links, by consensus over %d optimisations at γ = %g",
		Runs.Get(r), Gamma.Get(r))
	if Runs.Get(r) < Runs.Default {
		g.Checks = []note.Note{note.Info("With fewer optimisations the consensus is stricter, and splits off more " +
			"small hyperedges.")}
	}
	runtime.GC() // The previous modularity matrix, of up to 2 GB, must be freed before the next is made.
	signed, err := community.NewSigned(task.Named(ctx, "Weighing cross-links"), e.Series, e.Threshold, Gamma.Get(r))
	if err != nil {
		return g, err
	}
	g.Totals = signed.Totals()
	partitions, err := signed.Optimise(task.Named(ctx, "Searching for communities"), Runs.Get(r), seed.For("optimise"))
	if err != nil {
		return g, err
	}
	consensus, err := community.Consensus(task.Named(ctx, "Reaching consensus"), partitions, seed.For("consensus"))
	if err != nil {
		return g, err
	}
	if g.Modularity, err = signed.Modularity(ctx, consensus); err != nil {
		return g, err
	}
	g.Hypergraph, err = e.HyperedgesFromLabels(ctx, e.Threshold, consensus)
	return g, err
}

// NoHyperedge is what a panel says in place of hyperedges when there are none.
const NoHyperedge = "There is no hyperedge, because no two edges are correlated strongly enough to be cross-linked."

// TooFewNulls warns when a test with so many nulls cannot reach significance.
func TooFewNulls(nulls int) []note.Note {
	minP := 1 / float64(nulls+1)
	if nulls > 0 && minP > significance.Level {
		return []note.Note{note.Warning(fmt.Sprintf("With so few null samples, p cannot fall below %.2f. Use 19 or "+
			"more.",
			minP))}
	}
	return nil
}

// Name returns what the hyperedge at an index is called.
func Name(index int) string { return "Hyperedge " + strconv.Itoa(index+1) }
