package brain

import (
	"math"
	"slices"

	"weft/app/workflow"
	"weft/app/workflow/hyper"
	"weft/compute/significance"
	"weft/compute/task"
	"weft/plots"
	"weft/plots/notation"
)

// nullKind is a way to make data without co-evolution.
type nullKind int

const (
	// shuffle permutes each edge's series.
	shuffle nullKind = iota
	// independent scrambles the Fourier phases of each region, or of each edge of a temporal network.
	independent
	// stationary gives all regions the same random phases.
	stationary
	// shift rotates each edge's series in time.
	shift
	nullKinds
)

func (k nullKind) String() string {
	return [...]string{"shuffle", "independent", "stationary", "shift"}[k]
}

func (k nullKind) style() plots.Style {
	style := plots.Style{Colour: plots.Grey, Dash: plots.NoLine, Marker: []plots.Marker{plots.Wedge, plots.Triangle, plots.Circle, plots.Circle}[k], Hollow: true, Scale: 0.9}
	if k >= stationary {
		style.Colour = plots.Vermilion
	}
	return style
}

// nullKinds returns the kinds that fit the study, the weakest first.
func (s study) nullKinds() []nullKind {
	if s.temporal {
		return []nullKind{shuffle, independent, shift}
	}
	return []nullKind{shuffle, independent, stationary}
}

// judge returns the kind on which the verdict rests. A temporal network must beat
// two: scrambled phases make sparse edges look normal, and shifts break a trend.
func (s study) judge(p func(nullKind) float64) nullKind {
	switch {
	case !s.temporal:
		return stationary
	case p(independent) > p(shift):
		return independent
	}
	return shift
}

// verdict completes "The edges …".
func (s study) verdict(p float64) string {
	than := "steady correlations would give"
	if s.temporal {
		than = "independent edges would"
	}
	if p <= significance.Level {
		return "co-evolve more than " + than
	}
	return "are not shown to co-evolve more than " + than
}

// surrogate is one null network. Its strength is NaN if it was not made, and
// shuffles have no sizes.
type surrogate struct {
	Strength float64
	Sizes    census // of its connected components
}

// draw has a surrogate of each kind.
type draw [nullKinds]surrogate

// nullSet is the nulls of one scan.
type nullSet struct {
	// Spikes are the samples that look like head motion. The stationary nulls are
	// made with them censored, and Censored is then the scan's own ν without them.
	Spikes   []int
	Censored float64
	Draws    []draw
}

// trial is one scan against its nulls.
type trial struct {
	nullSet
	strength float64
}

func (t trial) strengths(kind nullKind) workflow.Sample {
	return workflow.Pick(t.Draws, func(d draw) float64 { return d[kind].Strength }).Defined()
}

// judged is the ν on which the verdict rests.
func (t trial) judged() float64 {
	if len(t.Spikes) > 0 {
		return t.Censored
	}
	return t.strength
}

// observed is the ν that a kind of null is compared with.
func (t trial) observed(kind nullKind) float64 {
	if kind == stationary {
		return t.judged()
	}
	return t.strength
}

func (t trial) p(kind nullKind) float64 {
	return significance.AgainstNulls(t.observed(kind), t.strengths(kind))
}

// makers hold, for each kind of null that fits, how one is made.
type makers [nullKinds]func(r *workflow.Run, seed task.Seed) (hyper.Edges, error)

// prepare returns the nulls of a scan before any draws, and their makers.
func (p plan) prepare(r *workflow.Run, member int) (t nullSet, m makers, err error) {
	data, err := p.load(r, member)
	if err != nil {
		return t, m, err
	}
	edges, err := data.edges(r)
	if err != nil {
		return t, m, err
	}
	judged, strictest, err := data.strictest(r)
	if err != nil {
		return t, m, err
	}
	scrambled, err := data.scrambled(r)
	if err != nil {
		return t, m, err
	}
	m[shuffle] = edges.Shuffle
	for kind, null := range map[nullKind]surrogates{independent: scrambled, p.strictestKind(): strictest} {
		m[kind] = func(r *workflow.Run, seed task.Seed) (hyper.Edges, error) { return null(seed).edges(r) }
	}
	if t.Spikes = judged.windows.Censored; len(t.Spikes) > 0 {
		if edges, err = judged.edges(r); err == nil {
			t.Censored, err = edges.Strength(r)
		}
	}
	return t, m, err
}

// test names a scan by its index, and how many nulls it gets of the kinds that
// the verdict rests on.
type test struct{ scan, decisive int }

// drawnForAll gives each scan so many nulls of the kinds that the verdict rests on.
var drawnForAll = workflow.NewLongSteps(func(r *workflow.Run, decisive int, partial func([]nullSet)) ([]nullSet, error) {
	p, err := planned.Get(r)
	if err != nil {
		return nil, err
	}
	label, usual := "Scans against their nulls", p.nullCount(r)
	if decisive > usual {
		label = "More nulls for a close result"
	}
	cost := p.cost(r).Times(decisive + 2*usual).Plus(task.Cost{Bytes: p.cost(r).Bytes})
	return overScans(p, label, cost, func(i int) workflow.Step[nullSet] { return drawn.Of(test{i, decisive}) })(r, partial)
})

var drawn = workflow.NewLongSteps(func(r *workflow.Run, key test, partial func(nullSet)) (t nullSet, err error) {
	p, err := planned.Get(r)
	if err != nil {
		return t, err
	}
	t, m, err := p.prepare(r, key.scan)
	if err != nil {
		return t, err
	}
	usual := p.nullCount(r)
	draws := workflow.Loop[draw]{Label: "Nulls of each kind", Count: key.decisive, Cost: p.cost(r).Times(3), Item: func(r *workflow.Run, n int) (d draw, err error) {
		for kind := range nullKinds {
			decides := kind == stationary || p.temporal && kind != shuffle
			if d[kind].Strength = math.NaN(); m[kind] != nil && (n < usual || decides) && err == nil {
				d[kind], err = m.measure(r, kind, stream(r, kind.String()).At(key.scan).At(n))
			}
		}
		return d, err
	}}
	return workflow.Then(draws.Step(), func(some []draw) nullSet { return nullSet{t.Spikes, t.Censored, some} })(r, partial)
})

func (m makers) measure(r *workflow.Run, kind nullKind, seed task.Seed) (s surrogate, err error) {
	edges, err := m[kind](r, seed)
	if err != nil {
		return s, err
	}
	if kind == shuffle {
		s.Strength, err = edges.Strength(r)
		return s, err
	}
	found, err := edges.Group(r, hyper.Components, seed)
	return surrogate{found.Tally.Strength, sizing.In(r).census(found.Hypergraph)}, err
}

func (p plan) nullCount(r *workflow.Run) int {
	if n, given := nulls.Given(r); given {
		return n
	}
	if slices.ContainsFunc(p.conditions, func(condition string) bool { return !p.flipsSigns(condition) }) {
		return nullsAlone
	}
	return nullsInGroup
}

// label names the null in a legend.
func (k nullKind) label() string { return notation.Capital(k.String()) + " null" }
