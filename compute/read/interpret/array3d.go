package interpret

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"weft/compute/note"
	"weft/compute/read/internal/limit"
	"weft/compute/read/interpret/netbuild"
	"weft/compute/scan"
	"weft/internal/notation"
)

// array3D is a 3-D array: a stack of matrices, or the scans of several subjects.
type array3D struct {
	shape, strides [3]int
	values         []float64
	// stackAxis is the axis along which square matrices lie, or -1.
	stackAxis int
	// isStack says that those matrices look like weights between nodes.
	isStack bool
}

func newArray3D(shape [3]int, values []float64) *array3D {
	c := &array3D{shape: shape, strides: [3]int{shape[1] * shape[2], shape[2], 1}, values: values, stackAxis: -1}
	for _, axis := range []int{2, 0, 1} {
		rows, columns := otherAxes(axis)
		if shape[rows] != shape[columns] {
			continue
		}
		if c.holdsWeights(axis) {
			c.stackAxis = axis
			c.isStack = true
			break
		}
		if c.stackAxis < 0 {
			c.stackAxis = axis
		}
	}
	return c
}

// newStack returns a stack of matrices along the last axis. The function cell gives an entry of each of them.
func newStack(nodes, matrices int, cell func(i, j int) []float64) *array3D {
	values := make([]float64, 0, nodes*nodes*matrices)
	for i := range nodes {
		for j := range nodes {
			values = append(values, cell(i, j)...)
		}
	}
	return &array3D{
		shape:     [3]int{nodes, nodes, matrices},
		strides:   [3]int{nodes * matrices, matrices, 1},
		values:    values,
		stackAxis: 2,
		isStack:   true,
	}
}

// otherAxes returns the two axes of a 3-D array other than the given one, in order.
func otherAxes(axis int) (first, second int) { return [3]int{1, 0, 0}[axis], [3]int{2, 2, 1}[axis] }

// plane returns the entries of the matrix at a step along an axis.
func (c *array3D) plane(axis, step int) func(i, j int) float64 {
	rows, columns := otherAxes(axis)
	return func(i, j int) float64 { return c.values[step*c.strides[axis]+i*c.strides[rows]+j*c.strides[columns]] }
}

// holdsWeights reports whether most of a sample of the matrices along an axis look
// like weights. Blank ones, such as that of a missing subject, do not count.
func (c *array3D) holdsWeights(axis int) bool {
	const mostTried = 9
	rows, _ := otherAxes(axis)
	n := c.shape[rows]
	tried := min(mostTried, c.shape[axis])
	votes := 0
	for i := range tried {
		at := c.plane(axis, i*(c.shape[axis]-1)/(tried-1))
		shape := cornerSymmetry(n, at)
		switch {
		case shape.Empty():
		case shape.NearlySymmetric() || shape.Triangular() || hasConstantDiagonal(n, at):
			votes++
		default:
			votes--
		}
	}
	return votes >= 0
}

func (c *array3D) kind() Kind {
	if c.isStack {
		return TemporalKind
	}
	return SignalsKind
}

func (c *array3D) summary() string { return dimensions(c.shape[:]...) + " array" }

func (c *array3D) describe() string {
	what := "the time series of several scans"
	if c.isStack {
		what = "a temporal network"
	}
	return fmt.Sprintf("a 3-D array (%s) that looks like %s", dimensions(c.shape[:]...), what)
}

func (c *array3D) preview(rows, columns int) Preview {
	down, across := otherAxes(max(c.stackAxis, 0))
	if !c.isStack {
		a, _ := c.guessAxes()
		down, across = a.time, a.region
	}
	cell := func(i, j int) string { return formatNumber(c.values[i*c.strides[down]+j*c.strides[across]]) }
	return previewGrid{header: nil, rows: c.shape[down], columns: c.shape[across], cell: cell}.preview(rows, columns)
}

func (c *array3D) columnChoices() []string {
	if c.isStack {
		return nil
	}
	a, _ := c.guessAxes()
	return numbering(c.shape[a.region])
}

func (c *array3D) temporal(
	ctx context.Context, _ TemporalOptions, others siblings, notes *note.List,
) (Temporal, error) {
	if c.stackAxis < 0 {
		return Temporal{}, wrongKindError(c, TemporalKind)
	}
	stack := c.matrices()
	axisName := [3]string{"first", "second", "last"}[c.stackAxis]
	notes.Add("The %s was read as a temporal network of %s, with %s along its %s axis. %s", c.summary(),
		notation.Count(stack.nodes, "node"), notation.Count(stack.steps, "step"), axisName, subjectsCaveat)
	return stack.temporal(ctx, others, notes)
}

func (c *array3D) matrices() matrixStack {
	if c.stackAxis < 0 {
		return matrixStack{}
	}
	rows, _ := otherAxes(c.stackAxis)
	n := c.shape[rows]
	layer := func(step int, values []float64) { fillMatrix(values, n, c.plane(c.stackAxis, step)) }
	return matrixStack{nodes: n, steps: c.shape[c.stackAxis], layer: layer}
}

// axes says which axis of an array is which.
type axes struct{ subject, time, region int }

// parseAxes reads a permutation of "str".
func parseAxes(text string) (a axes, ok bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	a = axes{
		subject: strings.IndexByte(text, 's'),
		time:    strings.IndexByte(text, 't'),
		region:  strings.IndexByte(text, 'r'),
	}
	return a, len(text) == 3 && min(a.subject, a.time, a.region) >= 0
}

// guessAxes takes the longest axis for time. Subjects come first, or last when
// time is first, unless the series are plainly more alike along that axis: the
// regions of one brain rise and fall together, and different subjects do not.
func (c *array3D) guessAxes() (a axes, reason string) {
	a.time = slices.Index(c.shape[:], slices.Max(c.shape[:]))
	a.subject, a.region = otherAxes(a.time)
	if a.time == 0 {
		a.subject, a.region = a.region, a.subject
	}
	const minRatio, minCorrelation = 2, 0.1
	alongSubjects := c.neighbourCorrelation(a.subject, a.region, a.time)
	alongRegions := c.neighbourCorrelation(a.region, a.subject, a.time)
	reason = "time is the longest axis, and that order of the others is the usual one"
	if alongSubjects > max(minCorrelation, minRatio*alongRegions) {
		a.subject, a.region = a.region, a.subject
		reason = "time is the longest axis, and the regions are the axis along which the series are alike"
	}
	if c.hasMoreRegionsThanSamples(a) {
		a.time, a.region = a.region, a.time
		reason = "all successive samples are alike that way, though time is then not the longest axis"
	}
	return a, reason
}

// hasMoreRegionsThanSamples reports whether, in the first scan, time plainly runs along the axis of the regions.
func (c *array3D) hasMoreRegionsThanSamples(a axes) bool {
	long, short := c.shape[a.time], c.shape[a.region]
	if long > limit.Regions || !mayBeSamples(short, long) {
		return false
	}
	values := topLeft(short, long, func(i, j int) float64 {
		return c.values[i*c.strides[a.region]+j*c.strides[a.time]]
	})
	residuals := values.interactions()
	down := values.stepStatistics(residuals, TimeInRows)
	return down.isTimeRatherThan(values.stepStatistics(residuals, TimeInColumns))
}

// neighbourCorrelation returns the mean size of the correlation between neighbouring series
// along an axis, from a corner of the array.
func (c *array3D) neighbourCorrelation(along, other, time int) float64 {
	const mostSeries, mostSamples = 12, 1024
	series := func(i, j int) []float64 {
		values := make([]float64, min(c.shape[time], mostSamples))
		for t := range values {
			values[t] = c.values[i*c.strides[along]+j*c.strides[other]+t*c.strides[time]]
		}
		return values
	}
	sum, count := 0.0, 0
	for j := range min(c.shape[other], mostSeries) {
		for i := range min(c.shape[along]-1, mostSeries) {
			r := stat.Correlation(series(i, j), series(i+1, j), nil)
			if !math.IsNaN(r) {
				sum += math.Abs(r)
				count++
			}
		}
	}
	return sum / float64(max(count, 1))
}

func (c *array3D) scans(
	ctx context.Context, options SignalOptions, others siblings, notes *note.List,
) ([]*scan.Signals, error) {
	a, set := parseAxes(options.Axes)
	reason := netbuild.AsSet
	if !set {
		if c.isStack {
			return nil, wrongKindError(c, SignalsKind)
		}
		a, reason = c.guessAxes()
		reason = "because " + reason + ". Set the axes if that is wrong"
	}
	var order [3]string
	order[a.subject] = notation.Count(c.shape[a.subject], "subject")
	order[a.time] = notation.Count(c.shape[a.time], "sample")
	order[a.region] = notation.Count(c.shape[a.region], "region")
	notes.Add("The array was read as %s, %s.", strings.Join(order[:], " × "), reason)
	if !set && c.stackAxis >= 0 {
		notes.Warn("Two axes have the same length. If they are the nodes of a directed network, " +
			"open the file as a temporal network.")
	}
	all := regionSeries{
		count:   c.shape[a.region],
		samples: c.shape[a.time],
		names:   others.namesOr(nil, c.shape[a.region], notes),
	}
	return all.scans(ctx, c.shape[a.subject], func(series []float64, subject, region int) {
		values := c.values[subject*c.strides[a.subject]+region*c.strides[a.region]:]
		for sample := range series {
			series[sample] = values[sample*c.strides[a.time]]
		}
	}, options.Ignore, notes)
}
