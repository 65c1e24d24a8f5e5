package interpret

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"weft/compute/network"
	"weft/compute/note"
	"weft/compute/read/decode/table"
	"weft/compute/read/internal/naming"
	"weft/compute/read/interpret/netbuild"
	"weft/internal/notation"
)

// edgeList reads a link from each row. Without a column of weights, it counts the rows of each pair.
func (t *tabular) edgeList(
	ctx context.Context, r Reading, options NetworkOptions, notes *note.List,
) (*network.Network, error) {
	if t.Uneven != nil && !t.onlyLoneNodesAreShort() {
		return nil, t.Uneven
	}
	if r.Doubt != nil {
		return nil, r.Doubt
	}
	weightColumn := r.column(WeightRole)
	if weightColumn < 0 && !options.Unweighted {
		if err := t.checkCountable(r); err != nil {
			return nil, err
		}
	}
	t.noteLinkRoles(r, notes)
	if t.Header != nil && weightColumn >= 0 {
		options = options.withLabel(t.Header[weightColumn])
	}
	links := netbuild.NewList(t.Rows, options.rules(), t.Position, notes)
	weights := links.WeightBuffer()
	err := inParallel(ctx, t.Rows, func(lo, hi int) {
		if weightColumn >= 0 {
			t.Column(weights[lo:hi], lo, weightColumn)
			return
		}
		for row := lo; row < hi; row++ {
			weights[row] = 1
		}
	})
	if err != nil {
		return nil, err
	}
	names, err := t.eachLink(ctx, r, options.Spelling, notes, func(row int, from, to int32) (err error) {
		weight := weights[row]
		if math.IsNaN(weight) || math.IsInf(weight, 0) {
			weight, err = t.Number(row, weightColumn)
		}
		if err == nil {
			links.Add(row, from, to, weight)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	proposed := weightColumn >= 0 && !t.isSet(weightColumn)
	if proposed && t.mayHoldContacts(r.ends(), weightColumn) {
		notes.Warn("The rows could also be contacts with their times. " +
			"If a column holds times, open the file as a temporal network.")
	}
	links.Declared = t.declaredDirection()
	return links.Network(ctx, len(names), names, notes)
}

func (r Reading) ends() [2]int { return [2]int{r.column(SourceRole), r.column(TargetRole)} }

// checkCountable returns an error unless a list without weights repeats a pair, and has no column that
// may be meant as weights.
func (t *tabular) checkCountable(r Reading) error {
	others := filter(r.columns(IgnoredRole, AttributeRole), func(column int) bool {
		return !t.isSet(column) && t.Text(0, column) != ""
	})
	last := -1
	if others != nil {
		last = others[len(others)-1]
	}
	// Cells such as “5 kg” are weights that cannot be read.
	measured := last >= 0 && t.isTextual(last) && !t.isDated(last) && strings.IndexAny(t.Text(0, last), digits) == 0
	ends := r.ends()
	seen := map[[2]string]bool{}
	for row := 0; row < t.Rows && !measured; row++ {
		pair := [2]string{t.Text(row, ends[0]), t.Text(row, ends[1])}
		if seen[pair] {
			return nil
		}
		seen[pair] = true
	}
	switch {
	case t.NoNumbers != nil:
		return fmt.Errorf("this list of links lacks a column of weights, and repeats no pair that could be "+
			"counted: %w", t.NoNumbers)
	case last < 0:
		return errors.New("the links have no weights, and no pair is repeated so that rows could be counted; " +
			"add a column with the weight of each link")
	case t.isNumeric(last):
		return &QuestionError{
			Cause: fmt.Sprintf("no column is clearly one of weights; if %s is, set it as the weight column, "+
				"and else add a column named weight", t.Title(last)),
			Answers: t.whichWeights([]int{last}).Answers,
		}
	}
	return fmt.Errorf("the links have no weights: %s has %s in %s; add a column of plain numbers named weight",
		t.Position(0), note.Quote(t.Text(0, last)), t.Title(last))
}

// noteLinkRoles says how the columns of a list were read.
func (t *tabular) noteLinkRoles(r Reading, notes *note.List) {
	ends := r.ends()
	text := "Each row was read as a link between " + columnTitles(t.Table, ends[:])
	if r.layout == contactsLayout {
		text = fmt.Sprintf("Each row was read as a contact between %s, at the time in %s",
			columnTitles(t.Table, ends[:]), t.Title(r.column(TimeRole)))
	}
	weights := r.columns(WeightRole)
	switch {
	case len(weights) > 1:
		text += ", with its weights at successive times in " + columnTitles(t.Table, weights)
	case len(weights) == 1:
		text += ", with its weight in " + t.Title(weights[0])
	case r.layout != contactsLayout:
		text += ". The weight of a link is the number of its rows"
	}
	notes.Add("%s.", text)
	others := filter(r.columns(IgnoredRole, AttributeRole), func(column int) bool { return !t.Empty(column) })
	if len(others) == 0 {
		return
	}
	// Without a header, such columns may be the parts of names that hold blanks.
	addNote := notes.Add
	if t.Header == nil && r.layout != contactsLayout && !t.isSet(others[0]) {
		addNote = notes.Warn
	}
	addNote("Left out %s: %s.", notation.Count(len(others), "other column"), columnTitles(t.Table, others))
}

// onlyLoneNodesAreShort reports whether each row is either full or just the name of a node, as in a SIF file.
func (t *tabular) onlyLoneNodesAreShort() bool {
	lone := 0
	for row := range t.Rows {
		if t.Length(row) == 1 && naming.Keyword(t.Text(row, 0)) != "" && !strings.ContainsAny(t.Text(row, 0), ",;|") {
			lone++
		} else if t.Length(row) != t.Columns {
			return false
		}
	}
	return lone > 0 && 2*lone < t.Rows
}

// namesLoneNode reports whether a row has a source, but neither a target nor a weight. Without weights, only an
// empty cell is no target, since NA may be a name.
func (t *tabular) namesLoneNode(row int, ends [2]int, weight int) bool {
	target := t.Text(row, ends[1])
	if weight < 0 {
		return target == "" && t.Text(row, ends[0]) != ""
	}
	weightless := table.IsGap(t.Text(row, weight)) || t.Text(row, weight) == "0"
	return table.IsGap(target) && weightless && t.Text(row, ends[0]) != ""
}

// eachLink numbers the nodes of a list, calls visit with those of each row that is a link, and returns their names.
func (t *tabular) eachLink(
	ctx context.Context, r Reading, spelling netbuild.Spelling, notes *note.List,
	visit func(row int, from, to int32) error,
) ([]string, error) {
	ends := r.ends()
	weight := r.column(WeightRole)
	var lone note.Occurrences
	numbered := func(column int) bool { return t.isNumeric(column) && t.Profile(column).Fractions == 0 }
	numeric := numbered(ends[0]) && numbered(ends[1])
	nodes := netbuild.NewNodeIndex(t.Rows, numeric, spelling)
	// Names from earlier batches of rows are looked up in parallel, and new ones are added in order.
	const batchRows = 1 << 16
	found := [2][]int32{make([]int32, min(batchRows, t.Rows)), make([]int32, min(batchRows, t.Rows))}
	for first := 0; first < t.Rows; first += batchRows {
		count := min(batchRows, t.Rows-first)
		err := inParallel(ctx, count, func(lo, hi int) {
			for end, column := range ends {
				if numeric {
					t.WholeNumbers(found[end][lo:hi], first+lo, column)
				}
				nodes.FindAll(found[end][lo:hi], func(i int) string { return t.Text(first+lo+i, column) })
			}
		})
		if err != nil {
			return nil, err
		}
		for i := range count {
			row := first + i
			if found[1][i] == netbuild.UnknownNode && t.namesLoneNode(row, ends, weight) {
				nodes.Node(t.Text(row, ends[0]))
				lone.Mark(row)
				continue
			}
			for end, column := range &ends {
				if found[end][i] != netbuild.UnknownNode {
					continue
				}
				name := t.Text(row, column)
				// The test of the first byte saves a call of IsGap for nearly every number.
				if name == "" || numeric && (name[0] < '0' || name[0] > '9') && table.IsGap(name) {
					return nil, fmt.Errorf("%s names no node in %s; fill it in or delete the row", t.Position(row),
						t.Title(column))
				}
				found[end][i] = nodes.Node(name)
			}
			if err := visit(row, found[0][i], found[1][i]); err != nil {
				return nil, err
			}
		}
	}
	if lone.Count > 0 {
		notes.Add("Read %s without a target as naming only a node, starting with %s.",
			notation.Count(lone.Count, "row"), t.Position(lone.First))
	}
	return nodes.Finish(notes)
}
