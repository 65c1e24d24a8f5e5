package study

import (
	"cmp"
	"fmt"
	"slices"

	"weft/app/library"
	"weft/app/workflow"
	"weft/compute/note"
	"weft/compute/pipeline"
	"weft/compute/read"
	"weft/compute/read/interpret"
)

// Reader describes a workflow's kind of data. D holds the details of an item, and T its numbers.
type Reader[D, T any] struct {
	// Kinds are the kinds of file that can hold items. A file of another kind that was found in a folder
	// is skipped without an attempt to read it.
	Kinds []interpret.Kind
	// Form is the form of scan to take from a pipeline's output. If it is Unknown, the best that is there is taken.
	Form pipeline.Role
	// PartKinds returns the kinds to look for in a file that has several parts, such as an archive.
	PartKinds func(r *workflow.Run) []interpret.Kind
	// Read returns the items in a file, and notes on the whole file. For each item it fills in the
	// Outline, the Details, and either Load or Problem.
	Read func(r *workflow.Run, in *library.Input, file *read.File) ([]Data[D, T], []note.Note, error)
}

// Files are the inputs of a run, sorted by what they hold.
type Files[D, T any] struct {
	Items []Data[D, T]
	OtherFiles

	notes []note.Note
	kept  *keeper
}

// OtherFiles are the inputs that hold no item.
type OtherFiles struct {
	// Atlas is nil if there is none.
	Atlas *library.Input
	// Participants have only their Input until [NewTable] has matched them with the subjects.
	Participants []ParticipantTable
	Companions   []*Companion
	// Skipped are the files that play no part.
	Skipped []workflow.SkippedFile

	layout layout
}

func (o *OtherFiles) skip(in *library.Input, reason library.SkipReason, err error) {
	// The list may be shared with the cached result of an earlier step, so it must not grow in place.
	o.Skipped = append(slices.Clip(o.Skipped), workflow.SkippedFile{Input: in, Reason: reason, Err: err})
}

// ReadFiles reads the inputs of a run in parallel. A file that cannot be read becomes an item with a
// Problem, so that it does not stop the others. ReadFiles must be called inside a declared step.
func (reader Reader[D, T]) ReadFiles(r *workflow.Run) (Files[D, T], error) {
	files := Files[D, T]{kept: new(keeper)}
	inputs := r.Inputs()
	if err := r.RequireFiles(); err != nil {
		return files, err
	}
	var err error
	files.layout, err = layoutSteps.Of(reader.Form).Get(r)
	if err != nil {
		return files, err
	}
	files.notes = files.layout.notes()
	loop := workflow.Loop[Files[D, T]]{
		Label: "Reading scans",
		Count: len(inputs),
		Item: func(r *workflow.Run, i int) (Files[D, T], error) {
			return reader.readOutline(r, i, files.layout, files.kept), r.Context().Err()
		},
	}
	perInput, err := loop.Step().Get(r)
	if err != nil {
		return files, err
	}

	atlases := 0
	for i, found := range perInput {
		for _, item := range found.Items {
			if item.isUnavailable() {
				return files, item.Problem
			}
		}
		if found.Atlas != nil && !found.Atlas.IsAtlas {
			if items, ok := reader.rereadAtlasAsItems(r, found.Atlas, perInput); ok {
				found = items
			} else {
				atlases++
			}
		}
		files.add(inputs[i], found)
		if inputs[i].Skipped == library.SpareAtlas {
			atlases++
		}
	}
	if atlases > 1 {
		files.notes = append(files.notes, note.Warning(fmt.Sprintf(
			"%d files look like atlases, and are not read as scans. Unless you choose one, the last is used.",
			atlases)))
	}
	return files, r.Context().Err()
}

// add takes in what was found in one input. A later atlas replaces an earlier one.
func (f *Files[D, T]) add(in *library.Input, found Files[D, T]) {
	f.Items = append(f.Items, found.Items...)
	switch {
	case found.Atlas != nil:
		if f.Atlas != nil {
			f.skip(f.Atlas, library.SpareAtlas, nil)
		}
		f.Atlas = found.Atlas
	case found.Participants != nil:
		f.Participants = append(f.Participants, found.Participants...)
	case found.Companions != nil:
		f.Companions = append(f.Companions, found.Companions...)
	case found.Skipped != nil:
		f.Skipped = append(f.Skipped, found.Skipped...)
	case found.Items == nil:
		f.Skipped = append(f.Skipped, workflow.SkippedFile{Input: in, Reason: cmp.Or(in.Skipped, library.NoData)})
	}
}

// rereadAtlasAsItems reads a file that looks like an atlas as items, and reports whether an item of
// another file has the same shape. A scan of three regions with large values looks like x, y and z.
func (reader Reader[D, T]) rereadAtlasAsItems(
	r *workflow.Run, in *library.Input, others []Files[D, T],
) (Files[D, T], bool) {
	file, err := in.File(r.Context())
	if err != nil {
		return Files[D, T]{}, false
	}
	found := reader.readItems(r, in, file)
	first := found.Items[0]
	sameShape := func(item Data[D, T]) bool { return item.Shape == first.Shape }
	hasSameShape := func(other Files[D, T]) bool { return slices.ContainsFunc(other.Items, sameShape) }
	return found, first.Problem == nil && slices.ContainsFunc(others, hasSameShape)
}
