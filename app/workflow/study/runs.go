package study

import (
	"cmp"
	"fmt"
	"slices"

	"weft/compute/note"
	"weft/compute/pipeline"
	"weft/internal/notation"
)

// sessionKey is what the runs of one session have in common.
type sessionKey struct {
	subject, condition, measures string
	entities                     pipeline.Entities
}

func (t Table) sessionOf(row Row) sessionKey {
	key := sessionKey{subject: row.Subject, condition: row.Condition, entities: row.Entities}
	key.entities.Subject = ""
	key.entities.Run = ""
	for _, measure := range t.measures {
		key.measures += measure.Of(row).Text + " "
	}
	return key
}

// isRun reports whether the row is one run of signals, which can be joined to others.
func (row Row) isRun() bool { return row.Entities.Run != "" && !row.IsNetwork && row.Position == 0 }

// Joined returns the rows in use, with one row for all the runs of a session if [JoinRuns] is set. That row has
// them in its Runs, in the order of their numbers.
func (t Table) Joined() []Row {
	used := t.UsedRuns()
	if !t.joinsRuns || !slices.ContainsFunc(used, Row.isRun) {
		return used
	}
	var sessions [][]Row
	places := map[sessionKey]int{}
	for _, row := range used {
		key := t.sessionOf(row)
		at, seen := places[key]
		isSameRun := func(other Row) bool { return other.Entities.Run == row.Entities.Run }
		if seen && row.isRun() && !slices.ContainsFunc(sessions[at], isSameRun) {
			sessions[at] = append(sessions[at], row)
			continue
		}
		if row.isRun() {
			places[key] = len(sessions)
		}
		sessions = append(sessions, []Row{row})
	}
	joined := make([]Row, len(sessions))
	for i, runs := range sessions {
		slices.SortFunc(runs, func(a, b Row) int {
			return cmp.Or(len(a.Entities.Run)-len(b.Entities.Run), cmp.Compare(a.Entities.Run, b.Entities.Run))
		})
		joined[i] = runs[0]
		if len(runs) > 1 {
			joined[i].Runs = runs
		}
	}
	return joined
}

// UsedRuns returns the rows in use, with a row for each run.
func (t Table) UsedRuns() []Row { return runsOf(t.Used()) }

func runsOf(rows []Row) []Row {
	runs := make([]Row, 0, len(rows))
	for _, row := range rows {
		if row.Runs == nil {
			runs = append(runs, row)
		}
		runs = append(runs, row.Runs...)
	}
	return runs
}

// mergeRuns replaces the rows in use by the joined ones.
func (t *Table) mergeRuns() {
	joined := map[int]Row{}
	sessions := 0
	for _, row := range t.Joined() {
		joined[row.Index] = row
		if row.Runs != nil {
			sessions++
		}
	}
	if sessions == 0 {
		return
	}
	var rows []Row
	for _, row := range t.Rows {
		session, isFirst := joined[row.Index]
		if isFirst {
			rows = append(rows, session)
		} else if !row.Used() {
			rows = append(rows, row)
		}
	}
	t.Rows = rows
	t.Notes = append(t.Notes, note.Info(fmt.Sprintf(
		"In %s, the runs were each standardised, and then joined into one scan.", notation.Count(sessions, "session"))))
}
