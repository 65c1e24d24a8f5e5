package community

import (
	"context"
	"math"
	"slices"

	"weft/compute/crosslink"
	"weft/compute/internal/kernel"
	"weft/compute/task"
)

// matrix is a modularity matrix in dense form: symmetric, with a zero diagonal,
// and with its rows padded by zeros for the kernels.
type matrix struct {
	rows   [][]int16
	rowMax []int16
	scale  float64   // the multiple of B that the rows hold; 0 if they are unfinished
	null   nullTerms // those that the rows include
}

// newMatrix allocates a few rows at a time, since clearing gigabytes at once cannot be cancelled.
func newMatrix(ctx context.Context, n int) (*matrix, error) {
	const slab = 256 // rows
	b := &matrix{rows: make([][]int16, n), rowMax: make([]int16, n)}
	width := kernel.Padded(n)
	return b, task.Each(task.WithProgress(ctx, nil), (n+slab-1)/slab, func(_ context.Context, _, i int) error {
		rows := b.rows[i*slab : min((i+1)*slab, n)]
		weights := make([]int16, len(rows)*width)
		for j := range rows {
			rows[j] = weights[j*width:][:width]
		}
		return nil
	})
}

// links is the matrix as a linkSource.
func (b *matrix) links(node int32, s *workspace) []link {
	s.links = slices.Grow(s.links[:0], len(b.rows))[:len(b.rows)]
	for j, weight := range b.rows[node][:len(s.links)] {
		s.links[j] = link{to: int32(j), weight: float32(weight)}
	}
	return s.links
}

// denseScale returns the multiple of B that the dense form holds. It is the same for every γ up to 4, then up to 16
// and so on, so that most changes of γ need no pair search.
func (m *Signed) denseScale() float64 {
	ceiling := 4.0
	for ceiling < m.gamma {
		ceiling *= 4
	}
	u, v := m.plus.factors(m.linked, ceiling), m.minus.factors(m.linked, ceiling)
	largest := slices.Max(slices.Concat(u, v, []float64{0}))
	return 32000 / (1 + float64(largest*largest)) // no entry of B is larger than the divisor
}

// fill sets the dense form to a multiple of Λ′ − uuᵀ + vvᵀ. If the multiple stays the same, it only replaces the
// null terms.
func (m *Signed) fill(ctx context.Context, u, v []float64, later [][]link) error {
	b, scale := m.dense, m.denseScale()
	null := newNullTerms(u, v, scale)
	hasLinks := b.scale == scale
	b.scale = 0
	if hasLinks {
		if err := b.replaceNull(ctx, null); err != nil {
			return err
		}
	} else if err := m.refill(ctx, null, scale, later); err != nil {
		return err
	}
	b.scale, b.null = scale, null
	return nil
}

// refill sets the dense form to some null terms plus scale·Λ′.
func (m *Signed) refill(ctx context.Context, null nullTerms, scale float64, later [][]link) error {
	b := m.dense
	err := task.Each(ctx, len(b.rows), func(_ context.Context, _, i int) error {
		null.write(b.rows[i], i)
		return nil
	})
	if err != nil {
		return err
	}
	if err := m.addLinks(ctx, scale, later); err != nil {
		return err
	}
	return task.Each(ctx, len(b.rows), func(_ context.Context, _, i int) error {
		b.rowMax[i] = kernel.Max(b.rows[i])
		return nil
	})
}

// replaceNull subtracts the matrix's null terms, and adds others.
func (b *matrix) replaceNull(ctx context.Context, null nullTerms) error {
	width := kernel.Padded(len(b.rows))
	scratch := make([]int16, 2*width*task.Workers(ctx))
	return task.Each(ctx, len(b.rows), func(_ context.Context, worker, i int) error {
		added, removed := scratch[2*worker*width:][:width], scratch[(2*worker+1)*width:][:width]
		null.write(added, i)
		b.null.write(removed, i)
		row := b.rows[i][:width]
		for j := range row {
			row[j] += added[j] - removed[j]
		}
		b.rowMax[i] = kernel.Max(row)
		return nil
	})
}

// nullTerms is a multiple of vvᵀ − uuᵀ, by its padded factors.
type nullTerms struct{ u, v []float32 }

func newNullTerms(u, v []float64, scale float64) nullTerms {
	t := nullTerms{u: make([]float32, kernel.Padded(len(u))), v: make([]float32, kernel.Padded(len(v)))}
	for i := range u {
		t.u[i], t.v[i] = float32(u[i]*math.Sqrt(scale)), float32(v[i]*math.Sqrt(scale))
	}
	return t
}

// write sets row to the rounded terms of node i. The diagonal adds only a constant to Q, and is left 0.
func (t nullTerms) write(row []int16, i int) {
	kernel.Combine(row, t.v[i], t.v, t.u[i], t.u)
	row[i] = 0
}

// addLinks adds scale·Λ′ to the dense form. It searches for the cross-links if their lists are nil.
func (m *Signed) addLinks(ctx context.Context, scale float64, later [][]link) error {
	rows, nodeOf := m.dense.rows, m.nodeOf
	add := func(i, j int32, r float32) {
		weight := rows[i][j] + quantise(float64(scale*float64(r)))
		rows[i][j], rows[j][i] = weight, weight
	}
	if later != nil {
		return task.Each(ctx, len(later), func(_ context.Context, _, edge int) error {
			for _, l := range later[edge] {
				add(nodeOf[edge], nodeOf[l.to], l.weight)
			}
			return nil
		})
	}
	_, err := m.series.Search(ctx, m.threshold, func(_ int, tile *crosslink.Tile) {
		for link := range tile.Links() {
			add(nodeOf[link.A], nodeOf[link.B], link.R)
		}
	})
	return err
}

// quantise rounds x, which must fit, to the nearest int16.
func quantise(x float64) int16 { return int16(int32(x+(0.5-math.MinInt16)) + math.MinInt16) }
