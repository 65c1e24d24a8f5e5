package significance

import "math"

// Stopping is a rule that ends a Monte Carlo test once it cannot become significant (Besag and Clifford
// 1991). It makes at least Least draws and at most Most. Between those, it stops as soon as Enough
// draws have reached the observed statistic. The zero value never stops.
type Stopping struct{ Least, Most int }

// Enough returns the number h of draws that must reach the observed statistic. It is the least h with
// h/Most > Level, so that a p at or below Level is the one that all Most draws would give. It is at
// least 5, since fewer give a very coarse p.
func (s Stopping) Enough() int { return max(5, int(Level*float64(s.Most))+1) }

// Stops reports whether the rule needs no draw after the given ones.
func (s Stopping) Stops(observed float64, nulls []float64) bool {
	return s.draws(observed, nulls) > 0
}

// P returns the one-sided p of the draws in their order, in O(n). It ignores those after the rule has
// stopped. If the rule stops at draw n > Least, p is h/n, and otherwise it is [MonteCarloP]. Either way,
// the probability of that p or less under the null hypothesis is p itself, apart from ties.
func (s Stopping) P(observed float64, nulls []float64) float64 {
	n := s.draws(observed, nulls)
	switch {
	case n == 0 || math.IsNaN(observed):
		return MonteCarloP(observed, nulls)
	case n == s.Least:
		return MonteCarloP(observed, nulls[:n])
	default:
		return float64(s.Enough()) / float64(n)
	}
}

// draws returns the number of draws after which the rule stops, or 0 if it does not stop within nulls.
func (s Stopping) draws(observed float64, nulls []float64) int {
	missing := s.Enough()
	for i, null := range nulls[:min(len(nulls), s.Most)] {
		if !(null < observed) {
			missing--
		}
		if missing <= 0 && i+1 >= s.Least {
			return i + 1
		}
	}
	return 0
}
