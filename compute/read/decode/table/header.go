package table

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"weft/compute/note"
	"weft/internal/notation"
)

// ErrNoNumbers is the error for a file that holds only words. Errors that wrap it quote the file's start.
var ErrNoNumbers = errors.New("no numbers were found in the file")

// Table finds the header and the data rows among the sheet's titles and footers, and detects the decimal
// mark. The sheet must not be used afterwards. The time is linear in the number of cells, and none is copied.
func (s *Sheet) Table(ctx context.Context) (*Table, error) {
	if s.Empty() {
		return nil, errors.New("the file holds no data; check that it was saved in full")
	}
	s.closePage()
	s.scratch = nil
	s.open = rowPage{}
	s.indexPages()
	s.parseIfSmall()
	f := newBodyFinder(s)
	header, first, end := f.bounds()
	return f.table(ctx, header, first, end)
}

// table returns the rows first to end-1, under the header in a row, or under none if that is -1.
func (f *bodyFinder) table(ctx context.Context, header, first, end int) (*Table, error) {
	s := f.Sheet
	body := sheetView{Sheet: s, top: first}
	t := &Table{Rows: end - first, cells: body, sheet: s}
	if f.sample == nil {
		t.NoNumbers = fmt.Errorf("%w, which starts with %s; a network needs a weight for each link, "+
			"and a time series a number for each region and sample", ErrNoNumbers, f.quote(0))
	}
	for row := 0; row < t.Rows && t.Columns < s.widest; row++ {
		if row%256 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		t.Columns = max(t.Columns, body.length(row))
	}
	if header >= 0 && !f.setHeader(t, header, body) {
		header = -1
	}
	if t.Header == nil && len(s.Caption) == t.Columns {
		t.Header = s.Caption
		t.Notes.Add("The comment above the data was read as the names of the columns.")
	}
	if err := CheckSize(t.Rows, t.Columns, t.Rows*t.Columns); err != nil {
		return nil, err
	}
	if t.Uneven == nil {
		t.Uneven = body.unevenRowError(t)
	}
	f.noteSkipped(&t.Notes, header, first, end)
	if err := body.detectDecimalMark(ctx, t); err != nil {
		return nil, err
	}
	t.profiles = f.profiles
	isProfiled := slices.EqualFunc(f.sample, t.Sample(), func(inSheet, row int) bool { return inSheet == first+row })
	if !isProfiled || len(f.profiles) != t.Columns || s.numberFormat != unmarked {
		t.profiles = profileColumns(body, t.Sample(), t.Columns)
	}
	return t, nil
}

var (
	participantHeading = regexp.MustCompile(`(?i)^(participant|subject).?id$`)
	listHeading        = regexp.MustCompile(`(?i)^((roi|region|node).?)?(name|label|region|roi|node)s?$`)
)

// bounds returns the row of the header or -1, and the data rows first to end-1.
// Numbers cannot show them in a sheet of words, or in a table of participants,
// any of whose rows may have none.
func (f *bodyFinder) bounds() (header, first, end int) {
	names := f.row(0)
	switch {
	case f.rows > 1 && participantHeading.MatchString(names[0]):
		end = f.rows
		for end > 2 && totalWords.MatchString(f.text(end-1, 0)) {
			end--
		}
		return 0, 1, end
	case f.rows > 1 && f.sample == nil && (len(names) > 1 || listHeading.MatchString(names[0])):
		return 0, 1, f.rows
	case f.sample == nil:
		return -1, 0, f.rows
	}
	first = f.firstRow()
	if f.countsRows(first) {
		return -1, first + 1, f.endRow(first + 1)
	}
	header = f.headerRow(first)
	if header >= 0 {
		f.headings = f.row(header)
		for first > header+1 && (f.nameRecurs(first-1) || f.startsWithHeading(first-1)) {
			first--
		}
	}
	return header, first, f.endRow(first)
}

// headerRow returns the row above first that is likeliest to name the columns,
// or -1. Titles, group names and units have fewer different cells.
func (f *bodyFinder) headerRow(first int) int {
	best, bestScore := -1, 0
	for row := max(0, first-maxMarginRows); row < first; row++ {
		names := map[string]bool{}
		for _, cell := range f.row(row) {
			if cell != "" && cell[0] != '(' && cell[0] != '[' {
				names[cell] = true
			}
		}
		if len(names) < min(2, f.width) || f.Spaced && row < first-2 {
			continue
		}
		score := 2 * min(len(names), len(f.profiles))
		if !f.nameRecurs(row) {
			score++
		}
		if score > bestScore || score == bestScore && !f.holdsUnits(row) {
			best, bestScore = row, score
		}
	}
	return best
}

// unit matches a cell with a common unit of measurement, or with a ratio that starts with one.
var unit = regexp.MustCompile(`^([kcmnpuµμhM]?([smglLVAWTNJ]|Hz|Pa|mol|bar)|sec|min|hr?|d|days?|years?|deg ?[CF]?|` +
	`°[CF]?|K|rad|dB|bpm|mmHg|pp[mb]|a\.?u\.?|counts?|USD|EUR|[$€£%])(\^?[23²³])?(/.*)?$`)

// holdsUnits reports whether most cells of a row are units of measurement.
func (f *bodyFinder) holdsUnits(row int) bool {
	cells := slices.DeleteFunc(f.row(row), IsGap)
	others := slices.DeleteFunc(slices.Clone(cells), unit.MatchString)
	return 2*len(others) < len(cells)
}

// setHeader gives t the names in a row, and reports whether they fit its columns.
func (f *bodyFinder) setHeader(t *Table, row int, body sheetView) bool {
	names := f.row(row)
	fields := body.fields(t.Rows - 1)
	oneNameShort := len(names) == t.Columns-1 && body.fields(0) >= t.Columns && f.fields(row) < body.fields(0)
	switch {
	case oneNameShort && body.distinct(t, 0):
		// R writes no name above the row names.
		names = slices.Insert(names, 0, "")
	case len(names) == t.Columns, len(names) > t.Columns && len(names) <= fields:
	case len(names) < t.Columns && f.fields(row) >= t.Columns && 2*len(names) > t.Columns:
	case t.Rows == t.Columns && len(names) == t.Columns+1 && names[0] == "":
		// A lower triangle without its diagonal leaves the last column empty.
	case f.Spaced || len(names) < 3 || f.fields(row) >= t.Columns && len(names) < t.Columns:
		return false
	default:
		odd := 0
		for odd < t.Rows-1 && body.length(odd) == len(names) {
			odd++
		}
		t.Uneven = unevenError(body, odd, fmt.Sprintf("%s has %s", f.position(row), notation.Count(len(names), "name")))
		return false
	}
	t.Columns = max(t.Columns, len(names))
	t.Header = make([]string, t.Columns)
	copy(t.Header, names)
	t.HeaderLine = f.line(row)
	return true
}

// distinct reports whether the sampled cells of a column all differ.
func (v sheetView) distinct(t *Table, column int) bool {
	seen := map[string]bool{}
	for _, row := range t.Sample() {
		if seen[v.text(row, column)] {
			return false
		}
		seen[v.text(row, column)] = true
	}
	return true
}

// unevenRowError names the first short row or the first long one, whichever kind is rarer. It
// returns nil if all rows have the same length.
func (v sheetView) unevenRowError(t *Table) error {
	if v.cells == v.rows*v.widest && v.widest >= t.Columns {
		return nil
	}
	var short, long note.Occurrences
	for row := range t.Rows {
		if v.fields(row) < t.Columns {
			short.Mark(row)
		} else {
			long.Mark(row)
		}
	}
	if short.Count == 0 {
		return nil
	}
	odd := short.First
	usual := long.First
	if long.Count > 0 && long.Count < short.Count {
		odd, usual = usual, odd
	}
	return unevenError(v, odd, fmt.Sprintf("%s has %d", v.position(usual), v.fields(usual)))
}

func unevenError(v sheetView, row int, usual string) error {
	return fmt.Errorf("%s has %s, but %s; give every row the same number of values, "+
		"put names that hold a separator in quotation marks, and check that the file is complete",
		v.quote(row), notation.Count(v.fields(row), "value"), usual)
}

// noteSkipped accounts for each row that is not among the data rows, first to end-1.
func (f *bodyFinder) noteSkipped(notes *note.List, header, first, end int) {
	titles := first
	if header >= 0 {
		titles = header
	}
	switch {
	case header < 0 && titles > 0 && f.countsRows(titles-1):
		notes.Add("Skipped %s, which gives the size of the data.", f.quote(titles-1))
	case header < 0 && titles > 0 && slices.ContainsFunc(f.row(titles-1), IsNumber):
		notes.Warn("Skipped %s above the table, ending with %s. If that is data, correct it.",
			notation.Count(titles, "line"), f.quote(titles-1))
	case titles > 0:
		notes.Add("Skipped %s above the table, starting with %s.", notation.Count(titles, "line"), f.quote(0))
	}
	if header >= 0 {
		notes.Add("The names of the columns were read from %s.", f.position(header))
		between := first - header - 1
		if between > 0 {
			notes.Warn("Skipped %s without numbers below the names of the columns, starting with %s.",
				notation.Count(between, "line"), f.quote(header+1))
		}
	}
	if end < f.rows {
		notes.Warn("Skipped %s below the table, starting with %s.", notation.Count(f.rows-end, "line"), f.quote(end))
	}
	var inside note.Occurrences
	for _, line := range f.blank {
		if line > f.line(first) && line < f.line(end-1) {
			inside.Mark(line)
		}
	}
	if inside.Count > 0 {
		notes.Warn("Skipped %s of empty cells inside the table, starting with %s. To keep such a row as missing "+
			"values, write NA in its cells.", notation.Count(inside.Count, "row"), f.lineName(inside.First))
	}
}
