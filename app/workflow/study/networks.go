package study

import (
	"errors"
	"fmt"
	"slices"

	"weft/app/library"
	"weft/app/workflow"
	"weft/compute/note"
	"weft/compute/pipeline"
	"weft/compute/read/decode/table"
	"weft/compute/read/interpret"
	"weft/internal/notation"
)

// itemKind is what the rows of a table are.
type itemKind int

const (
	// scans have the same nodes, and are compared node by node.
	scans itemKind = iota
	// networks are measured one by one, so they may differ in their nodes, and may be unrelated.
	networks
)

// Noun is what a row of the table is: "scan" or "network".
func (t Table) Noun() string { return [...]string{scans: "scan", networks: "network"}[t.kind] }

// NetworkSettings are the [Settings] that bear on a table of networks.
var NetworkSettings = slices.DeleteFunc(slices.Clone(Settings), func(s workflow.Setting) bool {
	return s == NodeOrder || s == JoinRuns
})

// ReadNetworks is [Reader.ReadFiles] for static networks. Those have no companions and no atlas, and their numbers
// stay in memory.
func (reader Reader[D, T]) ReadNetworks(r *workflow.Run) (Files[D, T], error) {
	var files Files[D, T]
	if err := r.RequireFiles(); err != nil {
		return files, err
	}
	var err error
	files.layout, err = newLayout(r, pipeline.Matrix)
	if err != nil {
		return files, err
	}
	files.notes = files.layout.notes()
	inputs := r.Inputs()
	loop := workflow.Loop[Files[D, T]]{
		Label: "Reading networks",
		Count: len(inputs),
		Item: func(r *workflow.Run, i int) (Files[D, T], error) {
			return reader.readNetworkInput(r, inputs[i], files.layout), r.Context().Err()
		},
	}
	perInput, err := loop.Step().Get(r)
	for i, found := range perInput {
		for _, item := range found.Items {
			if item.isUnavailable() {
				return files, item.Problem
			}
		}
		files.add(inputs[i], found)
	}
	return files, err
}

// readNetworkInput finds out what one input holds. An input that is opened alone is always read as networks.
func (reader Reader[D, T]) readNetworkInput(r *workflow.Run, in *library.Input, l layout) (found Files[D, T]) {
	isAlone := len(r.Inputs()) == 1
	unwanted := l.whyNotRead(in)
	switch {
	case isAlone:
	case in.Skipped != 0 && in.Skipped != library.Unusable:
		return found
	case errors.Is(unwanted, errLacking):
		return failedItem[D, T](in, in.WrapError(unwanted))
	case unwanted != nil:
		found.skip(in, library.NoData, in.WrapError(unwanted))
		return found
	}
	file, err := in.File(r.Context())
	if err != nil {
		return failedNetwork[D, T](in, err, isAlone)
	}
	if !isAlone && participantsFileName.MatchString(in.Title) {
		found.Participants = []ParticipantTable{{Input: in}}
		return found
	}
	found = reader.readItems(r, in, file)
	first := &found.Items[0]
	isUnread := first.Problem != nil && first.Position == 0
	switch {
	case isAlone || !isUnread:
	case file.Kind() == interpret.ParticipantsKind:
		return Files[D, T]{OtherFiles: OtherFiles{Participants: []ParticipantTable{{Input: in}}}}
	case slices.Contains(reader.Kinds, file.Kind()):
		first.isMeant = !in.Found
	default:
		return failedNetwork[D, T](in, first.Problem, isAlone)
	}
	for i := range found.Items {
		if item := &found.Items[i]; item.Position > 0 {
			item.Name = NetworkName(in.Title, item.Position)
		}
	}
	return found
}

// NetworkName names one of the several networks of a file.
func NetworkName(file string, position int) string {
	return fmt.Sprintf("%s, network %d", file, position)
}

// failedNetwork records a file that holds no network. If it holds no numbers at all, it is only skipped.
func failedNetwork[D, T any](in *library.Input, err error, isAlone bool) (found Files[D, T]) {
	if errors.Is(err, table.ErrNoNumbers) && !isAlone {
		found.skip(in, library.NoData, err)
		return found
	}
	return failedItem[D, T](in, err)
}

// NewNetworkTable is [NewTable] for static networks. It excludes none for its size or for the names of its nodes.
func NewNetworkTable[D, T any](r *workflow.Run, files Files[D, T]) (Table, error) {
	return newTable(r, files, networks)
}

// assumeDifferentPeople settles the doubt whether files or folders of networks hold the same people. Such networks
// may be unrelated, so the doubt must not stop their analysis.
func (t *Table) assumeDifferentPeople() {
	t.renumberStackSubjects()
	t.Notes = append(t.Notes, note.Warning("Some files or folders have networks with the same numbers. They are "+
		"taken to be of different people. If they are of the same people, say so in the import settings."))
}

// oddSizeNotes warns of the few networks of a cohort that have another number of nodes than all the rest.
func (t Table) oddSizeNotes() []note.Note {
	const usualForEachOdd = 3
	used := t.Used()
	if len(used) == 0 {
		return nil
	}
	usual := mostCommon(used, func(row Row) int { return row.Nodes }).Nodes
	var odd []string
	for _, row := range used {
		if row.Nodes != usual {
			odd = append(odd, fmt.Sprintf("%s has %s", row.Name, notation.Whole(row.Nodes)))
		}
	}
	if odd == nil || usualForEachOdd*len(odd) > len(used)-len(odd) {
		return nil
	}
	return []note.Note{note.Warning(fmt.Sprintf("Most networks have %s, but %s. The measures depend on a network’s "+
		"size. To exclude such networks, add the rule “nodes!=%d”.",
		notation.Count(usual, "node"), notation.Some(odd), usual))}
}
