package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/pflag"

	"weft/app/library"
	"weft/app/workflow"
	"weft/internal/notation"
)

// partFlags holds the flags with which "weft run" works in parts.
type partFlags struct {
	// store is the folder that the parts share, or is empty.
	store string
	// part is nil for the command that joins the parts.
	part *workflow.Part
}

func (f *partFlags) addPartFlags(flags *pflag.FlagSet) {
	flags.StringVar(&f.store, "store", "",
		"the `folder` in which the parts of this command leave their results; without --part, join them")
	flags.Func("part", "compute only share `K/N` of the work, into the store", func(text string) error {
		part, err := workflow.ParsePart(text)
		f.part = &part
		return err
	})
}

func (f *partFlags) checkPartFlags(noCache bool) error {
	switch {
	case f.part != nil && f.store == "":
		return usageError{errors.New("name a folder for the results of the parts with --store DIR")}
	case f.store != "" && noCache:
		return usageError{errors.New("--store keeps results and --no-cache keeps none; give only one")}
	}
	return nil
}

// attachStore returns the configuration with the store, if there is one. It marks the folder as one of results, so
// that a part which starts later does not read it as data.
func (f *partFlags) attachStore(config workflow.Config) (workflow.Config, error) {
	if f.store == "" {
		return config, nil
	}
	folder, err := filepath.Abs(f.store)
	if err != nil {
		return config, err
	}
	if holdsData(folder, config.Inputs) {
		return config, usageError{fmt.Errorf("%s contains the data; give --store a new folder", f.store)}
	}
	return config.FillingStore(folder), library.MarkResults(folder)
}

// holdsData reports whether the file of any input lies in a folder.
func holdsData(folder string, inputs []*library.Input) bool {
	return slices.ContainsFunc(inputs, func(in *library.Input) bool {
		return in.HasPath() && within(folder, in.Source.Path)
	})
}

// computePart does the part's share of the work that a job needs.
func (out *output) computePart(ctx context.Context, console Console, stepCache *workflow.Cache, j job) error {
	request, err := out.request(j.all)
	if err != nil {
		return err
	}
	ctx, clearLine := out.workContext(ctx, console)
	computed, err := out.part.Do(ctx, func(ctx context.Context) error {
		return j.compute(ctx, stepCache, &request)
	})
	clearLine()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(console.Out, "Part %d of %d is finished. It added %s to %s.\n",
		out.part.Number, out.part.Count, notation.Count(computed, "result"), notation.Printable(out.store))
	return err
}
