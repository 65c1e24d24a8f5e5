package weights_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"weft/compute/models"
	"weft/compute/network"
	"weft/compute/task"
	"weft/compute/weights"
)

// The truth is the mean R_CL of a model. Of 300 sound intervals, fewer than 276 cover
// it under 1 time in 100.
func TestTheIntervalCoversTheRCLOfAModel(t *testing.T) {
	const networks, fewest, nodes = 300, 276, 100
	type maker func(task.Seed) (*network.Network, error)
	oho := func(seed task.Seed) (*network.Network, error) { return models.OHO(nodes, 3, seed) }
	ring := func(seed task.Seed) (*network.Network, error) { return models.WattsNewman(nodes, 4, 10, seed) }
	weighed := func(wire maker, rule models.Weighting) maker {
		return func(seed task.Seed) (*network.Network, error) {
			g, err := wire(seed)
			if err != nil {
				return nil, err
			}
			return models.Weigh(t.Context(), g, rule, 0.5, seed.For("weights"))
		}
	}
	for name, model := range map[string]struct {
		make maker
		// widest bounds the width, against that which the spread over networks calls for.
		widest float64
	}{
		"OHO, random": {weighed(oho, models.Random), 1.2}, "WN, random": {weighed(ring, models.Random), 1.2},
		"OHO, Eq. 2": {weighed(oho, models.ByDegree), 2}, "WN, Eq. 3": {weighed(ring, models.ByClustering), 2},
		"GM2": {func(seed task.Seed) (*network.Network, error) { return models.Barrat(nodes, 3, 1, seed) }, 2},
	} {
		var r, low, high [networks]float64
		for i := range networks {
			g, err := model.make(task.Seed(1).For(name).At(i))
			if err != nil {
				t.Fatal(err)
			}
			o, err := weights.Measure(t.Context(), g, weights.Outgoing)
			if err != nil {
				t.Fatal(err)
			}
			r[i], low[i], high[i] = o.R, o.Low, o.High
		}
		truth, sd := stat.MeanStdDev(r[:], nil)
		covered := 0
		for i := range networks {
			if low[i] <= truth && truth <= high[i] {
				covered++
			}
		}
		if width := (stat.Mean(high[:], nil) - stat.Mean(low[:], nil)) / (2 * 1.96 * sd); covered < fewest || width > model.widest || math.IsNaN(width) {
			t.Errorf("%s: %d of %d cover, at %.2f times the ideal width", name, covered, networks, width)
		}
	}
}
