package cascades

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"weft/app/library"
	"weft/app/workflow"
	"weft/app/workflow/weighted"
	"weft/compute/cascade"
	"weft/compute/network"
	"weft/compute/note"
	"weft/compute/task"
	"weft/internal/notation"
)

// topologies holds the network of each realisation, before it has weights.
type topologies struct {
	networks []*network.Network
	// title names the topology in a word or two, and description names it within a sentence.
	title, description string
	// origin fills the data column of a table.
	origin     string
	figureNote string
	notes      []note.Note
	// hasOwnWeights is set if learning starts from the weights of the networks.
	hasOwnWeights bool
}

// startsFromOwnWeights reports whether learning starts from the weights of an opened network.
func startsFromOwnWeights(r *workflow.Run) bool {
	return r.Covers(workflow.WithInput) && ownWeights.Get(r)
}

// firstWeights names the weights from which learning starts.
func (t topologies) firstWeights() string {
	if t.hasOwnWeights {
		return "its own weights"
	}
	return "nearly equal weights"
}

// firstWeightsNote says what becomes of the weights of an opened network.
func firstWeightsNote(r *workflow.Run) note.Note {
	if startsFromOwnWeights(r) {
		return note.Info("Learning starts from the network’s own weights, scaled to a mean of 1. " +
			"A link that is then above w_max does not grow.")
	}
	return note.Info("Only the topology of the network is used, and not its weights. " +
		"To use them, change “" + ownWeights.Name + "”.")
}

var topologyStep = workflow.NewStep("cascades.topology", func(r *workflow.Run) (t topologies, err error) {
	n := realisations.Get(r)
	opened, err := weighted.WiringStep.Get(r)
	switch {
	case err != nil:
		return t, err
	case len(opened) > 1:
		return t, errors.New("cascades run on one network at a time; open a single file")
	case len(opened) == 1 && opened[0].Network.Links() == 0:
		return t, errors.New("cascades need links, and this network has none")
	case len(opened) == 1:
		in := opened[0].Input
		return topologies{
			networks:    slices.Repeat([]*network.Network{opened[0].Network}, n),
			origin:      "simulated on " + in.Origin.String(),
			notes:       slices.Concat([]note.Note{firstWeightsNote(r)}, opened[0].Notes),
			title:       in.Title,
			description: "the links of " + opened[0].Source(),
			figureNote:  "Simulated on " + in.Origin.Mark(in.Title),

			hasOwnWeights: startsFromOwnWeights(r),
		}, nil
	}
	t.networks, err = task.Map(r.Context(), n, func(_ context.Context, i int) (*network.Network, error) {
		return topologyModel.Get(r).Generate(r, nodes.Get(r), workflow.RandomStream(r, seed, "wiring").At(i))
	})
	t.origin = library.Simulated
	t.title = topologyModel.Get(r).String() + " model"
	t.description = fmt.Sprintf("the paper’s %s of %d nodes", t.title, nodes.Get(r))
	return t, err
})

// source names the simulation within a sentence.
func (t topologies) source() string {
	return fmt.Sprintf("%s simulated on %s, starting from %s",
		notation.Count(len(t.networks), "realisation"), t.description, t.firstWeights())
}

// finish adds the source and the notes of the simulation to a view.
func (t topologies) finish(view workflow.View) workflow.View {
	view.Caption += " From " + t.source() + "."
	view.Figure.Note = t.figureNote + view.Figure.Note
	view.Notes = slices.Concat(view.Notes, note.OfData(t.notes))
	return view
}

// measurements selects what is measured during learning. It does not affect what is learned.
type measurements int

const (
	unmeasured measurements = iota
	// These three measure one thing, at the start and the end.
	onlyOverlap
	onlyAsymmetry
	onlyTrapping
	// allCheckpoints measures everything, at each checkpoint.
	allCheckpoints
)

// learningKey identifies one realisation of one rule.
type learningKey struct {
	rule         cascade.Rule
	realisation  int
	measurements measurements
}

func (key learningKey) seed(r *workflow.Run) task.Seed {
	return workflow.RandomStream(r, seed, key.rule.String()).At(key.realisation)
}

// config returns the parameters of learning. It reads only the settings that the key's measurements need.
func (key learningKey) config(r *workflow.Run) cascade.LearningConfig {
	config := cascade.LearningConfig{
		Rule:        key.rule,
		Cascades:    cascadeCount.Get(r),
		Checkpoints: 1,
		Sigma:       sigma.Get(r),
		Rate:        rate.Get(r),
		MaxWeight:   maxWeight.Get(r),
		OwnWeights:  startsFromOwnWeights(r),
		Saturation:  saturation.Get(r),
	}
	if !config.OwnWeights {
		config.Spread = spread.Get(r)
	}
	if key.measurements != unmeasured {
		config.Measure.Neighbourhood = weighted.Neighbourhood.Get(r)
	}
	if key.measurements == onlyAsymmetry || key.measurements == allCheckpoints {
		config.Measure = weighted.Options(r, weighted.PruningRepeats.Get(r))
	}
	if key.measurements == onlyTrapping || key.measurements == allCheckpoints {
		config.Probes = probes.Get(r)
	}
	if key.measurements == allCheckpoints {
		config.Checkpoints = checkpoints.Get(r)
	}
	return config
}

var realisationSteps = workflow.NewSteps("cascades.realisation", runRealisation)

func runRealisation(r *workflow.Run, key learningKey) (cascade.Realisation, error) {
	t, err := topologyStep.Get(r)
	if err != nil {
		return cascade.Realisation{}, err
	}
	realisation, err := key.config(r).Run(r.Context(), t.networks[key.realisation], key.seed(r))
	// To save memory, a measured realisation drops its networks. Only each rule's first learned network is
	// needed.
	if key.measurements != unmeasured {
		realisation.Before = nil
		if key.realisation > 0 {
			realisation.After = nil
		}
	}
	return realisation, err
}

// ruleResult holds the realisations of one rule.
type ruleResult struct {
	rule         cascade.Rule
	realisations []cascade.Realisation
}

// learningResults holds the realisations of several rules. In a partial result it has only the first ones.
type learningResults struct {
	topologies
	rules []ruleResult
}

// learnRules returns a step that runs every realisation of each chosen rule. It must be used inside a
// declared step.
func learnRules(chosen []cascade.Rule, what measurements) workflow.Step[learningResults] {
	return func(r *workflow.Run, partial func(learningResults)) (learningResults, error) {
		t, err := topologyStep.Get(r)
		if err != nil {
			return learningResults{}, err
		}
		n := len(t.networks)
		keyOf := func(i int) learningKey {
			return learningKey{rule: chosen[i/n], realisation: i % n, measurements: what}
		}
		loop := workflow.Loop[cascade.Realisation]{
			Label:       "Simulating learning",
			Count:       n * len(chosen),
			Cost:        learningCost(t.networks[0], learningKey{measurements: what}.config(r), chosen),
			PersistEach: true,
			ItemKey:     func(i int) string { return fmt.Sprintf("%+v", keyOf(i)) },
			Item: func(r *workflow.Run, i int) (cascade.Realisation, error) {
				return realisationSteps.Of(keyOf(i)).Get(r)
			},
		}
		return workflow.Then(loop.Step(), func(finished []cascade.Realisation) learningResults {
			s := learningResults{topologies: t}
			for realisations := range slices.Chunk(finished, n) {
				s.rules = append(s.rules, ruleResult{rule: chosen[len(s.rules)], realisations: realisations})
			}
			return s
		})(r, partial)
	}
}

// ruleFilter selects some of the rules that are tracked over time.
type ruleFilter int

const (
	everyRule ruleFilter = iota
	lastStepRules
	anyStepRules
)

// apply returns the chosen rules that pass the filter.
func (filter ruleFilter) apply(r *workflow.Run) []cascade.Rule {
	return slices.DeleteFunc(rules.Get(r), func(rule cascade.Rule) bool {
		return filter != everyRule && rule.LastStep() != (filter == lastStepRules)
	})
}

func (filter ruleFilter) passesAny(r *workflow.Run) (bool, error) {
	return len(filter.apply(r)) > 0, nil
}

// trackedSteps run the chosen rules that pass a filter, and measure everything at each checkpoint.
var trackedSteps = workflow.NewLongSteps("cascades.tracked", trackRules)

func trackRules(r *workflow.Run, filter ruleFilter, partial func(learningResults)) (learningResults, error) {
	return learnRules(filter.apply(r), allCheckpoints)(r, partial)
}

// learnedNetworkSteps give the networks of one rule, before and after learning.
var learnedNetworkSteps = workflow.NewSteps("cascades.learned", learnNetworks)

func learnNetworks(r *workflow.Run, rule cascade.Rule) (learningResults, error) {
	return learnRules([]cascade.Rule{rule}, unmeasured).Get(r)
}
