package study

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"weft/app/library"
	"weft/app/workflow"
	"weft/compute/pipeline"
	"weft/compute/read"
	"weft/compute/read/interpret"
)

// cachedFile is what the cache on disk stores of a file that is either one usable item or a companion.
type cachedFile[D any] struct {
	Outline   Outline
	Details   D
	Parts     []string
	Companion *CompanionData
}

var errNotCached = errors.New("neither one usable scan nor a companion")

// readOutline reads the input with an index. If that is one item among several files, its numbers are
// dropped unless the keeper has room, so that a study needs no memory for all its numbers.
func (reader Reader[D, T]) readOutline(r *workflow.Run, i int, l layout, kept *keeper) Files[D, T] {
	in := r.Inputs()[i]
	named := l.fileOf(in)
	if len(r.Inputs()) == 1 {
		found := reader.readInput(r, in, named)
		if len(found.Items) == 1 && found.Items[0].isLongRecording() {
			in.Release()
			found.Items[0].Load = reader.reloader(in)
		}
		return orListed(r, strconv.Itoa(i), in, found)
	}
	var found Files[D, T]
	unwanted := l.whyNotRead(in)
	if errors.Is(unwanted, errLacking) {
		return failedItem[D, T](in, in.WrapError(unwanted))
	}
	if unwanted != nil {
		found.skip(in, library.NoData, in.WrapError(unwanted))
		return found
	}
	cached, err := workflow.Persist(r, strconv.Itoa(i), func() (cachedFile[D], error) {
		found = reader.readInput(r, in, named)
		switch {
		case found.Companions != nil:
			return cachedFile[D]{Companion: &found.Companions[0].CompanionData}, nil
		case len(found.Items) == 1 && found.Items[0].Problem == nil:
			item := found.Items[0]
			return cachedFile[D]{Outline: item.Outline, Details: item.Details, Parts: item.parts}, nil
		}
		return cachedFile[D]{}, errNotCached
	})
	if err != nil {
		return orListed(r, strconv.Itoa(i), in, found)
	}
	if cached.Companion != nil {
		return oneCompanion[D, T](in, *cached.Companion)
	}
	item := Data[D, T]{Details: cached.Details}
	item.Item = Item{Input: in, Name: in.Title, Outline: cached.Outline, parts: cached.Parts}
	if found.Items != nil {
		item.Load = found.Items[0].Load
	}
	if item.isLongRecording() {
		in.Release()
	}
	item.Load = keeping(r, kept, item, reader.reloader(in))
	return Files[D, T]{Items: []Data[D, T]{item}}
}

// reloader returns a loader that reads the only item of an input anew.
func (reader Reader[D, T]) reloader(in *library.Input) Loader[T] {
	return func(r *workflow.Run) (numbers T, err error) {
		item := reader.Reread(r, in)
		if item.Problem != nil {
			return numbers, item.Problem
		}
		return item.Load(r)
	}
}

// Reread reads the only item of an input again, which may give another result if Read has been replaced.
func (reader Reader[D, T]) Reread(r *workflow.Run, in *library.Input) Data[D, T] {
	file, err := in.File(r.Context())
	if err != nil {
		return failedItem[D, T](in, err).Items[0]
	}
	return reader.readItems(r, in, file).Items[0]
}

// RereadOutline is like Reread, but keeps the item's numbers in memory only if the files of its study have room.
func (reader Reader[D, T]) RereadOutline(r *workflow.Run, in *library.Input, files Files[D, T]) Data[D, T] {
	reread := Files[D, T]{Items: []Data[D, T]{reader.Reread(r, in)}}
	item := orListed(r, "reread "+in.Title, in, reread).Items[0]
	if item.Load != nil {
		item.Load = keeping(r, files.kept, item, reader.reloader(in))
	}
	return item
}

// readInput finds out what one input holds. An input that is opened alone is always read as items.
func (reader Reader[D, T]) readInput(r *workflow.Run, in *library.Input, named pipeline.File) Files[D, T] {
	var found Files[D, T]
	if in.IsAtlas {
		found.Atlas = in
		return found
	}
	if in.Skipped != 0 && in.Skipped != library.Unusable { // An unusable file keeps its row in the table.
		return found
	}
	file, err := in.File(r.Context())
	if err != nil {
		return unreadable[D, T](r, in, named, err)
	}
	if len(r.Inputs()) == 1 || named.Role.IsScan() && named.Pipeline != "" {
		return reader.readItems(r, in, file)
	}

	companion, err := readCompanion(in, named, file)
	switch {
	case err != nil:
		return unreadable[D, T](r, in, named, err)
	case companion != nil:
		return oneCompanion[D, T](in, *companion)
	case file.Kind() == interpret.AtlasKind:
		found.Atlas = in
	case file.Kind() == interpret.ParticipantsKind || participantsFileName.MatchString(in.Title):
		found.Participants = []ParticipantTable{{Input: in}}
	case named.Role == pipeline.AtlasTable:
	case file.Kind() == interpret.ImageKind: // a mask or a label image, which an item may use
	case !in.Found || slices.Contains(reader.Kinds, file.Kind()):
		return reader.readItems(r, in, file)
	}
	return found
}

// readItems reads a file as the workflow's kind of data.
func (reader Reader[D, T]) readItems(r *workflow.Run, in *library.Input, whole *read.File) Files[D, T] {
	file, partNotes, err := workflow.PickPart(r, in, whole, reader.PartKinds(r)...)
	if err != nil {
		return failedItem[D, T](in, err)
	}
	items, notes, err := reader.Read(r, in, file)
	if err != nil {
		found := failedItem[D, T](in, workflow.WrapError(in, err))
		if file.Kind() == interpret.SignalsKind {
			size := file.Preview(0, 0)
			found.Items[0].tableSize = [2]int{size.TotalRows, size.TotalColumns}
		}
		return found
	}
	identities, stackNotes := stackIdentities(file, len(items))
	for i := range items {
		item := &items[i]
		if identities != nil {
			item.inStack = identities[i]
		}
		item.Input = in
		item.Name = in.Title
		item.parts = workflow.PartsRead(file, notes)
		item.FileNotes = slices.Concat(partNotes, notes, stackNotes)
		if len(items) > 1 {
			item.Position = i + 1
			item.Name = fmt.Sprintf("%s, scan %d", in.Title, item.Position)
		}
		if item.Problem != nil {
			item.Problem = fmt.Errorf("%s: %w", item.Name, item.Problem)
		}
	}
	return Files[D, T]{Items: items}
}

// unreadable records a file that cannot be read. A table of confounds or outliers stays a companion,
// because its scan would otherwise be analysed without censoring. Any other file is a failed item.
func unreadable[D, T any](r *workflow.Run, in *library.Input, named pipeline.File, err error) Files[D, T] {
	namedAsCompanion := namedAsOutliers(in, named) || namedAsConfounds(in, named)
	if !namedAsCompanion || len(r.Inputs()) == 1 || r.Context().Err() != nil || errors.Is(err, library.ErrUnavailable) {
		return failedItem[D, T](in, err)
	}
	return oneCompanion[D, T](in, CompanionData{Problem: err.Error()})
}

func failedItem[D, T any](in *library.Input, err error) Files[D, T] {
	item := Item{Input: in, Name: in.Title, Problem: err}
	return Files[D, T]{Items: []Data[D, T]{{Item: item}}}
}

func oneCompanion[D, T any](in *library.Input, data CompanionData) Files[D, T] {
	companion := &Companion{Input: in, CompanionData: data}
	return Files[D, T]{OtherFiles: OtherFiles{Companions: []*Companion{companion}}}
}
