package oscillators

import (
	"slices"

	"weft/app/workflow"
	"weft/compute/note"
	"weft/compute/significance"
)

type jsonFloat = workflow.JSONFloat

// summary is the content of results.json.
type summary struct {
	Threshold  jsonFloat          `json:"threshold"`
	CrossLinks int64              `json:"cross_links"`
	Strength   jsonFloat          `json:"strength"`
	Shuffled   nullSummary        `json:"null_strength"`
	Uncoupled  nullSummary        `json:"uncoupled_strength"`
	CoEvolving *bool              `json:"co_evolving"`
	Fractions  fractions          `json:"fractions"`
	Modularity jsonFloat          `json:"modularity"`
	Hyperedges []hyperedgeSummary `json:"hyperedges"`
	Checks     []string           `json:"checks"`
}

type nullSummary struct {
	Mean jsonFloat `json:"mean"`
	SD   jsonFloat `json:"sd"`
	P    jsonFloat `json:"p"`
}

type fractions struct {
	Within  jsonFloat `json:"within"`
	Between jsonFloat `json:"between"`
	Across  jsonFloat `json:"across"`
}

type hyperedgeSummary struct {
	Edges   int    `json:"edges"`
	Within  int    `json:"within"`
	Profile string `json:"profile"`
}

func (c crossLinks) summariseNulls(nulls workflow.Sample) nullSummary {
	return nullSummary{
		Mean: jsonFloat(nulls.Mean()),
		SD:   jsonFloat(nulls.SD()),
		P:    jsonFloat(significance.MonteCarloP(c.totals.Strength, nulls)),
	}
}

// coEvolving reports whether ν significantly exceeds that of the uncoupled runs. It is false if κ = 0,
// because the data are then one more uncoupled run, which is the largest one time in twenty.
func (c crossLinks) coEvolving(uncoupled workflow.Sample) bool {
	return c.model.Coupling > 0 && c.summariseNulls(uncoupled).P <= significance.Level
}

func summarise(r *workflow.Run) (s summary, err error) {
	workflow.Foresee(r, nullTestStep, hyperedgeStep)
	t, err := nullTestStep.Get(r)
	if err != nil {
		return s, err
	}
	m, err := mixingSteps.Of(0).Get(r)
	if err != nil {
		return s, err
	}
	g, err := hyperedgeStep.Get(r)
	if err != nil {
		return s, err
	}
	s = summary{
		Threshold:  jsonFloat(t.edges.Threshold),
		CrossLinks: t.totals.Links,
		Strength:   jsonFloat(t.totals.Strength),
		Shuffled:   t.summariseNulls(t.shuffled),
		Uncoupled:  t.summariseNulls(t.uncoupled),
		Fractions:  fractions{Within: jsonFloat(m.Within), Between: jsonFloat(m.Between), Across: jsonFloat(m.Across)},
		Modularity: jsonFloat(g.found.Modularity),
		Checks:     note.Texts(slices.Concat(t.notes(), t.fewNulls, g.notes(), t.inputNotes)),
	}
	if len(t.uncoupled) > 0 {
		s.CoEvolving = new(t.coEvolving(t.uncoupled))
	}
	if !g.found.Skipped {
		s.Hyperedges = []hyperedgeSummary{}
	}
	for _, h := range g.hyperedges {
		s.Hyperedges = append(s.Hyperedges, hyperedgeSummary{
			Edges:   len(h.edges),
			Within:  h.within,
			Profile: h.shape.String(),
		})
	}
	return s, nil
}
