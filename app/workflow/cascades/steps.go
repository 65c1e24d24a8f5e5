package cascades

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"weft/app/library"
	"weft/app/workflow"
	"weft/app/workflow/weighted"
	"weft/compute/cascade"
	"weft/compute/network"
	"weft/compute/task"
	"weft/plots"
	"weft/plots/notation"
)

// wiring holds the network of each realisation.
type wiring struct {
	networks []*network.Network
	// origin fills the data column of a table, and source ends a caption.
	origin, source string
	note           string // for the figure
	checks         []workflow.Check
}

func stream(r *workflow.Run, purpose string) task.Seed { return task.Seed(seed.In(r)).For(purpose) }

var wired = workflow.NewStep(func(r *workflow.Run) (w wiring, err error) {
	n := realisations.In(r)
	switch opened, err := weighted.Inputs.Get(r); {
	case err != nil:
		return w, err
	case len(opened) > 1:
		return w, errors.New("cascades run on one network at a time; open a single file")
	case len(opened) == 1:
		in := opened[0].Input
		return wiring{networks: slices.Repeat([]*network.Network{opened[0].Network}, n), origin: "simulated on " + in.Origin.String(), checks: opened[0].Checks,
			source: fmt.Sprintf("Simulated on the links of %s, with new weights; %s.", in.Describe(), notation.Count(n, "realisation")),
			note:   "Simulated on " + in.Origin.Mark(in.Title)}, nil
	}
	for i := range n {
		g, err := topology.In(r).Wire(r, nodes.In(r), stream(r, "wiring").At(i))
		if err != nil {
			return w, err
		}
		w.networks = append(w.networks, g)
	}
	w.origin, w.source = library.Simulated, fmt.Sprintf("Simulated with the paper’s model, on %s of %d nodes.", notation.Count(n, topology.In(r).String()+" network"), nodes.In(r))
	return w, nil
})

func (w wiring) finish(view workflow.View) workflow.View {
	view.Caption += " " + w.source
	view.Figure.Note, view.Checks = w.note, slices.Concat(view.Checks, w.checks)
	return view
}

// lesson is one realisation of one rule.
type lesson struct {
	rule        cascade.Rule
	realisation int
	// followed adds the measurements along the way, which do not change what is learned.
	followed bool
}

// learningIn returns the run's way of learning, without its rule.
func learningIn(r *workflow.Run, followed bool) cascade.Learning {
	learning := cascade.Learning{
		Cascades: cascadeCount.In(r), Checkpoints: 1,
		Sigma: sigma.In(r), Rate: rate.In(r), MaxWeight: maxWeight.In(r), Spread: spread.In(r), Saturation: saturation.In(r),
	}
	if followed {
		learning.Checkpoints, learning.Probes, learning.Measure = checkpoints.In(r), probes.In(r), weighted.Options(r, weighted.Repeats.In(r))
	}
	return learning
}

// cost is that of one course, on average over some rules. Those for a numbered step
// can end each cascade early.
func cost(g *network.Network, l cascade.Learning, chosen []cascade.Rule) task.Cost {
	const numberedStep = 5e-6
	whole := 1e-7 + 1.2e-9*float64(g.Nodes) + 0.24e-9*float64(g.Links()) // seconds for a cascade
	each := workflow.Pick(chosen, func(rule cascade.Rule) float64 {
		return cmp.Or(map[string]float64{"Last": whole, "All": 2.7 * whole}[rule.String()], min(whole, numberedStep))
	})
	measuring := weighted.PruningCost(g, l.Measure).Times(2).Plus(task.Cost{Seconds: whole * float64(l.Probes)})
	return measuring.Times(l.Checkpoints + 1).Plus(task.Cost{Seconds: each.Mean() * float64(l.Cascades)})
}

var taught = workflow.NewSteps(func(r *workflow.Run, l lesson) (cascade.Course, error) {
	w, err := wired.Get(r)
	if err != nil {
		return cascade.Course{}, err
	}
	learning := learningIn(r, l.followed)
	learning.Rule = l.rule
	course, err := learning.Run(r.Context(), w.networks[l.realisation], stream(r, l.rule.String()).At(l.realisation))
	// Of the many courses that are followed, only each rule's first network is ever asked for.
	if l.followed {
		if course.Before = nil; l.realisation > 0 {
			course.After = nil
		}
	}
	return course, err
})

// history is the realisations of one rule.
type history struct {
	rule    cascade.Rule
	courses []cascade.Course
}

// schooling is the histories so far of some rules.
type schooling struct {
	wiring
	histories []history
}

// school teaches each rule to each realisation, inside a declared step.
func school(chosen []cascade.Rule, followed bool) workflow.Step[schooling] {
	return func(r *workflow.Run, partial func(schooling)) (schooling, error) {
		w, err := wired.Get(r)
		if err != nil {
			return schooling{}, err
		}
		n := len(w.networks)
		lessons := workflow.Loop[cascade.Course]{Label: "Networks learning", Count: n * len(chosen), Cost: cost(w.networks[0], learningIn(r, followed), chosen), KeepEach: true, Item: func(r *workflow.Run, i int) (cascade.Course, error) {
			return taught.Of(lesson{chosen[i/n], i % n, followed}).Get(r)
		}}
		return workflow.Then(lessons.Step(), func(some []cascade.Course) schooling {
			s := schooling{wiring: w}
			for courses := range slices.Chunk(some, n) {
				s.histories = append(s.histories, history{chosen[len(s.histories)], courses})
			}
			return s
		})(r, partial)
	}
}

// part picks some of the rules that are followed over time.
type part int

const (
	everyRule part = iota
	lastStepRules
	anyStepRules
)

var schooled = workflow.NewLongSteps(func(r *workflow.Run, p part, partial func(schooling)) (schooling, error) {
	return school(slices.DeleteFunc(rules.In(r), func(rule cascade.Rule) bool {
		return p != everyRule && rule.LastStep() != (p == lastStepRules)
	}), true)(r, partial)
})

// outcome is the networks before or after learning by a named rule.
type outcome struct {
	rule   string
	before bool
}

var profiled = workflow.NewSteps(func(r *workflow.Run, o outcome) (weighted.Profile, error) {
	rule, err := cascade.ParseRule(o.rule)
	if err != nil {
		return weighted.Profile{}, err
	}
	s, err := school([]cascade.Rule{rule}, false).Get(r)
	if err != nil {
		return weighted.Profile{}, err
	}
	specimen := weighted.Specimen{Label: "After rule " + o.rule, Origin: s.origin, Style: styleOf(rule).With(plots.Solid), Seed: stream(r, "measure").For(o.rule)}
	if o.before {
		specimen.Label, specimen.Style = "Before learning", beforeStyle
	}
	for _, course := range s.histories[0].courses {
		if o.before {
			specimen.Networks = append(specimen.Networks, course.Before)
		} else {
			specimen.Networks = append(specimen.Networks, course.After)
		}
	}
	return weighted.NewProfile(r, specimen)
})

// compared draws the networks of some outcomes.
func compared(explanation string, outcomes ...outcome) workflow.Step[workflow.View] {
	var steps []workflow.Step[weighted.Profile]
	for _, o := range outcomes {
		steps = append(steps, profiled.Of(o))
	}
	return func(r *workflow.Run, partial func(workflow.View)) (workflow.View, error) {
		w, err := wired.Get(r)
		if err != nil {
			return workflow.View{}, err
		}
		return workflow.Then(workflow.InOrder(steps...), func(profiles []weighted.Profile) workflow.View {
			view := weighted.ProfileView(profiles)
			view.Caption += " " + explanation
			return w.finish(view)
		})(r, partial)
	}
}
