package study

import (
	"errors"
	"slices"

	"weft/app/library"
	"weft/app/workflow"
	"weft/compute/filenames"
)

// listedItem is an item without its numbers, as the store of a job holds it.
type listedItem[D any] struct {
	Name      string
	Position  int
	Outline   Outline
	Details   D
	Problem   string
	InStack   filenames.Identity
	Parts     []string
	TableSize [2]int
}

// isUnavailable reports whether an item could not be read because its file is gone.
func (item Data[D, T]) isUnavailable() bool { return errors.Is(item.Problem, library.ErrUnavailable) }

// orListed returns what was found in an input, and lists its items under a name in the store of a job. If the file is
// gone, it returns the items that are listed there, whose numbers cannot be loaded.
func orListed[D, T any](r *workflow.Run, name string, in *library.Input, found Files[D, T]) Files[D, T] {
	if found.Atlas != nil || found.Participants != nil || found.Companions != nil {
		return found
	}
	isGone := slices.ContainsFunc(found.Items, Data[D, T].isUnavailable)
	listed, err := workflow.PersistInJob(r, "items of "+name, func() ([]listedItem[D], error) {
		if isGone {
			return nil, found.Items[0].Problem
		}
		listed := make([]listedItem[D], len(found.Items))
		for i, item := range found.Items {
			listed[i] = item.listed()
		}
		return listed, r.Context().Err()
	})
	if !isGone || err != nil {
		return found
	}
	gone := found.Items[0].Problem
	found.Items = nil
	for _, item := range listed {
		found.Items = append(found.Items, unlisted[D, T](in, item, gone))
	}
	return found
}

func (item Data[D, T]) listed() listedItem[D] {
	listed := listedItem[D]{
		Name: item.Name, Position: item.Position, Outline: item.Outline, Details: item.Details,
		InStack: item.inStack, Parts: item.parts, TableSize: item.tableSize,
	}
	if item.Problem != nil {
		listed.Problem = item.Problem.Error()
	}
	return listed
}

// unlisted returns the item of a file that is gone. Loading its numbers gives the error that says so.
func unlisted[D, T any](in *library.Input, listed listedItem[D], gone error) Data[D, T] {
	item := Data[D, T]{Details: listed.Details}
	item.Item = Item{
		Input: in, Name: listed.Name, Position: listed.Position, Outline: listed.Outline,
		inStack: listed.InStack, parts: listed.Parts, tableSize: listed.TableSize,
	}
	if listed.Problem != "" {
		item.Problem = errors.New(listed.Problem)
		return item
	}
	item.Load = func(*workflow.Run) (numbers T, _ error) { return numbers, gone }
	return item
}
