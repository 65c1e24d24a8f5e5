package weights

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"weft/compute/network"
)

// FewestForInterval is the number of linked nodes that an interval of R_CL needs.
const FewestForInterval = 10

// moments are the sums from which a correlation follows.
type moments struct{ n, x, y, xx, xy, yy float64 }

func (m *moments) add(x, y float64) {
	*m = moments{m.n + 1, m.x + x, m.y + y, m.xx + x*x, m.xy + x*y, m.yy + y*y}
}

// fisherWithout returns artanh of the correlation that is left without a part. It is
// not finite if the rest does not vary, or lies on a line.
func (m moments) fisherWithout(part moments) float64 {
	n, x, y := m.n-part.n, m.x-part.x, m.y-part.y
	xx, xy, yy := m.xx-part.xx-x*x/n, m.xy-part.xy-x*y/n, m.yy-part.yy-y*y/n
	if !(xx > roundingNoise*m.xx && yy > roundingNoise*m.yy) {
		return math.NaN()
	}
	return math.Atanh(xy / math.Sqrt(xx*yy))
}

// interval returns the 95% interval of the correlation between the weights of g and
// cl. Links that share a node are not independent, so it is a jackknife over nodes
// (Snijders and Borgatti 1999): each is left out in turn with all its links, on
// Fisher's scale, while the other links keep their C_L. That counts the variance of each
// link at both its ends, so the jackknife over links is taken off once, and is also the
// least that is allowed. Student's t has its degrees of freedom from how evenly the nodes
// share the variance (Satterthwaite 1946), which widens the interval where a few hubs
// decide the correlation. The interval is too narrow if whole regions differ at random.
func interval(ctx context.Context, g *network.Network, cl []float64) (low, high float64, err error) {
	nan := math.NaN()
	sx, _ := scaleOf(g.Weight)
	sy, _ := scaleOf(cl)
	var whole moments
	atNode := make([]moments, g.Nodes)
	err = inChunks(ctx, len(cl), func(lo, hi int) {
		for i := lo; i < hi; i++ {
			x, y := sx.centred(g.Weight[i]), sy.centred(cl[i])
			whole.add(x, y)
			atNode[g.From[i]].add(x, y)
			atNode[g.To[i]].add(x, y)
		}
	})
	var without []float64
	for _, part := range atNode {
		if part.n > 0 {
			without = append(without, whole.fisherWithout(part))
		}
	}
	n, mean := float64(len(without)), stat.Mean(without, nil)
	var squares, fourths float64
	for _, z := range without {
		square := (z - mean) * (z - mean)
		squares, fourths = squares+square, fourths+square*square
	}
	if err != nil || n < FewestForInterval || !(fourths > 0) || math.IsInf(fourths, 0) {
		return nan, nan, err
	}
	z, ofLinks := whole.fisherWithout(moments{}), 0.0
	err = inChunks(ctx, len(cl), func(lo, hi int) {
		for i := lo; i < hi; i++ {
			var link moments
			link.add(sx.centred(g.Weight[i]), sy.centred(cl[i]))
			change := whole.fisherWithout(link) - z
			ofLinks += change * change
		}
	})
	freedom := min(3*squares*squares/fourths, n-1) // about n for normal deviations
	margin := distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(0.975) * math.Sqrt(max(squares-ofLinks, ofLinks)*(n-1)/n)
	return math.Tanh(z - margin), math.Tanh(z + margin), err
}
