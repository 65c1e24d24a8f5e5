package brain

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"weft/app/workflow"
	"weft/app/workflow/study"
	"weft/compute/scan"
	"weft/internal/notation"
)

// scanTable is the table of the study, with what this workflow knows of each row.
type scanTable struct {
	study.Table
	files scanFiles
	// masks has the censored samples of each item of files. An item that is not censored has nil.
	masks []scan.Mask
	// givenTR is the TR that the user set, or 0.
	givenTR float64
	across  dimension
}

// scanRow is a row of a scanTable.
type scanRow struct {
	study.Row
	scanDetails
	load scanLoader
	mask scan.Mask
	// runs are the scans that are joined into this one, or nil.
	runs []scanRow
}

// tableStep makes the table of the study. If it fails, it also returns the table as far as it got.
var tableStep = workflow.NewStep("brain.listed", func(r *workflow.Run) (t scanTable, err error) {
	if t.files, err = filesStep.Get(r); err != nil {
		return t, err
	}
	t.masks = make([]scan.Mask, len(t.files.Items))
	if t.Table, err = study.NewTable(r, t.files); err != nil {
		return t, err
	}
	t.givenTR = trSetting.Get(r)
	t.AddMeasure("TR", t.trOf)
	if err := t.ApplyRules(r); err != nil {
		return t, err
	}
	if err := t.excludeUnreadableMotion(r); err != nil {
		return t, err
	}
	t.excludeWithoutConfounds(r)
	t.ExcludeIncomplete()
	if err := t.censorScans(r); err != nil {
		return t, err
	}
	if err := t.chooseDimension(r); err != nil {
		return t, err
	}
	if t.across == acrossPeople {
		t.excludeMostlyCensored()
	} else {
		t.excludeShortScans(r)
	}
	t.Finish()
	return t, t.checkSubjects(r)
})

// trOf returns the TR of a row, or NaN if it is not known.
func (t scanTable) trOf(row study.Row) float64 {
	return cmp.Or(t.givenTR, t.files.Items[row.Index].Details.TR, math.NaN())
}

// scanOf joins a row of the study with the scan's details, numbers and mask.
func (t scanTable) scanOf(row study.Row) scanRow {
	if row.Runs != nil {
		return t.joinedScan(row)
	}
	item := t.files.Items[row.Index]
	load := item.Load
	if row.IsTemporal() && row.Reordered {
		load = load.Then(func(data scanData) scanData {
			return scanData{network: data.network.renumbered(row.UsableNodes)}
		})
	}
	return scanRow{Row: row, scanDetails: item.Details, load: load, mask: t.masks[row.Index]}
}

// usedScans returns the scans that are analysed, with the runs of a session as one.
func (t scanTable) usedScans() []scanRow { return t.scansOf(t.Joined()) }

// usedRuns returns the rows that are analysed, with a row for each run.
func (t scanTable) usedRuns() []scanRow { return t.scansOf(t.UsedRuns()) }

func (t scanTable) scansOf(rows []study.Row) []scanRow {
	scans := slices.Grow([]scanRow(nil), len(rows))
	for _, row := range rows {
		scans = append(scans, t.scanOf(row))
	}
	return scans
}

// excludeScans excludes, with all their runs, those of some scans for which there is a reason.
func (t *scanTable) excludeScans(scans []scanRow, cause string, reason func(scanRow) string) {
	reasons := map[int]string{}
	for _, row := range scans {
		reasons[row.Index] = reason(row)
		for _, run := range row.runs {
			reasons[run.Index] = reasons[row.Index]
		}
	}
	t.Exclude(cause, func(row *study.Row) string { return reasons[row.Index] })
}

// placesOfNodes returns the index of each node among the usable ones, or -1.
func (row scanRow) placesOfNodes() []int {
	places := slices.Repeat([]int{-1}, row.Nodes)
	for place, node := range row.UsableNodes {
		places[node] = place
	}
	return places
}

// usableSamples returns the number of samples that censoring leaves.
func (row scanRow) usableSamples() int { return row.Length - row.mask.Censored() }

func (row scanRow) lengthInWords() string {
	length := notation.Count(row.Length, "sample")
	if row.runs != nil {
		length += fmt.Sprintf(" in its session’s %d runs", len(row.runs))
	}
	if row.usableSamples() == row.Length {
		return length
	}
	return fmt.Sprintf("%d of %s left after censoring", row.usableSamples(), length)
}

// excludeWithoutConfounds excludes the scans from which the confounds cannot be regressed out, provided that they
// can be from most. Otherwise the setting is at fault, and the analysis says so.
func (t *scanTable) excludeWithoutConfounds(r *workflow.Run) {
	runs := t.usedRuns()
	problems := map[int]string{}
	regressed := 0
	for _, run := range runs {
		info := newScanInfo(run, nil)
		columns, err := dataset{}.confoundColumns(r, info)
		isRaw := run.Volumes != nil && !run.Volumes.Denoised
		switch {
		case info.confounds == nil && info.unreadable == nil && (err != nil || isRaw):
			problems[run.Index] = "it has no table of confounds, which the others have"
		case err != nil:
			problems[run.Index] = err.Error()
		case columns != nil && info.confounds.Rows != run.Length:
			problems[run.Index] = fmt.Sprintf("its table of confounds has %s for %s",
				notation.Count(info.confounds.Rows, "row"), notation.Count(run.Length, "sample"))
		case columns != nil:
			regressed++
		}
	}
	if 2*regressed > len(runs) {
		t.Exclude("for lacking usable confounds", func(row *study.Row) string { return problems[row.Index] })
	}
}

const tooShort = "for having too few usable samples"

// excludeShortScans keeps a short scan from shortening the others, or from stopping their analysis. It
// repeats until no more are excluded, so that the remaining scans would all be kept if opened alone.
func (t *scanTable) excludeShortScans(r *workflow.Run) {
	for {
		used := t.usedScans()
		if len(used) < 2 || used[0].IsNetwork {
			return
		}
		before := len(t.Used())
		t.excludeMuchShorter(used)
		if len(t.Used()) == before {
			t.excludeTooShortForWindows(r, used)
		}
		if len(t.Used()) == before {
			return
		}
	}
}

// excludeMuchShorter excludes the scans with fewer usable samples than half the median, or than three
// quarters of the lower quartile.
func (t *scanTable) excludeMuchShorter(used []scanRow) {
	lengths := workflow.Map(used, func(row scanRow) float64 { return float64(row.usableSamples()) })
	slices.Sort(lengths)
	median := lengths[len(used)/2]
	lowerQuartile := lengths[max(len(used)/4, 1)]
	t.excludeScans(used, tooShort, func(row scanRow) string {
		if float64(row.usableSamples()) >= max(median/2, 0.75*lowerQuartile) {
			return ""
		}
		return fmt.Sprintf("it has only %s, where the median is %.0f", row.lengthInWords(), median)
	})
}

// excludeTooShortForWindows excludes the scans that cannot fill their windows, provided that most can.
func (t *scanTable) excludeTooShortForWindows(r *workflow.Run, used []scanRow) {
	differsInLength := func(row scanRow) bool { return row.usableSamples() != used[0].Length }
	if !slices.ContainsFunc(used, differsInLength) {
		return
	}
	longEnough := countFunc(used, func(row scanRow) bool { return row.windowProblem(r) == "" })
	if 2*longEnough > len(used) {
		t.excludeScans(used, tooShort, func(row scanRow) string { return row.windowProblem(r) })
	}
}

// windowProblem says why the scan cannot fill its windows, or is empty if it can.
func (row scanRow) windowProblem(r *workflow.Run) string {
	method := row.method(r)
	method.Mask = row.mask
	if row.Events != nil && usesEventWindows(r, method) {
		method.Blocks = blocksOf(row.Events.Events)
	}
	if _, err := method.Plan(row.Length); err != nil {
		return "it has " + row.lengthInWords() + ", and " + err.Error()
	}
	return ""
}

// countFunc counts the items that satisfy a condition.
func countFunc[T any](items []T, satisfies func(T) bool) int {
	count := 0
	for _, item := range items {
		if satisfies(item) {
			count++
		}
	}
	return count
}
