package coevolution_test

import (
	"context"
	"flag"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"weft/compute/coevolution"
	"weft/compute/significance"
	"weft/compute/task"
)

var (
	temporalDraws  = flag.Int("temporal.draws", 8, "simulated temporal networks of each scenario")
	temporalGroups = flag.Int("temporal.groups", 4, "simulated groups of temporal networks of each scenario")
)

type temporalScenario interface {
	recording(*rand.Rand) coevolution.Recording
}

// temporalFindings returns the number of simulated networks that beat all their decisive
// null models, and the number that have a significant hyperedge.
func temporalFindings(t *testing.T, scenario temporalScenario) (found, hyperedges int) {
	t.Helper()
	for draw := range *temporalDraws {
		seed := task.Seed(draw).For(t.Name())
		recording := scenario.recording(seed.Rand())
		result, err := testAlone(t.Context(), recording, coevolution.MinDraws, seed)
		if err != nil {
			t.Fatal(err)
		}
		if verdictP(result) <= significance.Level {
			found++
		}
		if strongestHyperedgeP(result) <= significance.Level {
			hyperedges++
		}
	}
	t.Logf("of %d, %d co-evolve and %d have a significant hyperedge", *temporalDraws, found, hyperedges)
	return found, hyperedges
}

// implausible is the binomial tail beyond which a count contradicts a rate.
const implausible = 0.002

func wantFalseAlarms(t *testing.T, rate float64, scenarios map[string]temporalScenario) {
	t.Helper()
	for name, scenario := range scenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			verdicts, hyperedges := temporalFindings(t, scenario)
			found := max(verdicts, hyperedges)
			if (findingCount{found: found, replicates: *temporalDraws}).atLeastProbability(rate) < implausible {
				t.Errorf("%d false alarms in %d are too many for a rate of %v", found, *temporalDraws, rate)
			}
		})
	}
}

func TestTemporalFalseAlarms(t *testing.T) {
	t.Parallel()
	wantFalseAlarms(t, 0.07, map[string]temporalScenario{
		"sensors":               sensors{},
		"sensors weekend":       sensors{weekend: true, outage: true},
		"sensors missed":        sensors{missed: 0.25},
		"sensors short bursts":  sensors{burst: 600},
		"sensors long bursts":   sensors{burst: 2 * hour},
		"sensors irregular":     sensors{jitter: true},
		"sensors durations":     sensors{durations: true},
		"sensors listed twice":  sensors{twice: true},
		"sensors unequal pairs": sensors{rareContacts: true},
		"sensors long lunches":  sensors{longLunches: true},
		"sensors turnover":      sensors{turnover: true},
		"sensors own days":      sensors{ownDays: true},
		"list weekly":           dailyCounts{days: 45, rhythm: weekly, rate: 2.5, noise: 0.7},
		"list binary":           dailyCounts{days: 45, rhythm: weekly, rate: 1, binary: true},
		"list of a year":        dailyCounts{days: 365, rhythm: weekly, rate: 0.02, noise: 1, memory: 0.8},
		"counts weekly":         dailyCounts{rhythm: weekly, rate: 3},
		"counts rare":           dailyCounts{rhythm: growing, rate: 0.15},
		"counts large":          dailyCounts{rhythm: weekly, rate: 50, noise: 0.5},
		"counts binary":         dailyCounts{rhythm: weekly, rate: 3, binary: true},
		"counts lasting ties":   dailyCounts{rhythm: unchanging, rate: 0.3, binary: true, noise: 2, memory: 0.9},
		"counts amounts":        dailyCounts{rhythm: growing, rate: 1, amounts: true},
		"counts signed":         dailyCounts{rhythm: growing, rate: 1, signed: true},
		"stack":                 stack{},
		"stack weak rhythm":     stack{shared: 0.15},
		"stack unequal gains":   stack{shared: 1, unequal: true},
		"stack scatter":         stack{shared: 1, scatter: true},
		"stack drifts":          stack{memory: 0.95},
		"stack skewed":          stack{shared: 1, skewed: true},
		"stack small":           stack{shared: 1, skewed: true, small: true},
		"stack rounded":         stack{shared: 1, unequal: true, rounded: true},
		"list whole weeks": dailyCounts{
			days:   210,
			rhythm: weekly,
			rate:   0.5,
			binary: true,
			noise:  2,
			memory: 0.85,
		},
		"stack saturated":      stack{shared: 1, saturated: true},
		"stack thresholded":    stack{shared: 1, threshold: true},
		"correlations":         windowed{},
		"correlations modules": windowed{modules: 0.8, memory: 0.4},
		"correlations overlap": windowed{modules: 0.8, memory: 0.4, overlap: 20},
		"correlations sliding": windowed{modules: 0.8, memory: 0.4, overlap: 35},
		"correlations trend":   windowed{modules: 0.8, global: 1},
	})
}

// Where each pair has slow changes of its own as well as a strong shared rhythm,
// the shift cannot keep both. People who work shifts really do change their edges
// together.
func TestTemporalLimits(t *testing.T) {
	t.Parallel()
	wantFalseAlarms(t, 0.3, map[string]temporalScenario{
		"slow counts weekly":     dailyCounts{rhythm: weekly, rate: 2, noise: 1, memory: 0.7},
		"lasting ties weekly":    dailyCounts{rhythm: weekly, rate: 0.5, binary: true, noise: 2, memory: 0.85},
		"lasting ties growing":   dailyCounts{rhythm: growing, rate: 0.3, binary: true, noise: 2, memory: 0.9},
		"stack drifts in rhythm": stack{shared: 1, memory: 0.8},
		"sensors shift work":     sensors{shiftWork: true},
	})
}

func TestTemporalPower(t *testing.T) {
	t.Parallel()
	const power = 0.8
	for name, scenario := range map[string]temporalScenario{
		"sensors":              sensors{meetings: true},
		"sensors missed":       sensors{meetings: true, missed: 0.25, jitter: true},
		"list weekly":          dailyCounts{days: 45, rhythm: weekly, rate: 2.5, planted: 5},
		"counts":               dailyCounts{rhythm: weekly, rate: 3, planted: 4},
		"counts amounts":       dailyCounts{rhythm: weekly, rate: 3, amounts: true, planted: 6},
		"counts binary":        dailyCounts{rhythm: unchanging, rate: 0.05, binary: true, planted: 200},
		"stack":                stack{planted: 1.5},
		"stack rhythm":         stack{shared: 1, unequal: true, planted: 1.5},
		"correlations":         windowed{modules: 0.8, planted: 1.5},
		"correlations overlap": windowed{modules: 0.8, overlap: 20, planted: 1.5},
		"stack skewed":         stack{shared: 1, skewed: true, planted: 1.5},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			found, _ := temporalFindings(t, scenario)
			if (findingCount{found: found, replicates: *temporalDraws}).atMostProbability(power) < implausible {
				t.Errorf("%d findings in %d are too few for a power of %v", found, *temporalDraws, power)
			}
		})
	}
}

// A group's test would find a bias of the null models that is too small to show in one network.
func TestSimulatedGroupsOfTemporalNetworks(t *testing.T) {
	t.Parallel()
	const subjects = 12
	for name, scenario := range map[string]temporalScenario{
		"sensors own days":     sensors{ownDays: true},
		"sensors short bursts": sensors{burst: 600},
		"list weekly":          dailyCounts{days: 45, rhythm: weekly, rate: 2.5, noise: 0.7},
		"counts rare":          dailyCounts{rhythm: growing, rate: 0.15},
		"stack unequal gains":  stack{shared: 1, unequal: true},
		"stack drifts":         stack{memory: 0.95},
		"correlations modules": windowed{modules: 0.8, memory: 0.4},
		"correlations overlap": windowed{modules: 0.8, memory: 0.4, overlap: 20},
		"correlations sliding": windowed{modules: 0.8, memory: 0.4, overlap: 35},
		"true sensors":         sensors{meetings: true},
		"true correlations":    windowed{modules: 0.8, overlap: 20, planted: 1.5},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			count := simulate(t, name, *temporalGroups, func(ctx context.Context, seed task.Seed) ([]bool, error) {
				var group coevolution.Group
				for i := range subjects {
					group.Design = append(group.Design, coevolution.Member{Subject: strconv.Itoa(i)})
					group.Recordings = append(group.Recordings, scenario.recording(seed.At(i).Rand()))
				}
				result, err := coevolution.TestGroup(ctx, group, coevolution.Options{Seed: seed})
				return []bool{result.Verdicts()[0].CorrectedP <= significance.Level}, err
			})[0]
			t.Logf("%s: %.0f%%", name, count.percent())
			effect := strings.HasPrefix(name, "true")
			if effect && count.fallsShort(0.9) || !effect && count.exceeds(0.08) {
				t.Error("that is out of bounds")
			}
		})
	}
}
