package read

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"weft/compute/read/note"
	"weft/compute/scan"
)

// Participants is a table with a row for each participant, as BIDS's participants.tsv.
type Participants struct {
	IDs     []string
	Columns []string // the names of the other columns
	// Values has a row for each ID, with cells as they are written. Those that
	// say n/a, NA or NaN are empty.
	Values [][]string
	// Numbers has each column's cells as numbers, or NaN. Flaws is nil for a column,
	// or names its first cell that is no number, if most are.
	Numbers [][]float64
	Flaws   []error
}

// Event is a row of a BIDS events.tsv, in seconds.
type Event struct {
	Onset    float64
	Duration float64 // NaN where the file gives none
	Type     string  // empty where the file gives none
}

func (t *tabular) holdsParticipants() bool {
	column := t.named(participantWords)
	if column < 0 || column > 0 && t.key(column) != "participantid" {
		return false
	}
	// A network of participants has them along a matrix, or at both ends of its links.
	if m, isSquare := t.square(); isSquare && m.looksLikeWeights() || t.Columns > 1 && t.Profile(0).Textual() && t.shareNodes(0, 1) {
		return false
	}
	// The long form of a time series repeats each participant.
	return t.Rows == 1 || t.Text(0, column) != t.Text(1, column) && !t.repeats(column, column)
}

func (t *tabular) holdsEvents() bool { return t.named("onset") >= 0 && t.named("duration") >= 0 }

func (t *tabular) holdsConfounds() bool {
	return t.named("framewisedisplacement") >= 0 && t.named("transx rotx") >= 0
}

// word returns a cell of text, which is empty if it is marked as missing. "None"
// and "-" may be the names of groups.
func (t *tabular) word(row, column int) string {
	text := t.Text(row, column)
	if slices.Contains([]string{"n/a", "na", "nan", "#n/a"}, strings.ToLower(text)) {
		return ""
	}
	return legible(text)
}

func (t *tabular) participants() (Participants, error) {
	id := t.named(participantWords + " id")
	if id < 0 {
		return Participants{}, fmt.Errorf("this is %s, and has no column of participants; name that column participant_id", t.describe())
	}
	if t.Uneven != nil {
		return Participants{}, t.Uneven
	}
	others := filter(t.usedColumns(), func(column int) bool { return column != id })
	p := Participants{Columns: subset(titlesOrNumbers(t.Header, t.Columns), others)}
	rowOf := map[string]int{}
	for row := range t.Rows {
		name := t.word(row, id)
		if name == "" {
			return Participants{}, fmt.Errorf("%s names no participant in %s; fill it in or delete the row", t.Place(row), t.Title(id))
		}
		if earlier, twice := rowOf[name]; twice {
			return Participants{}, fmt.Errorf("participant %s is on both %s and %s; give each participant one row", note.Quote(name), t.Place(earlier), t.Place(row))
		}
		rowOf[name] = row
		values := make([]string, len(others))
		for i, column := range others {
			values[i] = t.word(row, column)
		}
		p.IDs, p.Values = append(p.IDs, name), append(p.Values, values)
	}
	for _, column := range others {
		numbers, flaw := t.numbersOf(column)
		p.Numbers, p.Flaws = append(p.Numbers, numbers), append(p.Flaws, flaw)
	}
	return p, nil
}

// numbersOf reads a column that may hold text, which is NaN.
func (t *tabular) numbersOf(column int) (numbers []float64, flaw error) {
	for row := range t.Rows {
		value, err := t.Number(row, column)
		if err != nil {
			value = math.NaN()
		}
		if numbers = append(numbers, value); flaw == nil && t.Profile(column).Numeric() {
			flaw = err
		}
	}
	return numbers, flaw
}

func (t *tabular) confounds() (*scan.Signals, error) {
	if t.Uneven != nil {
		return nil, t.Uneven
	}
	columns := t.block().columns
	if columns == nil {
		return nil, t.refuse(ConfoundsKind)
	}
	s := &scan.Signals{Regions: len(columns), Samples: t.Rows, Names: subset(titlesOrNumbers(t.Header, t.Columns), columns)}
	for _, column := range columns {
		for row := range t.Rows {
			value, err := t.Number(row, column)
			if err != nil {
				return nil, err
			}
			s.Values = append(s.Values, value)
		}
	}
	return s, nil
}

func (t *tabular) events(notes *note.List) ([]Event, error) {
	if !t.holdsEvents() {
		return nil, fmt.Errorf("this is %s, not a table of events; name its columns onset, duration and trial_type", t.describe())
	}
	if t.Uneven != nil {
		return nil, t.Uneven
	}
	onset, duration, kind := t.named("onset"), t.named("duration"), t.named("trialtype condition eventtype type")
	var events []Event
	var untimed, endless note.Tally
	for row := range t.Rows {
		var e Event
		var err error
		if e.Onset, err = t.Number(row, onset); err != nil {
			return nil, err
		}
		if e.Duration, err = t.Number(row, duration); err != nil {
			return nil, err
		}
		switch {
		case !isKnown(e.Onset):
			untimed.Mark(row)
			continue
		case !isKnown(e.Duration):
			endless.Mark(row)
		case e.Duration < 0:
			return nil, fmt.Errorf("%s has the duration %g; give a number of seconds that is not negative", t.Place(row), e.Duration)
		}
		if kind >= 0 {
			e.Type = t.word(row, kind)
		}
		events = append(events, e)
	}
	if untimed.Count > 0 {
		notes.Warn("Left out %s without an onset, starting with %s.", note.Count(untimed.Count, "event"), t.Place(untimed.First))
	}
	if endless.Count > 0 {
		notes.Warn("No duration is given for %s, starting with %s.", note.Count(endless.Count, "event"), t.Place(endless.First))
	}
	if kind < 0 {
		notes.Add("The table has no column trial_type, so all events are of one type.")
	}
	return events, nil
}
