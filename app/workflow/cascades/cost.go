package cascades

import (
	"weft/app/workflow"
	"weft/app/workflow/weighted"
	"weft/compute/cascade"
	"weft/compute/network"
	"weft/compute/task"
)

// arcsPerLink is 2 for an undirected network, since cascades run both ways along its links.
func arcsPerLink(g *network.Network) int {
	if g.Directed {
		return 1
	}
	return 2
}

// cascadeSeconds is the time that one whole cascade takes. In a large network with hubs, it reaches a fixed fraction
// of the arcs.
func cascadeSeconds(g *network.Network) float64 {
	return max(1e-7, 0.25e-9*float64(arcsPerLink(g)*g.Links()))
}

// learningCost returns the cost of one realisation, averaged over some rules.
func learningCost(g *network.Network, config cascade.LearningConfig, rules []cascade.Rule) task.Cost {
	// A rule for a numbered step can stop each cascade early.
	const numberedStepSeconds = 5e-6
	whole := cascadeSeconds(g)
	perCascade := workflow.Map(rules, func(rule cascade.Rule) float64 {
		switch rule.String() {
		case "Last":
			return whole
		case "All":
			return 2.7 * whole
		}
		return min(whole, numberedStepSeconds)
	})
	probing := task.Cost{Seconds: whole * float64(config.Probes)}
	// Pruning takes twice as long for each arc as for an undirected link.
	perCheckpoint := weighted.PruningCost(g, config.MeasureOn(g)).Times(2 * arcsPerLink(g)).Plus(probing)
	cascades := float64(config.Cascades)
	if config.Saturation < 1 {
		// In the paper's model, saturation ends learning within about 8 / rate cascades for each link.
		cascades = min(cascades, 8*float64(g.Links())/config.Rate)
	}
	return perCheckpoint.Times(config.Checkpoints + 1).Plus(task.Cost{Seconds: perCascade.Mean() * cascades})
}
