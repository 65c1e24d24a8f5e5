package survey

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"weft/app/workflow"
	"weft/app/workflow/model"
	"weft/app/workflow/weighted"
	"weft/compute/network"
	"weft/compute/note"
	"weft/compute/task"
	"weft/compute/weights"
	"weft/internal/notation"
)

// densityCount is the number of equal steps up to the highest density.
const densityCount = 6

var highestDensity = &workflow.Number[float64]{
	SettingInfo: workflow.SettingInfo{
		Key:        "highest-density",
		Name:       "Highest density, %",
		Help:       "The networks are compared at six equally spaced densities up to this one",
		Scope:      workflow.WithInput,
		NotInPaper: true,
	},
	Default: 30,
	Min:     0.1,
	Max:     100,
}

// densityResult holds some measures of the opened networks at several densities.
type densityResult struct {
	// percents are the densities. There are none if the networks cannot be cut.
	percents []float64
	measures []model.Measure
	// Family has the first of the measures at each density, then the second, and so on.
	model.Family
	notes []note.Note
}

// cutMeasures are the measures of one network at one density.
type cutMeasures struct {
	RCL, RankRCL, M float64
	Unstable        bool
}

// densityMeasures are the measures that are followed across densities.
var densityMeasures = []struct {
	model.Measure
	of func(cutMeasures) float64
}{
	{Measure: rclMeasure.Measure, of: func(c cutMeasures) float64 { return c.RCL }},
	{Measure: rankRCLMeasure.Measure, of: func(c cutMeasures) float64 { return c.RankRCL }},
	{Measure: asymmetryMeasure.Measure, of: func(c cutMeasures) float64 { return c.M }},
}

var densitiesStep = workflow.NewStep("survey.densities", measureDensities)

func measureDensities(r *workflow.Run) (d densityResult, err error) {
	opened, err := weighted.InputsStep.Get(r)
	if err != nil {
		return d, err
	}
	highest := highestDensity.Get(r)
	networks, err := weighted.DenseNetworks(r, highest)
	isWhole := func(g *network.Network) bool { return !weights.Cuttable(g) || g.Links() == 0 }
	if err != nil || slices.ContainsFunc(networks, isWhole) {
		return d, err
	}
	available := workflow.Map(networks, func(g *network.Network) float64 { return 100 * weights.UncutDensity(g) })
	sparsest := slices.Min(available)
	d.percents = densitySteps(min(highest, sparsest))
	if sparsest < highest {
		d.notes = append(d.notes, note.Info(fmt.Sprintf("The densities end at %s, because %s has links in only %.3g%% "+
			"of its pairs.", formatPercent(slices.Max(d.percents)), opened[slices.Index(available, sparsest)].Label(),
			sparsest)))
	}
	results, err := cutLoop(r, networks, d.percents).Persisted().Get(r)
	if err != nil {
		return d, err
	}
	d.add(slices.Collect(slices.Chunk(results, len(networks))))
	return d, nil
}

// densitySteps returns equal steps up to a percentage. The step is rounded down to two significant digits.
func densitySteps(highest float64) []float64 {
	const roundingError = 1e-9
	scale := math.Pow(10, 1-math.Floor(math.Log10(highest/densityCount)))
	step := math.Floor(highest/densityCount*scale + roundingError)
	percents := make([]float64, densityCount)
	for i := range percents {
		percents[i] = float64(i+1) * step / scale
	}
	return percents
}

func formatPercent(percent float64) string { return strconv.FormatFloat(percent, 'f', -1, 64) + "%" }

// cutLoop measures each network at the first density, then at the second, and so on. It has the seeds of the other
// panels, so that it agrees with them at their density.
func cutLoop(r *workflow.Run, networks []*network.Network, percents []float64) workflow.Loop[cutMeasures] {
	options := weighted.Options(r, weighted.PruningRepeats.Get(r))
	pruningSeed := networkSeed(r).For("prune")
	cost := weighted.PruningCost(networks[0], options)
	cost.Seconds *= workflow.Sample(percents).Mean() / (100 * weights.Density(networks[0]))
	return workflow.Loop[cutMeasures]{
		Label:     "Densities",
		Count:     len(networks) * len(percents),
		Cost:      cost,
		Divisible: true,
		Item: func(r *workflow.Run, i int) (cutMeasures, error) {
			g, err := weighted.CutToDensity(r.Context(), networks[i%len(networks)], percents[i/len(networks)]/100)
			if err != nil {
				return cutMeasures{}, err
			}
			return measureCut(r.Context(), g, options, pruningSeed)
		},
	}
}

func measureCut(ctx context.Context, g *network.Network, options weights.Options, seed task.Seed) (cutMeasures, error) {
	overlap, err := weights.LinkOverlap(ctx, g, options.Neighbourhood)
	measures := cutMeasures{RCL: overlap.R, RankRCL: overlap.RankR, M: math.NaN()}
	if err != nil || options.Repeats == 0 {
		return measures, err
	}
	pruning, err := weights.Robustness(ctx, g, options, seed)
	measures.M = pruning.M
	measures.Unstable = pruning.Unstable
	return measures, err
}

// add takes the results of the networks at each density. It leaves out a measure that is always undefined.
func (d *densityResult) add(byDensity [][]cutMeasures) {
	d.Family = model.Family{Key: "densities", Plural: "combinations of measure and density"}
	for _, measure := range densityMeasures {
		if workflow.Map(slices.Concat(byDensity...), measure.of).Defined() == nil {
			continue
		}
		d.measures = append(d.measures, measure.Measure)
		for k, results := range byDensity {
			at := " at a density of " + formatPercent(d.percents[k])
			d.Measures = append(d.Measures, model.Measure{
				Key:    measure.Key + ":" + formatPercent(d.percents[k]),
				Name:   measure.Name + at,
				Label:  measure.Label + at,
				Values: workflow.Map(results, measure.of),
			})
		}
	}
	var unstable []string
	for k, results := range byDensity {
		if 2*countOf(results, func(c cutMeasures) bool { return c.Unstable }) > len(results) {
			unstable = append(unstable, formatPercent(d.percents[k]))
		}
	}
	if unstable != nil {
		d.notes = append(d.notes, note.Warning("M is unstable in most networks at "+notation.List(unstable)+
			", where their null networks are nearly as clustered as they are."))
	}
}

func (d densityResult) describe(text *workflow.MethodsText) {
	var names []string
	for _, measure := range d.measures {
		names = append(names, measure.Name)
	}
	text.Addf("To show how the results depend on the threshold, each network was cut to its strongest "+
		"links at densities from %v to %v in steps of %v, with ties broken at random, and %v were computed at each.",
		formatPercent(d.percents[0]), formatPercent(slices.Max(d.percents)), formatPercent(d.percents[0]),
		notation.List(names))
}
