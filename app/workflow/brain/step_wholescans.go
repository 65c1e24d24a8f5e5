package brain

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"weft/app/workflow"
	"weft/compute/scan"
	"weft/compute/temporal"
)

// wholeScanPlanStep is like planStep, for analyses that need no windows.
var wholeScanPlanStep = workflow.NewStep("brain.wholeScanPlan", func(r *workflow.Run) (p plan, err error) {
	if p.dataset, err = datasetStep.Get(r); err != nil {
		return p, err
	}
	switch {
	case p.isMatrices:
		p.kind = fmriKind
		p.description = "connectivity as in the matrices, with any correlations as Fisher’s z"
		return p, nil
	case p.isTemporal:
		p.description = "connectivity is each edge’s mean weight over time"
		return p, nil
	}
	trs := p.trs(r)
	p.kind = p.chosenKind(r)
	p.method = p.kind.method(r, scan.EdgeSeries, slices.Max(trs)) // That estimator reads no setting of windows.
	if err := p.checkMethod(r, trs); err != nil {
		return p, err
	}
	confounds, err := p.mostConfounds(r)
	p.description = "connectivity is Fisher’s z of Pearson’s r over each whole " + p.words.recording +
		p.cleaningDescription(confounds)
	p.notes = slices.Concat(p.notes, p.confoundNotes(r, confounds))
	return p, err
})

// wholeScans holds the static connectivity of every scan.
type wholeScans struct {
	plan
	// edges has a row for each scan, with the value of each edge.
	edges [][]float64
}

// wholeScansStep measures the connectivity of each scan, from all of its samples that are not censored.
var wholeScansStep = workflow.NewStep("brain.wholeScans", func(r *workflow.Run) (w wholeScans, err error) {
	if w.plan, err = wholeScanPlanStep.Get(r); err != nil {
		return w, err
	}
	loop := workflow.Loop[[]float64]{
		Label:       "Connectivity of each scan",
		Count:       len(w.scans),
		Cost:        w.loadingCost(),
		ResultBytes: 8 * int64(temporal.EdgeCount(len(w.regions))),
		Divisible:   true,
		Item:        w.staticConnectivity,
	}
	w.edges, err = loop.Step().Get(r)
	return w, err
})

// staticConnectivity returns the value of each edge in scan i.
func (p plan) staticConnectivity(r *workflow.Run, i int) ([]float64, error) {
	if !p.isMatrices && !p.isTemporal {
		prepared, err := p.wholeScanOf(r, i)
		if err != nil {
			return nil, err
		}
		return workflow.Map(prepared.Correlations(), scan.FisherZ), nil
	}
	data, err := p.scans[i].load(r)
	if err != nil {
		return nil, err
	}
	values := make([]float64, temporal.EdgeCount(len(p.regions)))
	for edge, ends := range temporal.Pairs(len(p.regions)) {
		if p.isMatrices {
			values[edge] = data.matrix.At(ends.I, ends.J)
		} else {
			values[edge] = stat.Mean(data.network.raw.Network.Series(edge), nil)
		}
	}
	return values, nil
}

// wholeScanOf prepares all the samples of scan i that are not censored.
func (p plan) wholeScanOf(r *workflow.Run, i int) (*scan.Prepared, error) {
	preparation := p.preparationOf(i)
	preparation.Keep = 0
	return p.prepare(r, i, preparation)
}

// meanOf averages the connectivity of some scans. For one scan the result is not a copy.
func (w wholeScans) meanOf(scans []int) []float64 {
	if len(scans) == 1 {
		return w.edges[scans[0]]
	}
	mean := make([]float64, len(w.edges[0]))
	for _, i := range scans {
		floats.AddScaled(mean, 1/float64(len(scans)), w.edges[i])
	}
	return mean
}

// meanOver averages the connectivity of a condition over its subjects.
func (w wholeScans) meanOver(condition string) []float64 {
	subjects := w.subjectsOf(condition, len(w.scans))
	means := make([]float64, len(w.edges[0]))
	for edge := range means {
		means[edge] = stat.Mean(subjects.Means(func(i int) float64 { return w.edges[i][edge] }), nil)
	}
	return means
}
