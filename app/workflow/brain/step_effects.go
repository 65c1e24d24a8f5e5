package brain

import (
	"fmt"
	"slices"

	"weft/app/workflow"
	"weft/app/workflow/hypergraph"
	"weft/app/workflow/model"
	"weft/compute/glm"
	"weft/compute/index"
	"weft/compute/population"
	"weft/compute/task"
	"weft/compute/temporal"
)

// connectivityStudy is the static connectivity of the scans, with the layout of their regions and the study's model.
type connectivityStudy struct {
	wholeScans
	layout regionLayout
	model  model.Study
}

func connectivityStudyOf(r *workflow.Run) (s connectivityStudy, err error) {
	if s.model, err = modelStep.Get(r); err != nil {
		return s, err
	}
	if s.layout, err = layoutStep.Get(r); err != nil {
		return s, err
	}
	s.wholeScans, err = wholeScansStep.Get(r)
	return s, err
}

// connectivityTests holds the tests of one family of measures of static connectivity.
type connectivityTests struct {
	connectivityStudy
	tests model.Tests
}

// Each of these steps tests one family.
var (
	meanTestStep    = newFamilyStep("mean", connectivityStudy.meanFamily)
	systemTestsStep = newFamilyStep("systems", connectivityStudy.systemFamily)
	regionTestsStep = newFamilyStep("regions", connectivityStudy.regionFamily)
)

func newFamilyStep(name string, family func(connectivityStudy) model.Family) workflow.Step[connectivityTests] {
	return workflow.NewStep("brain.tests."+name, func(r *workflow.Run) (t connectivityTests, err error) {
		if t.connectivityStudy, err = connectivityStudyOf(r); err != nil {
			return t, err
		}
		t.tests, err = storedTests(r, t.model, family(t.connectivityStudy))
		return t, err
	})
}

// storedTests tests a family of measures, or takes the tests from the store of a job.
func storedTests(r *workflow.Run, s model.Study, family model.Family) (model.Tests, error) {
	results, err := workflow.PersistInJob(r, family.Key, func() ([][]glm.Result, error) {
		tests, err := s.Test(r.Context(), family)
		return tests.Results, err
	})
	return model.Tests{Study: s, Family: family, Results: results}, err
}

// meansOf returns each scan's mean connectivity over some edges.
func (w wholeScans) meansOf(edges []int32) workflow.Sample {
	return workflow.Map(w.edges, population.Hyperedge{Edges: edges}.Mean)
}

const meanConnectivityKey = "mean_connectivity"

func (s connectivityStudy) meanFamily() model.Family {
	mean := model.Measure{
		Key:    meanConnectivityKey,
		Name:   "mean connectivity",
		Label:  "Mean connectivity",
		Values: s.meansOf(index.Range[int32](len(s.edges[0]))),
	}
	return model.Family{Key: "overall", Plural: "means", Measures: []model.Measure{mean}}
}

// systemPair is two systems with the edges between them, or one with the edges within it. Its b is at most its a.
type systemPair struct {
	a, b  int
	edges []int32
}

// systemPairs returns the pairs of systems that have an edge, or nil if no systems are known.
func (l regionLayout) systemPairs() []systemPair {
	names, of := l.systemIndex()
	if len(names) < 2 {
		return nil
	}
	pairs := make([]systemPair, len(names)*len(names))
	for edge, ends := range temporal.Pairs(len(of)) {
		a, b := max(of[ends.I], of[ends.J]), min(of[ends.I], of[ends.J])
		pair := &pairs[a*len(names)+b]
		*pair = systemPair{a: a, b: b, edges: append(pair.edges, int32(edge))}
	}
	return slices.DeleteFunc(pairs, func(pair systemPair) bool { return pair.edges == nil })
}

func (s connectivityStudy) systemFamily() model.Family {
	family := model.Family{Key: "systems", Plural: "pairs of systems"}
	names, _ := s.layout.systemIndex()
	for _, pair := range s.layout.systemPairs() {
		first, second := min(names[pair.a], names[pair.b]), max(names[pair.a], names[pair.b])
		measure := model.Measure{
			Key:    "system:" + first + "/" + second,
			Name:   fmt.Sprintf("connectivity between the %s and %s systems", first, second),
			Label:  first + " with " + second,
			Values: s.meansOf(pair.edges),
		}
		if pair.a == pair.b {
			measure.Name = fmt.Sprintf("connectivity within the %s system", first)
			measure.Label = "Within " + first
		}
		family.Measures = append(family.Measures, measure)
	}
	return family
}

// regionFamily has the mean connectivity of each region with all the others.
func (s connectivityStudy) regionFamily() model.Family {
	edges := make([][]int32, len(s.regions))
	for edge, ends := range temporal.Pairs(len(s.regions)) {
		edges[ends.I] = append(edges[ends.I], int32(edge))
		edges[ends.J] = append(edges[ends.J], int32(edge))
	}
	values := func(region int) workflow.Sample { return s.meansOf(edges[region]) }
	return s.familyOfRegions(s.layout, "region", "the connectivity", values)
}

// familyOfRegions has one measure of each region. The key starts those of the measures, and the noun names them.
func (p plan) familyOfRegions(
	layout regionLayout, key, noun string, values func(region int) workflow.Sample,
) model.Family {
	family := model.Family{Key: key + "s", Plural: p.words.nodes}
	for region, name := range layout.distinctNames() {
		family.Measures = append(family.Measures, model.Measure{
			Key:    key + ":" + name,
			Name:   noun + " of " + p.shortNodeName(name),
			Label:  name,
			Values: values(region),
		})
	}
	return family
}

// hyperedgeTests holds the hyperedges of a study, with the test of each subject's mean over each.
type hyperedgeTests struct {
	connectivityTests
	studyHyperedges
}

// hyperedgeTestsStep adjusts for the mean connectivity too, since the hyperedges were found without it.
var hyperedgeTestsStep = workflow.NewStep("brain.tests.hyperedges", testStudyHyperedges)

func testStudyHyperedges(r *workflow.Run) (t hyperedgeTests, err error) {
	if t.connectivityStudy, err = connectivityStudyOf(r); err != nil {
		return t, err
	}
	if t.studyHyperedges, err = studyHyperedgesStep.Get(r); err != nil {
		return t, err
	}
	family := model.Family{Key: "hyperedges", Plural: "hyperedges"}
	for i, hyperedge := range t.Hyperedges {
		family.Measures = append(family.Measures, model.Measure{
			Key:    fmt.Sprint("hyperedge:", i+1),
			Name:   fmt.Sprint("the connectivity of hyperedge ", i+1),
			Label:  hypergraph.Name(i),
			Values: t.meansOf(hyperedge.Edges),
		})
	}
	mean := model.Column{Name: "mean connectivity", Numbers: t.meanFamily().Measures[0].Values}
	adjusted := t.model.With(t.model.Effect, append(slices.Clip(t.model.Adjust), mean))
	adjusted.Notes = t.model.Notes
	t.tests, err = storedTests(r, adjusted, family)
	return t, err
}

// testsEdges reports whether the network-based statistic is asked for.
func testsEdges(r *workflow.Run) bool { return edgePermutationsSetting.Get(r) > 0 }

// componentSteps compute the network-based statistic of each contrast of the model.
var componentSteps = workflow.NewSteps("brain.tests.edges", func(r *workflow.Run, contrast int) (glm.NBS, error) {
	s, err := modelStep.Get(r)
	if err != nil {
		return glm.NBS{}, err
	}
	p, err := wholeScanPlanStep.Get(r)
	if err != nil {
		return glm.NBS{}, err
	}
	const label = "Network-based statistic"
	options := glm.NBSOptions{Threshold: edgeThresholdSetting.Get(r), Permutations: edgePermutationsSetting.Get(r)}
	seed := workflow.RandomStream(r, seedSetting, "edges").At(contrast)
	return workflow.PersistInJob(r, "components", func() (glm.NBS, error) {
		c := s.Design.Contrasts[contrast]
		cost := c.ComponentsCost(temporal.EdgeCount(len(p.regions)), options, task.Workers(r.Context()))
		if err := r.CheckCost(label, cost); err != nil {
			return glm.NBS{}, err
		}
		w, err := wholeScansStep.Get(r)
		if err != nil {
			return glm.NBS{}, err
		}
		ctx := task.Named(r.Context(), label)
		return c.Components(ctx, w.edges, len(w.regions), options, seed)
	})
})
