package brain

import (
	"errors"
	"fmt"
	"slices"

	"weft/app/library"
	"weft/app/workflow"
	"weft/app/workflow/model"
	"weft/app/workflow/study"
	"weft/compute/coevolution"
	"weft/compute/cohort"
	"weft/compute/index"
	"weft/compute/note"
	"weft/compute/read/interpret"
	"weft/compute/scan"
	"weft/internal/notation"
)

// scanInfo is one scan of a dataset.
type scanInfo struct {
	name, subject, condition string
	load                     scanLoader
	// recorded counts all the scan's samples, of which mask censors some. The mask may be nil.
	recorded int
	mask     scan.Mask
	// tr is the time between samples that the scan's own files give, or 0.
	tr float64
	// dates has the date of each sample in Unix milliseconds, or is nil.
	dates []int64
	// volumes is set if the signals were extracted from voxels.
	volumes *parcellated
	events  []interpret.Event
	// confounds may be nil. So may unreadable, which is a table of confounds or outliers that could not be read.
	confounds, unreadable *study.Companion
	// runs are the scans that are joined into this one, or nil.
	runs []scanInfo
}

// dataset is a set of scans with the same regions and the same number of analysed samples.
type dataset struct {
	scans      []scanInfo
	conditions []string
	// columns are what the model knows of each scan.
	columns model.Data
	across  dimension

	// regions are the indices of the regions in use, among the storedRegions in each file.
	regions       []int
	regionNames   []string
	storedRegions int
	// samples is the number that every scan has. Across time, only so many are analysed.
	samples int
	// tr and atlas come with the data. They are 0 and nil if the data have none.
	tr    float64
	atlas *library.Input

	// isTemporal is set if the scans are ready-made temporal networks, which network then describes.
	isTemporal bool
	network    temporalInfo
	// isMatrices is set if the scans are ready-made connectivity matrices, which have no samples.
	isMatrices bool
	// isElectrophysiology is set if the scans are EDF or BDF recordings.
	isElectrophysiology bool
	// isCohort is set for the built-in synthetic cohort.
	isCohort bool
	origin   library.Origin
	// words are the terms for this kind of data.
	words kindWords
	// source names the data in a caption.
	source string

	// exclusions say which scans could not be used, and why.
	exclusions []study.Exclusion
	// unusedFilesHint is the result of [study.Table.UnusedFilesHint].
	unusedFilesHint string
	notes           []note.Note
}

// datasetStep gives the scans of the opened study, or the synthetic cohort if nothing is open.
var datasetStep = workflow.NewStep("brain.dataset", func(r *workflow.Run) (dataset, error) {
	if len(r.Inputs()) > 0 {
		return openedDataset(r)
	}
	return cohortDataset(r)
})

func cohortDataset(r *workflow.Run) (dataset, error) {
	atlas, err := library.CohortAtlas.Atlas(r.Context())
	if err != nil {
		return dataset{}, err
	}
	hubs, err := cohort.Hubs(atlas.Names)
	if err != nil {
		return dataset{}, err
	}
	design := cohort.Design{
		Subjects: subjectsSetting.Get(r),
		Blocks:   blocksSetting.Get(r),
		Samples:  blockSamplesSetting.Get(r),
	}
	seed := workflow.RandomStream(r, seedSetting, "cohort")
	d := dataset{
		conditions:    cohort.Stages(),
		regions:       index.Range[int](cohort.Regions),
		regionNames:   atlas.Names,
		storedRegions: cohort.Regions,
		samples:       design.Blocks * design.Samples,
		tr:            cohort.TR,
		atlas:         library.CohortAtlas,
		isCohort:      true,
		words:         fmriKind.words(),
		origin:        library.Synthetic,
		source:        "a synthetic cohort of " + notation.Count(design.Subjects, "subject"),
		notes: []note.Note{note.Warning("This cohort is synthetic, because the paper’s scans are not public. " +
			"Its pattern is planted, so it shows the method and is no evidence for the paper.")},
	}
	for subject := range design.Subjects {
		for stage, condition := range d.conditions {
			d.scans = append(d.scans, scanInfo{
				name:      "A synthetic scan",
				subject:   fmt.Sprintf("synthetic %d", subject+1),
				condition: condition,
				recorded:  d.samples,
				tr:        d.tr,
				load: func(*workflow.Run) (scanData, error) {
					return scanData{signals: design.Session(hubs, subject, stage, seed)}, nil
				},
			})
		}
	}
	d.columns = d.cohortColumns()
	return d, nil
}

func openedDataset(r *workflow.Run) (dataset, error) {
	table, err := tableStep.Get(r)
	if err != nil {
		return dataset{}, err
	}
	rows := table.usedScans()
	if len(rows) == 0 {
		return dataset{}, noScanError(table)
	}
	first := rows[0]
	d := dataset{
		storedRegions: first.Nodes,
		isTemporal:    first.IsTemporal(),
		isMatrices:    first.IsMatrix,
		network:       commonTemporalInfo(rows),
		exclusions:    table.Exclusions(),
	}
	if err := d.findCommonShape(rows); err != nil {
		return d, err
	}
	for _, row := range rows {
		d.scans = append(d.scans, newScanInfo(row, d.regions))
	}
	d.conditions = table.Conditions()
	d.columns = d.studyColumns(table.Table, rows)
	d.across = table.across
	d.regionNames = namesOfRegions(first.NodeNames, d.regions)
	d.isElectrophysiology = first.IsElectrophysiology
	d.words = temporalWords
	if !d.isTemporal {
		d.words = d.chosenKind(r).words()
	}
	d.atlas = table.Atlas
	if first.Volumes != nil {
		d.atlas = placingAtlas(r)
	}
	d.origin = first.Input.Origin
	d.source = first.Input.DescribeAs(first.Name)
	if len(rows) > 1 {
		d.source = first.Input.DescribeAs(d.scansOfSubjects())
	}
	d.unusedFilesHint = table.UnusedFilesHint()
	d.notes = slices.Concat(table.AllNotes(), d.censoringNotes(r, rows), d.mismatchNotes(rows))
	return d, nil
}

// noScanError says why a table has no row in use.
func noScanError(table scanTable) error {
	for _, row := range table.Rows {
		if row.Problem != nil {
			return row.Problem
		}
	}
	return errors.New("there is no scan to analyse among these files")
}

// findCommonShape sets the regions, the number of usable samples and the TR that all the scans have. They
// are cut to one shape because ν depends on the numbers of regions and of samples.
func (d *dataset) findCommonShape(rows []scanRow) error {
	d.regions = slices.Sorted(slices.Values(rows[0].UsableNodes))
	d.samples = rows[0].Length
	d.tr = rows[0].TR
	for _, row := range rows {
		places := row.placesOfNodes()
		d.regions = slices.DeleteFunc(d.regions, func(region int) bool { return places[region] < 0 })
		d.samples = min(d.samples, row.usableSamples())
		if row.TR != d.tr {
			d.tr = 0
		}
	}
	if d.samples == 0 && !d.isMatrices {
		return settingError(censorSetting,
			errors.New("every sample of a scan is missing in some region, or is censored for another reason"))
	}
	if len(d.regions) < scan.MinRegions {
		return errors.New("fewer than 3 regions are usable in all of these scans")
	}
	return nil
}

// mismatchNotes warn of scans that differ in their length or their usable regions.
func (d dataset) mismatchNotes(rows []scanRow) []note.Note {
	isLonger := func(row scanRow) bool { return row.usableSamples() > d.samples }
	hasMoreRegions := func(row scanRow) bool { return len(row.UsableNodes) > len(d.regions) }
	var cuts []string
	if d.across == acrossTime && slices.ContainsFunc(rows, isLonger) {
		cuts = append(cuts, fmt.Sprintf("their first %d usable %ss", d.samples, d.words.sample))
	}
	if slices.ContainsFunc(rows, hasMoreRegions) {
		cuts = append(cuts, "the "+d.words.countNodes(len(d.regions))+" usable in each")
	}
	if cuts == nil {
		return nil
	}
	return []note.Note{note.Warning("So that they can be compared, all " + d.words.recording + "s are cut to " +
		notation.List(cuts) + ".")}
}

// newScanInfo describes a row of the table. Its signals are loaded with only some regions, in their order.
func newScanInfo(row scanRow, regions []int) scanInfo {
	info := scanInfo{
		name:       row.Name,
		subject:    row.Subject,
		condition:  row.Condition,
		load:       row.load,
		recorded:   row.Length,
		mask:       row.mask,
		tr:         row.TR,
		dates:      row.Dates,
		volumes:    row.Volumes,
		events:     row.events(),
		confounds:  row.Confounds,
		unreadable: row.Unreadable,
	}
	if row.runs != nil {
		return info.joining(row.runs, regions)
	}
	if !row.IsTemporal() {
		info.load = row.load.Then(func(data scanData) scanData {
			places := row.placesOfNodes()
			series := mapSlice(regions, func(region int) int { return places[region] })
			if row.IsMatrix {
				return data.matrixOver(series)
			}
			return scanData{signals: data.signals.Cut(series, row.Length)}
		})
	}
	return info
}

// nullModels returns the null models that suit the dataset.
func (d dataset) nullModels() coevolution.Models {
	if d.isTemporal {
		return d.network.Models
	}
	return coevolution.Scan{}.Models()
}
