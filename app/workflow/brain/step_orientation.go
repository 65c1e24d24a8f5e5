package brain

import (
	"errors"
	"slices"
	"strings"

	"weft/app/library"
	"weft/app/workflow"
	"weft/compute/note"
	"weft/compute/read"
	"weft/compute/read/interpret"
	"weft/compute/scan"
)

// orientationOf returns the way in which time was read through a file's table. A table may also have a row or a
// column of names or times, so the nearer fit counts.
func orientationOf(file *read.File, signals *scan.Signals) interpret.Orientation {
	size := file.Preview(0, 0)
	misfit := func(rows, columns int) int {
		return max(size.TotalRows-rows, rows-size.TotalRows) + max(size.TotalColumns-columns, columns-size.TotalColumns)
	}
	switch {
	case file.IsElectrophysiology() || size.TotalRows == 0:
		return interpret.AutoOrientation
	case misfit(signals.Samples, signals.Regions) <= misfit(signals.Regions, signals.Samples):
		return interpret.TimeInRows
	}
	return interpret.TimeInColumns
}

// orientAlike reads again, in the orientation that most scans have, those that were read the other way and do not
// fit. That happens to a scan with no more samples than regions.
func orientAlike(r *workflow.Run, files scanFiles) error {
	items := files.Items
	type shape struct {
		orientation interpret.Orientation
		regions     int
	}
	counts := map[shape]int{}
	var usual shape
	for _, item := range items {
		s := shape{orientation: item.Details.Orientation, regions: item.Nodes}
		if s.orientation != interpret.AutoOrientation {
			counts[s]++
		}
		// Of two shapes that are equally common, the one with more regions is that of the longer scans.
		if counts[s] > counts[usual] || counts[s] > 0 && counts[s] == counts[usual] && s.regions > usual.regions {
			usual = s
		}
	}
	var odd []int
	for i, item := range items {
		own := item.Details.Orientation
		isOpposite := own != interpret.AutoOrientation && own != usual.orientation
		if isOpposite && (item.Nodes != usual.regions || item.Nodes == item.Length) {
			odd = append(odd, i)
		}
	}
	if odd == nil || orientationSetting.Get(r) != interpret.AutoOrientation {
		return nil
	}
	loop := workflow.Loop[scanItem]{
		Label: "Reading scans",
		Count: len(odd),
		Item: func(r *workflow.Run, i int) (scanItem, error) {
			item := scanReader(usual.orientation).RereadOutline(r, items[odd[i]].Input, files)
			if errors.Is(item.Problem, library.ErrUnavailable) {
				return item, item.Problem
			}
			return item, r.Context().Err()
		},
	}
	reread, err := loop.Step().Get(r)
	if err != nil {
		return err
	}
	for i, item := range reread {
		if item.Nodes == usual.regions {
			item.FileNotes = withoutDirection(item.FileNotes)
			items[odd[i]] = item
		}
	}
	return nil
}

// withoutDirection replaces the reader's note on the direction of time, which would say that the user set it.
func withoutDirection(notes []note.Note) []note.Note {
	notes = slices.DeleteFunc(notes, func(n note.Note) bool { return strings.HasPrefix(n.Text, "Time was read") })
	return append(notes, note.Info("Time was read as running the same way as in most scans."))
}
