package library

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"weft/compute/read"
	"weft/compute/read/container"
	"weft/compute/task"
)

// Open opens files, and those in folders that may be data. One file that cannot be read is an
// error; among several it is an Input that says why, so that the rest are not
// lost. Later changes to the files never reach the Inputs: they read [Snapshots], and
// one that has none fails with [ErrUnavailable].
func Open(ctx context.Context, paths ...string) ([]*Input, error) {
	listed, err := listData(ctx, paths)
	if err != nil {
		return nil, err
	}
	var sizes []int64
	var bytes int64
	for _, in := range listed {
		if info, err := os.Stat(in.Path); err == nil {
			sizes = append(sizes, info.Size())
			bytes += info.Size()
		}
	}
	snapshots := NewSnapshots(ctx, sizes)
	group := new(batch)
	found := &sidecars{files: disk{}}
	cacheAll := worthCaching(len(listed), bytes)
	labelled := task.Named(ctx, "Reading files")
	perFile, err := task.Map(labelled, len(listed), func(ctx context.Context, i int) ([]*Input, error) {
		in := &listed[i]
		in.TR = found.tr(in.Path)
		in.attach(snapshots)
		members, err := expandByNames(ctx, in, group)
		if err != nil || members != nil {
			return members, err
		}
		if !cacheAll && !container.NamedAsArchive(in.Path) {
			return []*Input{in}, nil
		}
		in.load = group.cachedLoader(in.Source, in.load)
		file, err := in.load(ctx)
		switch {
		case err == nil:
			return expandByContent(in, file)
		case len(listed) == 1:
			return nil, in.WrapError(err)
		}
		in.load = failing(err)
		return []*Input{in}, ctx.Err()
	})
	return slices.Concat(perFile...), err
}

// attach gives an input its source and its loader, which read the file as it is at this moment.
func (in *Input) attach(snapshots *Snapshots) {
	name := filepath.FromSlash(in.Path)
	opened, err := os.Stat(name)
	if err != nil {
		in.load = failing(errors.New("there is no file of that name that can be read"))
		return
	}
	source := snapshots.Source(name, opened)
	in.Source = source
	in.load = source.loader(name)
	if source.HasCopy {
		return
	}
	in.load = func(ctx context.Context) (*read.File, error) {
		file, err := read.Open(ctx, name)
		if source.Digest != "" && !source.Unchanged() {
			return nil, ErrUnavailable
		}
		return file, err
	}
}

// setUniqueNames names inputs by the part of their path that they do not all share.
func setUniqueNames(inputs []Input) {
	if len(inputs) == 0 {
		return
	}
	shared := path.Dir(inputs[0].Path)
	for _, in := range inputs {
		for shared != path.Dir(shared) && !strings.HasPrefix(in.Path, shared+"/") {
			shared = path.Dir(shared)
		}
	}
	for i := range inputs {
		name := strings.TrimPrefix(strings.TrimPrefix(inputs[i].Path, shared), "/")
		inputs[i].ID = name
		inputs[i].Title = name
	}
}
