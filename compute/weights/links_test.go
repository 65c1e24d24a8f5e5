package weights

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"weft/compute/network"
)

func TestListedLinksAndTheirSurroundingsAgreeWithTheOverlap(t *testing.T) {
	for _, id := range []string{"lesmis", "celegans"} {
		g := builtIn(t, id)
		for _, hood := range []Neighbourhood{Outgoing, Incoming, All} {
			cl, all := must(LinkClustering(t.Context(), g, hood)), must(Strongest(t.Context(), g, hood, math.MaxInt32))
			if few := must(Strongest(t.Context(), g, hood, 100)); len(all) != g.Links() || !slices.Equal(few, all[:100]) {
				t.Fatalf("%s: listed %d and %d links", id, len(all), len(few))
			}
			for row, one := range all {
				rank := 0.5
				for _, w := range g.Weight {
					if w < g.Weight[one.Link] {
						rank++
					} else if w == g.Weight[one.Link] {
						rank += 0.5
					}
				}
				around := must(Surround(t.Context(), g, one.Link, hood))
				if one.Rank != rank || row > 0 && all[row-1].Rank < rank || len(around.Common) != one.Common || float64(one.Common)/float64(max(around.Count(), 1)) != cl[one.Link] {
					t.Fatalf("%s, neighbourhood %d: %+v has rank %g, %+v and C_L %g", id, hood, one, rank, around, cl[one.Link])
				}
			}
		}
	}
}

// The two stand-ins were made by cutting correlation matrices, and the others were not.
func TestOnlyCutCorrelationsLookLikeThem(t *testing.T) {
	for id, want := range map[string]bool{"rest-28-regions": true, "pbmc-genes": true, "lesmis": false, "netscience": false, "austen-words": false, "hep-th": false} {
		g := builtIn(t, id)
		scaled, top := slices.Clone(g.Weight), slices.Max(g.Weight)
		for i := range scaled {
			scaled[i] /= top
		}
		if LooksLikeCutCorrelations(g) != want || LooksLikeCutCorrelations(g.WithWeights(scaled)) != want {
			t.Errorf("%s, or it scaled to 1, is not %v", id, want)
		}
	}
}

func TestTheIntervalMatchesAJackknifeThatRecomputes(t *testing.T) {
	g := builtIn(t, "lesmis")
	o := must(Measure(t.Context(), g, Outgoing))
	without := func(left func(link int) bool) float64 {
		var w, cl []float64
		for link := range g.Links() {
			if !left(link) {
				w, cl = append(w, g.Weight[link]), append(cl, o.CL[link])
			}
		}
		return math.Atanh(Pearson(w, cl))
	}
	var ofNodes []float64
	for node := range int32(g.Nodes) {
		ofNodes = append(ofNodes, without(func(link int) bool { return g.From[link] == node || g.To[link] == node }))
	}
	n, z := float64(g.Nodes), math.Atanh(o.R)
	var squares, fourths, ofLinks float64
	for _, one := range ofNodes {
		d := one - stat.Mean(ofNodes, nil)
		squares, fourths = squares+d*d, fourths+d*d*d*d
	}
	for left := range g.Links() {
		ofLinks += math.Pow(without(func(link int) bool { return link == left })-z, 2)
	}
	margin := distuv.StudentsT{Sigma: 1, Nu: 3 * squares * squares / fourths}.Quantile(0.975) * math.Sqrt(max(squares-ofLinks, ofLinks)*(n-1)/n)
	if math.Abs(o.Low-math.Tanh(z-margin)) > 1e-9 || math.Abs(o.High-math.Tanh(z+margin)) > 1e-9 {
		t.Errorf("got %g to %g, want %g to %g", o.Low, o.High, math.Tanh(z-margin), math.Tanh(z+margin))
	}
}

func TestThereIsNoIntervalWhereOneNodeDecides(t *testing.T) {
	g := builtIn(t, "lesmis")
	weight := slices.Repeat([]float64{1}, g.Links())
	weight[5] = 2
	tiny := &network.Network{Nodes: 4, From: []int32{0, 1, 0, 2}, To: []int32{1, 2, 2, 3}, Weight: []float64{4, 3, 2, 1}}
	for _, g := range []*network.Network{g.WithWeights(weight), tiny} {
		if o := must(Measure(t.Context(), g, Outgoing)); math.IsNaN(o.R) || !math.IsNaN(o.Low) || !math.IsNaN(o.High) {
			t.Errorf("R_CL is %g, from %g to %g", o.R, o.Low, o.High)
		}
	}
}
