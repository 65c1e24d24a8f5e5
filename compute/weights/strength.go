package weights

import (
	"context"
	"math"
	"math/bits"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"weft/compute/internal/shuffle"
	"weft/compute/network"
	"weft/compute/task"
)

// strengthShuffler deals a network's values anew to its links, so that each node keeps its degree exactly and its
// sum of values nearly. It does so by simulated annealing. The aim is that of Rubinov and Sporns (2011), but the
// links stay in place, so C_L stays as it is.
type strengthShuffler struct {
	// ends has the two sums to which each link adds. In a directed network a node has one for each direction.
	ends []link
	// perDegree is 1 over the number of links in each sum.
	perDegree []float64
	// values has mean 0 and length 1.
	values []float64
}

func newStrengthShuffler(g *network.Network, values []float64) strengthShuffler {
	s := strengthShuffler{ends: topologyOf(g, Outgoing).links, perDegree: make([]float64, 2*g.Nodes), values: values}
	for i := range s.ends {
		if g.Directed {
			s.ends[i][1] += int32(g.Nodes)
		}
		s.perDegree[s.ends[i][0]]++
		s.perDegree[s.ends[i][1]]++
	}
	for i, degree := range s.perDegree {
		s.perDegree[i] = 1 / max(degree, 1)
	}
	return s
}

// sums returns the sum of x over the links of each end.
func (s strengthShuffler) sums(x []float64) []float64 {
	sums := make([]float64, len(s.perDegree))
	for i, ends := range s.ends {
		sums[ends[0]] += x[i]
		sums[ends[1]] += x[i]
	}
	return sums
}

// draw shuffles the values, and then swaps pairs of them to lower Σ(error of a sum)²/degree, at a falling temperature.
func (s strengthShuffler) draw(ctx context.Context, seed task.Seed) ([]float64, error) {
	const (
		sweeps           = 60
		hottest, coldest = 0.5, 0.005 // in variances of a value
	)
	x := slices.Clone(s.values)
	source := seed.Source()
	err := shuffle.Slice(ctx, x, source)
	excess := s.sums(x)
	floats.Sub(excess, s.sums(s.values))
	// rise returns the change in energy if a link's part in its sums changes, and add makes that change.
	rise := func(ends link, change float64) float64 {
		a, b := ends[0], ends[1]
		return change * ((2*excess[a]+change)*s.perDegree[a] + (2*excess[b]+change)*s.perDegree[b])
	}
	add := func(ends link, change float64) {
		excess[ends[0]] += change
		excess[ends[1]] += change
	}
	tolerances := exponentialQuantiles()
	for sweep := 0; sweep < sweeps && err == nil; sweep++ {
		temperature := hottest * math.Pow(coldest/hottest, float64(sweep)/(sweeps-1)) / float64(len(x))
		err = inChunks(ctx, len(x), func(lo, hi int) {
			for i := lo; i < hi; i++ {
				j, rest := bits.Mul64(source.Uint64(), uint64(len(x)))
				values := [2]float64{x[j], x[i]}
				change := values[0] - values[1]
				own, other := s.ends[i], s.ends[j]
				total := rise(own, change) + rise(other, -change)
				for _, end := range own {
					if end == other[0] || end == other[1] { // That sum stays as it is.
						total -= 2 * change * change * s.perDegree[end]
					}
				}
				// A branch on the outcome would often be mispredicted.
				refused := math.Float64bits(temperature*tolerances[rest>>(64-toleranceBits)]-total) >> 63
				x[i], x[j] = values[refused], values[1-refused]
				change *= float64(int64(1 - refused))
				add(own, change)
				add(other, -change)
			}
		})
	}
	return x, err
}

const toleranceBits = 10

// exponentialQuantiles are equally likely values of the rise in energy that a swap may bring, in temperatures.
var exponentialQuantiles = sync.OnceValue(func() *[1 << toleranceBits]float64 {
	var quantiles [1 << toleranceBits]float64
	for i := range quantiles {
		quantiles[i] = -math.Log((float64(i) + 0.5) / float64(len(quantiles)))
	}
	return &quantiles
})

// withoutNodeEffects returns y less its least-squares fit by a term for each end of a link, by Gauss–Seidel sweeps.
func (s strengthShuffler) withoutNodeEffects(y []float64) []float64 {
	const sweeps = 100
	var linksOf lists
	linksOf.reset(len(s.perDegree))
	for _, ends := range s.ends {
		linksOf.expect(ends[0])
		linksOf.expect(ends[1])
	}
	linksOf.allocate()
	for i, ends := range s.ends {
		linksOf.put(ends[0], int32(i))
		linksOf.put(ends[1], int32(i))
	}
	rest := slices.Clone(y)
	for range sweeps {
		for end, perDegree := range s.perDegree {
			sum := 0.0
			for _, i := range linksOf.of(int32(end)) {
				sum += rest[i]
			}
			for _, i := range linksOf.of(int32(end)) {
				rest[i] -= sum * perDegree
			}
		}
	}
	return rest
}

// strengthTest tests the correlation of standardised x and y, with a value for each link of g, against shuffles
// of x that keep its sum at each node. It costs O(draws·m), about a hundred times as much as a plain shuffle.
//
// The part of the correlation that goes through the nodes' terms of y depends only on those sums. So it is held at
// its observed value, and what annealing leaves of their error does not bias the test.
func strengthTest(
	ctx context.Context, g *network.Network, x, y []float64, draws int, seed task.Seed,
) (NullTest, error) {
	if x == nil || y == nil {
		return NullTest{Observed: math.NaN(), P: math.NaN()}, nil
	}
	s := newStrengthShuffler(g, x)
	rest := s.withoutNodeEffects(y)
	observed := floats.Dot(x, y)
	throughNodes := observed - floats.Dot(x, rest)
	draw := func(ctx context.Context, seed task.Seed) (float64, error) {
		shuffled, err := s.draw(ctx, seed)
		return throughNodes + floats.Dot(shuffled, rest), err
	}
	return testAgainst(limitWorkers(ctx, len(x)), observed, draws, seed, draw)
}
