package survey

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"weft/app/library"
	"weft/app/workflow"
	"weft/app/workflow/weighted"
	"weft/compute/significance"
	"weft/compute/weights"
	"weft/plots/notation"
)

// each is the result of a step for each subject.
func each[T any](pick subjects, step func(subject) workflow.Step[T]) workflow.Step[[]T] {
	return func(r *workflow.Run, _ func([]T)) ([]T, error) {
		picked, err := pick(r)
		results := make([]T, len(picked))
		for i := 0; i < len(picked) && err == nil; i++ {
			results[i], err = step(picked[i]).Get(r)
		}
		return results, err
	}
}

// readout is one measure of each of a subject's networks.
type readout struct {
	label  string
	values workflow.Sample
	// significant is set if shuffled weights rarely give such an R_CL, and unstable if M is so.
	significant, unstable bool
}

func (o readout) String() string {
	if o.unstable {
		return fmt.Sprintf("%s, but unstable, for %s", workflow.Hundredths(o.values.Mean()), o.label)
	}
	return fmt.Sprintf("%s for %s", workflow.Hundredths(o.values.Mean()), o.label)
}

func readRCL(s subject) workflow.Step[readout] {
	return workflow.Then(measured.Of(s), func(m weighted.Measured) readout { return readout{label: m.Label, values: m.RCL()} })
}

func testRCL(s subject) workflow.Step[readout] {
	return func(r *workflow.Run, _ func(readout)) (readout, error) {
		o, err := readRCL(s).Get(r)
		if err != nil {
			return o, err
		}
		verdict, err := classified.Of(s).Get(r)
		o.significant = verdict.P < significance.Level
		return o, err
	}
}

func readM(s subject) workflow.Step[readout] {
	return workflow.Then(pruned.Of(s), func(p weighted.Pruned) readout { return readout{label: p.Label, values: p.M(), unstable: p.Unstable()} })
}

// readBend gives the root mean square distance of both pruning curves from the line
// of Eq. 13, as a share of ΔC before pruning.
func readBend(s subject) workflow.Step[readout] {
	return workflow.Then(pruned.Of(s), func(p weighted.Pruned) readout {
		return readout{label: p.Label, values: workflow.Pick(p.Prunings, func(one weights.Pruning) float64 {
			bottom, top := one.Mean.Bottom.Excess(), one.Mean.Top.Excess()
			line := workflow.Pick(weighted.Removed(), func(f float64) float64 { return bottom[0] * (1 - f) })
			return floats.Distance(slices.Concat(bottom[:], top[:]), slices.Concat(line, line), 2) / math.Sqrt(float64(2*len(line))) / math.Abs(bottom[0])
		})}
	})
}

// criterion is what a measure should be in each network.
type criterion struct {
	// The measure has a symbol or a name, and needs completes “… is”.
	symbol, needs string
	read          func(subject) workflow.Step[readout]
	meets         func(o readout, value float64) bool
}

// The paper asks of a real network only that its R_CL be significant, so the floor is used
// for what it calls negligible, and for models, whose R_CL it describes by its size.
var (
	usualFloor = weights.DefaultClassRule().Floor

	rising      = criterion{"R_CL", "above 0 (p < 0.05)", testRCL, func(o readout, x float64) bool { return o.significant && x > 0 }}
	falling     = criterion{"R_CL", "below 0 (p < 0.05)", testRCL, func(o readout, x float64) bool { return o.significant && x < 0 }}
	integrative = criterion{"R_CL", fmt.Sprintf("at least %g", usualFloor), readRCL, func(_ readout, x float64) bool { return x >= usualFloor }}
	dispersive  = criterion{"R_CL", fmt.Sprintf("at most −%g", usualFloor), readRCL, func(_ readout, x float64) bool { return x <= -usualFloor }}
	neutral     = criterion{"R_CL", fmt.Sprintf("within %g of 0", usualFloor), readRCL, func(_ readout, x float64) bool { return math.Abs(x) < usualFloor }}

	positiveM = criterion{"M", "above 0", readM, func(_ readout, x float64) bool { return x > 0 }}
	negativeM = criterion{"M", "below 0", readM, func(_ readout, x float64) bool { return x < 0 }}
	smallM    = criterion{"M", "within 0.2 of 0", readM, func(_ readout, x float64) bool { return math.Abs(x) < 0.2 }}
	straight  = criterion{"The distance of ΔC from the line of Eq. 13 (root mean square, as a share of its start)", "under 0.1", readBend, func(_ readout, x float64) bool { return x < 0.1 }}
)

func (c criterion) score(o readout) workflow.Score {
	return workflow.ScoreOf(o.values, func(x float64) bool { return c.meets(o, x) })
}

// across tries the criterion on real networks, each of which counts once. Of many, it
// names only those that miss it.
func (c criterion) across(pick subjects) workflow.Step[workflow.Judgement] {
	const mostNamed = 4
	return workflow.Judging(each(pick, c.read), func(all []readout) workflow.Judgement {
		meets := func(o readout) bool { return c.meets(o, o.values.Mean()) }
		score := workflow.ScoreOf(all, meets)
		if len(all) == 1 {
			return workflow.Decide(score).Because("%s is %s, the one such network at hand, where the claim needs it %s.", c.symbol, all[0], c.needs)
		}
		var met workflow.Sample
		var values []string
		for _, o := range all {
			if meets(o) && len(all) > mostNamed {
				met = append(met, o.values.Mean())
			} else {
				values = append(values, o.String())
			}
		}
		if met != nil {
			values = slices.Insert(values, 0, met.Span(workflow.Hundredths)+" for these")
		}
		return workflow.Decide(score).Because("%s is %s in %s networks: %s.", c.symbol, c.needs, score, notation.List(values))
	})
}

// ofKinds judges a claim about kinds of network in general, which any network of those kinds can test.
func ofKinds(c criterion, families ...library.Family) workflow.Step[workflow.Judgement] {
	return c.across(func(r *workflow.Run) ([]subject, error) { return known(r, families...), nil })
}

// lacking gives a verdict in place of that of data which only stand in for the paper's.
func lacking(verdict workflow.Verdict, reason string, standIns workflow.Step[workflow.Judgement]) workflow.Step[workflow.Judgement] {
	return workflow.Then(standIns, func(j workflow.Judgement) workflow.Judgement { return verdict.Because("%s %s", reason, j.Evidence) })
}

// ofAirNetworks judges a claim about some particular networks of the library.
func ofAirNetworks(c criterion, ids ...string) workflow.Step[workflow.Judgement] {
	return func(r *workflow.Run, _ func(workflow.Judgement)) (workflow.Judgement, error) {
		if own := slices.DeleteFunc(known(r, library.Transport), func(s subject) bool { return !slices.Contains(ids, s.known.ID) }); len(own) > 0 {
			return c.across(fixed(own...)).Get(r)
		}
		return lacking(workflow.Untestable, "This needs the paper’s networks from the library, as other air traffic may well differ.", ofKinds(c, library.Transport)).Get(r)
	}
}

func judgeAvalanches(r *workflow.Run, _ func(workflow.Judgement)) (workflow.Judgement, error) {
	if known(r, library.Avalanche) == nil {
		return lacking(workflow.Synthetic, "The paper’s recordings are not public, and simulated spikes show only the method.", ofModels(recordings, integrative)).Get(r)
	}
	return lacking(workflow.Untestable, "The paper’s recordings are not public.", ofKinds(rising, library.Avalanche)).Get(r)
}

// ofModels judges a claim, of which each model under each criterion is a part, over the networks of that model.
func ofModels(models []subject, criteria ...criterion) workflow.Step[workflow.Judgement] {
	return func(r *workflow.Run, _ func(workflow.Judgement)) (workflow.Judgement, error) {
		var parts []workflow.Score
		var sentences []string
		for _, c := range criteria {
			all, err := each(fixed(models...), c.read).Get(r)
			if err != nil {
				return workflow.Judgement{}, err
			}
			var clauses []string
			for _, o := range all {
				parts, clauses = append(parts, c.score(o)), append(clauses, fmt.Sprintf("%s networks of “%s” (mean %s)", c.score(o), o.label, workflow.Hundredths(o.values.Mean())))
			}
			sentences = append(sentences, fmt.Sprintf("%s is %s in %s.", c.symbol, c.needs, notation.List(clauses)))
		}
		return workflow.Judgement{Verdict: workflow.Decide(parts...), Evidence: notation.Paragraph(sentences)}, nil
	}
}
