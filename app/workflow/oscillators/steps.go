package oscillators

import (
	"weft/app/workflow"
	"weft/app/workflow/hypergraph"
	"weft/compute/crosslink"
	"weft/compute/kuramoto"
	"weft/compute/network"
	"weft/compute/note"
	"weft/compute/task"
	"weft/compute/temporal"
)

// topology is the network that couples the oscillators: the opened one, or that of the first simulation.
type topology struct {
	system
	links *network.Network
}

var topologyStep = workflow.NewStep("oscillators.topology", func(r *workflow.Run) (t topology, err error) {
	t.system, err = systemStep.Get(r)
	if err != nil {
		return t, err
	}
	t.links = t.opened.Network
	if t.links == nil {
		t.links, err = t.model.Topology(startSeed(r).At(0))
	}
	return t, err
})

// frequencySeed returns the seed of the natural frequencies.
func frequencySeed(r *workflow.Run) task.Seed { return workflow.RandomStream(r, seed, "frequencies") }

// startSeed returns the seed of each simulation's starting phases and topology.
func startSeed(r *workflow.Run) task.Seed { return workflow.RandomStream(r, seed, "starts") }

// simulation is the temporal network whose edge weights are the synchrony of pairs of oscillators.
type simulation struct {
	system
	net    *temporal.Network
	within []bool // whether each edge lies within a community
	// showcase is set for the paper's model at showcaseSeed.
	showcase bool
}

var simulationStep = workflow.NewStep("oscillators.simulation", func(r *workflow.Run) (s simulation, err error) {
	s.system, err = coupledSystem(r)
	if err != nil {
		return s, err
	}
	s.within = s.model.Within()
	s.showcase = seed.Get(r) == showcaseSeed && s.model == paper
	if err := r.CheckCost("Simulating", s.model.Cost()); err != nil {
		return s, err
	}
	s.net, err = s.model.Simulate(task.Named(r.Context(), "Simulating"), frequencySeed(r), startSeed(r))
	return s, err
})

// edgeSeries is a simulation with the threshold for a cross-link.
type edgeSeries struct {
	simulation
	edges hypergraph.Edges
}

var thresholdStep = workflow.NewStep("oscillators.threshold", func(r *workflow.Run) (s edgeSeries, err error) {
	s.simulation, err = simulationStep.Get(r)
	if err != nil {
		return s, err
	}
	s.edges, err = hypergraph.Prepare(r, s.net)
	return s, err
})

// crossLinks is a simulation with its cross-links counted.
type crossLinks struct {
	edgeSeries
	totals crosslink.Totals
}

var crossLinkStep = workflow.NewStep("oscillators.crossLinks", func(r *workflow.Run) (c crossLinks, err error) {
	c.edgeSeries, err = thresholdStep.Get(r)
	if err != nil {
		return c, err
	}
	c.totals, err = c.edges.Count(task.Named(r.Context(), "Finding cross-links"), c.edges.Threshold)
	return c, err
})

// uncoupledNullsStep gives ν for each run of the null model with κ = 0. The runs have the same frequencies as
// the data, unless each simulation draws its own.
var uncoupledNullsStep = workflow.NewLongStep("oscillators.uncoupledStrengths", uncoupledNulls)

func uncoupledNulls(r *workflow.Run, partial func([]float64)) ([]float64, error) {
	sys, err := uncoupledSystem(r)
	if err != nil {
		return nil, err
	}
	model := sys.model
	strength := func(r *workflow.Run, i int) (float64, error) {
		frequencies := frequencySeed(r)
		if model.RedrawFrequencies {
			frequencies = workflow.RandomStream(r, seed, "null frequencies").At(i)
		}
		net, err := model.Simulate(r.Context(), frequencies, workflow.RandomStream(r, seed, "null starts").At(i))
		if err != nil {
			return 0, err
		}
		edges, err := hypergraph.Prepare(r, net)
		if err != nil {
			return 0, err
		}
		return edges.Strength(r)
	}
	cost := model.Cost().Plus(hypergraph.PairSearchCost(r, model.Nodes(), model.Steps))
	loop := workflow.Loop[float64]{
		Label: "Uncoupled runs", Count: uncoupledCount(r), Cost: cost, Divisible: true, Item: strength,
	}
	return loop.Persisted()(r, partial)
}

// shuffledNullsStep gives ν for each of the paper's null networks, in which every edge is shuffled in time.
var shuffledNullsStep = workflow.NewLongStep("oscillators.shuffledStrengths", shuffledNulls)

func shuffledNulls(r *workflow.Run, partial func([]float64)) ([]float64, error) {
	sys, err := coupledSystem(r)
	if err != nil {
		return nil, err
	}
	strength := func(r *workflow.Run, i int) (float64, error) {
		c, err := thresholdStep.Get(r) // only now, so that the loop is forecast before a long simulation
		if err != nil {
			return 0, err
		}
		shuffled, err := c.edges.Shuffle(r, workflow.RandomStream(r, seed, "shuffle").At(i))
		if err != nil {
			return 0, err
		}
		return shuffled.Strength(r)
	}
	cost := hypergraph.PairSearchCost(r, sys.model.Nodes(), sys.model.Steps)
	loop := workflow.Loop[float64]{
		Label: "Shuffled nulls", Count: shuffleCount.Get(r), Cost: cost, Divisible: true, Item: strength,
	}
	return loop.Persisted()(r, partial)
}

// nullTest is the strength of co-evolution ν, with its distribution under each of the two null models.
type nullTest struct {
	crossLinks
	shuffled, uncoupled workflow.Sample
	// fewNulls has a warning if there are too few uncoupled runs to reach significance.
	fewNulls []note.Note
}

var nullTestStep = workflow.NewLongStep("oscillators.nullTest", testAgainstNulls)

func testAgainstNulls(r *workflow.Run, partial func(nullTest)) (t nullTest, err error) {
	workflow.Foresee(r, crossLinkStep, uncoupledNullsStep, shuffledNullsStep)
	t.crossLinks, err = crossLinkStep.Get(r)
	if err != nil {
		return t, err
	}
	t.fewNulls = hypergraph.TooFewNulls(uncoupledCount(r))
	partial(t)
	t.uncoupled, err = uncoupledNullsStep(r, func(finished []float64) {
		soFar := t
		soFar.uncoupled = finished
		partial(soFar)
	})
	if err != nil {
		return t, err
	}
	t.shuffled, err = shuffledNullsStep(r, func(finished []float64) {
		soFar := t
		soFar.shuffled = finished
		partial(soFar)
	})
	return t, err
}

// mixingResult is how often each kind of pair of edges is cross-linked.
type mixingResult struct {
	edgeSeries
	crosslink.Mixing
}

// mixingSteps are keyed by the number of permutations for the tests. With 0, they give only the fractions.
var mixingSteps = workflow.NewSteps("oscillators.mixing", compareTypesOfPair)

func compareTypesOfPair(r *workflow.Run, permutations int) (m mixingResult, err error) {
	const label = "Comparing types of pair"
	m.edgeSeries, err = thresholdStep.Get(r)
	if err != nil {
		return m, err
	}
	m.Mixing, err = workflow.Persist(r, "mixing", func() (crosslink.Mixing, error) {
		if err := r.CheckCost(label, hypergraph.MixingCost(m.edges.Edges(), permutations)); err != nil {
			return crosslink.Mixing{}, err
		}
		ctx := task.Named(r.Context(), label)
		return m.edges.Mixing(ctx, m.edges.Threshold, m.within, permutations, workflow.RandomStream(r, seed, "labels"))
	})
	return m, err
}

func mixingStep(r *workflow.Run, _ func(mixingResult)) (mixingResult, error) {
	return mixingSteps.Of(permutations.Get(r)).Get(r)
}

// hyperedge is a group of edges that change together.
type hyperedge struct {
	edges   []int32
	within  int       // how many of them lie within a community
	profile []float64 // their mean weight at each time
	shape   kuramoto.ProfileClass
}

// values takes a value for each edge of the network, and returns those of the hyperedge's edges.
func (h hyperedge) values(all []float64) []float64 {
	return workflow.Map(h.edges, func(edge int32) float64 { return all[edge] })
}

// hyperedgeResult is a simulation with its hyperedges, largest first.
type hyperedgeResult struct {
	simulation
	found      hypergraph.Grouping
	hyperedges []hyperedge
	// withinCount is the number of edges of the network that lie within a community.
	withinCount int
}

// largest counts the edges of the largest hyperedge, or is 0 if there is none.
func (g hyperedgeResult) largest() int {
	if len(g.hyperedges) == 0 {
		return 0
	}
	return len(g.hyperedges[0].edges)
}

// fractions returns the fraction of all edges within communities that h holds, and that of all edges between.
func (g hyperedgeResult) fractions(h hyperedge) (within, between float64) {
	within = float64(h.within) / float64(g.withinCount)
	between = float64(len(h.edges)-h.within) / float64(len(g.within)-g.withinCount)
	return within, between
}

var hyperedgeStep = workflow.NewStep("oscillators.hyperedges", func(r *workflow.Run) (g hyperedgeResult, err error) {
	c, err := thresholdStep.Get(r)
	if err != nil {
		return g, err
	}
	g.simulation = c.simulation
	g.found, err = workflow.Persist(r, "hyperedges", func() (hypergraph.Grouping, error) {
		return c.edges.Group(r, method.Get(r), workflow.RandomStream(r, seed, "hyperedges"))
	})
	if err != nil {
		return g, err
	}
	for _, within := range g.within {
		if within {
			g.withinCount++
		}
	}
	for _, found := range g.found.Hyperedges {
		h := hyperedge{edges: found.Edges, profile: g.net.Profile(found.Edges)}
		h.shape = kuramoto.Classify(h.profile)
		for _, edge := range h.edges {
			if g.within[edge] {
				h.within++
			}
		}
		g.hyperedges = append(g.hyperedges, h)
	}
	return g, nil
})
