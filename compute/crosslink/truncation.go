package crosslink

import (
	"math"

	"weft/compute/internal/kernel"
)

// truncation lets a pair search at a high threshold t screen only the first steps of each
// series. Split two unit vectors into heads a and b, and tails of norm α and β. By Cauchy-Schwarz
// a cross-link has |a·b| > t − αβ, and by Aczél's inequality that is at least
// √(t−α²)·√(t−β²). So the heads, each divided by its own root, have a product above 1.
type truncation struct {
	threshold float64
	steps     int // in a head; 0 for no truncation
}

// headThreshold replaces that product of 1 after the heads are scaled down to a norm of at most 1.
// A lower value lets heavier tails fit, but makes the rounding error relatively larger.
const headThreshold = 0.4

// heads rounds the heads of count series, which are stride apart. It returns nil
// if there is no truncation, or one of the tails is too heavy.
func (h truncation) heads(s *Series, first, stride, count int) *kernel.Int8Block {
	if h.steps == 0 {
		return nil
	}
	z := make([]float64, s.Steps())
	fit := true
	int8Block := s.kernel.Quantise(count, h.steps, func(head []float64, i int) {
		s.fill(z, first+i*stride)
		fit = fit && h.head(head, z)
	})
	if !fit {
		return nil
	}
	return int8Block
}

// head writes the scaled head of the series z, and reports whether its norm is at most 1.
func (h truncation) head(head, z []float64) bool {
	tail := kernel.Dot(z[h.steps:], z[h.steps:])
	squaredScale := (h.threshold - tail - 1e-9) / headThreshold
	if squaredScale <= 0 || squaredScale < 1-tail {
		return false
	}
	scale := 1 / math.Sqrt(squaredScale)
	for t := range head {
		head[t] = z[t] * scale
	}
	return true
}

// cost estimates the work of screening one block by another. Its unit is a step of that screen, which
// is about the cost of checking one pair. Only a fraction of the pairs is screened, but those include
// all that are checked.
func (h truncation) cost(s *Series, screened float64) float64 {
	return screened*float64(h.steps) + h.sampleCandidates(s)
}

// sampleCandidates counts the pairs that pass the screen between two blocks of evenly spaced series.
// It returns infinity if they cannot be screened.
func (h truncation) sampleCandidates(s *Series) (count float64) {
	stride := s.Edges() / kernel.Block
	rows := h.heads(s, 0, stride, kernel.Block)
	columns := h.heads(s, stride/2, stride, kernel.Block)
	if rows == nil || columns == nil {
		return math.Inf(1)
	}
	screen, useful := s.kernel.Screen(rows, columns, headThreshold)
	if !useful {
		return math.Inf(1)
	}
	marks := new(kernel.PairMask)
	for row := screen.Next(marks, 0); row < kernel.Block; row = screen.Next(marks, row+kernel.Rows) {
		count += float64(marks.Count())
	}
	return count
}

// maxUntruncatedEdges is the largest search in which truncation saves less than rounding twice costs.
const maxUntruncatedEdges = 64 * kernel.Block

// truncation tries ever shorter heads, and returns the cheapest for screening a fraction of the pairs.
// It ignores small savings, since some blocks may have to be rounded twice.
func (s *Series) truncation(threshold, screened float64) (best truncation) {
	if s.Edges() <= maxUntruncatedEdges {
		return best
	}
	least := truncation{threshold: threshold, steps: s.Steps()}.cost(s, screened)
	if least > 2*screened*float64(s.Steps()) {
		return best // The exact checks cost more than the screen.
	}
	for steps := s.Steps() * 5 / 6 &^ 3; steps > 0; steps -= 4 {
		h := truncation{threshold: threshold, steps: steps}
		cost := h.cost(s, screened)
		if cost >= least {
			break
		}
		best, least = h, cost
	}
	return best
}
