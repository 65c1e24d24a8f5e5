package brain

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"gonum.org/v1/gonum/stat"

	"weft/app/library"
	"weft/app/workflow"
	"weft/app/workflow/study"
	"weft/compute/pipeline"
	"weft/compute/read"
	"weft/compute/read/interpret"
	"weft/compute/scan"
	"weft/internal/notation"
	"weft/plots"
)

var importer = &workflow.Importer{
	Kinds: scanKinds,
	Companions: []interpret.Kind{
		interpret.AtlasKind,
		interpret.ParticipantsKind,
		interpret.EventsKind,
		interpret.ConfoundsKind,
		interpret.ImageKind,
	},
	Multiple:    true,
	Description: "time series, connectivity matrices or a temporal network",
	Settings: append([]workflow.Setting{
		workflow.Variable, contentSetting, matrixValuesSetting, orientationSetting, axesSetting,
		ignoreSetting, workflow.WeightColumn, workflow.Spelling, atlasSetting,
	}, study.Settings...),
	Preview: previewImport,
	FileUse: fileUse,
	Share:   dataForSharing,
}

func fileUse(r *workflow.Run) (workflow.FileUse, error) {
	table, err := tableStep.Get(r)
	if err == nil && len(table.Used()) == 0 {
		err = errors.New("no scan is in use")
	}
	use := table.FileUse()
	use.Descriptions = append(use.Descriptions,
		table.Atlas, pipelineFile(r, pipeline.AtlasTable), pipelineFile(r, pipeline.LabelImage))
	if table.Atlas != nil && atlasSetting.Get(r) != "" {
		use.Skipped = append(use.Skipped, workflow.SkippedFile{Input: table.Atlas, Reason: library.SpareAtlas})
	}
	return use, err
}

// previewImport fills in as much of the preview as it can, and returns what stops the analysis.
func previewImport(r *workflow.Run, preview *workflow.ImportPreview) error {
	table, tableErr := tableStep.Get(r)
	if errors.Is(tableErr, errStackInDoubt) {
		_, _ = preview.PreviewFile(r, table.files.Items[0].Input, scanKinds...) // The stack has been read before.
		preview.Summary = "The data are a stack of square matrices."
		preview.Ask(contentSetting)
		return tableErr
	}
	if len(table.Rows) == 0 {
		preview.Questions = table.Questions(r)
		_, err := datasetStep.Get(r)
		return err
	}
	first := table.scanOf(append(table.UsedRuns(), table.Rows[0])[0])
	if file, err := preview.PreviewFile(r, first.Input, contentSetting.Get(r)...); err == nil {
		table.askQuestions(r, preview, first, file)
	}
	preview.Questions = append(preview.Questions, table.Questions(r)...)
	preview.Study = table.Preview()
	if tableErr != nil {
		return tableErr
	}

	d, err := datasetStep.Get(r)
	if err != nil {
		return err
	}
	data, err := first.load(r)
	if err != nil {
		return err
	}
	words := d.chosenKind(r).words()
	preview.Summary = d.previewSummary(table.Table, first, words)
	preview.Notes = d.notes
	if first.IsMatrix {
		preview.Figure = matrixPlot(data.matrix, first.scanDetails)
	} else {
		preview.Figure = carpetPlot(first.Outline, data, words)
	}
	if len(d.scans) > 1 {
		preview.Figure.Rows[0][0].Title = first.Name
	}
	if first.Volumes != nil {
		preview.Figure = plots.Figure{
			Rows: [][]plots.Chart{first.Volumes.sliceCharts()},
			Note: "The outlines of the parcels should follow the grey matter in the mean image of " + path.Base(
				first.Name,
			) + ".",
			Width: plots.TwoColumns,
		}
	}

	layout, err := layoutStep.Get(r)
	if err != nil {
		return err
	}
	p, err := windowPlanStep.Get(r)
	if err != nil {
		preview.Notes = slices.Concat(d.notes, layout.notes)
		return err
	}
	preview.Notes = slices.Concat(p.notes, layout.notes)
	return nil
}

func (d dataset) previewSummary(table study.Table, first scanRow, words kindWords) string {
	switch {
	case len(d.scans) > 1 || d.scans[0].runs != nil:
		return d.studySummary(table, first)
	case first.IsMatrix:
		return fmt.Sprintf("%s is %s.", first.Name, first.Shape)
	case d.isTemporal:
		return fmt.Sprintf("%s is a temporal network of %s.", first.Name, first.Shape)
	}
	return fmt.Sprintf("%s is a %s of %s × %s.",
		first.Name, words.recording, words.countNodes(first.Nodes), notation.Count(first.Length, words.sample))
}

// studySummary says in a few sentences what a study holds.
func (d dataset) studySummary(table study.Table, first scanRow) string {
	summary := "This is a study of " + d.scansOfSubjects()
	if table.Enrolled() > d.subjectCount() {
		summary = fmt.Sprintf("This is a study of %s. The analysis uses %s",
			notation.Count(table.Enrolled(), "subject"), d.scansOfSubjects())
	}
	if len(d.conditions) > 1 {
		summary += fmt.Sprintf(", in %d conditions", len(d.conditions))
	}
	described := "first"
	if d.scans[0].runs != nil {
		described = "first run"
	}
	summary += fmt.Sprintf(". The %s has %s.", described, first.Shape)
	parcellation, parcellations := table.Parcellations()
	if parcellations > 1 {
		summary += fmt.Sprintf(" Of %d parcellations, “%s” is used.", parcellations, parcellation)
	}
	columns := len(table.ParticipantColumns())
	if columns > 0 {
		summary += fmt.Sprintf(" The table of participants adds %s.", notation.Count(columns, "column"))
	}
	return summary
}

// askQuestions lists the settings that bear on the study. The file is that of the first scan.
func (t scanTable) askQuestions(r *workflow.Run, preview *workflow.ImportPreview, first scanRow, file *read.File) {
	isVolumes := file.Kind() == interpret.VolumesKind
	preview.AskSpelling(r, first.Problem)
	switch {
	case first.IsMatrix:
		preview.Ask(matrixValuesSetting)
	case first.IsNetwork || first.load == nil && file.Kind() == interpret.TemporalKind:
		preview.AskWeightColumn(file)
		// A stack of matrices has its own time steps, but a list is cut into as many as are asked for.
		if !first.IsNetwork || first.Network.IsContactList {
			preview.Ask(windowsSetting)
		}
		preview.Ask(rhythmSetting)
	default:
		t.askAboutSignals(r, preview)
	}
	if t.SubjectCount() > 1 && !first.IsMatrix {
		preview.Ask(acrossSetting)
	}
	preview.Questions = append(preview.Questions, t.atlasQuestion(r, first.Nodes, isVolumes))
	switch {
	case isVolumes:
		return
	case first.IsNetwork:
	case first.Position > 0:
		preview.Ask(axesSetting, ignoreSetting)
	default:
		if !file.IsElectrophysiology() {
			preview.Ask(orientationSetting)
		}
		preview.Questions = append(preview.Questions,
			workflow.Question{Setting: ignoreSetting, Options: workflow.ColumnOptions(file), Multiple: true})
	}
	preview.Ask(contentSetting)
}

// askAboutSignals lists the settings of signals that apply to these files, or that the user has changed.
func (t scanTable) askAboutSignals(r *workflow.Run, preview *workflow.ImportPreview) {
	askAboutSampling(r, preview)
	isAnnotated := func(item scanItem) bool { return item.Details.Annotations != nil }
	if len(t.CompanionsOf(study.Events)) > 0 || slices.ContainsFunc(t.files.Items, isAnnotated) ||
		eventWindowsSetting.Get(r) {
		preview.Ask(eventWindowsSetting)
	}
	if len(t.CompanionsOf(study.Confounds)) > 0 || confoundRequests(r, scanInfo{}) != nil {
		preview.Ask(confoundSetSetting, confoundColumnsSetting)
	}
	anyCensored := slices.ContainsFunc(t.masks, func(mask scan.Mask) bool { return mask.Censored() > 0 })
	if anyCensored || censorSetting.Get(r) != censorAll {
		preview.Ask(censorSetting)
	}
	if slices.ContainsFunc(t.Companions, func(c *study.Companion) bool { return c.Displacement != nil }) {
		preview.Ask(displacementLimitSetting)
	}
	if filterLowSetting.Get(r)+filterHighSetting.Get(r) > 0 {
		preview.Ask(filterLowSetting, filterHighSetting)
	}
}

// atlasQuestion offers the atlas among the files or the one that is recognised, and those in the library that suit
// the scans: those with a label image for voxels, and else those that have so many regions.
func (t scanTable) atlasQuestion(r *workflow.Run, regions int, isVolumes bool) workflow.Question {
	const noAtlasName = "None: regions on a circle"
	options := []workflow.Option{{Name: noAtlasName}}
	switch {
	case isVolumes && t.Atlas != nil:
		options = []workflow.Option{{Name: t.Atlas.Title}}
	case isVolumes:
		options = []workflow.Option{{Name: "Automatic"}}
	case t.Atlas != nil:
		options = []workflow.Option{{Name: t.Atlas.Title}, {Value: library.NoAtlas, Name: noAtlasName}}
	default:
		if d, err := datasetStep.Get(r); err == nil && d.recognisedAtlas(r) != nil {
			automatic := workflow.Option{Name: "Automatic: " + d.recognisedAtlas(r).Title}
			options = []workflow.Option{automatic, {Value: library.NoAtlas, Name: noAtlasName}}
		}
	}
	for _, atlas := range library.Atlases() {
		if isVolumes && atlas.HasLabelImage() || !isVolumes && atlas.FitsRegions(regions) {
			options = append(options, workflow.Option{Value: workflow.Value(atlas.ID), Name: atlas.Title})
		}
	}
	return workflow.Question{Setting: atlasSetting, Browse: true, Options: options}
}

// carpetPlot draws each series as a row of colours, in its own standard deviations. A wrong orientation
// shows at once, as stripes that run the wrong way.
func carpetPlot(outline study.Outline, data scanData, words kindWords) plots.Figure {
	const maxRows, maxColumns = 150, 400
	across := plots.Span{Label: notation.Capital(words.sample), Count: outline.Length}
	down := plots.Span{Label: notation.Capital(words.node), Count: len(outline.UsableNodes)}
	series := func(row int) []float64 { return data.signals.Region(row) }
	if outline.IsNetwork {
		across.Label = "Time step"
		down = plots.Span{Label: "Edge", Count: data.network.Edges()}
		series = data.network.Series
	}
	across.Cells = min(across.Count, maxColumns)
	down.Cells = min(down.Count, maxRows)
	cells := make([]float64, 0, down.Cells*across.Cells)
	for row := range down.Cells {
		values := series(row * down.Count / down.Cells)
		mean, sd := stat.MeanStdDev(values, nil)
		for column := range across.Cells {
			cells = append(cells, (values[column*across.Count/across.Cells]-mean)/sd)
		}
	}
	scale := plots.ColourScale{Label: "Standard deviations", Min: -2, Max: 2}
	colour := func(row, column int) plots.Colour { return scale.At(cells[row*across.Cells+column]) }
	tag := func(row, column int) *plots.Tag { return plots.Valued(scale.Label, cells[row*across.Cells+column]) }
	figure := plots.Of(plots.Heatmap(across, down, colour).WithTags(plots.CellTags{Details: tag}))
	figure.Colours = &scale
	figure.Width = plots.TwoColumns
	return figure
}
