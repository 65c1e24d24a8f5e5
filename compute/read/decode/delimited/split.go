package delimited

import (
	"encoding/csv"
	"strings"

	"weft/compute/read/decode/table"
)

// blanks is the separator that stands for any run of spaces and tabs.
const blanks = table.Blanks

// splitter cuts lines into cells.
type splitter struct {
	separator                       byte
	isSeparator, isSeparatorOrQuote [256]bool // for each byte
	cells                           []string
	record                          strings.Reader
	quoted                          *csv.Reader // reads record
}

func newSplitter(separator byte) *splitter {
	s := &splitter{separator: separator}
	s.isSeparator[separator] = true
	s.isSeparator['\t'] = separator == '\t' || separator == blanks
	s.isSeparatorOrQuote = s.isSeparator
	s.isSeparatorOrQuote['"'] = true
	s.quoted = csv.NewReader(&s.record)
	s.quoted.Comma = rune(separator)
	s.quoted.FieldsPerRecord = -1
	s.quoted.LazyQuotes = true
	s.quoted.TrimLeadingSpace = separator != '\t'
	s.quoted.ReuseRecord = true
	return s
}

// split returns the cells of a line, valid until the next call.
func (s *splitter) split(line string) []string {
	cells := s.cells[:0]
	if s.separator != blanks && strings.IndexByte(line, '"') < 0 {
		for end := strings.IndexByte(line, s.separator); end >= 0; end = strings.IndexByte(line, s.separator) {
			cells = append(cells, line[:end])
			line = line[end+1:]
		}
		cells = append(cells, line)
		s.cells = cells
		return s.cells
	}
	for start := 0; start <= len(line); {
		end := start
		for end < len(line) && !s.isSeparatorOrQuote[line[end]] {
			end++
		}
		if end < len(line) && line[end] == '"' {
			cell, _, closed := strings.Cut(line[end+1:], `"`)
			after := end + len(cell) + 2
			wholeCell := end == start && closed && (after >= len(line) || s.isSeparator[line[after]])
			if !wholeCell || strings.Contains(cell, "\t") {
				return s.splitQuoted(line)
			}
			cells = append(cells, cell)
			end = after
		} else if end > start || s.separator != blanks {
			cells = append(cells, line[start:end])
		}
		start = end + 1
	}
	s.cells = cells
	return cells
}

// splitQuoted is for quotation marks that do more than enclose whole cells. The CSV
// reader sees one line at a time, so that a stray one cannot join lines.
func (s *splitter) splitQuoted(line string) []string {
	if s.separator == blanks {
		line = strings.ReplaceAll(line, "\t", " ")
	} else {
		line = strings.ReplaceAll(line, `" `+string(s.separator), `"`+string(s.separator))
	}
	s.record.Reset(strings.TrimRight(line, " "))
	cells, err := s.quoted.Read()
	if err != nil {
		return []string{line}
	}
	return cells
}

// unclosed reports whether a line ends inside a quoted cell.
func (s *splitter) unclosed(line string) bool {
	if strings.IndexByte(line, '"') < 0 || strings.Count(line, `"`)%2 == 0 {
		return false
	}
	last := strings.LastIndexByte(strings.ReplaceAll(line, `""`, "__"), '"')
	before := strings.TrimRight(line[:max(last, 0)], " ")
	return before == "" || before[len(before)-1] == s.separator || s.separator == blanks && len(before) < last
}
