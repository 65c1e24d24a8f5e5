package table

import (
	"cmp"
	"context"
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"weft/compute/note"
	"weft/compute/task"
)

// Kind is what a cell holds.
type Kind uint8

// The kinds of cell.
const (
	Gap       Kind = iota // empty, or a word for a missing value
	Number                // possibly infinite
	Ambiguous             // a number with two readings, such as 1,234
	Word                  // text with letters, or without digits
	Garbled               // digits and signs that make no number, such as a date
)

// IsNumber reports whether a cell is a number under some convention.
func IsNumber(cell string) bool {
	_, kind := unmarked.parse(cell)
	return kind.numeric()
}

// IsGap reports whether a cell stands for a missing value.
func IsGap(cell string) bool {
	if len(cell) > len("missing") {
		return false
	}
	switch strings.ToLower(cell) {
	case "", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "-nan", "null", "none", "missing", "-", "–", "—", ".", "?":
		return true
	}
	return false
}

func (k Kind) numeric() bool { return k == Number || k == Ambiguous }

// numberFormat is the decimal mark that a table's numbers have shown. It matters
// only for those, such as 1,234 and 1.234, that are valid with either.
type numberFormat uint8

const (
	unmarked     numberFormat = 0 // a point is then a decimal mark, and a comma ambiguous
	decimalPoint numberFormat = 1
	decimalComma numberFormat = 2
	mixedMarks                = decimalPoint | decimalComma
)

// mark returns the decimal mark with which [Decimal] may read the cells. With mixed marks it may read only whole
// numbers, so the mark is then a digit, which never ends the digits before it.
func (n numberFormat) mark() byte { return [...]byte{'.', '.', ',', '0'}[n&mixedMarks] }

func (n numberFormat) parse(cell string) (float64, Kind) {
	if n == decimalComma {
		if value, ok := Decimal([]byte(cell), ','); ok {
			return value, Number
		}
	}
	if n&decimalComma == 0 {
		if value, ok := parsePlain(cell); ok {
			return value, Number
		}
	}
	if IsGap(cell) {
		return math.NaN(), Gap
	}
	withPoint, withComma, valid := parseWithEitherMark(cell)
	pointIsDecimal := n == decimalPoint || n == unmarked && !strings.Contains(cell, ",")
	switch {
	case valid == unmarked:
		return math.NaN(), textKind(cell)
	case valid == decimalComma || valid == mixedMarks && n == decimalComma:
		return withComma, Number
	case valid == decimalPoint || withPoint == withComma || pointIsDecimal:
		return withPoint, Number
	}
	return math.NaN(), Ambiguous
}

func textKind(cell string) Kind {
	if strings.ContainsFunc(cell, unicode.IsLetter) || !strings.ContainsFunc(cell, unicode.IsDigit) {
		return Word
	}
	return Garbled
}

// parsePlain parses a number as programs write it.
func parsePlain(cell string) (float64, bool) {
	if value, ok := Decimal([]byte(cell), '.'); ok {
		return value, true
	}
	if cell == "" || cell[0] > '9' && cell[0]|0x20 != 'i' || strings.IndexByte(cell, '_') >= 0 {
		return 0, false
	}
	value, err := strconv.ParseFloat(cell, 64)
	return value, err == nil || errors.Is(err, strconv.ErrRange)
}

// parseWithEitherMark returns the value of a cell with each decimal mark, and the marks
// with which it is valid.
func parseWithEitherMark(cell string) (withPoint, withComma float64, valid numberFormat) {
	cell = strings.Map(plainSign, norm.NFKC.String(cell))
	scale := 1.0
	if percentage, ok := strings.CutSuffix(cell, "%"); ok {
		cell = strings.TrimSpace(percentage)
		scale = 100
	}
	withPoint, ok := parseWithMark(cell, ".", ", '")
	if ok {
		valid |= decimalPoint
	}
	withComma, ok = parseWithMark(cell, ",", ". '")
	if ok {
		valid |= decimalComma
	}
	return withPoint / scale, withComma / scale, valid
}

func plainSign(r rune) rune {
	switch r {
	case '−', '–', '‐':
		return '-'
	case '’':
		return '\''
	}
	return r
}

// parseWithMark parses a number with the given decimal mark, whose thousands may be
// set apart by one of the separators.
func parseWithMark(cell, mark, separators string) (float64, bool) {
	whole, fraction, marked := strings.Cut(cell, mark)
	at := strings.IndexAny(whole, separators)
	if at >= 0 {
		separator := whole[at : at+1]
		if !isGrouped(strings.TrimLeft(whole, "+-"), separator) {
			return 0, false
		}
		whole = strings.ReplaceAll(whole, separator, "")
	}
	if marked {
		if mark == "," && fraction == "" {
			return 0, false
		}
		whole += "." + fraction
	}
	return parsePlain(whole)
}

// isGrouped reports whether digits are set apart in thousands, as in 1,234,567,
// or in lakhs and crores, as in 12,34,567.
func isGrouped(digits, separator string) bool {
	groups := strings.Split(digits, separator)
	for i, group := range groups {
		fits := len(group) == 3 || len(group) == 2 && separator == "," && i < len(groups)-1
		if i == 0 {
			fits = group != "" && len(group) <= 3 && group[0] != '0'
		}
		if !fits || strings.Trim(group, "0123456789") != "" {
			return false
		}
	}
	return true
}

// markEvidence is what some rows show of the decimal mark.
type markEvidence struct {
	shown     numberFormat
	ambiguous string // the first cell whose value depends on the mark
}

// findMarks looks at the rows first to end-1. Without commas, the first row that shows a mark decides.
func (v sheetView) findMarks(ctx context.Context, first, end int) (e markEvidence, err error) {
	for row := first; row < end && (v.hasCommas || e.shown == unmarked) && ctx.Err() == nil; row++ {
		p, r := v.locate(row)
		for column := range r.cells {
			if e.shown&decimalComma != 0 && !math.IsNaN(p.decimal(r.first+column, ',')) {
				continue
			}
			cell := p.cell(r.first + column)
			if !strings.ContainsAny(cell, ".,") {
				continue
			}
			// A spreadsheet stores its numbers with a point. Elsewhere that may separate thousands.
			_, ok := parsePlain(cell)
			mayBeGrouped := len(cell) >= 4 && cell[len(cell)-4] == '.'
			if ok && (v.Grid || !mayBeGrouped) {
				e.shown |= decimalPoint
				continue
			}
			withPoint, withComma, valid := parseWithEitherMark(cell)
			if valid != mixedMarks {
				e.shown |= valid
			} else if e.ambiguous == "" && withPoint != withComma {
				e.ambiguous = cell
			}
		}
	}
	return e, ctx.Err()
}

// detectDecimalMark finds the decimal mark from the numbers that allow only one.
func (v sheetView) detectDecimalMark(ctx context.Context, t *Table) error {
	if !v.hasCommas && !v.DecimalComma {
		return nil
	}
	parts := 1
	if v.hasCommas {
		parts += v.cells / maxProfiledCells
	}
	found, err := task.Map(task.Named(ctx, ""), parts, func(ctx context.Context, part int) (markEvidence, error) {
		return v.findMarks(ctx, part*t.Rows/parts, (part+1)*t.Rows/parts)
	})
	if err != nil {
		return err
	}
	var shown numberFormat
	var ambiguous string
	for _, e := range found {
		shown |= e.shown
		ambiguous = cmp.Or(ambiguous, e.ambiguous)
	}
	v.numberFormat = shown
	switch {
	case shown == decimalComma:
		t.Notes.Add("Commas in numbers were read as decimal marks.")
	case shown == mixedMarks:
		t.Notes.Warn("Some numbers have a decimal point and others a decimal comma. Both were read as decimal marks.")
	case shown == decimalPoint && strings.Contains(ambiguous, ","):
		t.Notes.Add("Commas in numbers such as %s were read as separating thousands.", note.Quote(ambiguous))
	case shown == unmarked && v.DecimalComma && strings.Contains(ambiguous, "."):
		t.Notes.Warn("The point in numbers such as %s was read as a decimal mark. "+
			"If it separates thousands, save the file without such separators.", note.Quote(ambiguous))
	}
	return nil
}
