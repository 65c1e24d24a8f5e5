package brain

import (
	"weft/app/workflow"
	"weft/app/workflow/hypergraph"
	"weft/compute/coevolution"
	"weft/compute/crosslink"
	"weft/compute/task"
	"weft/compute/temporal"
)

// pairSearchCost is the cost of making the edges of one scan or surrogate, and of finding a few cross-links.
func (p plan) pairSearchCost(r *workflow.Run) task.Cost {
	cost := hypergraph.PairSearchCost(r, len(p.regions), p.windows.Windows)
	if p.isTemporal {
		return cost
	}
	// The memory is that of the prepared signals, of a surrogate and of its Fourier transforms.
	const secondsPerValue, bytesPerValue = 3e-8, 3 * 8
	values := int64(len(p.regions)) * int64(p.samples)
	return cost.Plus(task.Cost{Seconds: secondsPerValue * float64(values), Bytes: bytesPerValue * values})
}

// loadingCost is the cost of reading and preparing one scan, and of correlating its regions.
func (p plan) loadingCost() task.Cost {
	const secondsPerValue, secondsPerProduct = 3e-8, 5e-11
	values := float64(len(p.regions)) * float64(p.samples)
	return task.Cost{Seconds: values * (secondsPerValue + secondsPerProduct*float64(len(p.regions)))}
}

// signalSource says whether edges are made from a scan, or from a surrogate of its strictest null model.
type signalSource int

const (
	fromScan signalSource = iota
	fromSurrogate
)

// searchesCost is the cost of some pair searches of one scan, and of some of its decisive surrogates.
func (p plan) searchesCost(r *workflow.Run, ofScan, ofSurrogates int) task.Cost {
	dense := p.denseCost(r, fromScan, ofScan).Plus(p.denseCost(r, fromSurrogate, ofSurrogates))
	return p.pairSearchCost(r).Times(ofScan + ofSurrogates).Plus(dense)
}

// surrogatesCost is the cost of all the surrogates of one scan. Those of the weak models have few cross-links.
func (p plan) surrogatesCost(r *workflow.Run, draws coevolution.Draws) task.Cost {
	models := p.nullModels()
	decisive := len(models.Decisive) * draws.Decisive
	all := len(models.Weak)*draws.Weak + decisive
	return p.pairSearchCost(r).Times(all).Plus(p.denseCost(r, fromSurrogate, decisive))
}

// groupingCost is the cost of finding the hyperedges of one scan by a method.
func (p plan) groupingCost(r *workflow.Run, method hypergraph.Method) task.Cost {
	return method.Cost(r, len(p.regions), p.windows.Windows).Plus(p.denseCost(r, fromScan, 1))
}

// denseCost is what some pair searches of one scan cost beyond pairSearchCost, where cross-links are many. It looks
// at the data only if that could be long for the whole study.
func (p plan) denseCost(r *workflow.Run, source signalSource, searches int) task.Cost {
	const negligibleSeconds = 10
	edges := temporal.EdgeCount(len(p.regions))
	secondsAt := func(density float64) float64 {
		return float64(searches) * crosslink.DenseSeconds(edges, p.windows.Windows, density)
	}
	if secondsAt(1)*float64(len(p.scans)) < negligibleSeconds {
		return task.Cost{}
	}
	density, err := densitySteps.Of(source).Get(r)
	if err != nil {
		return task.Cost{} // The analysis itself reports the error.
	}
	return task.Cost{Seconds: secondsAt(density)}
}

// densitySteps estimate the fraction of pairs that are cross-linked, from the first scan.
var densitySteps = workflow.NewSteps("brain.density", func(r *workflow.Run, source signalSource) (float64, error) {
	return workflow.Persist(r, "density", func() (float64, error) { return sampleDensity(r, source) })
})

func sampleDensity(r *workflow.Run, source signalSource) (float64, error) {
	p, err := planStep.Get(r)
	if err != nil {
		return 0, err
	}
	recording, err := p.recordingOf(r, 0)
	if err != nil {
		return 0, err
	}
	if source == fromSurrogate {
		generate, err := recording.Surrogates(r.Context(), recording.Models().Strictest())
		if err != nil {
			return 0, err
		}
		recording = generate(0)
	}
	network, err := recording.Network(r.Context())
	if err != nil {
		return 0, err
	}
	return crosslink.Standardise(network).SampleDensity(hypergraph.Rule(r))
}
