package glm

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"weft/compute/significance"
	"weft/compute/task"
	"weft/compute/temporal"
	"weft/compute/unionfind"
)

// The defaults of the network-based statistic.
const (
	DefaultThreshold    = 3.1
	DefaultPermutations = 4999
)

// NBSOptions are the settings of the network-based statistic. Zero stands for the default.
type NBSOptions struct {
	// Threshold is the |t| that an edge must reach. An F test uses the F with the same tail probability.
	Threshold float64
	// Permutations is the most that are used.
	Permutations int
}

// NBS is the result of the network-based statistic.
type NBS struct {
	// T has the robust t of each edge, or its robust F in an F test, converted to the one with the same tail
	// probability on the contrast's DF. It is NaN for an edge that is constant or has a NaN.
	T []float64
	// Threshold is what |T| had to reach.
	Threshold float64
	// Components are in order of size, largest first.
	Components []Component
	// Permutations is the number used: fewer than were asked for if there are no more, or if no component is
	// near significance, and 0 if there is no component.
	Permutations int
}

// Component is a connected set of edges that reach the threshold with the same sign.
type Component struct {
	Edges []int32
	// Sign is +1 or -1, or 0 in an F test.
	Sign int
	// CorrectedP allows for all the edges, both signs and the number of pairwise contrasts of the design.
	CorrectedP float64
}

// Components is the network-based statistic (Zalesky et al. 2010). It takes edges[observation][edge], in the
// order of [temporal.Pairs], and compares the number of edges of each component with that of the largest under
// each rearrangement. For P rearrangements, E edges, n subjects and k columns other than the blocks, a t test
// takes O(PEnk) time and 4En bytes.
func (c *Contrast) Components(
	ctx context.Context, edges [][]float64, nodes int, o NBSOptions, seed task.Seed,
) (NBS, error) {
	g := graph{nodes: nodes, ends: temporal.AllEndpoints(nodes)}
	err := c.checkEdges(edges, len(g.ends), o)
	if err != nil {
		return NBS{}, err
	}
	p, err := c.newPermuter(task.Named(ctx, "Fitting each edge"), len(g.ends), func(edge int) []float64 {
		return c.values.applyTo(func(observation int) float64 { return edges[observation][edge] })
	})
	if err != nil {
		return NBS{}, err
	}
	result := NBS{T: make([]float64, len(g.ends)), Threshold: c.threshold(cmp.Or(o.Threshold, DefaultThreshold))}
	for edge, f := range p.fits {
		result.T[edge] = c.edgeStatistic(f)
	}
	result.Components = g.components(result.T, result.Threshold, c.EffectDF == 1)
	if len(result.Components) == 0 {
		return result, nil
	}
	draws := cmp.Or(o.Permutations, DefaultPermutations)
	s := newSchedule(c.exchange, draws, draws+1, seed)
	p.ignoreBelow(bar(c.statisticOf(result.Threshold)))
	null := &componentNull{
		graph:   g,
		bar:     p.floor,
		result:  &result,
		tallies: slices.Repeat([]significance.Tally{s.newTally(1)}, len(result.Components)),
	}
	err = p.run(task.Named(ctx, "Network-based statistic"), s, null.newBatch)
	if err != nil {
		return NBS{}, err
	}
	for i, tally := range null.tallies {
		result.Components[i].CorrectedP = min(1, float64(c.comparisons)*s.p(tally))
	}
	if !c.AlsoFlips {
		return result, nil
	}
	flipped, err := c.flipping().Components(ctx, edges, nodes, o, seed.For("flips"))
	for i, other := range flipped.Components {
		result.Components[i].CorrectedP = max(result.Components[i].CorrectedP, other.CorrectedP)
	}
	return result, err
}

// ComponentsCost estimates the time and memory of [Contrast.Components], if it needs all its permutations.
func (c *Contrast) ComponentsCost(edges int, o NBSOptions, workers int) task.Cost {
	const secondsPerProduct, secondsPerStatistic = 2.6e-11, 1e-8
	subjects, columns, cells := len(c.Subjects), len(c.movingColumns()), len(c.linear.cells)
	products := 2*columns + 1
	if c.EffectDF > 1 {
		products = columns + cells*(columns+1)
	} else if subjects >= boundingSubjects*columns {
		products = columns + 1
	}
	permutations := min(float64(cmp.Or(o.Permutations, DefaultPermutations)), c.exchange.count())
	if c.AlsoFlips {
		permutations *= 2
	}
	workspace := batchSize * (products + cells*(columns+1) + 2)
	return task.Cost{
		Seconds: permutations * float64(edges) * (secondsPerStatistic + secondsPerProduct*float64(products*subjects)),
		Bytes:   4 * int64(subjects) * int64(edges+workers*workspace),
	}
}

func (c *Contrast) checkEdges(edges [][]float64, count int, o NBSOptions) error {
	if o.Threshold < 0 || !finite(o.Threshold) || o.Permutations < 0 {
		return fmt.Errorf("the threshold (%v) and the permutations (%d) must be positive", o.Threshold, o.Permutations)
	}
	if len(edges) != c.observations {
		return fmt.Errorf("there are %d networks for %d observations", len(edges), c.observations)
	}
	for _, subject := range c.Subjects {
		for _, observation := range subject.Observations {
			if len(edges[observation]) != count {
				return fmt.Errorf("a network of %s has %d edges, not %d", subject.Name, len(edges[observation]), count)
			}
		}
	}
	return nil
}

// threshold returns t, or in an F test the F with the same two-sided tail probability.
func (c *Contrast) threshold(t float64) float64 {
	if c.EffectDF == 1 {
		return t
	}
	q, df := float64(c.EffectDF), float64(c.DF)
	tail := 2 * distuv.StudentsT{Sigma: 1, Nu: df}.CDF(-t)
	unexplained := distuv.Beta{Alpha: df / 2, Beta: q / 2}.Quantile(tail)
	return df / q * (1/unexplained - 1)
}

// edgeStatistic returns the statistic of a fit as a t or F on the contrast's degrees of freedom.
func (c *Contrast) edgeStatistic(f fit) float64 {
	if !f.testable() {
		return math.NaN()
	}
	ratio := fOf(math.Abs(f.statistic), float64(c.EffectDF), float64(c.DF))
	if c.EffectDF == 1 {
		return math.Copysign(math.Sqrt(ratio), f.statistic)
	}
	return ratio
}

// statisticOf is the inverse of edgeStatistic, for a positive t or F.
func (c *Contrast) statisticOf(value float64) float64 {
	if c.EffectDF == 1 {
		value *= value
	}
	return chiSquared(value, float64(c.EffectDF), float64(c.DF))
}

// graph has two copies of each node, one for the positive edges and one for the negative.
type graph struct {
	nodes int
	ends  []temporal.Endpoints
}

// join adds an edge to the copy of the nodes for its sign, and returns one of its ends there.
func (g graph) join(sets unionfind.Sets, edge int, negative bool) int32 {
	a, b := int32(g.ends[edge].I), int32(g.ends[edge].J)
	if negative {
		a, b = a+int32(g.nodes), b+int32(g.nodes)
	}
	sets.Join(a, b)
	return a
}

// components returns the components of the edges whose statistic reaches a threshold, largest first.
func (g graph) components(statistics []float64, threshold float64, signed bool) []Component {
	sets := unionfind.New(2 * g.nodes)
	var edges, ends []int32
	for edge, statistic := range statistics {
		if math.Abs(statistic) >= threshold {
			edges = append(edges, int32(edge))
			ends = append(ends, g.join(sets, edge, statistic < 0))
		}
	}
	all := make([]Component, 2*g.nodes)
	for i, edge := range edges {
		component := &all[sets.Root(ends[i])]
		component.Edges = append(component.Edges, edge)
		if signed {
			component.Sign = int(math.Copysign(1, statistics[edge]))
		}
	}
	all = slices.DeleteFunc(all, func(c Component) bool { return len(c.Edges) == 0 })
	slices.SortFunc(all, func(a, b Component) int {
		return cmp.Or(len(b.Edges)-len(a.Edges), cmp.Compare(a.Edges[0], b.Edges[0]))
	})
	return all
}

// componentNull counts the rearrangements whose largest component is as large as each of the result's.
type componentNull struct {
	graph
	bar     float32
	result  *NBS
	tallies []significance.Tally
}

// componentBatch grows the components of each rearrangement of a batch.
type componentBatch struct {
	*componentNull
	sets []unionfind.Sets
	// edges counts each edge at one of its ends.
	edges [][]int32
}

func (n *componentNull) newBatch(size int) collector {
	b := &componentBatch{componentNull: n}
	for range size {
		b.sets = append(b.sets, unionfind.New(2*n.nodes))
		b.edges = append(b.edges, make([]int32, 2*n.nodes))
	}
	return b
}

func (b *componentBatch) add(edge int, statistics []float32) {
	for i, statistic := range statistics {
		if abs(statistic) >= b.bar {
			b.edges[i][b.join(b.sets[i], edge, statistic < 0)]++
		}
	}
}

func (b *componentBatch) finish() (more bool) {
	sizes := make([]int, 2*b.nodes)
	for i, sets := range b.sets {
		clear(sizes)
		for node, count := range b.edges[i] {
			sizes[sets.Root(int32(node))] += int(count)
		}
		largest := slices.Max(sizes)
		for k, component := range b.result.Components {
			b.tallies[k].Add(largest >= len(component.Edges))
		}
		b.result.Permutations++
		if b.tallies[0].Done() {
			return false
		}
	}
	return true
}
