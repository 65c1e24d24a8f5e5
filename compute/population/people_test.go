package population

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"weft/compute/community"
	"weft/compute/crosslink"
	"weft/compute/index"
	"weft/compute/task"
	"weft/compute/temporal"
)

// plantedPeople is a study with three hyperedges of 30 edges, from edge 0 on. Its sites, and each
// subject's overall level, move many edges together too.
type plantedPeople struct {
	subjects, nodes, sites int
	correlation            float64 // between two edges of a hyperedge
}

const plantedCount, plantedSize = 3, 30

func (p plantedPeople) draw(seed task.Seed) (connectivity, nuisance *mat.Dense) {
	random := seed.Rand()
	edges := temporal.EdgeCount(p.nodes)
	connectivity = mat.NewDense(p.subjects, edges, nil)
	nuisance = mat.NewDense(p.subjects, p.sites+1, nil)
	for subject := range p.subjects {
		site := subject % p.sites
		nuisance.Set(subject, site, 1)
		nuisance.Set(subject, p.sites, 1)
		level := 2 * random.NormFloat64()
		factors := autoregressive(random, plantedCount, 0)
		for edge, noise := range autoregressive(random, edges, 0) {
			if edge < plantedCount*plantedSize {
				noise = math.Sqrt(1-p.correlation)*noise + math.Sqrt(p.correlation)*factors[edge/plantedSize]
			}
			connectivity.Set(subject, edge, noise+level+float64(3*site*(edge%2)))
		}
	}
	return connectivity, nuisance
}

func rowsOf(m *mat.Dense) (rows [][]float64) {
	for i := range m.RawMatrix().Rows {
		rows = append(rows, m.RawRowView(i))
	}
	return rows
}

func (p plantedPeople) analyse(ctx context.Context, seed task.Seed) (Partition, error) {
	connectivity, nuisance := p.draw(seed)
	return AcrossPeople(ctx, rowsOf(connectivity), nuisance, Options{Gamma: 1, Seed: seed})
}

func TestPlantedHyperedgesAreFoundOnAnyNumberOfCores(t *testing.T) {
	t.Parallel()
	study := plantedPeople{subjects: 120, nodes: 40, sites: 3, correlation: 0.8}
	got, err := study.analyse(task.WithWorkers(t.Context(), 1), 1)
	if err != nil || len(got.Hyperedges) != plantedCount {
		t.Fatalf("got %d hyperedges, %v", len(got.Hyperedges), err)
	}
	for i := range int32(plantedCount) {
		planted := edgeRange(i*plantedSize, (i+1)*plantedSize)
		found := planted.version(got.Hyperedges)
		if dice(planted, found) < 0.95 || found.Replication < 0.9 {
			t.Errorf("hyperedge %d is %v", i, found)
		}
	}
	// Three sites and the mean leave 120 − 3 values of the 120, as to a plain correlation.
	want, _ := crosslink.Rule{}.Threshold(780, 117)
	if got.Threshold != want || got.Agreement < 0.9 || got.CrossLinks < 3*435 || got.CrossLinks > 3*435+20 {
		t.Errorf("threshold %v, want %v; agreement %v; %d cross-links",
			got.Threshold, want, got.Agreement, got.CrossLinks)
	}
	again, _ := study.analyse(task.WithWorkers(t.Context(), 5), 1)
	if !reflect.DeepEqual(got, again) {
		t.Error("five workers give another result")
	}
}

func TestSimulatedPeople(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		plantedPeople
		want []rate
	}{
		{plantedPeople{subjects: MinSubjects, nodes: 40, sites: 1}, []rate{falseAlarms, falseAlarms}},
		{plantedPeople{subjects: MinSubjects, nodes: 40, sites: 10}, []rate{falseAlarms, falseAlarms}},
		{plantedPeople{subjects: MinSubjects, nodes: 40, sites: 2, correlation: 0.7}, []rate{power}},
		{plantedPeople{subjects: 150, nodes: 40, sites: 2, correlation: 0.5}, []rate{power, power}},
	} {
		t.Run(fmt.Sprintf("%+v", c.plantedPeople), func(t *testing.T) {
			t.Parallel()
			names := []string{"a hyperedge is found", "one replicates"}[:len(c.want)]
			simulate(t, names, c.want, func(ctx context.Context, seed task.Seed) ([]bool, error) {
				p, err := c.analyse(ctx, seed)
				replicates := slices.ContainsFunc(p.Hyperedges, func(h Hyperedge) bool { return h.Replication >= 0.5 })
				return []bool{len(p.Hyperedges) > 0, replicates}, err
			})
		})
	}
}

func TestResidualsOfAHalfAreItsOwnLeastSquaresFit(t *testing.T) {
	t.Parallel()
	connectivity, nuisance := plantedPeople{subjects: 45, nodes: 6, sites: 3}.draw(1)
	p, err := newPeople(rowsOf(connectivity), nuisance)
	if err != nil {
		t.Fatal(err)
	}
	subjects := slices.DeleteFunc(index.Range[int](45), func(s int) bool { return s%3 == 2 }) // a site is empty
	got, err := p.residuals(t.Context(), p.sample(subjects))
	if err != nil || got.regressors != 2 {
		t.Fatalf("%d regressors, %v", got.regressors, err)
	}
	design, y := mat.NewDense(30, 3, nil), mat.NewDense(30, 15, nil)
	for row, s := range subjects {
		design.SetRow(row, []float64{1, float64(s % 3), floats.Sum(connectivity.RawRowView(s))})
		y.SetRow(row, connectivity.RawRowView(s))
	}
	var coefficients, fit mat.Dense
	if err := coefficients.Solve(design, y); err != nil {
		t.Fatal(err)
	}
	fit.Mul(design, &coefficients)
	y.Sub(y, &fit)
	if !mat.EqualApprox(y.T(), mat.NewDense(15, 30, got.network.Weights), 1e-9) {
		t.Error("the residuals differ from those of a QR fit")
	}
}

func TestReplication(t *testing.T) {
	t.Parallel()
	h := edgeRange(0, 100)
	for _, c := range []struct {
		name          string
		first, second []Hyperedge
		want          float64
	}{
		{"the same", []Hyperedge{edgeRange(100, 300), h}, []Hyperedge{h}, 1},
		{"a part in each half", []Hyperedge{edgeRange(0, 80)}, []Hyperedge{edgeRange(20, 100)}, 0.75},
		{"in one half only", []Hyperedge{h}, []Hyperedge{edgeRange(100, 200)}, 0},
		{"a fragment of a larger one", []Hyperedge{edgeRange(0, 900)}, []Hyperedge{edgeRange(0, 900)}, 0.2},
		{"no hyperedges", nil, nil, 0},
	} {
		got := h.replication(c.first, c.second)
		if math.Abs(got-c.want) > 1e-12 {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestCoreGivesTheCommunitiesOfTheWhole(t *testing.T) {
	t.Parallel()
	connectivity, nuisance := plantedPeople{subjects: 120, nodes: 40, sites: 1, correlation: 0.7}.draw(2)
	p, _ := newPeople(rowsOf(connectivity), nuisance)
	series, _ := p.residuals(t.Context(), p.sample(index.Range[int](120)))
	const threshold = 0.55
	o := Options{Gamma: 1}
	want, _ := divideExactly(t.Context(), crosslink.Standardise(series.network), threshold, o, 1)
	// The cores hold 28 of the 90 edges with cross-links, and all of them.
	for _, nodes := range []int{8, 15} {
		got, err := divideByCore(t.Context(), series.network, nodes, threshold, o, 1)
		if err != nil || !reflect.DeepEqual(got, want) || len(got.hyperedges()) != plantedCount {
			t.Errorf("a core of %d nodes agrees at %v, %v", nodes, community.AdjustedRand(got.labels, want.labels), err)
		}
	}
}

func TestAcrossPeopleRefuses(t *testing.T) {
	t.Parallel()
	few, _ := plantedPeople{subjects: MinSubjects - 1, nodes: 5, sites: 1}.draw(1)
	good, sites := plantedPeople{subjects: MinSubjects, nodes: 5, sites: MinSubjects / 2}.draw(1)
	missing := mat.DenseCopyOf(good)
	missing.Set(6, 2, math.NaN())
	for want, input := range map[string][2]*mat.Dense{
		"need at least 40":      {few},
		"subject 7 has a":       {missing},
		"covariate 3 has a":     {good, missing},
		"covariates for 39":     {good, few},
		"adjust for fewer":      {good, mat.NewDense(40, 17, autoregressive(task.Seed(1).Rand(), 40*17, 0))},
		"each pair of regions":  {mat.DenseCopyOf(sites.Slice(0, 40, 0, 7))},
		"for at most 500: use ": {mat.NewDense(MinSubjects, temporal.EdgeCount(MaxNodes+1), nil)},
	} {
		_, err := AcrossPeople(t.Context(), rowsOf(input[0]), input[1], Options{Gamma: 1})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestIdenticalSubjectsHaveNoHyperedges(t *testing.T) {
	t.Parallel()
	row := autoregressive(task.Seed(1).Rand(), temporal.EdgeCount(12), 0)
	connectivity := mat.NewDense(MinSubjects, len(row), slices.Repeat(row, MinSubjects))
	got, err := AcrossPeople(t.Context(), rowsOf(connectivity), nil, Options{Gamma: 1})
	if err != nil || got.CrossLinks != 0 || got.Hyperedges != nil || !math.IsNaN(got.Agreement) {
		t.Errorf("got %+v, %v", got, err)
	}
}
