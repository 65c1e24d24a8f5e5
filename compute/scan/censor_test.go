package scan

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"weft/compute/task"
)

// addSpikes adds to each of the samples a shift of 4 that all regions share, and one
// of standard deviation 2 for each region.
func addSpikes(s *Signals, samples []int, seed task.Seed) {
	rng := seed.For("jolts").Rand()
	for _, t := range samples {
		shift := float64(4 - 8*rng.IntN(2))
		for r := range s.Regions {
			s.Region(r)[t] += shift + 2*rng.NormFloat64()
		}
	}
}

func censorAll(s *Signals) Mask { return Censor(s, make(Mask, s.Samples), true) }

func marked(m Mask, reasons Reasons) (samples []int) {
	for t := range m {
		if m[t]&reasons != 0 {
			samples = append(samples, t)
		}
	}
	return samples
}

func TestSpikesAreCensoredWithFewNeighbours(t *testing.T) {
	t.Parallel()
	for name, samples := range map[string][]int{
		"single":      {100, 350, 700},
		"at the ends": {0, 400, 899},
		"in bursts":   {200, 201, 202, 203, 600, 601, 602},
	} {
		s := staticNoise(40, 900, 1)
		addSpikes(s, samples, 1)
		mask := censorAll(s)
		found := marked(mask, Jump)
		missed := slices.DeleteFunc(slices.Clone(samples), func(t int) bool { return slices.Contains(found, t) })
		if len(missed) > 0 || len(found) > 5*len(samples) || mask.Count(Shift) > 0 {
			t.Errorf("%s: found %v, want %v", name, found, samples)
		}
		if kept := Censor(s, make(Mask, s.Samples), false); kept.Censored() > 0 {
			t.Errorf("%s: jumps were censored unasked", name)
		}
	}
}

func TestALastingShiftIsCensoredAndItsLevelsAligned(t *testing.T) {
	t.Parallel()
	unshifted, s := staticNoise(20, 600, 1), staticNoise(20, 600, 1)
	for r := range s.Regions {
		floats.AddConst(float64(2+r%5), s.Region(r)[300:])
	}
	mask := censorAll(s)
	found := marked(mask, Shift)
	if !slices.Contains(found, 300) || len(found) > 8 {
		t.Fatalf("the shift at 300 was found at %v", found)
	}
	got := prepared(t, Preparation{Mask: mask}, s)
	want := prepared(t, Preparation{Mask: mask}, unshifted)
	if !floats.EqualApprox(got.Values, want.Values, 1e-9) {
		t.Error("some of the shift is left")
	}
}

func TestAScanWithoutMotionIsSeldomCensored(t *testing.T) {
	t.Parallel()
	flat := &Signals{Regions: 3, Samples: 100, Values: slices.Repeat([]float64{1}, 300)}
	if got := len(censorAll(flat).Kept()); got != 1 {
		t.Errorf("%d samples of a flat scan are kept", got)
	}
	censored := censorAll(staticNoise(3, 2, 1)).Censored()
	for seed := range task.Seed(20) {
		for _, regions := range []int{3, 12, 100} {
			censored += min(censorAll(staticNoise(regions, 900, seed)).Censored(), 1)
		}
	}
	if censored > 2 {
		t.Errorf("%d of 60 still scans have censored samples", censored)
	}
}

// The modules outnumber the principal components that are computed together.
func TestAScanWithManyModulesIsNotCensored(t *testing.T) {
	t.Parallel()
	const regions, samples = 300, 600
	for _, modules := range []int{9, 10, 17} {
		random := task.Seed(modules).Rand()
		s := &Signals{Regions: regions, Samples: samples, Values: make([]float64, regions*samples)}
		for sample := range samples {
			for module := range modules {
				shared := 0.8 * random.NormFloat64()
				for r := module; r < regions; r += modules {
					s.Region(r)[sample] = shared + random.NormFloat64()
				}
			}
		}
		if censored := censorAll(s).Censored(); censored > 0 {
			t.Errorf("%d modules: %d samples of a still scan are censored", modules, censored)
		}
		addSpikes(s, []int{100}, 1)
		if censorAll(s)[100]&Jump == 0 {
			t.Errorf("%d modules: a spike is missed", modules)
		}
	}
}

// Regions that share a strong source for a part of the scan are what Weft looks for.
func TestAChangeOfStateIsNotCensored(t *testing.T) {
	t.Parallel()
	const scans = 20
	for _, c := range []struct {
		regions, active int
		block, every    int // the source is on in one block out of this many
		gain            float64
	}{
		{regions: 10, active: 4, block: 48, every: 2, gain: 4},
		{regions: 20, active: 8, block: 30, every: 2, gain: 3},
		{regions: 20, active: 20, block: 100, every: 2, gain: 10},
		{regions: 20, active: 8, block: 100, every: 5, gain: 3},
		{regions: 60, active: 6, block: 64, every: 3, gain: 3},
	} {
		censored := 0
		for seed := range task.Seed(scans) {
			s := staticNoise(c.regions, 1000, seed)
			source := staticNoise(1, 1000, seed.For("source")).Values
			for sample := range source {
				if sample/c.block%c.every != 1 {
					source[sample] = 0
				}
			}
			for r := range c.active {
				floats.AddScaled(s.Region(r), c.gain, source)
			}
			censored += censorAll(s).Censored()
		}
		t.Logf("%+v: %.1f", c, float64(censored)/scans)
		if censored > 5*scans {
			t.Errorf("%+v: %d of 1,000 samples are censored", c, censored/scans)
		}
	}
}

func TestFilledSamplesAreFoundExactly(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fill   func(series []float64)
		reason Reasons
		want   []int
	}{
		"zeros": {
			fill:   func(x []float64) { x[0], x[50], x[51] = 0, 0, 0 },
			reason: Constant, want: []int{0, 50, 51},
		},
		"last value": {
			fill:   func(x []float64) { x[50], x[51], x[52] = x[49], x[49], x[49] },
			reason: Constant, want: []int{50, 51, 52},
		},
		"one sample on a line": {
			fill:   func(x []float64) { x[50] = (x[49] + x[51]) / 2 },
			reason: Interpolated, want: []int{50},
		},
		"a line": {
			fill:   func(x []float64) { floats.Span(x[49:55], x[49], x[54]) },
			reason: Interpolated, want: []int{50, 51, 52, 53},
		},
		"a cubic": {
			fill: func(x []float64) {
				cubic := sampled(6, func(t float64) float64 { return t * (t - 1) * (t - 5) / 4 })
				floats.Span(x[49:55], x[49], x[54])
				floats.AddScaled(x[49:55], x[0], cubic)
			},
			reason: Interpolated, want: []int{50, 51, 52, 53},
		},
	} {
		s := staticNoise(10, 200, 1)
		for r := range s.Regions {
			c.fill(s.Region(r))
		}
		for i, value := range s.Values {
			s.Values[i] = math.Round(value*1e3) / 1e3
		}
		mask := Censor(s, make(Mask, s.Samples), false)
		got := marked(mask, c.reason)
		if !slices.Equal(got, c.want) || mask.Censored() != len(c.want) {
			t.Errorf("%s: got %v of %d censored, want %v", name, got, mask.Censored(), c.want)
		}
	}
}

func TestSmallCountsAreNotTakenForFilledSamples(t *testing.T) {
	t.Parallel()
	s := staticNoise(5, 500, 1)
	for i, value := range s.Values {
		s.Values[i] = max(math.Round(value), 0)
	}
	if censored := Censor(s, make(Mask, s.Samples), false).Censored(); censored > 0 {
		t.Errorf("%d samples are censored", censored)
	}
}

func TestCensoringKeepsWhatIsKnownAndIgnoresUnits(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		seed := task.Seed(rapid.Uint64().Draw(t, "seed"))
		s := staticNoise(rapid.IntRange(3, 12).Draw(t, "regions"), rapid.IntRange(2, 200).Draw(t, "samples"), seed)
		times := rapid.SliceOfN(rapid.IntRange(0, s.Samples-1), 0, 30)
		addSpikes(s, times.Draw(t, "jolts"), seed)
		known := make(Mask, s.Samples)
		for _, flagged := range times.Draw(t, "flagged") {
			known[flagged] = Flagged
		}
		mask := Censor(s, known, true)
		if !slices.Equal(marked(mask, Flagged), marked(known, Flagged)) {
			t.Fatalf("got %v from %v", mask, known)
		}
		floats.Scale(1024, s.Region(0))
		if scaled := Censor(s, known, true); !slices.Equal(scaled, mask) {
			t.Fatalf("got %v, and %v in other units", mask, scaled)
		}
	})
}

func TestContrastsAgreeWithTheirDefinition(t *testing.T) {
	t.Parallel()
	series := staticNoise(1, 50, 1).Values
	for _, span := range []int{1, 4, 25} {
		for i, got := range contrasts(make([]float64, 50), series, span) {
			want := floats.Sum(series[i+span:i+2*span]) - floats.Sum(series[i:i+span])
			if math.Abs(got-want) > 1e-12 {
				t.Errorf("span %d at %d: got %v, want %v", span, i, got, want)
			}
		}
	}
}

// The four modules of staticNoise span the leading components.
func TestPrincipalComponentsAgreeWithGonum(t *testing.T) {
	t.Parallel()
	s := staticNoise(24, 2000, 1)
	var exact stat.PC
	var vectors mat.Dense
	exact.PrincipalComponents(mat.NewDense(s.Regions, s.Samples, s.Values).T(), nil)
	exact.VectorsTo(&vectors)
	found := principalComponents(s, 6)
	for k := range 4 {
		if outside := projectOut(mat.Col(nil, k, &vectors), found); outside > 0.1 {
			t.Errorf("%.2f of component %d lies outside those found", outside, k)
		}
	}
}

func BenchmarkCensor(b *testing.B) {
	s := staticNoise(112, 1920, 1)
	for b.Loop() {
		censorAll(s)
	}
}
