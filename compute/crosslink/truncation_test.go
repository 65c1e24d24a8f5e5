package crosslink

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"weft/compute/crosslink/crosslinktest"
	"weft/compute/internal/kernel"
)

// The bound is tightest for tails that are parallel and equally heavy.
func TestHeadsOfACrossLinkPassTheirThreshold(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		angle := rapid.Float64Range(0, 1)
		unit := func(tail, turn float64) []float64 {
			return []float64{math.Cos(tail) * math.Cos(turn), math.Cos(tail) * math.Sin(turn), math.Sin(tail)}
		}
		tail := angle.Draw(t, "tail")
		ratio := rapid.SampledFrom([]float64{1, 0.5, 0}).Draw(t, "ratio")
		a := unit(tail, 0)
		b := unit(tail*ratio, angle.Draw(t, "turn"))
		h := truncation{threshold: math.Nextafter(kernel.Dot(a, b), 0), steps: 2}
		x := make([]float64, 2)
		y := make([]float64, 2)
		if h.head(x, a) && h.head(y, b) && (kernel.Dot(x, y) <= headThreshold || floats.Norm(x, 2) > 1+1e-12) {
			t.Fatalf("%v and %v have the heads %v and %v", a, b, x, y)
		}
	})
}

func TestTruncatedSearchMissesNothing(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("80 million pairs")
	}
	const threshold = 0.85
	n := crosslinktest.Planted{Nodes: 160, Steps: 30, Groups: 6000, Noise: 0.4, Opposed: 0.5}.Network(1)
	n.Series(1)[29], n.Series(5001)[29] = 100, -100 // a cross-link that lies in the tails alone
	s := Standardise(n)
	blocks := crosslinktest.Must(s.blocks(t.Context(), threshold))
	if blocks[0].heads != nil || blocks[1].heads == nil {
		t.Fatal("the second block should be truncated, and the first should not")
	}
	// The threshold 0.6 is too low for truncation.
	want := crosslinktest.Must(s.Sweep(t.Context(), []float64{0.6, threshold}))[1]
	got := crosslinktest.Must(s.Count(t.Context(), threshold))
	if got.Links < 1000 || got.Links != want.Links || got.Positive != want.Positive {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
