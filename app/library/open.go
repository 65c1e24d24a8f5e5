package library

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"weft/app/files"
	"weft/compute/read"
	"weft/compute/study"
	"weft/compute/task"
)

// mostFiles is how many files may be opened at once.
const mostFiles = 5000

// A few files, or small ones, are held in memory. Those of a larger study are read
// whenever they are needed.
const (
	fewFiles   = 8
	smallFiles = 32 << 20 // bytes in all
)

func holds(files int, bytes int64) bool { return files <= fewFiles || bytes <= smallFiles }

// Open opens files, and all those in folders. One file that cannot be read is an
// error; among several it is an Input that says why, so that the rest are not
// lost. Later changes to the files never reach the Inputs: one that is not held in
// memory then fails.
func Open(ctx context.Context, paths ...string) ([]*Input, error) {
	var listed []Input
	for _, name := range paths {
		found, err := list(ctx, name, mostFiles-len(listed))
		if err != nil {
			return nil, err
		}
		listed = append(listed, found...)
	}
	nameApart(listed)
	var bytes int64
	for _, in := range listed {
		if info, err := os.Stat(in.Path); err == nil {
			bytes += info.Size()
		}
	}
	hold := holds(len(listed), bytes)
	each, err := task.Map(task.Named(ctx, "Reading files"), len(listed), func(ctx context.Context, i int) ([]*Input, error) {
		in := listed[i]
		if in.attach(); !hold && !strings.EqualFold(path.Ext(in.Path), ".zip") {
			return []*Input{&in}, nil
		}
		file, err := in.load(ctx)
		if err != nil && len(listed) == 1 {
			return nil, in.Blame(err)
		}
		if in.load = func(context.Context) (*read.File, error) { return file, err }; err != nil {
			return []*Input{&in}, ctx.Err()
		}
		return unpacked(ctx, in, file), ctx.Err()
	})
	return slices.Concat(each...), err
}

// attach ties an input to its file as that is now.
func (in *Input) attach() {
	name := filepath.FromSlash(in.Path)
	opened, missing := os.Stat(name)
	if in.TR = sidecarTR(os.DirFS(filepath.Dir(name)), filepath.Base(name)); missing == nil {
		in.Source = sourceAt(name, opened)
	}
	in.load = func(ctx context.Context) (*read.File, error) {
		file, err := read.Open(ctx, name)
		if now, gone := os.Stat(name); gone == nil && now.Mode().IsRegular() && (missing != nil || now.Size() != opened.Size() || !now.ModTime().Equal(opened.ModTime())) {
			return nil, ErrChanged
		}
		return file, err
	}
}

// list returns a file, or at most so many files under a folder.
func list(ctx context.Context, root string, most int) (found []Input, err error) {
	info, err := os.Stat(root)
	if err != nil {
		return nil, fmt.Errorf("there is no file or folder at %s that can be read; check the name", root)
	}
	if root, err = filepath.Abs(root); err != nil || !info.IsDir() {
		return []Input{{Path: filepath.ToSlash(root)}}, err
	}
	// The separator makes the walk follow the folder if it is a link.
	err = filepath.WalkDir(root+string(filepath.Separator), func(name string, entry fs.DirEntry, err error) error {
		hidden := err == nil && filepath.Clean(name) != root && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX")
		switch {
		case err != nil:
			return fmt.Errorf("the folder cannot be read: %w", err)
		case entry.IsDir() && (hidden || filepath.Clean(name) != root && holdsResults(name)):
			return fs.SkipDir
		case hidden || entry.IsDir() || holdsNoData(name) || entry.Type()&^fs.ModeSymlink != 0:
			return ctx.Err()
		case len(found) >= most:
			return fmt.Errorf("%s holds more than the limit of 5,000 files; open a folder inside it", filepath.Base(root))
		}
		found = append(found, Input{Path: filepath.ToSlash(name), Found: true})
		return nil
	})
	if err == nil && found == nil {
		err = fmt.Errorf("the folder %s holds no data files", filepath.Base(root))
	}
	return found, err
}

// resultsMark is the name of an empty file. Its folder holds Weft's own results,
// and is passed over when a folder around it is opened.
const resultsMark = ".weft-results"

// MarkResults gives a folder that mark, and makes the folder if need be.
func MarkResults(folder string) error {
	return files.Write(filepath.Join(folder, resultsMark), func(io.Writer) error { return nil })
}

func holdsResults(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, resultsMark))
	return err == nil
}

// holdsNoData knows sidecars and projects by their names.
func holdsNoData(name string) bool {
	return slices.Contains([]string{".json", ".weft"}, strings.ToLower(path.Ext(name)))
}

// nameApart names inputs by the part of their path that they do not all share.
func nameApart(inputs []Input) {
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
		inputs[i].ID, inputs[i].Title = name, name
	}
}

// unpacked makes an input of each member of an archive that holds several scans.
func unpacked(ctx context.Context, archive Input, file *read.File) []*Input {
	members := slices.DeleteFunc(slices.Clone(file.Parts()), func(p read.Part) bool { return !p.Member || holdsNoData(p.Name) })
	scans := slices.DeleteFunc(slices.Clone(members), func(p read.Part) bool { return p.Kind != read.SignalsKind })
	if len(scans) < 2 || file.Kind() != read.SignalsKind {
		return []*Input{&archive}
	}
	var sidecars fs.FS = new(zip.Reader)
	if archive.Source.Digest != "" { // a pipe cannot be opened again
		if zipped, err := zip.OpenReader(archive.Source.Path); err == nil {
			defer zipped.Close()
			sidecars = zipped
		}
	}
	var inputs []*Input
	for _, member := range members {
		content, _, err := file.Pick(ctx, member.Name)
		name := archive.Title + "/" + member.Name
		inputs = append(inputs, &Input{ID: name, Title: name, Path: archive.Path + "/" + member.Name, Found: true, Source: archive.Source, Member: member.Name,
			TR: sidecarTR(sidecars, member.Name), load: func(context.Context) (*read.File, error) { return content, err }})
	}
	return inputs
}

// sidecarTR returns the RepetitionTime of the BIDS sidecar beside a file, or 0.
func sidecarTR(files fs.FS, name string) float64 {
	const largest = 1 << 20
	folder, _ := path.Split(name)
	name = folder + study.Stem(name) + ".json"
	if info, err := fs.Stat(files, name); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return 0
	}
	text, _ := fs.ReadFile(files, name) // one that cannot be read gives no TR
	match := repetitionTime.FindSubmatch(text)
	if match == nil {
		return 0
	}
	tr, _ := strconv.ParseFloat(string(match[1]), 64)
	return tr
}

// repetitionTime finds the field itself, since sidecars that Python wrote often
// hold NaN, which no JSON decoder takes.
var repetitionTime = regexp.MustCompile(`"RepetitionTime"\s*:\s*(\d+\.?\d*)\s*[,}]`)
