package coevolution_test

import (
	"context"
	"flag"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"weft/compute/coevolution"
	"weft/compute/crosslink"
	"weft/compute/glm"
	"weft/compute/scan"
	"weft/compute/significance"
	"weft/compute/task"
)

// The table in docs/methods.md comes from
//
//	go test ./compute/coevolution -v -timeout 0 -run Simulated -scans 400 -studies 100 -estimators all
var (
	scanCount      = flag.Int("scans", defaultSize(8, 20), "simulated scans of each scenario")
	studyCount     = flag.Int("studies", defaultSize(3, 6), "simulated studies of each scenario")
	estimatorNames = flag.String("estimators", "coherence,pearson", "estimators for the simulated scans, or all")
)

// defaultSize returns the replicates of a simulation: long if WEFT_LONG_TESTS is set, and otherwise short.
func defaultSize(short, long int) int {
	if os.Getenv("WEFT_LONG_TESTS") != "" {
		return long
	}
	return short
}

var estimators = map[string]scan.Estimator{
	"coherence": scan.Coherence, "pearson": scan.Pearson, "wavelet": scan.Wavelet,
}

// censored returns the usable regions of a simulated scan, with the default method for it.
func (s synthetic) censored() (*scan.Signals, scan.Method, error) {
	signals, cleaning, err := scan.Clean(s.Signals)
	if err != nil {
		return nil, scan.Method{}, err
	}
	cleaning.Mask.Mark(scan.Displaced, s.displacement, scan.DefaultDisplacementLimit)
	method := scan.Default()
	method.TR, method.Preparation = tr, s.cleaning
	method.Mask = scan.Censor(signals, cleaning.Mask, true)
	method.Normalise = true
	return signals, method, nil
}

func recordingOf(ctx context.Context, signals *scan.Signals, method scan.Method) (coevolution.Scan, error) {
	plan, err := method.Plan(signals.Samples)
	if err != nil {
		return coevolution.Scan{}, err
	}
	prepared, err := method.Prepare(ctx, signals, method.TR)
	return coevolution.Scan{Prepared: prepared, Plan: plan}, err
}

// recording censors and prepares a simulated scan for one estimator.
func (s synthetic) recording(ctx context.Context, estimator scan.Estimator) (coevolution.Scan, error) {
	signals, method, err := s.censored()
	if err != nil {
		return coevolution.Scan{}, err
	}
	method.Estimator = estimator
	return recordingOf(ctx, signals, method)
}

func verdictP(r coevolution.Result) float64 {
	_, p := r.Verdict()
	return p
}

func strongestHyperedgeP(r coevolution.Result) float64 { return r.HyperedgeP(r.Observed.Strongest) }

// testAlone tests a recording as Weft tests a single one, but without the weak null models.
func testAlone(
	ctx context.Context, recording coevolution.Recording, draws int, seed task.Seed,
) (coevolution.Result, error) {
	options := coevolution.Options{Draws: coevolution.Draws{Decisive: draws, StopEarly: true}, Seed: seed}
	return coevolution.Test(ctx, recording, options)
}

// isFound reports whether a recording beats a number of decisive surrogates.
func isFound(ctx context.Context, recording coevolution.Recording, draws int, seed task.Seed) (bool, error) {
	result, err := testAlone(ctx, recording, draws, seed)
	return verdictP(result) <= significance.Level, err
}

// findingCount counts the findings among some replicates.
type findingCount struct{ found, replicates int }

func (c findingCount) percent() float64 { return 100 * float64(c.found) / float64(c.replicates) }

// atLeastProbability returns the probability of this many findings or more at a true rate.
func (c findingCount) atLeastProbability(rate float64) float64 {
	return distuv.Binomial{N: float64(c.replicates), P: rate}.Survival(float64(c.found - 1))
}

// atMostProbability returns the probability of this many findings or fewer at a true rate.
func (c findingCount) atMostProbability(rate float64) float64 {
	return distuv.Binomial{N: float64(c.replicates), P: rate}.CDF(float64(c.found))
}

// exceeds reports whether the count is too high for a true rate, at the level 0.001.
func (c findingCount) exceeds(rate float64) bool { return c.atLeastProbability(rate) < 0.001 }

// fallsShort reports whether the count is too low for a true rate, at the level 0.001.
func (c findingCount) fallsShort(rate float64) bool { return c.atMostProbability(rate) < 0.001 }

// replicateFunc simulates one data set, and reports for each of some tests whether it made a finding.
type replicateFunc func(ctx context.Context, seed task.Seed) ([]bool, error)

// simulate runs count replicates, and counts the findings of each test.
func simulate(t *testing.T, name string, count int, replicate replicateFunc) []findingCount {
	t.Helper()
	if testing.Short() {
		t.Skip("analyses hundreds of scans")
	}
	all, err := task.Map(t.Context(), count, func(ctx context.Context, i int) ([]bool, error) {
		return replicate(ctx, task.Seed(i).For(name))
	})
	if err != nil {
		t.Fatal(err)
	}
	counts := make([]findingCount, len(all[0]))
	for _, findings := range all {
		for k, found := range findings {
			counts[k].replicates++
			if found {
				counts[k].found++
			}
		}
	}
	return counts
}

func TestSimulatedScans(t *testing.T) {
	t.Parallel()
	names := strings.Split(strings.Replace(*estimatorNames, "all", "coherence,pearson,wavelet", 1), ",")
	pooled := make([]findingCount, len(names))
	for _, sc := range scanScenarios {
		t.Run(sc.name, func(t *testing.T) {
			// The false alarms do not depend on the number of surrogates, and the power does.
			draws := coevolution.MinDraws
			if sc.power > 0 {
				draws = 39
			}
			counts := simulate(t, sc.name, *scanCount, func(ctx context.Context, seed task.Seed) ([]bool, error) {
				var findings []bool
				signals, method, err := sc.make(seed.Rand()).censored()
				if err != nil {
					return nil, err
				}
				for _, name := range names {
					method.Estimator = estimators[name]
					recording, err := recordingOf(ctx, signals, method)
					if err != nil {
						return nil, err
					}
					found, err := isFound(ctx, recording, draws, seed)
					if err != nil {
						return nil, err
					}
					findings = append(findings, found)
				}
				return findings, nil
			})
			for k, count := range counts {
				t.Logf("%s, %s: %.1f%%", sc.name, names[k], count.percent())
				if sc.power > 0 {
					if count.fallsShort(sc.power) {
						t.Errorf("%s finds too few", names[k])
					}
					continue
				}
				pooled[k].found += count.found
				pooled[k].replicates += count.replicates
				if count.exceeds(0.08) {
					t.Errorf("%s gives too many false alarms", names[k])
				}
			}
		})
	}
	for k, count := range pooled {
		if count.replicates > 0 && count.exceeds(0.06) {
			t.Errorf("%s gives %.1f%% false alarms over all scenarios", names[k], count.percent())
		}
	}
}

// Each row shows that a safeguard is needed, and so that the scenarios can fail.
func TestFalseAlarmsWithoutTheSafeguards(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		scenario  string
		estimator scan.Estimator
		disable   func(*scan.Method)
	}{
		{"zeroed", scan.Coherence, func(m *scan.Method) { m.Mask = nil }},
		{"steps", scan.Pearson, func(m *scan.Method) { m.Mask = nil }},
		{"skewed", scan.Pearson, func(m *scan.Method) { m.Mask, m.Normalise = nil, false }},
	} {
		count := simulate(t, c.scenario, 30, func(ctx context.Context, seed task.Seed) ([]bool, error) {
			signals, method, err := scanScenario(c.scenario).make(seed.Rand()).censored()
			if err != nil {
				return nil, err
			}
			method.Estimator = c.estimator
			c.disable(&method)
			recording, err := recordingOf(ctx, signals, method)
			if err != nil {
				return nil, err
			}
			found, err := isFound(ctx, recording, coevolution.MinDraws, seed)
			return []bool{found}, err
		})[0]
		if !count.exceeds(0.08) {
			t.Errorf("%s: only %.0f%% false alarms", c.scenario, count.percent())
		}
	}
}

func TestEdgeSeriesGiveNoVerdict(t *testing.T) {
	t.Parallel()
	count := simulate(t, "calcium", 60, func(ctx context.Context, seed task.Seed) ([]bool, error) {
		recording, err := calcium(seed.Rand()).recording(ctx, scan.EdgeSeries)
		if err != nil {
			return nil, err
		}
		result, err := testAlone(ctx, recording, coevolution.MinDraws, seed)
		hasVerdict := !math.IsNaN(verdictP(result)) || !math.IsNaN(strongestHyperedgeP(result))
		return []bool{result.P(coevolution.Stationary) <= significance.Level, hasVerdict}, err
	})
	if !count[0].exceeds(0.05) {
		t.Errorf("only %.0f%% of static scans beat the null model, so a verdict would hold", count[0].percent())
	}
	if count[1].found > 0 {
		t.Errorf("%d scans got a verdict", count[1].found)
	}
}

func TestSimulatedHyperedges(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"plain", "zeroed", "recovery", "true"} {
		sc := scanScenario(name)
		count := simulate(t, name, *scanCount, func(ctx context.Context, seed task.Seed) ([]bool, error) {
			recording, err := sc.make(seed.Rand()).recording(ctx, scan.Coherence)
			if err != nil {
				return nil, err
			}
			result, err := testAlone(ctx, recording, coevolution.MinDraws, seed)
			return []bool{strongestHyperedgeP(result) <= significance.Level}, err
		})[0]
		t.Logf("%s: %.1f%%", name, count.percent())
		if sc.power > 0 && count.fallsShort(sc.power) || sc.power == 0 && count.exceeds(0.08) {
			t.Errorf("%s: a hyperedge is significant in %.0f%%", name, count.percent())
		}
	}
}

// simulatedStudy tests twelve controls and twelve patients as Weft does, and reports
// whether the groups differ, whether either co-evolves, and whether any region differs.
func simulatedStudy(ctx context.Context, sc studyScenario, seed task.Seed) ([]bool, error) {
	const subjects = 24
	var group coevolution.Group
	signals := make([]*scan.Signals, subjects)
	methods := make([]scan.Method, subjects)
	kept := make([]float64, subjects)
	motion := make([]float64, subjects)
	for i := range subjects {
		s := sc.make(seed.At(i).Rand(), i%2 == 1)
		var err error
		signals[i], methods[i], err = s.censored()
		if err != nil {
			return nil, err
		}
		kept[i] = float64(len(methods[i].Mask.Kept()))
		motion[i] = float64(methods[i].Mask.Count(scan.Jump))
		if s.displacement != nil {
			motion[i] = floats.Sum(s.displacement) / float64(s.Samples)
		}
		member := coevolution.Member{Subject: string(rune('a' + i)), Condition: byGroup(i%2 == 1, "control", "patient")}
		group.Design = append(group.Design, member)
	}
	for i, method := range methods {
		method.Estimator = sc.estimator
		method.Keep = int(floats.Min(kept))
		recording, err := recordingOf(ctx, signals[i], method)
		if err != nil {
			return nil, err
		}
		group.Recordings = append(group.Recordings, recording)
	}
	result, err := coevolution.TestGroup(ctx, group, coevolution.Options{Seed: seed})
	if err != nil {
		return nil, err
	}
	excesses := make([][]float64, coevolution.MeasureCount)
	for _, one := range result.Results {
		for measure, excess := range one.Excesses() {
			excesses[measure] = append(excesses[measure], excess)
		}
	}
	differ, err := groupsDiffer(ctx, group.Design, excesses, motion, seed)
	if err != nil {
		return nil, err
	}
	coevolve := false
	for _, verdict := range result.Verdicts() {
		coevolve = coevolve || verdict.CorrectedP <= significance.Level
	}
	regional, err := degreesDiffer(ctx, group, motion, seed)
	return []bool{differ, coevolve, regional}, err
}

func degreesDiffer(ctx context.Context, group coevolution.Group, motion []float64, seed task.Seed) (bool, error) {
	degrees := make([][]float64, regions)
	for _, recording := range group.Recordings {
		network, err := recording.Network(ctx)
		if err != nil {
			return false, err
		}
		threshold, err := crosslink.Rule{}.Threshold(network.Edges(), network.Steps)
		if err != nil {
			return false, err
		}
		_, hypergraph, err := crosslink.Standardise(network).Components(ctx, threshold)
		if err != nil {
			return false, err
		}
		for region, degree := range hypergraph.Degrees() {
			degrees[region] = append(degrees[region], float64(degree))
		}
	}
	return groupsDiffer(ctx, group.Design, degrees, motion, seed)
}

// groupsDiffer tests a family of measures between the two groups of a study, adjusted for motion.
func groupsDiffer(
	ctx context.Context, design coevolution.Design, measures [][]float64, motion []float64, seed task.Seed,
) (bool, error) {
	groups := glm.Variable{Name: "group", Levels: design.Conditions()}
	model := glm.Model{Adjust: []glm.Variable{{Name: "motion", Values: motion}}}
	for _, member := range design {
		model.Subjects = append(model.Subjects, member.Subject)
		groups.Values = append(groups.Values, float64(slices.Index(groups.Levels, member.Condition)))
	}
	model.Effect = []glm.Variable{groups}
	fitted, err := glm.NewDesign(model)
	if err != nil {
		return false, err
	}
	results, err := fitted.Test(ctx, measures, seed)
	if err != nil {
		return false, err
	}
	return slices.ContainsFunc(results[0], func(r glm.Result) bool { return r.CorrectedP <= significance.Level }), nil
}

func TestSimulatedStudies(t *testing.T) {
	t.Parallel()
	for _, sc := range studyScenarios {
		t.Run(sc.name, func(t *testing.T) {
			t.Parallel()
			counts := simulate(t, sc.name, *studyCount, func(ctx context.Context, seed task.Seed) ([]bool, error) {
				return simulatedStudy(ctx, sc, seed)
			})
			for k, what := range []string{"the groups differ", "a group co-evolves", "a region differs"} {
				t.Logf("%s: %s in %.0f%%", sc.name, what, counts[k].percent())
				limit := 0.08
				if sc.inflated && k == 1 {
					limit = 0.2
				}
				if sc.effect && k < 2 && counts[k].fallsShort(0.9) || !sc.effect && counts[k].exceeds(limit) {
					t.Error("that is out of bounds")
				}
			}
		})
	}
}
