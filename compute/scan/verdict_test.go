package scan

import (
	"context"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"weft/compute/crosslink"
	"weft/compute/task"
)

func strength(ctx context.Context, p Plan, s *Signals) (float64, error) {
	weights, err := p.Network(ctx, s)
	if err != nil {
		return 0, err
	}
	threshold, err := crosslink.Rule{}.Threshold(weights.Edges(), weights.Steps)
	if err != nil {
		return 0, err
	}
	tally, err := crosslink.Standardise(weights).Count(ctx, threshold)
	return tally.Strength, err
}

const (
	trials = 60
	nulls  = 19
	// mostAlarms is passed with probability 0.01 by a test that keeps its 5% rate.
	mostAlarms = 7
)

// A mishap changes static signals, and tells the plan what a user would know of it.
type mishap func(s *Signals, p *Plan, seed task.Seed)

func nothing(*Signals, *Plan, task.Seed) {}

func spikes(s *Signals, _ *Plan, seed task.Seed) {
	jolt(s, seed.For("times").Rand().Perm(s.Samples)[:5], seed)
}

// bursts adds three runs of jolts, after each of which the regions recover slowly.
func bursts(s *Signals, _ *Plan, seed task.Seed) {
	rng := seed.For("bursts").Rand()
	for i := range 3 {
		start, length, lifetime := rng.IntN(s.Samples-10), 3+rng.IntN(4), 2+6*rng.Float64()
		for t := range length {
			jolt(s, []int{start + t}, seed.At(i).At(t))
		}
		for r := range s.Regions {
			after, depth := s.Region(r)[start+length:], 4+2*rng.NormFloat64()
			floats.AddScaled(after, -depth, sampled(len(after), func(t float64) float64 { return math.Exp(-t / lifetime) }))
		}
	}
}

func trends(s *Signals, _ *Plan, seed task.Seed) {
	rng := seed.For("trends").Rand()
	for r := range s.Regions {
		floats.AddScaled(s.Region(r), 10+10*rng.NormFloat64(), floats.Span(make([]float64, s.Samples), 0, 1))
	}
}

func confounded(s *Signals, p *Plan, seed task.Seed) {
	p.Confounds = staticNoise(12, s.Samples, seed.For("confounds"))
	bursts(p.Confounds, p, seed)
	rng := seed.For("loadings").Rand()
	for r := range s.Regions {
		for c := range p.Confounds.Regions {
			floats.AddScaled(s.Region(r), 0.1+0.2*rng.NormFloat64(), p.Confounds.Region(c))
		}
	}
}

// A null returns its maker of surrogates, and may set what the plan censors.
type null func(context.Context, *Plan, *Signals) (func(task.Seed) *Signals, error)

func steady(ctx context.Context, p *Plan, s *Signals) (func(task.Seed) *Signals, error) {
	p.Censored = MotionSpikes(s)
	return p.Steady(ctx, s)
}

func rawStationary(_ context.Context, _ *Plan, s *Signals) (func(task.Seed) *Signals, error) {
	return NewSurrogates(s).Stationary, nil
}

func rawIndependent(_ context.Context, _ *Plan, s *Signals) (func(task.Seed) *Signals, error) {
	return NewSurrogates(s).Independent, nil
}

// simulation tests static noise of some size, after a mishap.
type simulation struct {
	method           Method
	regions, samples int
	mishap           mishap
}

// alarms counts the trials in which the signals beat all their nulls, so that p is 0.05.
func (sim simulation) alarms(t *testing.T, against null) int {
	t.Helper()
	if testing.Short() {
		t.Skip("analyses hundreds of scans")
	}
	plan := planOf(t, sim.method, sim.samples)
	alarms, err := task.Map(t.Context(), trials, func(ctx context.Context, trial int) (float64, error) {
		p, seed := plan, task.Seed(trial)
		s := staticNoise(sim.regions, sim.samples, seed)
		sim.mishap(s, &p, seed)
		draw, err := against(ctx, &p, s)
		if err != nil {
			return 0, err
		}
		observed, err := strength(ctx, p, s)
		if err != nil {
			return 0, err
		}
		for i := range nulls {
			if nu, err := strength(ctx, p, draw(seed.At(i))); err != nil || nu >= observed {
				return 0, err
			}
		}
		return 1, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return int(floats.Sum(alarms))
}

func TestTheStationaryTestKeepsItsFalseAlarmRate(t *testing.T) {
	overlapping, filtered := pearson(), methodOf(Pearson)
	overlapping.Overlap, filtered.Preparation = 0.5, Preparation{Detrend: true, PassLow: 0.01, PassHigh: 0.1}
	for name, sim := range map[string]simulation{
		"Pearson":              {pearson(), 12, 640, nothing},
		"coherence":            {methodOf(Coherence), 12, 640, nothing},
		"wavelets":             {methodOf(Wavelet), 6, 320, nothing},
		"edge series":          {methodOf(EdgeSeries), 8, 200, nothing},
		"edge series of trend": {methodOf(EdgeSeries), 8, 200, trends},
		"overlap":              {overlapping, 12, 640, nothing},
		"filter and confounds": {filtered, 12, 640, confounded},
		"spikes":               {pearson(), 16, 640, spikes},
		"bursts":               {pearson(), 16, 640, bursts},
	} {
		if count := sim.alarms(t, steady); count > mostAlarms {
			t.Errorf("%s: %d alarms in %d trials", name, count, trials)
		}
	}
}

func TestSimplerNullsAreFooled(t *testing.T) {
	for name, count := range map[string]int{
		"independent regions, by static correlations": simulation{pearson(), 12, 640, nothing}.alarms(t, rawIndependent),
		"uncensored, by spikes":                       simulation{pearson(), 12, 640, spikes}.alarms(t, rawStationary),
		"uncensored, by bursts":                       simulation{pearson(), 12, 640, bursts}.alarms(t, rawStationary),
	} {
		if count <= 2*mostAlarms {
			t.Errorf("%s: only %d alarms in %d trials", name, count, trials)
		}
	}
}

// Surrogates of the raw signals turn trends and confounds into strong shared waves,
// beside which a true change goes unseen.
func TestTrendsAndConfoundsDoNotHideATrueChange(t *testing.T) {
	for name, also := range map[string]mishap{"trends": trends, "confounds": confounded} {
		sim := simulation{pearson(), 12, 640, func(s *Signals, p *Plan, seed task.Seed) {
			source := staticNoise(1, s.Samples, seed.For("source")).Values
			for r := range s.Regions {
				floats.AddScaled(s.Region(r)[:s.Samples/3], 0.8, source[:s.Samples/3])
			}
			also(s, p, seed)
		}}
		found, raw := sim.alarms(t, steady), sim.alarms(t, rawStationary)
		t.Logf("%s: found in %d of %d trials, and in %d by raw surrogates", name, found, trials, raw)
		if found < trials*2/3 || raw > found/2 {
			t.Fail()
		}
	}
}
