package brain

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"weft/app/workflow"
	"weft/app/workflow/model"
	"weft/compute/glm"
	"weft/compute/index"
	"weft/compute/scan"
	"weft/internal/notation"
	"weft/plots"
)

var censoringPanel = &workflow.Panel{
	Name:  "censoring",
	Scope: workflow.WithInput,
	Title: "Censored samples and motion",
	Topic: model.QualityTopic,
	Description: "Missing, filled-in and high-motion samples can be mistaken for co-evolution, so they are censored " +
		"(removed) before any analysis. This panel shows which were removed and why, and whether the conditions " +
		"differ in motion.",
	Suggestion: "Set “Censor” to “Nothing”, and look at “Is it real?” again. Does the verdict change?",
	Settings:   []workflow.Setting{censorSetting, displacementLimitSetting},
	Applies:    appliesIf(func(d dataset) bool { return !d.isTemporal && !d.isMatrices }),
	Needs:      "time series",
	View:       censoringView,
}

// reasonColours tell the reasons for censoring apart. Those that mean motion have warm colours.
var reasonColours = map[scan.Reasons]plots.Colour{
	scan.Missing:      plots.Indigo,
	scan.Constant:     plots.Blue,
	scan.Interpolated: plots.Green,
	scan.Flagged:      plots.Pink,
	scan.Displaced:    plots.Orange,
	scan.Jump:         plots.Vermilion,
}

func censoringView(r *workflow.Run, _ func(workflow.View)) (workflow.View, error) {
	d, err := datasetStep.Get(r)
	if err != nil {
		return workflow.View{}, err
	}
	view := workflow.View{Table: d.censoringTable(), Finding: "Censoring is off."}
	if censorSetting.Get(r) != censorNothing {
		view.Finding, view.Numbers = d.censoringFinding()
	}
	if len(d.scans) == 1 {
		err = d.drawCensoredScan(r, &view)
	} else {
		err = d.drawCensoredStudy(r, &view)
	}
	view.Caption += " From " + d.source + "."
	return d.annotateOrigin(view), err
}

// censoringFinding says how many samples are censored. Its numbers count them by reason.
func (d dataset) censoringFinding() (finding string, numbers workflow.Numbers) {
	mask, recorded := d.joinedMask()
	if mask.Censored() == 0 {
		return "No " + d.words.sample + " meets a criterion for censoring.", numbers
	}
	for _, reason := range d.censorReasons() {
		numbers.Add(notation.Capital(reasonNames[reason]), notation.Whole(countCensored(mask, reason)))
	}
	if len(d.scans) > 1 {
		numbers.Add(notation.Capital(d.words.recording)+"s affected", outOf(d.censoredScanCount(), len(d.scans)))
	}
	return "Censoring removed " + d.censoredAmount(mask.Censored(), recorded) + ".", numbers
}

// sampleRange is the consecutive samples from start up to, but not including, end.
type sampleRange struct{ start, end int }

// String numbers the samples from 1.
func (s sampleRange) String() string {
	if s.end == s.start+1 {
		return fmt.Sprint(s.end)
	}
	return fmt.Sprintf("%d–%d", s.start+1, s.end)
}

// censoredRanges returns the ranges of samples whose first reason for being censored is the given one.
func censoredRanges(mask scan.Mask, reason scan.Reasons) []sampleRange {
	var ranges []sampleRange
	for t, reasons := range mask {
		if reasons.First() != reason {
			continue
		}
		if len(ranges) > 0 && ranges[len(ranges)-1].end == t {
			ranges[len(ranges)-1].end++
		} else {
			ranges = append(ranges, sampleRange{start: t, end: t + 1})
		}
	}
	return ranges
}

func (d dataset) censoringTable() workflow.Table {
	table := workflow.NewTable("scan", "subject", "condition", "samples", "censored", "mean framewise displacement")
	reasons := d.censorReasons()
	for _, reason := range reasons {
		table.Columns = append(table.Columns, reasonNames[reason], "samples "+reasonNames[reason])
	}
	for _, info := range d.scans {
		row := append(textCells(info.name, info.subject, info.condition),
			workflow.NumberCell(info.recorded),
			workflow.NumberCell(info.mask.Censored()),
			workflow.NumberCell(info.meanDisplacement()),
		)
		for _, reason := range reasons {
			var ranges []string
			for _, samples := range censoredRanges(info.mask, reason) {
				ranges = append(ranges, samples.String())
			}
			row = append(row,
				workflow.NumberCell(countCensored(info.mask, reason)),
				workflow.TextCell(strings.Join(ranges, "; ")),
			)
		}
		table.Add(row...)
	}
	return table
}

// censoredBands shades the censored samples of a mask between two heights.
func censoredBands(mask scan.Mask, bottom, top, opacity float64, tag *plots.Tag) []plots.Layer {
	var bands []plots.Layer
	for _, reason := range scan.AllReasons() {
		for _, samples := range censoredRanges(mask, reason) {
			colour := reasonColours[reason].Faded(opacity)
			band := rectangle(float64(samples.start)+0.5, float64(samples.end)+0.5, bottom, top, colour)
			band.Tag = tag.With(plots.InSeries(notation.Capital(reasonNames[reason])))
			bands = append(bands, band)
		}
	}
	return bands
}

func (d dataset) reasonLegend(opacity float64) []plots.Key {
	var legend []plots.Key
	for _, reason := range d.censorReasons() {
		name := notation.Capital(reasonNames[reason])
		legend = append(legend, plots.Filled(name, reasonColours[reason].Faded(opacity)))
	}
	return legend
}

func (d dataset) sampleAxis(samples int) plots.Axis {
	return plots.Axis{Label: notation.Capital(d.words.sample), Whole: true, Min: 0.5, Max: float64(samples) + 0.5}
}

// traceBandOpacity is that of the censored samples behind a trace.
const traceBandOpacity = 0.45

// traceChart draws a value for each sample of a scan, over its shaded censored samples.
func (d dataset) traceChart(info scanInfo, label string, values workflow.Sample) plots.Chart {
	low := min(floats.Min(values.Defined()), 0)
	high := floats.Max(values.Defined())
	margin := 0.05 * max(high-low, 1e-9)
	chart := plots.Chart{
		X: d.sampleAxis(info.recorded),
		Y: plots.Axis{Label: label, Min: low - margin, Max: high + margin},
	}
	numbers := workflow.Map(index.Range[int](info.recorded), func(t int) float64 { return float64(t + 1) })
	chart.Add(censoredBands(info.mask, chart.Y.Min, chart.Y.Max, traceBandOpacity, nil)...)
	chart.Add(plots.Line{X: numbers, Y: values, Style: plots.Style{Scale: 0.4}})
	return chart
}

// meanSignalStep gives the mean signal of the first scan.
var meanSignalStep = workflow.NewStep("brain.meanSignal", func(r *workflow.Run) ([]float64, error) {
	d, err := datasetStep.Get(r)
	if err != nil {
		return nil, err
	}
	return workflow.PersistInJob(r, "mean", func() ([]float64, error) {
		data, err := d.scans[0].load(r)
		if err != nil {
			return nil, err
		}
		return meanSignal(data.signals, d.scans[0].mask), nil
	})
})

// drawCensoredScan shows a single scan's mean signal, and its motion if that is known.
func (d dataset) drawCensoredScan(r *workflow.Run, view *workflow.View) error {
	info := d.scans[0]
	mean, err := meanSignalStep.Get(r)
	if err != nil {
		return err
	}
	signal := d.traceChart(info, "Mean signal, z-score", mean)
	view.Figure = plots.Figure{
		Rows:   [][]plots.Chart{{signal}},
		Legend: d.reasonLegend(traceBandOpacity),
		Width:  plots.TwoColumns,
	}
	view.Caption = "The mean of the z-scored signals of the " + d.words.nodes +
		", as recorded. Censored samples are shaded."
	if notation.Finite(info.meanDisplacement()) && info.confounds.Rows == info.recorded {
		motion := d.traceChart(info, "Displacement, in mm", info.confounds.Displacement)
		motion.Add(plots.ReferenceLine{At: displacementLimitSetting.Get(r), Dash: plots.Dotted})
		view.Figure.Rows = append(view.Figure.Rows, []plots.Chart{motion})
		view.Figure.Height = 1.5 * plots.PanelHeight
		view.Caption += " Below is the framewise displacement, and the dotted line is its limit."
		view.Numbers.Add("Mean framewise displacement", notation.Number(info.meanDisplacement())+" mm")
	}
	return nil
}

// meanSignal averages the z-scored signals of the regions. It is NaN where a sample is missing.
func meanSignal(signals *scan.Signals, mask scan.Mask) []float64 {
	mean := make([]float64, signals.Samples)
	for region := range signals.Regions {
		centre, sd := stat.MeanStdDev(signals.Region(region), nil)
		for t, value := range signals.Region(region) {
			mean[t] += (value - centre) / sd / float64(signals.Regions)
		}
	}
	for t, reasons := range mask {
		if reasons&scan.Missing != 0 {
			mean[t] = math.NaN()
		}
	}
	return mean
}

// The part of a scan that is analysed has this name and colour in the raster of a study.
const analysedName = "Analysed"

var analysedColour = plots.Grey.Faded(0.2)

// drawCensoredStudy shows the censored samples of every scan, beside each subject's motion.
func (d dataset) drawCensoredStudy(r *workflow.Run, view *workflow.View) error {
	isCut := d.across == acrossTime && !eventWindowsSetting.Get(r)
	charts := []plots.Chart{d.censoringRaster(isCut)}
	view.Caption = "Each row is a " + d.words.recording + ", with its censored samples in colour."
	if isCut {
		view.Caption += fmt.Sprintf(" The first %s that remain in each are analysed.",
			notation.Count(d.samples, d.words.sample))
	}
	s, err := modelStep.Get(r)
	if err != nil {
		return err
	}
	for _, name := range []string{motionColumn, censoredColumn} {
		column, err := s.Column(name)
		if err != nil || !column.Varies() {
			continue
		}
		balance, err := s.Balance(r.Context(), column)
		if err != nil {
			return err
		}
		chart := balance.Chart(0, 0)
		chart.Y.Include = append(chart.Y.Include, 0)
		chart.Share = 0.45
		charts = append(charts, chart)
		best, found := balance.Best()
		if found {
			view.Numbers.Add("p for "+column.Name, notation.PValue(best.CorrectedP))
		}
		if found && best.Significant() {
			view.Finding = model.WithDetail(view.Finding, balance.InWords(best))
		}
	}
	if len(charts) > 1 {
		view.Caption += " " + s.With(s.Effect, nil).ChartCaption()
	}
	view.Figure = plots.Figure{
		Rows:   [][]plots.Chart{charts},
		Legend: append([]plots.Key{plots.Filled(analysedName, analysedColour)}, d.reasonLegend(1)...),
		Width:  plots.TwoColumns,
		Height: 1.2 * plots.PanelHeight,
	}
	return nil
}

// censoringRaster gives each scan a row, in the order of the conditions. If isCut is set, only the first
// d.samples usable samples of each scan are shown as analysed.
func (d dataset) censoringRaster(isCut bool) plots.Chart {
	longest := slices.MaxFunc(d.scans, func(a, b scanInfo) int { return a.recorded - b.recorded })
	recording := notation.Capital(d.words.recording)
	raster := plots.Chart{
		X: d.sampleAxis(longest.recorded),
		Y: plots.Axis{
			Label: recording, Whole: true, Reversed: true, Min: 0.5, Max: float64(len(d.scans)) + 0.5,
		},
	}
	row := 0.0
	for c, condition := range d.conditions {
		if c > 0 && len(d.conditions) <= glm.MaxLevels {
			raster.Add(plots.ReferenceLine{At: row + 0.5})
		}
		scans := d.scansOf(condition, len(d.scans))
		if 1 < len(d.conditions) && len(d.conditions) <= glm.MaxLevels {
			middle := row + float64(len(scans)+1)/2
			raster.Y.Label = recording + "s"
			raster.Y.Ticks = append(raster.Y.Ticks, plots.Tick{At: middle, Label: d.conditionName(c)})
		}
		for _, i := range scans {
			row++
			info := d.scans[i]
			end := info.recorded
			if isCut {
				times := scan.Preparation{Mask: info.mask, Keep: d.samples}.Times(info.recorded)
				end = times[len(times)-1] + 1
			}
			analysed := rectangle(0.5, float64(end)+0.5, row-0.4, row+0.4, analysedColour)
			analysed.Tag = plots.Named(info.title()).With(plots.InSeries(analysedName))
			raster.Add(analysed)
			raster.Add(censoredBands(info.mask, row-0.4, row+0.4, 1, plots.Named(info.title()))...)
		}
	}
	return raster
}
