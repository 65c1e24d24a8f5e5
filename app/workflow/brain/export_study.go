package brain

import (
	"weft/app/workflow"
	"weft/app/workflow/hypergraph"
	"weft/app/workflow/model"
	"weft/compute/crosslink"
	"weft/compute/glm"
	"weft/compute/significance"
	"weft/internal/notation"
)

// studySummary is the field "study" of results.json.
type studySummary struct {
	model.Summary
	// Across is the value of the setting that is in use.
	Across     string             `json:"across"`
	Regions    int                `json:"regions"`
	Hyperedges []hyperedgeSummary `json:"hyperedges"`
	// Agreement is the adjusted Rand index between the hyperedges of two halves of the subjects.
	Agreement  *jsonFloat         `json:"agreement"`
	Components []componentSummary `json:"components"`
	Families   []familySummary    `json:"families"`
}

type hyperedgeSummary struct {
	Edges       int       `json:"edges"`
	Hubs        []string  `json:"hubs"`
	Replication jsonFloat `json:"replication"`
	// Profile is there only across shared time.
	Profile *profileSummary `json:"profile,omitempty"`
}

type profileSummary struct {
	R          jsonFloat      `json:"r"`
	CorrectedP jsonFloat      `json:"corrected_p"`
	Events     []eventSummary `json:"events"`
}

type eventSummary struct {
	Event      string    `json:"event"`
	Difference estimate  `json:"difference"`
	CorrectedP jsonFloat `json:"corrected_p"`
}

type componentSummary struct {
	Contrast   string    `json:"contrast"`
	Edges      int       `json:"edges"`
	Hubs       []string  `json:"hubs"`
	Sign       int       `json:"sign"`
	CorrectedP jsonFloat `json:"corrected_p"`
}

type familySummary struct {
	Family     string    `json:"family"`
	P          jsonFloat `json:"p"`
	CorrectedP jsonFloat `json:"corrected_p"`
}

// studyResults are all the tests of a study's model.
type studyResults struct {
	overview
	// scores are the tests of co-evolution. They are empty unless the analysis is across time.
	scores model.Tests
}

// studyResultsOf computes what the study has. A single subject and the synthetic cohort have no tests of connectivity.
func studyResultsOf(r *workflow.Run) (s studyResults, err error) {
	if s.dataset, err = datasetStep.Get(r); err != nil {
		return s, err
	}
	if s.model, err = modelStep.Get(r); err != nil {
		return s, err
	}
	if s.across == acrossTime {
		workflow.Foresee(r, scoreTestsStep)
	}
	if !s.isCohort && s.subjectCount() > 1 {
		if s.overview, err = overviewStep.Get(r); err != nil {
			return s, err
		}
	}
	if s.across != acrossTime {
		return s, nil
	}
	scores, err := scoreTestsStep.Get(r)
	s.scores = scores.tests
	return s, err
}

func (s studyResults) summary() studySummary {
	summary := studySummary{
		Summary:    s.model.Summarise(s.exclusions, append([]model.Tests{s.scores}, s.families...)...),
		Across:     string(s.across.alternative().Value),
		Regions:    len(s.regions),
		Hyperedges: []hyperedgeSummary{},
		Components: []componentSummary{},
		Families:   []familySummary{},
	}
	if s.hasStudyHyperedges() {
		summary.Agreement = new(jsonFloat(s.hyperedges.Agreement))
	}
	for i, hyperedge := range s.hyperedges.Hyperedges {
		summary.Hyperedges = append(summary.Hyperedges, hyperedgeSummary{
			Edges:       len(hyperedge.Edges),
			Hubs:        s.layout.hubs(hyperedge.Edges),
			Replication: jsonFloat(hyperedge.Replication),
			Profile:     s.hyperedges.profileSummary(i),
		})
	}
	for _, c := range s.components {
		summary.Components = append(summary.Components, componentSummary{
			Contrast:   s.model.ContrastName(c.contrast),
			Edges:      len(c.Edges),
			Hubs:       s.layout.hubs(c.Edges),
			Sign:       c.Sign,
			CorrectedP: jsonFloat(c.CorrectedP),
		})
	}
	for _, f := range s.results() {
		summary.Families = append(summary.Families,
			familySummary{Family: f.key, P: jsonFloat(f.p), CorrectedP: jsonFloat(f.correctedP)})
	}
	return summary
}

func (h studyHyperedges) profileSummary(hyperedge int) *profileSummary {
	if h.Profiles == nil {
		return nil
	}
	profile := h.Profiles[hyperedge]
	summary := &profileSummary{
		R:          jsonFloat(profile.R),
		CorrectedP: jsonFloat(profile.CorrectedP),
		Events:     []eventSummary{},
	}
	for i, c := range profile.Contrasts {
		summary.Events = append(summary.Events, eventSummary{
			Event: h.Timing.TypeNames[i], Difference: estimateOf(c.Difference), CorrectedP: jsonFloat(c.CorrectedP),
		})
	}
	return summary
}

type comparisonSummary struct {
	Measure  string `json:"measure"`
	Contrast string `json:"contrast"`
	// First and Second are the levels of the effect's first column, and Subjects counts those at each.
	First       *string   `json:"first"`
	Second      *string   `json:"second"`
	Test        string    `json:"test"`
	Subjects    [2]int    `json:"subjects"`
	Difference  estimate  `json:"difference"`
	Effect      estimate  `json:"effect"`
	P           jsonFloat `json:"p"`
	CorrectedP  jsonFloat `json:"corrected_p"`
	AdjustedFor *string   `json:"adjusted_for"`
}

type estimate struct {
	Value jsonFloat `json:"value"`
	Low   jsonFloat `json:"low"`
	High  jsonFloat `json:"high"`
}

func estimateOf(e significance.Estimate) estimate {
	return estimate{Value: jsonFloat(e.Value), Low: jsonFloat(e.Low), High: jsonFloat(e.High)}
}

// testNames name a test by the kind of its only term.
var testNames = map[glm.TermKind]string{
	glm.Between: "unpaired", glm.Within: "paired", glm.Slope: "slope", glm.AllLevels: "F",
}

func summariseComparison(t model.Tests, test model.Test) comparisonSummary {
	c := t.Design.Contrasts[test.Contrast]
	term := c.Terms[0]
	summary := comparisonSummary{
		Measure:     t.Measures[test.Measure].Key,
		Contrast:    t.ContrastName(test.Contrast),
		Test:        testNames[term.Kind],
		Subjects:    [2]int{len(c.Subjects), len(c.Subjects)},
		Difference:  estimateOf(test.Estimate),
		Effect:      estimateOf(test.Effect),
		P:           jsonFloat(test.P),
		CorrectedP:  jsonFloat(test.CorrectedP),
		AdjustedFor: nilIfEmpty(notation.List(c.Adjusted)),
	}
	if len(c.Terms) > 1 {
		summary.Test = "interaction"
	}
	if term.Kind == glm.Between || term.Kind == glm.Within {
		summary.First = &t.Effect[0].Levels[term.Levels[0]].Value
		summary.Second = &t.Effect[0].Levels[term.Levels[1]].Value
	}
	for side := 0; term.Kind == glm.Between && side < 2; side++ {
		summary.Subjects[side] = countFunc(
			c.Subjects,
			func(s glm.Subject) bool { return s.Levels[0] == term.Levels[side] },
		)
	}
	return summary
}

// subjectFiles give subjects.csv with every measure, and the table of exclusions.
func subjectFiles(r *workflow.Run) ([]workflow.DataFile, error) {
	s, err := studyResultsOf(r)
	if err != nil || s.subjectCount() < 2 {
		return nil, err
	}
	families := []model.Family{s.scores.Family}
	for _, t := range s.families {
		families = append(families, t.Family)
	}
	if s.across == acrossTime {
		t, err := degreeTestsStep.Get(r)
		if err != nil {
			return nil, err
		}
		families = append(families, t.tests.Family)
	}
	return s.model.Files(s.origin.String(), s.exclusions, families...), nil
}

// studyHyperedgeFiles give the edges of the hyperedges of the whole study.
func studyHyperedgeFiles(r *workflow.Run) ([]workflow.DataFile, error) {
	d, err := datasetStep.Get(r)
	if err != nil || !d.hasStudyHyperedges() {
		return nil, err
	}
	layout, err := layoutStep.Get(r)
	if err != nil {
		return nil, err
	}
	found, err := studyHyperedgesStep.Get(r)
	graph := crosslink.Hypergraph{Nodes: len(d.regions)}
	for _, hyperedge := range found.Hyperedges {
		graph.Hyperedges = append(graph.Hyperedges, crosslink.Hyperedge{Edges: hyperedge.Edges})
	}
	about := "Hyperedges across " + d.across.String() + ", from " + d.source + "."
	return hypergraph.Files("study", graph, layout.names, d.origin.String(), about), err
}
