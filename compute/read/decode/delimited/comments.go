package delimited

import (
	"regexp"
	"slices"
	"strings"

	"weft/compute/note"
	"weft/compute/read/decode/table"
	"weft/internal/notation"
)

var (
	spreadsheetError = regexp.MustCompile(`^#(N/A|[A-Z/0]+[!?])`)
	hashtag          = regexp.MustCompile(`^#\pL`)
)

// startsAsComment reports whether a line starts as comments do.
func startsAsComment(line string) bool {
	line = strings.TrimLeft(line, " ")
	if line == "" {
		return false
	}
	return line[0] == '#' && !spreadsheetError.MatchString(line) || line[0] == '%' || strings.HasPrefix(line, "//")
}

// comments recognises and counts the comment lines of a file.
type comments struct {
	splitter *splitter
	hashtags bool     // names start with #, so that it opens no comment before a letter
	latest   []string // the cells of the last comment
	all      note.Occurrences
	rowLike  note.Occurrences // those that could be rows of data
}

func newComments(s *splitter, firstLines []string) *comments {
	c := &comments{splitter: s}
	for _, line := range firstLines {
		if !strings.Contains(line, "#") || startsAsComment(line) && !hashtag.MatchString(line) {
			continue
		}
		cells := s.split(line)
		if len(cells) <= 2 || startsAsComment(cells[2]) {
			continue
		}
		second := table.Trim(cells[1])
		if hashtag.MatchString(second) && !spreadsheetError.MatchString(second) {
			c.hashtags = true
		}
	}
	return c
}

// consume reports whether a line is a comment, and counts it if so.
func (c *comments) consume(number int, line string) bool {
	if !startsAsComment(line) || c.hashtags && hashtag.MatchString(line) {
		return false
	}
	c.all.Mark(number)
	text := strings.TrimLeft(strings.TrimLeft(line, " "), "#%/")
	c.latest = slices.Clone(c.splitter.split(text))
	for i, cell := range c.latest {
		c.latest[i] = strings.TrimPrefix(table.Trim(cell), "#")
	}
	// AFNI marks each name in its header; a comment has one mark.
	rowLike := len(c.latest) > 2 && text[0] != ' ' && table.IsNumber(c.latest[len(c.latest)-1])
	if rowLike && strings.Count(line, "#") < len(c.latest) {
		c.rowLike.Mark(number)
		c.latest = nil
	}
	return true
}

// caption returns the last comment as names of columns, unless it is more
// likely a short sentence or a row that was commented out.
func (c *comments) caption() []string {
	const longerThanChance = 6
	if c.splitter.separator == blanks && len(c.latest) < longerThanChance {
		return nil
	}
	fraction := func(cell string) bool { return table.IsNumber(cell) && strings.ContainsAny(cell, ".,") }
	if slices.ContainsFunc(c.latest, fraction) {
		return nil
	}
	return c.latest
}

// withoutTrailingComment cuts a comment that follows the last number of a line.
func withoutTrailingComment(line string) string {
	if strings.IndexByte(line, '#') < 0 || strings.Contains(line, `"`) {
		return line
	}
	before, _, found := strings.Cut(line, " # ")
	before = strings.TrimRight(before, " \t")
	if found && strings.TrimRight(before, "0123456789") != before {
		return before
	}
	return line
}

func (c *comments) addNotes(notes *note.List) {
	if c.rowLike.Count > 0 {
		notes.Warn("Skipped %s that could be data, starting with line %d. If a name there begins with # or %%, "+
			"put it in quotation marks.", notation.Count(c.rowLike.Count, "comment line"), c.rowLike.First)
	}
	others := c.all.Count - c.rowLike.Count
	if others > 0 {
		notes.Add("Left %s out of the data.", notation.Count(others, "comment line"))
	}
}
