package plots

import "slices"

// Alike returns two figures in which the charts that measure the same have the same
// ranges, so that they can be compared by eye. Drawings and matrices keep their own.
func Alike(a, b Figure) (Figure, Figure) {
	a.Rows, b.Rows = slices.Clone(a.Rows), slices.Clone(b.Rows)
	for r := range min(len(a.Rows), len(b.Rows)) {
		ones, others := slices.Clone(a.Rows[r]), slices.Clone(b.Rows[r])
		for c := range min(len(ones), len(others)) {
			one, other := &ones[c], &others[c]
			if one.pictorial() || other.pictorial() {
				continue
			}
			x, y := one.extents()
			otherX, otherY := other.extents()
			join(&one.X, &other.X, x, otherX)
			join(&one.Y, &other.Y, y, otherY)
		}
		a.Rows[r], b.Rows[r] = sharing(ones), sharing(others)
	}
	return a, b
}

func (ch Chart) pictorial() bool {
	return ch.Bare || slices.ContainsFunc(ch.Layers, func(layer Layer) bool { _, is := layer.(grid); return is })
}

// join gives two axes of one measure the range that covers both, and the scale that can.
func join(a, b *Axis, data, otherData *extent) {
	if a.Label != b.Label || a.named() || b.named() {
		return
	}
	low, high := a.limits(data)
	otherLow, otherHigh := b.limits(otherData)
	if a.Min, a.Max = min(low, otherLow), max(high, otherHigh); a.Scale != b.Scale {
		a.Scale = SignedLog
	}
	b.Min, b.Max, b.Scale = a.Min, a.Max, a.Scale
}

// sharing gives the charts that have no labels on their y axis the range of the first again.
func sharing(row []Chart) []Chart {
	for i := range row {
		if y, first := &row[i].Y, row[0].Y; y.Unlabelled && !row[i].pictorial() {
			y.Min, y.Max, y.Scale = first.Min, first.Max, first.Scale
		}
	}
	return row
}
