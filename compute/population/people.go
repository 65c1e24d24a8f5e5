package population

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"

	"weft/compute/index"
	"weft/compute/task"
	"weft/compute/temporal"
)

const (
	// MinSubjects is the smallest study that AcrossPeople takes. With fewer, only edges that
	// correlate at about 0.7 or more are cross-linked, and samples of ABIDE give hardly any hyperedge.
	MinSubjects = 40
	// StableSubjects is the size from which samples of ABIDE give the hyperedges of the whole. Smaller
	// samples give true fragments of them, which differ from sample to sample.
	StableSubjects = 150
)

// minFreedom is the fewest degrees of freedom that the nuisance may leave in a half.
const minFreedom = 5

// AcrossPeople finds the sets of edges whose connectivity rises and falls together from one
// subject to the next (after Gu et al. 2017). Connectivity has each subject's edges, as Fisher's z.
// Nuisance is subjects × columns, and may be nil or have columns that depend on each other.
//
// An edge's series is its residual from the fit of a constant, the nuisance and the subject's mean
// connectivity. Cross-links are tested with the degrees of freedom that this fit leaves. The whole
// analysis, the fit included, is repeated in each of two random halves of the subjects.
// [PeopleCost] estimates the time and memory.
func AcrossPeople(ctx context.Context, connectivity [][]float64, nuisance *mat.Dense, o Options) (Partition, error) {
	p, err := newPeople(connectivity, nuisance)
	if err != nil {
		return Partition{}, err
	}
	subjects := len(connectivity)
	halves := randomHalves(subjects, o.Seed)
	samples := []sample{p.sample(index.Range[int](subjects)), p.sample(halves[0]), p.sample(halves[1])}
	for _, half := range samples[1:] {
		if len(half.subjects)-len(half.basis) < minFreedom {
			return Partition{}, fmt.Errorf("the adjustment takes %d columns, too many for %d subjects, because "+
				"the hyperedges are also found in each half of them: adjust for fewer variables",
				len(samples[0].basis)-2, subjects)
		}
	}
	divisions := make([]division, len(samples))
	err = task.Sequential(ctx, len(samples), func(ctx context.Context, i int) error {
		residuals, err := p.residuals(ctx, samples[i])
		if err != nil {
			return err
		}
		divisions[i], err = residuals.divide(ctx, o, o.Seed.At(i))
		return err
	})
	if err != nil {
		return Partition{}, err
	}
	return divisions[0].replicated(divisions[1], divisions[2]), nil
}

// people is the checked input of AcrossPeople.
type people struct {
	connectivity [][]float64
	nodes        int
	regressors   [][]float64 // by column and subject: the constant, the nuisance and the mean connectivity
}

func newPeople(connectivity [][]float64, nuisance *mat.Dense) (people, error) {
	subjects := len(connectivity)
	if subjects < MinSubjects {
		return people{}, fmt.Errorf("the study has %d subjects, and hyperedges across people need at least %d",
			subjects, MinSubjects)
	}
	edges := len(connectivity[0])
	nodes := int(math.Ceil(math.Sqrt(2 * float64(edges))))
	if temporal.EdgeCount(nodes) != edges {
		return people{}, fmt.Errorf("each subject has %d edges: give one for each pair of regions", edges)
	}
	if err := CheckNodes(nodes); err != nil {
		return people{}, err
	}
	means := make([]float64, subjects)
	for subject, row := range connectivity {
		if len(row) != edges {
			return people{}, fmt.Errorf("subject %d has %d edges, and the first has %d", subject+1, len(row), edges)
		}
		means[subject] = mean(row)
		if !isFinite(means[subject]) {
			return people{}, fmt.Errorf("the connectivity of subject %d has a missing or infinite value", subject+1)
		}
	}
	columns, err := nuisanceColumns(nuisance, subjects)
	if err != nil {
		return people{}, err
	}
	regressors := append([][]float64{ones(subjects), means}, columns...)
	return people{connectivity: connectivity, nodes: nodes, regressors: regressors}, nil
}

func nuisanceColumns(nuisance *mat.Dense, subjects int) ([][]float64, error) {
	if nuisance == nil {
		return nil, nil
	}
	rows, count := nuisance.Dims()
	if rows != subjects {
		return nil, fmt.Errorf("there are covariates for %d subjects, and connectivity for %d", rows, subjects)
	}
	columns := make([][]float64, count)
	for j := range columns {
		columns[j] = mat.Col(nil, j, nuisance)
		if !isFinite(mean(columns[j])) {
			return nil, fmt.Errorf("covariate %d has a missing or infinite value", j+1)
		}
	}
	return columns, nil
}

// sample is some of the subjects, with the span of the regressors among them.
type sample struct {
	subjects []int
	basis    basis
}

func (p people) sample(subjects []int) sample {
	s := sample{subjects: subjects}
	for _, regressor := range p.regressors {
		s.basis = s.basis.with(pick(regressor, subjects))
	}
	return s
}

// residuals returns the series of each edge over the subjects of a sample.
func (p people) residuals(ctx context.Context, s sample) (edgeSeries, error) {
	const batch = 64 // edges that are read together, since they are neighbours in memory
	network := temporal.New(p.nodes, len(s.subjects))
	edges := network.Edges()
	err := task.Each(ctx, (edges+batch-1)/batch, func(_ context.Context, _, i int) error {
		first, end := i*batch, min((i+1)*batch, edges)
		for step, subject := range s.subjects {
			for offset, z := range p.connectivity[subject][first:end] {
				network.Weights[(first+offset)*network.Steps+step] = z
			}
		}
		for edge := first; edge < end; edge++ {
			s.basis.remove(network.Series(edge))
		}
		return nil
	})
	return edgeSeries{network: network, regressors: len(s.basis) - 1}, err
}

func mean(values []float64) float64 {
	var sum float64
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
