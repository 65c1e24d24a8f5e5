package scan

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"weft/compute/task"
)

// lengths holds odd, even, prime and awkward numbers of samples.
var lengths = []int{1, 2, 3, 29, 58, 64, 211, 250, 1017}

func crossSpectrum(s *Signals, i, j int) []complex128 {
	fft := fourier.NewFFT(s.Samples)
	spectrum := fft.Coefficients(nil, s.Region(i))
	cmplxs.MulConj(spectrum, fft.Coefficients(nil, s.Region(j)))
	return spectrum
}

func TestSurrogatesKeepWhatTheyShould(t *testing.T) {
	t.Parallel()
	for _, n := range lengths {
		s := staticNoise(5, n, 1)
		floats.AddConst(10, s.Region(1))
		g := NewSurrogates(s)
		independent := g.Independent(1)
		stationary := g.Stationary(1)
		for i := range s.Regions {
			for j := range i + 1 {
				want := crossSpectrum(s, i, j)
				if !cmplxs.EqualApprox(crossSpectrum(stationary, i, j), want, 1e-8) {
					t.Errorf("length %d: the stationary cross-spectrum of %d and %d changed", n, i, j)
				}
				kept := cmplxs.EqualApprox(crossSpectrum(independent, i, j), want, 1e-8)
				if n > 2 && kept != (i == j) {
					t.Errorf("length %d: independent cross-spectrum of %d and %d kept: %v", n, i, j, kept)
				}
			}
		}
	}
}

func TestSurrogatesAreUnrelatedToTheScan(t *testing.T) {
	t.Parallel()
	s := staticNoise(5, 4000, 1)
	g := NewSurrogates(s)
	independent := g.Independent(1)
	for name, pair := range map[string][2][]float64{
		"stationary and scan":  {g.Stationary(1).Region(0), s.Region(0)},
		"independent and scan": {independent.Region(0), s.Region(0)},
		"independent regions":  {independent.Region(0), independent.Region(4)},
	} {
		if r := stat.Correlation(pair[0], pair[1], nil); math.Abs(r) > 0.07 {
			t.Errorf("%s: r = %v", name, r)
		}
	}
}

func TestAFlatRegionStaysFlatInSurrogates(t *testing.T) {
	t.Parallel()
	s := staticNoise(3, 211, 1)
	clear(s.Region(1))
	if got := NewSurrogates(s).Independent(1).Region(1); !slices.Equal(got, s.Region(1)) {
		t.Errorf("got %v", got[:4])
	}
}

func TestSurrogatesMayBeDrawnAtOnce(t *testing.T) {
	t.Parallel()
	g := NewSurrogates(staticNoise(6, 211, 1))
	drawn, _ := task.Map(task.WithWorkers(t.Context(), 8), 32, func(_ context.Context, i int) (*Signals, error) {
		return g.Independent(task.Seed(i)), nil
	})
	for i, s := range drawn {
		if !slices.Equal(s.Values, g.Independent(task.Seed(i)).Values) {
			t.Errorf("surrogate %d differs when drawn alone", i)
		}
	}
}

func BenchmarkSurrogates(b *testing.B) {
	for _, samples := range []int{1017, 1201, 1920} {
		s := staticNoise(112, samples, 1)
		g := NewSurrogates(s)
		b.Run(fmt.Sprint("prepare/", samples), func(b *testing.B) {
			for b.Loop() {
				NewSurrogates(s)
			}
		})
		b.Run(fmt.Sprint("independent/", samples), func(b *testing.B) {
			for b.Loop() {
				g.Independent(1)
			}
		})
	}
}

func TestSavingMemoryChangesNoSurrogate(t *testing.T) {
	t.Parallel()
	for _, samples := range []int{64, 211, 600} {
		s := staticNoise(11, samples, 1)
		keeping := NewSurrogates(s)
		saving := newSurrogates(s, keeping.fill, true)
		if !floats.EqualApprox(keeping.Stationary(1).Values, saving.Stationary(1).Values, 1e-10) ||
			!floats.EqualApprox(keeping.Independent(2).Values, saving.Independent(2).Values, 1e-10) {
			t.Errorf("the surrogates of %d samples differ", samples)
		}
	}
}
