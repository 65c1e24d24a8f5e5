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

// leastCascadeSeconds is the time that a cascade of a few nodes takes.
const leastCascadeSeconds = 1.5e-7

// cascadeSeconds is the time that one whole cascade takes. In a large network with hubs, it reaches a fixed fraction
// of the arcs. In a smaller one it reaches less.
func cascadeSeconds(g *network.Network) float64 {
	const secondsPerArc, largeArcs = 0.25e-9, 20_000
	arcs := float64(arcsPerLink(g) * g.Links())
	return max(leastCascadeSeconds, secondsPerArc*arcs*arcs/(arcs+largeArcs))
}

// learningCost returns the cost of one realisation, averaged over some rules.
func learningCost(g *network.Network, config cascade.LearningConfig, rules []cascade.Rule) task.Cost {
	whole := cascadeSeconds(g)
	perCascade := workflow.Map(rules, func(rule cascade.Rule) float64 {
		switch rule.String() {
		case "Last":
			return whole
		case "All":
			return 4 * whole
		}
		return max(leastCascadeSeconds, whole/50) // A rule for a numbered step stops each cascade early.
	})
	probing := task.Cost{Seconds: whole * float64(config.Probes)}
	perCheckpoint := weighted.PruningCost(g, config.MeasureOn(g)).Times(arcsPerLink(g)).Plus(probing)
	cascades := float64(config.Cascades)
	if config.Saturation < 1 {
		// In the paper's model, saturation ends learning within about 8 / rate cascades for each link.
		cascades = min(cascades, 8*float64(g.Links())/config.Rate)
	}
	return perCheckpoint.Times(config.Checkpoints + 1).Plus(task.Cost{Seconds: perCascade.Mean() * cascades})
}
