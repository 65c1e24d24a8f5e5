package scan

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func sampled(n int, f func(t float64) float64) []float64 {
	series := make([]float64, n)
	for t := range series {
		series[t] = f(float64(t))
	}
	return series
}

// chirps returns the regions x, y and x again, for which outside values are known.
func chirps(n int) *Signals {
	x := sampled(n, func(t float64) float64 { return math.Sin(0.05 * t * t) })
	y := sampled(n, func(t float64) float64 { return math.Cos(0.4*t) + 0.5*math.Sin(0.05*t*t+1) + t/30 })
	return signalsOf(x, y, x)
}

// awkwardConfounds have a derivative that starts with a gap, a column that depends
// on others, a constant and an empty one.
func awkwardConfounds(n int) *Signals {
	a, b := func(t float64) float64 { return math.Cos(0.3 * t) }, func(t float64) float64 { return math.Sin(0.01 * t * t) }
	derivative := sampled(n, func(t float64) float64 { return a(t) - a(t-1) })
	derivative[0] = math.NaN()
	return signalsOf(sampled(n, a), sampled(n, b), derivative, sampled(n, func(t float64) float64 { return 2*a(t) - b(t) }),
		slices.Repeat([]float64{1}, n), slices.Repeat([]float64{math.NaN()}, n))
}

func prepared(t *testing.T, how Preparation, s *Signals) *Signals {
	t.Helper()
	got, err := Plan{TR: 2, Preparation: how}.Prepare(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

// The expected values are samples 0, 77 and 199 of y, centred and of length 1, after
// scipy.signal.detrend, a mask between scipy.fft.dct and idct, and numpy.linalg.lstsq.
func TestPreparationAgreesWithSciPy(t *testing.T) {
	for name, c := range map[string]struct {
		how  Preparation
		want []float64
	}{
		"line":      {Preparation{Detrend: true}, []float64{0.047612788923081004, 0.04337256566804483, 0.00353586822073694}},
		"band-pass": {Preparation{PassLow: 0.01, PassHigh: 0.1}, []float64{0.04209578605947497, 0.03561727197849087, 0.013558340009420005}},
		"high-pass": {Preparation{PassLow: 0.01}, []float64{0.0381122925562959, 0.04458177683932642, 0.013184603487784916}},
		"confounds": {Preparation{Confounds: awkwardConfounds(210)}, []float64{-0.06402605783236666, 0.018774618236451535, 0.11576357541923958}},
		"all": {Preparation{Detrend: true, PassLow: 0.01, PassHigh: 0.1, Confounds: awkwardConfounds(200)},
			[]float64{0.026236190075690894, 0.034786050077326984, 0.029028296107290838}},
	} {
		y := prepared(t, c.how, chirps(200)).Region(1)
		if got := []float64{y[0], y[77], y[199]}; !floats.EqualApprox(got, c.want, 1e-12) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestNoStepPutsBackWhatAnotherTook(t *testing.T) {
	confounds := staticNoise(9, 301, 2)
	all := prepared(t, Preparation{Detrend: true, PassLow: 0.01, PassHigh: 0.1, Confounds: confounds}, staticNoise(11, 301, 1))
	for _, step := range []Preparation{{Detrend: true}, {PassLow: 0.01}, {PassHigh: 0.1}, {Confounds: confounds}} {
		if !floats.EqualApprox(prepared(t, step, all).Values, all.standardised().Values, 1e-12) {
			t.Errorf("%+v found more to take", step)
		}
	}
}

func TestARegionThatIsAConfoundBecomesFlat(t *testing.T) {
	s := chirps(200)
	if got := prepared(t, Preparation{Confounds: s.Cut([]int{1}, 200)}, s).Region(1); floats.Norm(got, 1) != 0 {
		t.Errorf("got %v", got[:3])
	}
}

func TestCensoringTakesAwayTheDriftAndTheShiftToo(t *testing.T) {
	moved := sampled(200, func(t float64) float64 {
		if t < 50 {
			return 7
		}
		return 9 + 10*math.Exp(-(t-53)/6) // a lifetime that is not among those fitted
	})
	s := signalsOf(moved)
	got := prepared(t, Preparation{Censored: []int{50, 51, 52}}, s).Values
	if floats.Min(got) < 6.7 || floats.Max(got) > 7.3 || !slices.Equal(s.Values, moved) {
		t.Errorf("from %v to %v is left of a jump from 7 to 19", floats.Min(got), floats.Max(got))
	}
}

func TestPreparationRefusesWhatLeavesNothing(t *testing.T) {
	for want, how := range map[string]Preparation{
		"the confounds have 99 rows":           {Confounds: staticNoise(2, 99, 1)},
		"99 independent confounds":             {Confounds: staticNoise(120, 100, 1)},
		"only 3 of the scan's 100 frequencies": {PassLow: 0.01, PassHigh: 0.015},
		"only 0 of the scan's 100 samples":     {Censored: evenStarts(100, 1)},
	} {
		_, err := Plan{TR: 2, Preparation: how}.Prepare(t.Context(), chirps(100))
		wantError(t, err, want)
	}
}
