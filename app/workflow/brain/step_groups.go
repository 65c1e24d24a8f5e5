package brain

import (
	"weft/app/workflow"
	"weft/compute/network"
	"weft/compute/temporal"
	"weft/compute/weights"
)

// regionGroups holds the modules of regions whose signals are correlated, under one condition.
type regionGroups struct {
	scanResults
	connectivity
	layout regionLayout
	// condition is the index of the condition, and question offers the others.
	condition int
	question  workflow.Question
	// groups lists the regions of each module, from the largest module down.
	groups     [][]int
	modularity float64
}

// regionGroupsStep finds the modules of the positive correlations among the regions.
var regionGroupsStep = workflow.NewStep("brain.modules", func(r *workflow.Run) (g regionGroups, err error) {
	g.layout, err = layoutStep.Get(r)
	if err != nil {
		return g, err
	}
	g.plan, err = planStep.Get(r)
	if err != nil {
		return g, err
	}
	g.condition, g.question, err = g.chooseCondition(r)
	if err != nil {
		return g, err
	}
	workflow.Foresee(r, connectivitySteps.Of(g.condition))
	g.scanResults, err = resultsStep.Get(r)
	if err != nil {
		return g, err
	}
	g.connectivity, err = connectivitySteps.Of(g.condition).Get(r)
	if err != nil {
		return g, err
	}
	positive := positiveNetwork(len(g.regions), g.Correlation)
	seed := workflow.RandomStream(r, seedSetting, "groups")
	modules, err := weights.FindModules(r.Context(), positive, weights.DefaultRuns, seed)
	g.modularity = modules.Q
	g.groups = make([][]int, modules.Count)
	for region, group := range modules.Of {
		g.groups[group] = append(g.groups[group], region)
	}
	return g, err
})

// positiveNetwork returns the network of the edges whose value is above 0.
func positiveNetwork(nodes int, values []float64) *network.Network {
	g := &network.Network{Nodes: nodes}
	for edge, ends := range temporal.Pairs(nodes) {
		if values[edge] > 0 {
			g.From = append(g.From, int32(ends.I))
			g.To = append(g.To, int32(ends.J))
			g.Weight = append(g.Weight, values[edge])
		}
	}
	return g
}

// meanBetween averages a value over the edges that join groups a and b, or that lie within a if b is a.
func (g regionGroups) meanBetween(a, b int, values []float64) float64 {
	var between workflow.Sample
	for _, i := range g.groups[a] {
		for _, j := range g.groups[b] {
			if i != j {
				between = append(between, values[temporal.Edge(len(g.regions), i, j)])
			}
		}
	}
	return between.Mean()
}
