package brain

import (
	"fmt"

	"weft/app/workflow"
	"weft/app/workflow/hypergraph"
	"weft/compute/community"
	"weft/compute/task"
	"weft/compute/temporal"
)

// scanResult holds the cross-links and hyperedges of one scan.
type scanResult struct {
	hypergraph.Grouping
	// Threshold is the |r| that a cross-link exceeds.
	Threshold float64
	// Degrees has the hypergraph degree of each region.
	Degrees workflow.Sample
}

func (result scanResult) hasHyperedges() bool { return len(result.Hyperedges) > 0 }

// scanResults holds the results of the scans that have been analysed so far, in the order of the scans.
type scanResults struct {
	plan
	results []scanResult
}

// resultsStep finds the cross-links and hyperedges of every scan.
var resultsStep = workflow.NewLongStep("brain.results", analyseScans)

func analyseScans(r *workflow.Run, partial func(scanResults)) (scanResults, error) {
	p, err := planStep.Get(r)
	if err != nil {
		return scanResults{}, err
	}
	grouping := groupingSetting.Get(r)
	if grouping == hypergraph.Communities && len(p.regions) > community.MaxNodes {
		return scanResults{}, settingError(groupingSetting, fmt.Errorf(
			"communities can be found for up to %d regions, and there are %d; choose connected components",
			community.MaxNodes, len(p.regions)))
	}
	step := forEachScan(p, "Scans", p.groupingCost(r, grouping), withoutPartials(p.analyseScan))
	withPlan := func(results []scanResult) scanResults { return scanResults{plan: p, results: results} }
	return workflow.Then(step, withPlan)(r, partial)
}

// forEachScan returns the step that runs stepOf(i) for each scan i, and stores each result in the cache on
// disk. The cost is that of one scan, once it is read.
// A single scan passes on the progress and partial results of its own step.
func forEachScan[T any](p plan, label string, cost task.Cost, stepOf func(i int) workflow.Step[T]) workflow.Step[[]T] {
	if len(p.scans) == 1 {
		return workflow.Then(workflow.Persisted(label, stepOf(0)), func(only T) []T { return []T{only} })
	}
	return workflow.Loop[T]{
		Label:       label,
		Count:       len(p.scans),
		Cost:        cost.Plus(p.loadingCost()),
		ResultBytes: int64(temporal.EdgeCount(len(p.regions))), // a list of a quarter of the edges
		PersistEach: true,
		Item:        func(r *workflow.Run, i int) (T, error) { return stepOf(i).Get(r) },
	}.Step()
}

// withoutPartials adapts, for forEachScan, a function of a scan that has no partial results.
func withoutPartials[T any](compute func(r *workflow.Run, i int) (T, error)) func(i int) workflow.Step[T] {
	return func(i int) workflow.Step[T] {
		return func(r *workflow.Run, _ func(T)) (T, error) { return compute(r, i) }
	}
}

func (p plan) analyseScan(r *workflow.Run, i int) (scanResult, error) {
	method := groupingSetting.Get(r)
	if err := r.CheckCost(hypergraph.GroupingLabel, p.groupingCost(r, method)); err != nil {
		return scanResult{}, err
	}
	if method == hypergraph.Components {
		return scanComponentSteps.Of(i).Get(r)
	}
	seed := workflow.RandomStream(r, seedSetting, "hyperedges").At(i)
	return p.groupEdges(r, i, func(edges hypergraph.Edges) (hypergraph.Grouping, error) {
		return edges.Communities(r, seed)
	})
}

// scanComponentSteps find the connected components of one scan each, for its hyperedges and for its test.
var scanComponentSteps = workflow.NewSteps("brain.scanComponents", func(r *workflow.Run, i int) (scanResult, error) {
	p, err := planStep.Get(r)
	if err != nil {
		return scanResult{}, err
	}
	return p.groupEdges(r, i, func(edges hypergraph.Edges) (hypergraph.Grouping, error) { return edges.Connect(r) })
})

// groupEdges makes the edge series of scan i, and finds their hyperedges with a function.
func (p plan) groupEdges(
	r *workflow.Run, i int, group func(hypergraph.Edges) (hypergraph.Grouping, error),
) (scanResult, error) {
	net, err := p.networkOf(r, i)
	if err != nil {
		return scanResult{}, err
	}
	edges, err := hypergraph.Prepare(r, net)
	if err != nil {
		return scanResult{}, err
	}
	result := scanResult{Threshold: edges.Threshold}
	result.Grouping, err = group(edges)
	result.SortByStrength()
	result.Degrees = p.degreesOf(result.Grouping)
	return result, err
}

// degreesOf returns each region's hypergraph degree. All are 0 if the search for hyperedges was skipped.
func (p plan) degreesOf(grouping hypergraph.Grouping) workflow.Sample {
	grouping.Nodes = len(p.regions)
	return workflow.Map(grouping.Degrees(), func(degree int) float64 { return float64(degree) })
}

// resultMeans returns, for each subject with a condition, the mean of a measure over the subject's scans.
func (s scanResults) resultMeans(condition string, measure func(scanResult) float64) workflow.Sample {
	return s.subjectMeans(condition, len(s.results), func(i int) float64 { return measure(s.results[i]) })
}

// strengths returns each subject's ν under a condition.
func (s scanResults) strengths(condition string) workflow.Sample {
	return s.resultMeans(condition, func(result scanResult) float64 { return result.Totals.Strength })
}

// degreeOf returns the function that gives one region's hypergraph degree in scan i.
func (s scanResults) degreeOf(region int) func(i int) float64 {
	return func(i int) float64 { return s.results[i].Degrees[region] }
}

// meanDegrees returns each region's hypergraph degree under a condition, averaged over subjects.
func (s scanResults) meanDegrees(condition string) workflow.Sample {
	subjects := s.subjectsOf(condition, len(s.results))
	degrees := make(workflow.Sample, len(s.regions))
	for region := range degrees {
		degrees[region] = workflow.Sample(subjects.Means(s.degreeOf(region))).Mean()
	}
	return degrees
}

// fractionsInHyperedges returns, for each edge, the fraction of a condition's scans in which it belongs
// to a hyperedge.
func (s scanResults) fractionsInHyperedges(condition string) []float64 {
	scans := s.scansOf(condition, len(s.results))
	fractions := make([]float64, temporal.EdgeCount(len(s.regions)))
	for _, i := range scans {
		for _, hyperedge := range s.results[i].Hyperedges {
			for _, edge := range hyperedge.Edges {
				fractions[edge]++
			}
		}
	}
	for edge := range fractions {
		fractions[edge] /= float64(len(scans))
	}
	return fractions
}
