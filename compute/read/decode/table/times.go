package table

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"strings"
	"time"

	"weft/compute/note"
)

// dateOrder is how a date such as 01/02/2024 is read.
type dateOrder int

const (
	dayFirst dateOrder = iota
	monthFirst
)

var (
	dateAndClock = regexp.MustCompile(`^(.*?)(?:(?:^|[T ,]+)(\d{1,2}:\d\d.*))?$`)
	dateMarks    = strings.NewReplacer("/", " ", "-", " ", ".", " ", ",", " ")
	plainDates   = []string{
		"2006 1 2", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2 Jan 06",
		"2006 01", "01 2006", "Jan 2006", "January 2006", "2006 Jan",
	}
	orderedDates = [2][]string{dayFirst: {"2 1 2006", "2 1 06"}, monthFirst: {"1 2 2006", "1 2 06"}}
	clocks       = []string{
		"15:04:05", "15:04", "15:04:05Z07:00", "15:04Z07:00", "15:04:05Z0700", "15:04:05Z07", "3:04:05PM", "3:04PM",
	}
)

// parseDateTime reads a date, a time of day or both, as seconds since 1970. A time
// without a zone is taken as UTC.
func parseDateTime(cell string, order dateOrder) (seconds float64, ok bool) {
	const shortest, longest = len("9:00"), 48
	if len(cell) < shortest || len(cell) > longest {
		return 0, false
	}
	if !strings.ContainsAny(cell, "0123456789") || !strings.ContainsAny(cell, "-/.: ") {
		return 0, false
	}
	if _, number := Decimal([]byte(cell), '.'); number {
		return 0, false
	}
	match := dateAndClock.FindStringSubmatch(cell)
	if match == nil {
		return 0, false
	}
	if match[1] != "" {
		text := strings.Join(strings.Fields(dateMarks.Replace(match[1])), " ")
		day, ok := parseAny(plainDates, text)
		if !ok {
			if day, ok = parseAny(orderedDates[order], text); !ok {
				return 0, false
			}
		}
		seconds = float64(day.Unix())
	}
	if match[2] != "" {
		text := strings.ToUpper(strings.Join(strings.Fields(match[2]), ""))
		clock, ok := parseAny(clocks, strings.TrimSuffix(text, "UTC"))
		if !ok {
			return 0, false
		}
		seconds += clock.Sub(time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC)).Seconds()
	}
	return seconds, true
}

func parseAny(layouts []string, text string) (time.Time, bool) {
	for _, layout := range layouts {
		if parsed, err := time.Parse(layout, text); err == nil {
			return parsed, true
		}
	}
	return time.Time{}, false
}

// IsDate reports whether a cell is a date or a time of day under some convention.
func IsDate(cell string) bool {
	_, ok := parseDateTime(cell, dayFirst)
	if !ok {
		_, ok = parseDateTime(cell, monthFirst)
	}
	return ok
}

// Times returns a column of numbers as it is, and one of dates as seconds since
// 1970. Times of day in the next column are added to those. A missing number is NaN.
// Other text, such as the names of months, is numbered in the order in which it first appears.
func (t *Table) Times(ctx context.Context, column int, notes *note.List) ([]float64, error) {
	if t.Profile(column).Textual() && !t.Profile(column).Dated() {
		notes.Add("The times in %s are text, and were put in the order in which they first appear.", t.Title(column))
		return t.ordinals(ctx, column)
	}
	if !t.Profile(column).Dated() {
		return t.readColumn(ctx, func(row int) (float64, error) { return t.Number(row, column) })
	}
	text := func(row int) string { return t.Text(row, column) }
	next := column + 1
	nextIsDated := next < t.Columns && t.Profile(next).Dated()
	if nextIsDated && !strings.Contains(text(0), ":") && IsDate(text(0)+" "+t.Text(0, next)) {
		text = func(row int) string { return t.Text(row, column) + " " + t.Text(row, next) }
		notes.Add("The dates were joined with the times of day in %s.", t.Title(next))
	}

	return t.dates(ctx, column, text, notes)
}

// dates reads a column with the day or the month first, whichever fits all of it.
func (t *Table) dates(ctx context.Context, column int, text func(row int) string, notes *note.List) ([]float64, error) {
	fits := [2]bool{true, true}
	var others []float64 // with the month first
	var ambiguous note.Occurrences
	var seconds [2]float64
	times, err := t.readColumn(ctx, func(row int) (float64, error) {
		cell := text(row)
		if row == 0 || cell != text(row-1) {
			var day, month bool
			seconds[dayFirst], day = parseDateTime(cell, dayFirst)
			if startsWithYear(cell) {
				seconds[monthFirst] = seconds[dayFirst]
				month = day
			} else {
				seconds[monthFirst], month = parseDateTime(cell, monthFirst)
			}
			fits = [2]bool{fits[dayFirst] && day, fits[monthFirst] && month}
			if fits == [2]bool{} {
				return 0, fmt.Errorf("%s has %s in %s, which is not a date like the others; "+
					"write it as in 2024-01-31 14:05", t.Position(row), note.Quote(cell), t.Title(column))
			}
			if seconds[dayFirst] != seconds[monthFirst] {
				ambiguous.Mark(row)
			}
		}
		others = append(others, seconds[monthFirst])
		return seconds[dayFirst], nil
	})
	switch {
	case err != nil:
		return nil, err
	case !fits[dayFirst]:
		notes.Add("Dates were read with the month before the day, as only that fits them all.")
		return others, nil
	case !fits[monthFirst]:
		notes.Add("Dates were read with the day before the month, as only that fits them all.")
	case ambiguous.Count > 0:
		return nil, fmt.Errorf("%s has %s in %s, in which either the day or the month could come first; "+
			"write dates as in 2024-01-31", t.Position(ambiguous.First), note.Quote(text(ambiguous.First)),
			t.Title(column))
	}
	return times, nil
}

func startsWithYear(cell string) bool {
	return len(cell) > 4 && strings.Trim(cell[:4], "0123456789") == ""
}

func (t *Table) readColumn(ctx context.Context, at func(row int) (float64, error)) ([]float64, error) {
	values := make([]float64, t.Rows)
	for row := range values {
		if row%256 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		var err error
		if values[row], err = at(row); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// Dates reads texts as seconds since 1970, if they are all dates of one convention.
func Dates(ctx context.Context, texts []string) (seconds []float64, ok bool) {
	t := &Table{Rows: len(texts), Columns: 1, cells: arrayCells{columns: 1}}
	seconds, err := t.dates(ctx, 0, func(row int) string { return texts[row] }, new(note.List))
	return seconds, err == nil
}

// ordinals numbers the different texts of a column from 1, with NaN for a gap.
func (t *Table) ordinals(ctx context.Context, column int) ([]float64, error) {
	numbers := map[string]float64{}
	return t.readColumn(ctx, func(row int) (float64, error) {
		text := strings.ToLower(t.Text(row, column))
		if IsGap(text) {
			return math.NaN(), nil
		}
		if numbers[text] == 0 {
			numbers[text] = float64(len(numbers) + 1)
		}
		return numbers[text], nil
	})
}
