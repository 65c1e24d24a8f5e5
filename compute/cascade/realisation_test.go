package cascade

import (
	"context"
	"errors"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"weft/compute/models"
	"weft/compute/network"
	"weft/compute/task"
)

func oho(t testing.TB, seed task.Seed) *network.Network {
	t.Helper()
	g, err := models.OHO(60, 3, seed)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func paperRule(t testing.TB, name string) LearningConfig {
	t.Helper()
	rule, err := ParseRule(name)
	if err != nil {
		t.Fatal(err)
	}
	return Paper(rule)
}

// shortConfig returns the settings of a short realisation with cheap measurements.
func shortConfig(t testing.TB) LearningConfig {
	l := paperRule(t, "Last")
	l.Cascades = 10_000
	l.Checkpoints = 3
	l.Probes = 500
	l.Measure.Repeats = 2
	return l
}

func mustRun(t testing.TB, l LearningConfig, g *network.Network) Realisation {
	t.Helper()
	realisation, err := l.Run(t.Context(), g, 1)
	if err != nil {
		t.Fatal(err)
	}
	return realisation
}

func checkpointTimes(c Realisation) (at []int) {
	for _, point := range c.Checkpoints {
		at = append(at, point.Cascades)
	}
	return at
}

// The expected values are means of five realisations (15 at σ 2) by an independent
// implementation, over which R_CL and M have a standard deviation of up to 0.07.
// Only the rules of the paper's main contrast are tried, unless WEFT_LONG_TESTS is set.
func TestRulesOrganiseTheWeightsAsExpected(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("runs 75 million cascades")
	}
	const replicates = 5
	unknown := math.NaN()
	for _, c := range []struct {
		rule                string
		sigma, rcl, m, rctn float64
	}{
		{"Last", 1, .41, .30, -.20}, {"L1", 1, .41, .27, -.44}, {"L2", 1, .46, .32, -.18},
		{"L3", 1, .36, .26, .43}, {"L4", 1, .31, .27, .74}, {"L5", 1, .28, .25, .77},
		{"A1", 1, 0, 0, .55}, {"A2", 1, -.30, -.28, .53}, {"A3", 1, -.30, -.34, .59},
		{"A4", 1, -.28, -.33, .75}, {"A5", 1, -.15, -.15, .86}, {"All", 1, -.26, -.31, .79},
		{"Last", 0.25, .19, .05, unknown}, {"Last", 0.5, .31, .21, unknown}, {"Last", 2, .52, .45, unknown},
	} {
		isMain := c.sigma == 1 && slices.Contains([]string{"Last", "L2", "A1", "A3", "All"}, c.rule)
		if !isMain && os.Getenv("WEFT_LONG_TESTS") == "" {
			continue
		}
		l := paperRule(t, c.rule)
		l.Sigma = c.sigma
		l.Checkpoints = 1
		realisations, err := task.Map(t.Context(), replicates, func(ctx context.Context, i int) (Realisation, error) {
			return l.Run(ctx, oho(t, task.Seed(i)), task.Seed(i))
		})
		if err != nil {
			t.Fatal(err)
		}
		var rcl, m, rctn, start float64
		for _, realisation := range realisations {
			end := realisation.Checkpoints[1]
			rcl += end.RCL / replicates
			m += end.M / replicates
			rctn += end.RCTN / replicates
			start += realisation.Checkpoints[0].RCTN / replicates
		}
		t.Logf("%-4s σ %.2f: R_CL %.2f, M %.2f, R_C-TN from %.2f to %.2f", c.rule, c.sigma, rcl, m, start, rctn)
		if !(math.Abs(rcl-c.rcl) < 0.08 && math.Abs(m-c.m) < 0.1) {
			t.Errorf("%s at σ %v: want R_CL %v and M %v", c.rule, c.sigma, c.rcl, c.m)
		}
		if c.sigma == 1 && !(math.Abs(start-0.84) < 0.06 && math.Abs(rctn-c.rctn) < 0.15) {
			t.Errorf("%s: want R_C-TN from 0.84 to %v", c.rule, c.rctn)
		}
	}
}

func TestMeasuringDoesNotChangeWhatIsLearned(t *testing.T) {
	t.Parallel()
	g := oho(t, 1)
	l := shortConfig(t)
	l.Cascades = 12_345
	learner, _ := l.Start(g, 1)
	for range l.Cascades {
		learner.Learn()
	}
	var ends []Checkpoint
	for _, l.Checkpoints = range []int{1, 2, 9} {
		realisation := mustRun(t, l, g)
		sameWeights := slices.Equal(realisation.After.Weight, learner.Network().Weight)
		if !sameWeights || !slices.Equal(checkpointTimes(realisation), l.Grid()) {
			t.Errorf("%d checkpoints changed the weights, or lie at %v", l.Checkpoints, checkpointTimes(realisation))
		}
		ends = append(ends, realisation.Checkpoints[l.Checkpoints])
	}
	if len(slices.Compact(ends)) != 1 {
		t.Errorf("the ends differ: %v", ends)
	}
}

func TestGrid(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		cascades, checkpoints int
		want                  []int
	}{
		{1_000_000, 5, []int{0, 100, 1000, 10_000, 100_000, 1_000_000}},
		{1000, 3, []int{0, 10, 100, 1000}},
		{500, 1, []int{0, 500}},
		{500, 0, []int{0, 500}},
		{3, 20, []int{0, 1, 2, 3}},
		{0, 20, []int{0}},
	} {
		l := shortConfig(t)
		l.Cascades = c.cascades
		l.Checkpoints = c.checkpoints
		l.Saturation = 1
		if got := checkpointTimes(mustRun(t, l, oho(t, 1))); !slices.Equal(got, c.want) {
			t.Errorf("%d checkpoints in %d cascades lie at %v, want %v", c.checkpoints, c.cascades, got, c.want)
		}
	}
}

func TestSaturationEndsLearningUnlessItIsOne(t *testing.T) {
	t.Parallel()
	g := oho(t, 1)
	l := shortConfig(t)
	l.Rule = Rule{}
	l.Rate = 0.5
	l.Cascades = 100_000
	realisation := mustRun(t, l, g)
	end := realisation.Checkpoints[len(realisation.Checkpoints)-1]
	above := 0.0
	for _, w := range realisation.After.Weight {
		above += float64(bit(w > 36))
	}
	stoppedEarly := end.Cascades <= 10_000 && end.Cascades%1000 == 0
	if !stoppedEarly || end.Saturated < 0.25 || end.Saturated != above/float64(g.Links()) {
		t.Errorf("ended with %+v and %v saturated arcs", end, above)
	}
	l.Saturation = 1
	l.Sigma = 5
	realisation = mustRun(t, l, g)
	end = realisation.Checkpoints[3]
	if end.Cascades != l.Cascades || end.Saturated != 1 || slices.Max(realisation.After.Weight) > 40 {
		t.Errorf("ended with %+v", end)
	}
}

func TestWhatIsSkippedOrUndefinedIsNaN(t *testing.T) {
	t.Parallel()
	l := shortConfig(t)
	l.Probes = 0
	l.Measure.Repeats = 0
	end := mustRun(t, l, oho(t, 1)).Checkpoints[3]
	if math.IsNaN(end.RCL) || !math.IsNaN(end.M) || !math.IsNaN(end.RCTN) {
		t.Errorf("without probes and repeats: %+v", end)
	}
	realisation := mustRun(t, shortConfig(t), star(40))
	end = realisation.Checkpoints[3]
	if !realisation.After.Directed || realisation.After.Links() != 80 || !math.IsNaN(end.RCL) || !math.IsNaN(end.RCTN) {
		t.Errorf("on a star: %d arcs, %+v", realisation.After.Links(), end)
	}
}

func TestWorkersDoNotChangeTheRealisation(t *testing.T) {
	t.Parallel()
	one, err := shortConfig(t).Run(task.WithWorkers(t.Context(), 1), oho(t, 1), 1)
	eight, _ := shortConfig(t).Run(task.WithWorkers(t.Context(), 8), oho(t, 1), 1)
	if err != nil || !reflect.DeepEqual(one, eight) {
		t.Errorf("1 and 8 workers differ, or %v", err)
	}
}

func TestEndlessLearningCanBeCancelled(t *testing.T) {
	t.Parallel()
	l := shortConfig(t)
	l.Cascades = math.MaxInt
	l.Saturation = 1
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := l.Run(ctx, oho(t, 1), 1); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestWrongSettingsAreNamed(t *testing.T) {
	t.Parallel()
	for want, invalidate := range map[string]func(*LearningConfig){
		"cascades is -1":         func(l *LearningConfig) { l.Cascades = -1 },
		"checkpoints is 5000":    func(l *LearningConfig) { l.Checkpoints = 5000 },
		"probing cascades is -1": func(l *LearningConfig) { l.Probes = -1 },
		"σ is NaN":               func(l *LearningConfig) { l.Sigma = math.NaN() },
		"rate is 2":              func(l *LearningConfig) { l.Rate = 2 },
		"weights is 1;":          func(l *LearningConfig) { l.Spread = 1 },
		"largest weight is 0.5":  func(l *LearningConfig) { l.MaxWeight = 0.5 },
		"stops is 0":             func(l *LearningConfig) { l.Saturation = 0 },
	} {
		l := shortConfig(t)
		invalidate(&l)
		_, err := l.Run(t.Context(), star(3), 1)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	_, err := shortConfig(t).Run(t.Context(), star(0), 1)
	if err == nil || !strings.Contains(err.Error(), "no links") {
		t.Errorf("without links: %v", err)
	}
}

func TestALargeNetworkGetsFewerRepeats(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ links, repeats, want int }{
		{360, 20, 20}, {5000, 20, 20}, {10_000, 20, 10}, {121_251, 20, 1}, {121_251, 100, 5}, {121_251, 0, 0},
	} {
		var l LearningConfig
		l.Measure.Repeats = c.repeats
		if got := l.MeasureOn(star(c.links)).Repeats; got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

// BenchmarkLast runs a million cascades on each of four networks.
func BenchmarkLast(b *testing.B) {
	l := paperRule(b, "Last")
	l.Checkpoints = 1
	l.Probes = 0
	l.Saturation = 1
	l.Measure.Repeats = 0
	for b.Loop() {
		_, err := task.Map(b.Context(), 4, func(ctx context.Context, i int) (Realisation, error) {
			return l.Run(ctx, oho(b, task.Seed(i)), task.Seed(i))
		})
		if err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkPaperRealisation(b *testing.B) {
	for b.Loop() {
		mustRun(b, paperRule(b, "Last"), oho(b, 1))
	}
}
