package interpret

import (
	"context"
	"fmt"
	"strconv"

	"weft/compute/note"
	"weft/compute/read/decode/table"
)

func (t *tabular) temporal(
	ctx context.Context, options TemporalOptions, _ siblings, notes *note.List,
) (Temporal, error) {
	if !t.reading.layout.listsLinks() && t.reading.layout != seriesLayout {
		return Temporal{}, wrongKindError(t, TemporalKind)
	}
	t, err := t.weighedBy(options.WeightColumn)
	if err != nil {
		return Temporal{}, err
	}
	r := t.proposeLinks(true)
	switch {
	case t.Uneven != nil:
		return Temporal{}, t.Uneven
	case r.Holds != TemporalKind:
		return Temporal{}, fmt.Errorf("this is %s, and no column of it holds the times of links; "+
			"for a temporal network, name the columns time, source, target and weight", t.describe())
	case r.Doubt != nil:
		return Temporal{}, r.Doubt
	}
	t.noteLinkRoles(r, notes)
	// A row gives one contact for each of its columns of weights.
	weights := r.columns(WeightRole)
	each := max(len(weights), 1)
	list := contactList{position: func(contact int) string { return t.Position(contact / each) }}
	timeOf, err := t.contactTimes(ctx, r, &list, notes)
	if err != nil {
		return Temporal{}, err
	}
	list.reserve(t.Rows*each, weights != nil)
	list.names, err = t.eachLink(ctx, r, options.Spelling, notes, func(row int, from, to int32) error {
		for i := range each {
			list.from = append(list.from, from)
			list.to = append(list.to, to)
			list.times = append(list.times, timeOf(row, i))
			if weights == nil {
				continue
			}
			weight, err := t.Number(row, weights[i])
			if err != nil {
				return err
			}
			if each > 1 && t.Text(row, weights[i]) == "" {
				weight = 0 // A pivot table leaves a cell empty where a pair has no link.
			}
			list.weights = append(list.weights, weight)
		}
		return nil
	})
	if err != nil {
		return Temporal{}, err
	}
	list.nodes = len(list.names)
	if len(list.times) == 0 {
		return Temporal{}, checkTemporalSize(list.nodes, 0)
	}
	return list.temporal(ctx, options.Windows, notes)
}

// contactTimes returns the time of the contact in a row and one of its columns of weights, and tells the list
// whether those are dates.
func (t *tabular) contactTimes(
	ctx context.Context, r Reading, list *contactList, notes *note.List,
) (func(row, weight int) float64, error) {
	if r.layout == contactsLayout {
		column := r.column(TimeRole)
		times, err := t.times(ctx, column, notes)
		list.dated = t.isDated(column) || t.isUnixTime(column)
		list.calendar = t.holdsDates(column)
		return func(row, _ int) float64 { return times[row] }, err
	}
	names := subset(titlesOrNumbers(t.Header, t.Columns), r.columns(WeightRole))
	times, dated := table.Dates(ctx, names)
	list.dated = dated
	list.calendar = dated
	if !dated {
		times = stepNumbers(names)
	}
	return func(_, weight int) float64 { return times[weight] }, nil
}

// stepNumbers returns the numbers in the headings of steps, or 1, 2, 3 … unless each has its own.
func stepNumbers(names []string) []float64 {
	var texts []string
	for _, name := range names {
		if match := numberedStep.FindStringSubmatch(name); match != nil {
			texts = append(texts, match[1])
		}
	}
	if len(texts) < len(names) || !areDistinct(texts) {
		texts = numbering(len(names))
	}
	numbers := make([]float64, len(texts))
	for i, text := range texts {
		numbers[i], _ = strconv.ParseFloat(text, 64) // it has only digits
	}
	return numbers
}
