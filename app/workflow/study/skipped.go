package study

import (
	"errors"
	"slices"

	"weft/app/library"
	"weft/app/workflow"
	"weft/compute/note"
	"weft/internal/notation"
)

var (
	errUnmatched = errors.New("no scan goes with it; such a file must share the words of its scan’s name, as in BIDS")
)

// namePatterns returns the set of name patterns of the rows in use.
func (t Table) namePatterns() map[string]bool {
	patterns := map[string]bool{}
	for _, row := range t.Used() {
		patterns[workflow.NamePattern(row.Input)] = true
	}
	return patterns
}

// resembles reports whether an item has as many nodes as another, or nearly as many and at least half
// its length.
func (item Item) resembles(other Outline) bool {
	if item.Nodes == other.Nodes || slices.Contains(item.tableSize[:], other.Nodes) {
		return true
	}
	nearlyAsMany := 4*min(item.Nodes, other.Nodes) >= 3*max(item.Nodes, other.Nodes)
	return nearlyAsMany && 2*item.Length >= other.Length
}

// markUnrelated separates the files that do not belong to the study from the items that are excluded
// from it. An excluded item has the name pattern or the size of one that is used.
func (t *Table) markUnrelated() {
	used := t.Used()
	if len(used) == 0 {
		return
	}
	patterns := t.namePatterns()
	related := map[*library.Input]bool{}
	for _, row := range t.Rows {
		isNamedAsScan := t.layout.fileOf(row.Input).Role.IsScan() || patterns[workflow.NamePattern(row.Input)]
		isNetwork := t.kind == networks && (row.wasRead || row.isMeant)
		if row.Used() || isNetwork || isNamedAsScan || row.resembles(used[0].Outline) {
			related[row.Input] = true
		}
	}
	for i, row := range t.Rows {
		t.Rows[i].unrelated = !related[row.Input]
	}
}

// Finish removes the rows of unrelated files, and the companions of rows that are not used. It adds a
// note that counts the skipped files. Call it once, after the last exclusion.
func (t *Table) Finish() {
	if len(t.Used()) == 0 {
		return
	}
	t.Rows = nil
	for _, row := range t.allRows {
		if row.unrelated {
			if row.Position <= 1 { // A stack is skipped once, and not for each of its items.
				t.skip(row.Input, library.Unusable, row.Problem)
			}
			continue
		}
		if row.Problem != nil && row.parts == nil && workflow.IsArchive(row.Input) {
			row.Problem = row.Input.WrapError(workflow.ErrUnreadArchive)
		}
		t.Rows = append(t.Rows, row)
	}
	t.skipUnmatchedCompanions() // The workflow may have excluded more rows since NewTable did this.
	t.noteSkipped()
	t.mergeRuns()
}

// noteSkipped counts the skipped files in a note. Two kinds of file are first taken off the list. An
// empty file that is named like the items was meant as one, so a warning names it. A file or a member of an
// archive that an item drew on, such as a mask or a list of names, was used.
func (t *Table) noteSkipped() {
	patterns := t.namePatterns()
	partsRead := map[string]bool{}
	readAlong := map[*library.Input]bool{}
	for _, row := range t.Rows {
		for _, in := range row.Uses {
			readAlong[in] = true
		}
		for _, part := range row.parts {
			partsRead[part] = true
		}
	}
	var empty []string
	t.Skipped = slices.DeleteFunc(slices.Clone(t.Skipped), func(file workflow.SkippedFile) bool {
		meantAsItem := file.Reason == library.NoData && file.Err == nil && patterns[workflow.NamePattern(file.Input)]
		if meantAsItem {
			empty = append(empty, file.Input.Title)
		}
		return meantAsItem || partsRead[file.Input.Member] || readAlong[file.Input]
	})
	t.Notes = append(t.Notes, workflow.CountSkipped(t.Skipped)...)
	if empty != nil {
		t.Notes = append(t.Notes, note.Warning(
			"Passed over, for holding no "+t.Noun()+": "+notation.Some(empty)+"."))
	}
}

// skipUnmatchedCompanions keeps only the companions of the rows in use. Those of an excluded or omitted
// row do not count as skipped, because the row can be taken in again.
func (t *Table) skipUnmatchedCompanions() {
	unused := map[*Companion]bool{}
	attached := map[*Companion]bool{}
	for _, row := range t.Rows {
		for _, companion := range []*Companion{row.Events, row.Confounds, row.Outliers, row.Unreadable} {
			attached[companion] = true
		}
	}
	for kind := range companionKinds {
		companions := t.CompanionsOf(kind)
		matched, err := t.layout.matchCompanions(companions, t.Used())
		if err != nil {
			continue // attachCompanions reports the error.
		}
		ofExcluded := t.companionsOfExcludedRows(companions)
		isMatched := map[*Companion]bool{}
		for _, companion := range matched {
			isMatched[companion] = true
		}
		for _, companion := range companions {
			switch {
			case isMatched[companion] && !ofExcluded[companion]:
			case ofExcluded[companion] || attached[companion]:
				unused[companion] = true
			default:
				unused[companion] = true
				t.skip(companion.Input, library.Unmatched, companion.Input.WrapError(errUnmatched))
			}
		}
	}
	t.Companions = slices.DeleteFunc(slices.Clone(t.Companions), func(c *Companion) bool { return unused[c] })
}

// companionsOfExcludedRows marks the companions whose names fit a row that is not used, and no row that is.
func (t Table) companionsOfExcludedRows(companions []*Companion) map[*Companion]bool {
	matcher := newMatcher(companions)
	onlyExcluded := map[*Companion]bool{}
	for _, row := range t.Rows {
		if row.unrelated {
			continue
		}
		for _, i := range matcher.Of(row.Input.Title) {
			soFar, seen := onlyExcluded[companions[i]]
			onlyExcluded[companions[i]] = !row.Used() && (soFar || !seen)
		}
	}
	return onlyExcluded
}

// UnusedFilesHint returns the ending for an error about a missing table, which may be among the files
// that could not be used. It is empty if there are no such files.
func (t Table) UnusedFilesHint() string {
	unusable := slices.ContainsFunc(t.allRows, func(row Row) bool { return row.Problem != nil && row.unrelated })
	unmatched := slices.ContainsFunc(t.Skipped, func(file workflow.SkippedFile) bool {
		return file.Reason == library.Unmatched
	})
	if !unusable && !unmatched {
		return ""
	}
	return ". Some files could not be used; the import sheet and “weft inspect” say why"
}

// FileUse says which files play no part in the study, and which members of archives were read.
func (t Table) FileUse() workflow.FileUse {
	use := workflow.FileUse{Skipped: slices.Clone(t.Skipped), Parts: map[*library.Input][]string{}}
	for _, table := range t.Participants {
		use.Descriptions = append(use.Descriptions, table.Input)
	}
	for _, row := range runsOf(t.Rows) {
		use.Parts[row.Input] = row.parts
		if errors.Is(row.Problem, workflow.ErrUnreadArchive) {
			use.Unread = append(use.Unread, row.Input)
		}
	}
	return use
}
