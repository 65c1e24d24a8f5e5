package model

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"weft/app/workflow"
	"weft/compute/glm"
	"weft/internal/notation"
	"weft/plots"
)

// Chart draws each subject's adjusted value of a measure, and marks its test. Where no contrast covers all the
// levels, and the values are adjusted, it draws those of one contrast.
func (t Tests) Chart(contrast, measure int) plots.Chart {
	m := t.Measures[measure]
	values := t.AdjustedValues(contrast, measure)
	groups := slices.DeleteFunc(t.Groups(), func(g Group) bool { return g.Means(values).Defined() == nil })
	chart := plots.Chart{Y: plots.Axis{Label: t.AxisLabel(m.Label), Scale: m.Scale}}
	score := slices.IndexFunc(t.Effect, func(c Column) bool { return !c.IsFactor })
	if score >= 0 {
		chart.X.Label = t.Effect[score].AxisLabel()
		for _, group := range groups {
			chart.Add(scatter(group, t.Effect[score].Numbers, values, len(t.Subjects))...)
		}
		if t.Results != nil {
			chart.Title = t.mark(t.At(contrast, measure))
		}
		return chart
	}
	chart.X = plots.Categories("", groupLabels(groups)...)
	chart.Add(columnsOfDots(groups, values, len(t.Subjects))...)
	t.addBrackets(&chart, groups, values, contrast, measure)
	return chart
}

// AxisLabel labels an axis of the adjusted values of a quantity.
func (s Study) AxisLabel(quantity string) string {
	if s.Adjusted() == nil {
		return quantity
	}
	return quantity + ", adjusted"
}

// AdjustedValues returns the value of each observation that a chart draws, or NaN if it is left out.
func (t Tests) AdjustedValues(contrast, measure int) workflow.Sample {
	values := t.Measures[measure].Values
	if t.Adjusted() == nil {
		return values
	}
	if t.Design.Contrasts[0].EffectDF > 1 {
		contrast = 0
	}
	return t.Design.Contrasts[contrast].AdjustObservations(values)
}

// ChartTable holds what [Tests.Chart] draws for a measure: each group's mean with its interval, and each subject's
// value, with their score if the effect has one.
func (t Tests) ChartTable(contrast, measure int) workflow.Table {
	table := workflow.NewTable("measure", "group", "subject", "value", "95% CI low", "95% CI high")
	scores := slices.DeleteFunc(slices.Clone(t.Effect), func(c Column) bool { return c.IsFactor })
	for _, score := range scores {
		table.Columns = append(table.Columns, "score: "+score.Name)
	}
	label := t.Measures[measure].Label
	if t.Adjusted() != nil {
		label += ", adjusted"
	}
	values := t.AdjustedValues(contrast, measure)
	for _, group := range t.Groups() {
		add := func(name string, numbers ...float64) {
			names := []workflow.Cell{workflow.TextCell(label), workflow.TextCell(group.Name), workflow.TextCell(name)}
			table.Add(append(names, workflow.NumberCells(numbers...)...)...)
		}
		own := group.Means(values)
		if len(scores) == 0 {
			add("Mean", own.Mean(), own.Mean()-HalfInterval(own), own.Mean()+HalfInterval(own))
		}
		for i, subject := range group.Subjects {
			ownScores := workflow.Map(scores, func(c Column) float64 { return subject.Mean(c.Numbers) })
			add(subject.Name, append([]float64{own[i], math.NaN(), math.NaN()}, ownScores...)...)
		}
	}
	return table
}

// ChartCaption explains the marks of [Tests.Chart].
func (s Study) ChartCaption() string {
	caption := "Dots are subjects"
	if s.Adjusted() != nil {
		caption = "Dots are the subjects’ adjusted values"
	}
	if len(s.factors()) < len(s.Effect) {
		return caption + ", and lines are least-squares fits."
	}
	if sharesSubjects(s.Groups()) {
		caption += ", lines join the same subject"
	}
	return caption + ", and markers are means with 95% confidence intervals."
}

// Legend returns the keys of the groups, if a chart does not name them on its axis.
func (s Study) Legend() []plots.Key {
	if len(s.factors()) == 0 || len(s.factors()) == len(s.Effect) {
		return nil
	}
	var keys []plots.Key
	for _, group := range s.Groups() {
		keys = append(keys, plots.Key{Label: group.Name, Style: group.Style})
	}
	return keys
}

func groupLabels(groups []Group) []string {
	var labels []string
	for _, group := range groups {
		labels = append(labels, group.Name)
	}
	return labels
}

// DotStyle is the marker of one subject among a number of them.
func DotStyle(colour plots.Colour, subjects int) plots.Style {
	const uncrowded = 60
	size := max(math.Pow(min(uncrowded/float64(subjects), 1), 0.25), 0.5)
	return plots.Style{Colour: colour.Faded(0.25 + 0.4*size), Marker: plots.Circle, Scale: 0.6 * size}
}

// meanStyle is the marker of a group's mean. It is smaller in a large study, where it would hide its interval.
func meanStyle(group plots.Style, subjects int) plots.Style {
	group.Scale = DotStyle(group.Colour, subjects).Scale / 0.6
	return group
}

// Jitter returns an offset between −½ and ½ for subject i. Those of successive subjects lie far apart.
func Jitter(i int) float64 {
	const goldenRatio = 0.6180339887
	return math.Mod(goldenRatio*float64(i), 1) - 0.5
}

// dotPositions places the subjects of the group at x. Many subjects spread out in proportion to the density of
// their values, so that the column shows the distribution.
func dotPositions(x float64, values workflow.Sample) []plots.XY {
	const narrow, wide, crowd = 0.16, 0.42, 40
	defined := values.Defined()
	var density func(float64) float64
	if len(defined) >= crowd && slices.Max(defined) > slices.Min(defined) {
		density = relativeDensity(defined)
	}
	positions := make([]plots.XY, len(values))
	for i, y := range values {
		width := narrow
		if density != nil && notation.Finite(y) {
			width = wide * density(y)
		}
		positions[i] = plots.XY{X: x - 0.08 + width*Jitter(i), Y: y}
	}
	return positions
}

// relativeDensity returns the Gaussian kernel density at any of some values that vary, as a fraction of its peak.
// The values are rounded to a grid, so that the cost is linear in their number.
func relativeDensity(values workflow.Sample) func(float64) float64 {
	const steps = 400
	low, step := slices.Min(values), (slices.Max(values)-slices.Min(values))/steps
	binOf := func(y float64) int { return int(math.Round((y - low) / step)) }
	var counts, densities [steps + 1]float64
	for _, y := range values {
		counts[binOf(y)]++
	}
	bandwidth := 1.06 * values.SD() * math.Pow(float64(len(values)), -0.2) // Silverman's rule
	for distance := range counts {
		z := float64(distance) * step / bandwidth
		weight := math.Exp(-z * z / 2)
		for bin := distance; bin <= steps; bin++ {
			densities[bin] += weight * counts[bin-distance]
			if distance > 0 {
				densities[bin-distance] += weight * counts[bin]
			}
		}
	}
	peak := slices.Max(densities[:])
	return func(y float64) float64 { return densities[binOf(y)] / peak }
}

// columnsOfDots draws the groups at x = 0, 1 and so on.
func columnsOfDots(groups []Group, values []float64, observations int) []plots.Layer {
	const crowd = 60
	var dots, means plots.Points
	meanLines := plots.Path{Style: plots.Style{Scale: 0.7}}
	positions := make([][]plots.XY, len(groups))
	for x, group := range groups {
		own := group.Means(values)
		positions[x] = dotPositions(float64(x), own)
		style := DotStyle(group.Style.Colour, observations)
		for i, at := range positions[x] {
			dots = append(dots, plots.Point{X: at.X, Y: at.Y, Style: style, Tag: plots.Named(group.Subjects[i].Name)})
		}
		if len(own) >= crowd {
			left, right := plots.XY{X: float64(x) - 0.3, Y: own.Mean()}, plots.XY{X: float64(x) + 0.14, Y: own.Mean()}
			meanLines.Strokes = append(meanLines.Strokes, plots.Stroke{left, right})
		}
		means = append(means, plots.Point{
			X:     float64(x) + 0.24,
			Y:     own.Mean(),
			YBar:  plots.Around(own.Mean(), HalfInterval(own)),
			Style: meanStyle(group.Style, observations),
			Tag:   plots.Named("Mean with its 95% confidence interval"),
		})
	}
	lines := plots.Path{
		Strokes: joins(groups, positions),
		Style:   plots.Style{Colour: plots.Grey.Faded(0.3), Scale: 0.4},
	}
	return []plots.Layer{lines, dots, meanLines, means}
}

// HalfInterval returns half the width of the 95% confidence interval of a sample's mean, or NaN for fewer than two
// values.
func HalfInterval(values workflow.Sample) float64 {
	n := len(values.Defined())
	if n < 2 {
		return math.NaN()
	}
	return distuv.StudentsT{Sigma: 1, Nu: float64(n - 1)}.Quantile(0.975) * values.SEM()
}

// joins returns a stroke for each subject who is in two neighbouring groups.
func joins(groups []Group, positions [][]plots.XY) []plots.Stroke {
	var strokes []plots.Stroke
	for x := 1; x < len(groups); x++ {
		for i, j := range groups[x].placesIn(groups[x-1]) {
			if j >= 0 {
				strokes = append(strokes, plots.Stroke{positions[x-1][j], positions[x][i]})
			}
		}
	}
	return strokes
}

// placesIn returns the index of each of the group's subjects in another group, or -1.
func (g Group) placesIn(other Group) []int {
	numbers := map[string]int{} // from 1
	for i, subject := range other.Subjects {
		numbers[subject.Name] = i + 1
	}
	places := make([]int, len(g.Subjects))
	for i, subject := range g.Subjects {
		places[i] = numbers[subject.Name] - 1
	}
	return places
}

// sharesSubjects reports whether a subject is in two neighbouring groups.
func sharesSubjects(groups []Group) bool {
	for x := 1; x < len(groups); x++ {
		if slices.Max(groups[x].placesIn(groups[x-1])) >= 0 {
			return true
		}
	}
	return false
}

// scatter draws a group's values against a score, with their least-squares line.
func scatter(group Group, scores, values []float64, observations int) []plots.Layer {
	var dots plots.Points
	var xs, ys []float64
	style := DotStyle(group.Style.Colour, observations)
	for _, subject := range group.Subjects {
		x, y := subject.Mean(scores), subject.Mean(values)
		if notation.Finite(x) && notation.Finite(y) {
			xs = append(xs, x)
			ys = append(ys, y)
			tag := &plots.Tag{Name: subject.Name, Series: []string{group.Name}}
			dots = append(dots, plots.Point{X: x, Y: y, Style: style, Tag: tag})
		}
	}
	if xs == nil {
		return nil
	}
	intercept, slope := stat.LinearRegression(xs, ys, nil, false)
	ends := []float64{slices.Min(xs), slices.Max(xs)}
	line := plots.Line{
		X:     ends,
		Y:     []float64{intercept + slope*ends[0], intercept + slope*ends[1]},
		Style: group.Style.Unmarked(),
		Tag:   plots.InSeries(group.Name),
	}
	return []plots.Layer{dots, line}
}

// mark labels a test in a chart.
func (t Tests) mark(test Test) string {
	if math.IsNaN(test.CorrectedP) {
		return ""
	}
	if len(t.Effect) == 2 {
		return "interaction, " + notation.P(test.CorrectedP)
	}
	return notation.P(test.CorrectedP)
}

// addBrackets marks, above the groups, the test of one contrast and a few others that are significant.
func (t Tests) addBrackets(chart *plots.Chart, groups []Group, values workflow.Sample, contrast, measure int) {
	const mostBrackets = 4
	if t.Results == nil || len(groups) == 0 || math.IsNaN(t.Results[contrast][measure].P) {
		return
	}
	marked := []Test{t.At(contrast, measure)}
	for _, test := range t.Ranked() {
		if test.Measure == measure && test.Contrast != contrast && test.Significant() && len(marked) < mostBrackets {
			marked = append(marked, test)
		}
	}
	var extremes workflow.Sample
	for _, group := range groups {
		own := group.Means(values)
		extremes = append(append(extremes, own...), own.Mean()+HalfInterval(own))
	}
	low, high := slices.Min(extremes.Defined()), slices.Max(extremes.Defined())
	// above returns the value that lies a number of steps above the data, on the chart's scale.
	above := func(steps float64) float64 {
		const step = 0.14
		if chart.Y.Scale == plots.SignedLog {
			return math.Sinh(math.Asinh(high) + steps*step*(math.Asinh(high)-math.Asinh(low)))
		}
		return high + steps*step*(high-low)
	}
	row := 0.0
	for _, test := range marked {
		left, right, drawn := t.span(groups, t.Design.Contrasts[test.Contrast])
		if !drawn {
			continue
		}
		foot, bar := above(row+0.3), above(row+0.5)
		corners := []plots.XY{{X: left, Y: foot}, {X: left, Y: bar}, {X: right, Y: bar}, {X: right, Y: foot}}
		label := t.mark(test)
		if t.Design.Contrasts[test.Contrast].EffectDF > 1 {
			label = fmt.Sprintf("F test, %s", label)
		}
		chart.Add(
			plots.Path{Strokes: []plots.Stroke{corners[:2], corners[1:3], corners[2:]}, Style: plots.Style{Scale: 0.5}},
			plots.Text{At: plots.XY{X: (left + right) / 2, Y: above(row + 0.9)}, Text: label},
		)
		row++
		chart.Y.Include = []float64{above(row + 0.1)}
	}
}

// span returns the ends of a contrast's bracket: the centres of the groups on each side of its first term, or the
// outermost groups for an F test. It reports false if a side is not drawn.
func (t Tests) span(groups []Group, c *glm.Contrast) (left, right float64, drawn bool) {
	if c.EffectDF > 1 {
		return 0, float64(len(groups) - 1), true
	}
	var sides [2]workflow.Sample
	for x, group := range groups {
		side := slices.Index(c.Terms[0].Levels[:], group.levels[0])
		inContrast := len(c.Terms) == 1 || slices.Contains(c.Terms[1].Levels[:], group.levels[1])
		if side >= 0 && inContrast {
			sides[side] = append(sides[side], float64(x))
		}
	}
	return sides[0].Mean(), sides[1].Mean(), sides[0] != nil && sides[1] != nil
}
