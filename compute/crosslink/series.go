package crosslink

import (
	"math"
	"math/bits"
	"sync"

	"weft/compute/internal/kernel"
	"weft/compute/task"
	"weft/compute/temporal"
)

// Series presents the edge series of a temporal network, each with mean 0 and
// norm 1, so that a correlation is a dot product. It never changes.
type Series struct {
	network  temporal.Network
	scalings []func() []kernel.Standardisation // by block, found when first needed
	shuffle  *task.Seed                        // nil for the series in their own order
	kernel   *kernel.PairKernel
	// cellSize is cheapestCellSize, except in tests.
	cellSize func(s *Series, threshold float64) int
	removed  int // the regressors that were removed from each series, apart from the constant
}

// Standardise prepares z = (x − mean x)/‖x − mean x‖ for each series x of n, at a cost of O(ET) when
// the series are first read. It shares the weights of n, which must not change afterwards. A series
// whose range is at most 1e-12 of its magnitude is treated as constant, and has no cross-links. So
// is one that holds NaN or infinity.
func Standardise(n *temporal.Network) *Series {
	s := &Series{network: *n, kernel: &kernel.Available()[0], cellSize: cheapestCellSize}
	for first := 0; first < s.Edges(); first += kernel.Block {
		s.scalings = append(s.scalings, sync.OnceValue(func() []kernel.Standardisation {
			scalings := make([]kernel.Standardisation, min(kernel.Block, s.Edges()-first))
			scratch := make([]float64, s.Steps())
			for i := range scalings {
				scalings[i] = newScaling(s.network.Series(first+i), scratch)
			}
			return scalings
		}))
	}
	return s
}

// newScaling returns the scaling that standardises x, or zero if x is constant. It overwrites scratch.
//
// Power is a power of two, so scaling by it is exact, and it keeps the squares in range. Origin and Mean
// are subtracted in turn, so that a large offset costs no precision.
func newScaling(x, scratch []float64) kernel.Standardisation {
	low, high := kernel.Range(x)
	size := max(-low, high)
	varies := high-low > 1e-12*size
	if !varies || len(x) == 0 {
		return kernel.Standardisation{}
	}
	_, exponent := math.Frexp(size)
	power := math.Ldexp(1, min(-exponent, 1023))
	c := kernel.Standardisation{Power: power, Origin: x[0] * power, Factor: 1}
	c.Mean = c.Apply(scratch, x) / float64(len(x))
	c.Apply(scratch, x)
	squares := kernel.Dot(scratch, scratch)
	if math.IsNaN(squares) {
		return kernel.Standardisation{}
	}
	c.Factor = 1 / math.Sqrt(squares)
	return c
}

// correlation returns Pearson's r between two standardised series.
func correlation(a, b []float64) float64 { return max(-1, min(kernel.Dot(a, b), 1)) }

// fill writes the standardised series of an edge to z, and reports whether it
// varies. A constant series is all zeros.
func (s *Series) fill(z []float64, edge int) bool {
	c := &s.scalings[edge/kernel.Block]()[edge%kernel.Block]
	if c.Factor == 0 {
		clear(z)
		return false
	}
	z = z[:s.Steps()]
	c.Apply(z, s.network.Series(edge))
	if s.shuffle != nil {
		shuffle(z, s.shuffle.At(edge))
	}
	return true
}

// shuffle is the Fisher-Yates shuffle. One random word yields several positions
// (Brackett-Rozinsky and Lemire 2025). Using at most 36 of its bits keeps their
// bias under 2⁻²⁸.
func shuffle(z []float64, seed task.Seed) {
	source := seed.Source()
	batch := max(36/bits.Len(uint(len(z))), 1)
	for t := 1; t < len(z); {
		word := source.Uint64()
		for end := min(t+batch, len(z)); t < end; t++ {
			var place uint64
			place, word = bits.Mul64(word, uint64(t+1))
			z[t], z[place] = z[place], z[t]
		}
	}
}

// Nodes returns N.
func (s *Series) Nodes() int { return s.network.Nodes }

// Edges returns E, the number of series.
func (s *Series) Edges() int { return s.network.Edges() }

// Steps returns T, the length of each series.
func (s *Series) Steps() int { return s.network.Steps }

// AsResiduals returns s as the residuals of a fit with a constant and a number of other regressors.
// Their correlations are partial ones, so a [Rule] tests them with that many fewer degrees of freedom.
func (s *Series) AsResiduals(regressors int) *Series {
	residuals := *s
	residuals.removed = regressors
	return &residuals
}

// freeSteps returns the length of plain series whose correlations have the null distribution of those of s.
func (s *Series) freeSteps() int { return s.Steps() - s.removed }

// Correlation returns Pearson's r = z_a·z_b between two edges, in O(T). It is NaN if either is
// constant or does not exist.
func (s *Series) Correlation(a, b int) float64 {
	x := make([]float64, s.Steps())
	y := make([]float64, s.Steps())
	if min(a, b) < 0 || max(a, b) >= s.Edges() || !s.fill(x, a) || !s.fill(y, b) {
		return math.NaN()
	}
	return correlation(x, y)
}

// Shuffled returns a surrogate of the null model of Bassett et al. 2014, in which each series is in
// its own random order. It costs O(1), because a series is shuffled whenever it is read.
func (s *Series) Shuffled(seed task.Seed) *Series {
	null := *s
	null.shuffle = &seed
	return &null
}
