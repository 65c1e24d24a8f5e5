package study

import (
	"fmt"
	"slices"

	"weft/app/library"
	"weft/compute/note"
	"weft/compute/spelling"
	"weft/internal/notation"
)

// AddNotes adds notes to the row. It does not change the notes of the item from which the row was made.
func (row *Row) AddNotes(notes ...note.Note) { row.Notes = slices.Concat(row.Notes, notes) }

// PrefixNotes puts a label in front of the notes on a file that holds no item, so that they are not
// mistaken for notes on an item.
func PrefixNotes(label string, notes []note.Note) []note.Note {
	prefixed := slices.Clone(notes)
	for i := range prefixed {
		prefixed[i].Text = label + ": " + prefixed[i].Text
	}
	return prefixed
}

// AllNotes returns everything that the user should know about the table: the [Table.StudyNotes], the notes on
// its files and on its rows, and where the events come from.
func (t Table) AllNotes() []note.Note {
	used := t.UsedRuns()
	oneForEachFile := slices.CompactFunc(slices.Clone(used), func(a, b Row) bool { return a.Input == b.Input })
	ofFile := func(row Row) (string, []note.Note) { return row.Input.Title, row.FileNotes }
	return slices.Concat(
		t.StudyNotes(),
		note.Merge(oneForEachFile, t.Noun(), ofFile),
		note.Merge(used, t.Noun(), func(row Row) (string, []note.Note) { return row.Name, row.Notes }),
		eventNotes(used),
	)
}

// StudyNotes returns the notes on the study as a whole, with its exclusions and any likely mistakes.
func (t Table) StudyNotes() []note.Note {
	return slices.Concat(
		t.exclusionNotes(),
		t.Notes,
		t.oddSizeNotes(),
		t.duplicateFileNotes(),
		similarConditionNotes(t.Conditions()),
	)
}

// duplicateFileNotes warns of files with the same content, which would count as independent evidence.
func (t Table) duplicateFileNotes() []note.Note {
	firstWithDigest := map[string]*library.Input{}
	var copies []string
	for _, row := range t.UsedRuns() {
		source := row.Input.Source
		if source == nil || source.Digest == "" || row.Input.Member != "" || row.Position > 1 {
			continue
		}
		if original, seen := firstWithDigest[source.Digest]; seen {
			copies = append(copies, row.Input.Title+" (of "+original.Title+")")
		} else {
			firstWithDigest[source.Digest] = row.Input
		}
	}
	if copies == nil {
		return nil
	}
	return []note.Note{note.Warning(
		"Some files are exact copies, yet count as " + t.Noun() + "s of their own: " + notation.Some(copies) + ".")}
}

// similarConditionNotes warns of conditions that may differ only by a typing error. They are not merged,
// because groups such as the genotypes Aa and aa do differ.
func similarConditionNotes(conditions []string) []note.Note {
	var notes []note.Note
	for i, name := range conditions {
		similar := slices.IndexFunc(conditions[:i], func(earlier string) bool { return spelling.Alike(earlier, name) })
		if similar >= 0 {
			notes = append(notes, note.Warning(fmt.Sprintf(
				"“%s” and “%s” count as two conditions. If they are one, spell them alike.",
				conditions[similar], name)))
		}
	}
	return notes
}

// eventNotes say where the events of some rows come from.
func eventNotes(rows []Row) []note.Note {
	var notes []note.Note
	var titles []string
	seen := map[string]bool{}
	for _, row := range rows {
		if row.Events != nil && !seen[row.Events.Input.Title] {
			seen[row.Events.Input.Title] = true
			titles = append(titles, row.Events.Input.Title)
			notes = append(notes, row.Events.Notes...)
		}
	}
	if titles == nil {
		return nil
	}
	return append(notes, note.Info("The events come from "+notation.Some(titles)+"."))
}
