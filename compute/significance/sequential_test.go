package significance_test

import (
	"math"
	"math/bits"
	"testing"

	"gonum.org/v1/gonum/stat/combin"

	"weft/compute/significance"
	"weft/compute/task"
)

// Under the null hypothesis the number b of n draws that reach the data is uniform on 0 to n, and so is
// their order. That gives the probability of every sequence, and the whole distribution of p.
func TestStoppingGivesAnExactP(t *testing.T) {
	t.Parallel()
	const n = 14
	for _, least := range []int{0, 3, 5, 8, n} {
		rule := significance.Stopping{Least: least, Most: n}
		probabilities := map[float64]float64{}
		for sequence := range uint(1 << n) {
			nulls := make([]float64, n)
			for i := range nulls {
				nulls[i] = float64(sequence >> i & 1)
			}
			probabilities[rule.P(0.5, nulls)] += 1 / float64((n+1)*combin.Binomial(n, bits.OnesCount(sequence)))
		}
		for p := range probabilities {
			var atMost float64
			for other, probability := range probabilities {
				if other <= p {
					atMost += probability
				}
			}
			if math.Abs(atMost-p) > 1e-9 {
				t.Errorf("%+v: p ≤ %v has the probability %v", rule, p, atMost)
			}
		}
	}
}

func TestStoppingChangesNoSignificantP(t *testing.T) {
	t.Parallel()
	random := task.Seed(1).Rand()
	for range 5000 {
		nulls := make([]float64, 1+random.IntN(300))
		for i := range nulls {
			nulls[i] = random.Float64()
		}
		observed := 1 - 0.12*random.Float64()
		rule := significance.Stopping{Least: random.IntN(40), Most: len(nulls)}
		drawn := 1
		for drawn < len(nulls) && !rule.Stops(observed, nulls[:drawn]) {
			drawn++
		}
		p, fixed := rule.P(observed, nulls[:drawn]), significance.MonteCarloP(observed, nulls)
		if p != rule.P(observed, nulls) || min(p, fixed) <= significance.Level && p != fixed {
			t.Fatalf("%+v: p = %v after %d draws, and %v after all", rule, p, drawn, fixed)
		}
	}
}
