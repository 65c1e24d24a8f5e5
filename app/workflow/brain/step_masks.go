package brain

import (
	"fmt"
	"slices"

	"weft/app/library"
	"weft/app/workflow"
	"weft/app/workflow/study"
	"weft/compute/note"
	"weft/compute/scan"
	"weft/internal/notation"
)

// maskKey identifies a scan by its index in the result of filesStep, and has the tables of its motion, which may be
// nil.
type maskKey struct {
	Item                int
	Confounds, Outliers *study.Companion
	Kind                dataKind
	CensorJumps         bool
	// Places says where the scan and the tables lie among the inputs.
	Places string
}

// String identifies the mask on disk. It leaves out the index, which changes when a project drops an unrelated file.
func (key maskKey) String() string {
	return fmt.Sprint(key.Places, " ", key.Kind, " ", key.CensorJumps)
}

func (key maskKey) tables() []*study.Companion {
	return slices.DeleteFunc([]*study.Companion{key.Confounds, key.Outliers}, func(table *study.Companion) bool {
		return table == nil
	})
}

// maskSteps find the samples to censor in each scan.
var maskSteps = workflow.NewSteps("brain.masked", func(r *workflow.Run, key maskKey) (scan.Mask, error) {
	files, err := filesStep.Get(r)
	if err != nil {
		return nil, err
	}
	item := files.Items[key.Item]
	known := make(scan.Mask, item.Length)
	copy(known, item.Details.Gaps)
	for _, table := range key.tables() {
		if table.Rows == item.Length {
			markMotion(r, table, known)
		}
	}
	return workflow.Persist(r, "mask", func() (scan.Mask, error) {
		data, err := item.Load(r)
		if err != nil {
			return nil, err
		}
		if key.Kind == eegKind {
			return scan.CensorDropouts(data.signals, known), nil
		}
		return scan.Censor(data.signals, known, key.CensorJumps), nil
	})
})

// markMotion adds to a mask the samples that a table flags, and those with too much displacement.
func markMotion(r *workflow.Run, table *study.Companion, mask scan.Mask) {
	mask.Mark(scan.Flagged, table.Flags, 0)
	if table.Displacement != nil {
		mask.Mark(scan.Displaced, table.Displacement, displacementLimitSetting.Get(r))
	}
}

// censorsJumps reports whether sudden jumps are censored. Only in fMRI are they a sign of head motion.
func (kind dataKind) censorsJumps(r *workflow.Run) bool {
	return kind == fmriKind && censorSetting.Get(r) == censorAll
}

// excludeUnreadableMotion excludes the scans that cannot be censored, because their table of motion cannot be
// read. It fails if that would leave no scan.
func (t *scanTable) excludeUnreadableMotion(r *workflow.Run) error {
	used := t.Used()
	isAffected := func(row study.Row) bool { return row.Unreadable != nil && !row.IsNetwork }
	affected := countFunc(used, isAffected)
	if affected == 0 || censorSetting.Get(r) == censorNothing {
		return nil
	}
	if affected == len(used) {
		return fmt.Errorf("%s. Without that table, %s cannot be censored: correct it, or turn censoring off",
			used[0].Unreadable.Problem, used[0].Name)
	}
	t.Exclude("for a table of motion that cannot be read", func(row *study.Row) string {
		if !isAffected(*row) {
			return ""
		}
		return "it cannot be censored, because its table of motion cannot be read: " + row.Unreadable.Problem
	})
	return nil
}

// censorScans gives each scan in use its mask.
func (t *scanTable) censorScans(r *workflow.Run) error {
	rows := slices.DeleteFunc(t.usedRuns(), func(row scanRow) bool { return row.IsNetwork })
	if len(rows) == 0 || censorSetting.Get(r) == censorNothing {
		return nil
	}
	places := map[*library.Input]int{}
	for place, in := range r.Inputs() {
		places[in] = place
	}
	loop := workflow.Loop[scan.Mask]{
		Label: "Finding samples to censor",
		Count: len(rows),
		Item: func(r *workflow.Run, i int) (scan.Mask, error) {
			kind := rows[i].kind(r)
			key := maskKey{
				Item:        rows[i].Index,
				Confounds:   rows[i].Confounds,
				Outliers:    rows[i].Outliers,
				Kind:        kind,
				CensorJumps: kind.censorsJumps(r),
				Places:      fmt.Sprint(places[rows[i].Input], ".", rows[i].Position),
			}
			for _, table := range key.tables() {
				key.Places += fmt.Sprint(" ", places[table.Input])
			}
			return maskSteps.Of(key).Get(r)
		},
	}
	masks, err := loop.Step().Get(r)
	for i, mask := range masks {
		t.masks[rows[i].Index] = mask
	}
	for i, row := range t.Rows {
		if row.Used() && !row.IsNetwork {
			t.Rows[i].AddNotes(t.scanOf(row).misalignedTableNotes(r)...)
		}
	}
	return err
}

// misalignedTableNotes warn of tables whose rows cannot be matched with the scan's samples. They do not
// warn if the pipeline has already removed the samples that it flags, since nothing is left to censor.
func (row scanRow) misalignedTableNotes(r *workflow.Run) []note.Note {
	if row.Outliers != nil && row.Outliers.Rows-row.Outliers.Flagged() == row.Length {
		return nil
	}
	var notes []note.Note
	for _, table := range []*study.Companion{row.Confounds, row.Outliers} {
		if table == nil || table.Rows == row.Length {
			continue
		}
		mask := make(scan.Mask, table.Rows)
		markMotion(r, table, mask)
		marked := mask.Censored()
		if marked > 0 && table.Rows-marked != row.Length {
			notes = append(notes, note.Warning(fmt.Sprintf(
				"A table of motion has %s for %s, so it cannot say which to censor. Give it one row for each sample.",
				notation.Count(table.Rows, "row"), notation.Count(row.Length, "sample"))))
		}
	}
	return notes
}
