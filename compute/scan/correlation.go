package scan

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"weft/compute/scan/simd"
	"weft/compute/task"
	"weft/compute/temporal"
)

// correlation estimates Pearson's r, the inner product of centred unit vectors.
type correlation struct{ length int }

func (c correlation) bytes() int { return c.length * laneBytes }

// pieceLength is the most samples for which a strip of rows stays in the fastest cache.
const pieceLength = 64

func (c correlation) group(regions int) features {
	var pieces unitVectors
	for first := 0; first < c.length; first += pieceLength {
		pieces = append(pieces, simd.NewTable[simd.Real](regions, min(pieceLength, c.length-first)))
	}
	return pieces
}

// unitVectors holds the windows in consecutive pieces.
type unitVectors []simd.Table[simd.Real]

func (u unitVectors) extract(region int, windows []simd.Real, squares simd.Real) {
	normalise(windows, squares)
	for k, piece := range u {
		copy(piece.Of(region, 1), windows[k*pieceLength:])
	}
}

func (u unitVectors) Compare(_ context.Context, out []simd.Strip, row, column int) {
	clear(out)
	for _, piece := range u {
		simd.AddProducts(out, piece.Of(row, simd.Rows), piece.Of(column, len(out)), piece.Length)
	}
}

// fillEdgeSeries sets each weight to zᵢ(t)·zⱼ(t), where z is a region's z-score over
// the whole scan, by its sample standard deviation (Faskowitz et al. 2020). The sum
// of a series, over one less than the samples, is Pearson's r.
func fillEdgeSeries(ctx context.Context, weights *temporal.Network, s *Signals) error {
	z := s.standardised()
	n := weights.Steps
	floats.Scale(math.Sqrt(float64(s.Samples-1)), z.Values)
	return task.Each(ctx, s.Regions-1, func(_ context.Context, _, i int) error {
		for j := i + 1; j < s.Regions; j++ {
			floats.MulTo(weights.Series(temporal.Edge(s.Regions, i, j)), z.Region(i)[:n], z.Region(j)[:n])
		}
		return nil
	})
}
