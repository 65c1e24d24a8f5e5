package crosslink

import (
	"iter"

	"weft/compute/internal/kernel"
)

// Link is a cross-link between the edges A < B, with their correlation to the
// precision of a float32.
type Link struct {
	A, B int
	R    float32
}

// Strip holds the cross-links in a small rectangle of the correlation matrix.
type Strip struct {
	r           kernel.Values // meaningful only where marks.Kept is set
	marks       kernel.Sifted
	row, column int // the first edge of each side
	level       int // which of a scan's thresholds the cross-links pass
}

// Links yields the cross-links of the strip.
func (s *Strip) Links() iter.Seq[Link] {
	return func(yield func(Link) bool) {
		for i, j := range s.marks.Kept.All() {
			if !yield(Link{s.row + i, s.column + j, s.r[i][j]}) {
				return
			}
		}
	}
}
