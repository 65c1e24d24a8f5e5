package brain

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"weft/app/workflow"
	"weft/compute/coevolution"
	"weft/compute/scan"
	"weft/compute/task"
	"weft/compute/temporal"
)

// connectivity holds two measures of each edge over a whole scan, or their means over subjects.
type connectivity struct {
	// Weight is the edge's weight, averaged over time. In a temporal network it is the weight as it was
	// read, with the shared rhythm.
	Weight []float64
	// Correlation is that between the signals of the edge's two regions. In a temporal network, a node's
	// signal is the sum of its edge series.
	Correlation []float64
}

// addScaled adds a multiple of another connectivity.
func (c *connectivity) addScaled(factor float64, other connectivity) {
	if c.Weight == nil {
		c.Weight = make([]float64, len(other.Weight))
		c.Correlation = make([]float64, len(other.Weight))
	}
	floats.AddScaled(c.Weight, factor, other.Weight)
	floats.AddScaled(c.Correlation, factor, other.Correlation)
}

// connectivitySteps give the mean connectivity of each condition, by its index.
var connectivitySteps = workflow.NewSteps("brain.connected", func(r *workflow.Run, c int) (connectivity, error) {
	p, err := planStep.Get(r)
	if err != nil {
		return connectivity{}, err
	}
	subjects := p.subjectsOf(p.conditions[c], len(p.scans))
	return workflow.Persist(r, "connectivity", func() (connectivity, error) { return p.meanConnectivity(r, subjects) })
})

// meanConnectivity averages over each subject's scans, and then over the subjects. They are summed in a
// fixed number of batches, so that the memory is bounded and the rounding does not depend on the workers.
func (p plan) meanConnectivity(r *workflow.Run, subjects coevolution.Subjects) (connectivity, error) {
	const batches = 16
	sumBatch := func(r *workflow.Run, batch int) (connectivity, error) {
		var sum connectivity
		for k := batch; k < len(subjects); k += batches {
			scans := subjects[k].Recordings
			for _, i := range scans {
				one, err := p.connectivityOf(r, i)
				if err != nil {
					return sum, err
				}
				sum.addScaled(1/float64(len(scans)), one)
			}
		}
		return sum, nil
	}
	count := min(batches, len(subjects))
	scans := 0
	for _, subject := range subjects {
		scans += len(subject.Recordings)
	}
	seconds := p.loadingCost().Times(scans).Seconds / float64(count)
	loop := workflow.Loop[connectivity]{
		Label:     "Mean connectivity",
		Count:     count,
		Cost:      task.Cost{Seconds: seconds, Bytes: p.pairSearchCost(r).Bytes},
		Divisible: true,
		Item:      sumBatch,
	}
	sums, err := loop.Step().Get(r)
	var mean connectivity
	for _, sum := range sums {
		mean.addScaled(1/float64(len(subjects)), sum)
	}
	return mean, err
}

// connectivityOf returns the connectivity of scan i.
func (p plan) connectivityOf(r *workflow.Run, i int) (connectivity, error) {
	var c connectivity
	recording, err := p.recordingOf(r, i)
	if err != nil {
		return c, err
	}
	net, err := recording.Network(r.Context())
	if err != nil {
		return c, err
	}
	weighted := net
	var signals *scan.Signals
	if p.isTemporal {
		data, err := p.scans[i].load(r)
		if err != nil {
			return c, err
		}
		weighted = data.network.raw.Network
		signals = nodeStrengths(net)
	} else {
		signals = recording.(coevolution.Scan).Prepared.Signals
	}
	c.Correlation = signals.Correlations()
	for edge := range net.Edges() {
		c.Weight = append(c.Weight, stat.Mean(weighted.Series(edge), nil))
	}
	return c, nil
}

// nodeStrengths returns a signal for each node, which is the sum of its edges' weights at each time step.
func nodeStrengths(net *temporal.Network) *scan.Signals {
	strengths := &scan.Signals{Regions: net.Nodes, Samples: net.Steps, Values: make([]float64, net.Nodes*net.Steps)}
	for edge, ends := range temporal.Pairs(net.Nodes) {
		floats.Add(strengths.Region(ends.I), net.Series(edge))
		floats.Add(strengths.Region(ends.J), net.Series(edge))
	}
	return strengths
}
