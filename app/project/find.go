package project

import (
	"context"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"

	"weft/app/files"
	"weft/app/library"
	"weft/compute/task"
)

// finder finds a project's files by their content.
type finder struct {
	project string
	lookIn  []string
	// temporary is set if the project will be deleted, so that no source may have it as its path.
	temporary bool
	// unchecked is set if a file of the right name and size is taken without reading it.
	unchecked bool
	archives  map[string]*zip.Reader
	snapshots *library.Snapshots
	// listings have the files under each folder of lookIn, once one is needed.
	listings map[string]folderListing
	// digests are those of the files that have been tried there.
	digests map[string]string
}

// findAll returns the sources by their digests. That of a linked file which has moved or changed is marked as missing.
func (f *finder) findAll(ctx context.Context, sought []file) (map[string]*library.Source, error) {
	var sizes []int64
	for _, saved := range sought {
		if !f.temporary { // the data of a temporary project are deleted with it, so they have no size limit
			sizes = append(sizes, saved.Bytes)
		}
	}
	f.snapshots = library.NewSnapshots(ctx, sizes)
	sources := map[string]*library.Source{}
	err := task.Sequential(task.Named(ctx, "Checking files"), len(sought), func(ctx context.Context, i int) error {
		saved := sought[i]
		if _, err := hex.DecodeString(saved.SHA256); err != nil { // it becomes the name of a file
			return errDamaged
		}
		source := f.find(ctx, saved)
		switch {
		case source != nil:
		case saved.Link != "":
			source = library.MissingSource(f.target(saved.Link), saved.SHA256, saved.Bytes)
		case f.temporary:
			source = library.MissingSource("", saved.SHA256, saved.Bytes)
		default:
			return errDamaged
		}
		sources[saved.SHA256] = source
		return ctx.Err()
	})
	return sources, err
}

// target returns the path that a link leads to.
func (f *finder) target(link string) string {
	// A project from elsewhere must not make Weft connect to a network share.
	name := filepath.FromSlash(link)
	remote := strings.HasPrefix(filepath.ToSlash(name), "//")
	if filepath.IsAbs(name) && !remote {
		return name
	}
	return filepath.Join(filepath.Dir(f.project), name)
}

// find returns the source of a file, or nil. It tries the link, the project's folder, and then the folders of lookIn.
func (f *finder) find(ctx context.Context, sought file) *library.Source {
	name := filepath.Base(filepath.FromSlash(sought.Link))
	candidates := []string{f.project}
	if sought.Link != "" {
		candidates = []string{f.target(sought.Link), filepath.Join(filepath.Dir(f.project), name)}
	}
	if source := f.guess(ctx, sought); source != nil {
		return source
	}
	dataCopy := filepath.Join(DataFolder(f.project), sought.SHA256)
	if f.temporary {
		candidates = append(candidates, dataCopy)
	}
	for _, candidate := range candidates {
		if source := f.at(candidate, sought); source != nil {
			if f.temporary && (candidate == f.project || candidate == dataCopy) {
				source.Path = ""
			}
			return source
		}
	}
	for _, folder := range f.lookIn {
		if folder == "" {
			continue
		}
		listing := f.list(ctx, folder)
		for _, candidate := range slices.Concat(listing.named[name], listing.sized[sought.Bytes]) {
			if !IsProjectPath(candidate) && f.digestOf(candidate) != sought.SHA256 {
				continue
			}
			if source := f.at(candidate, sought); source != nil {
				return source
			}
		}
	}
	return nil
}

// guess returns the unchecked source of a linked file, or nil. That is the file at the link, or else the only one of
// its name in the folders of lookIn, provided that it has the right size.
func (f *finder) guess(ctx context.Context, sought file) *library.Source {
	if !f.unchecked || sought.Link == "" || IsProjectPath(sought.Link) ||
		!library.MayBeSource(sought.Link, sought.Bytes) {
		return nil
	}
	path := f.target(sought.Link)
	if !files.Exists(path) {
		var found []string
		for _, folder := range f.lookIn {
			found = append(found, f.list(ctx, folder).named[filepath.Base(path)]...)
		}
		if len(found) != 1 {
			return nil
		}
		path = found[0]
	}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() != sought.Bytes {
		return nil
	}
	return library.Unchecked(path, info, sought.SHA256)
}

// digestOf reads a file once, however many of its size are looked for, and takes no snapshot of it.
func (f *finder) digestOf(name string) string {
	digest, known := f.digests[name]
	if !known {
		digest = library.Digest(name)
		f.digests[name] = digest
	}
	return digest
}

// folderListing has the paths of the files under a folder, by their size and by their name.
type folderListing struct {
	sized map[int64][]string
	named map[string][]string
}

// list returns the files under a folder. A folder without a name has none.
func (f *finder) list(ctx context.Context, folder string) folderListing {
	listing, listed := f.listings[folder]
	if listed || folder == "" {
		return listing
	}
	listing = folderListing{sized: map[int64][]string{}, named: map[string][]string{}}
	// What cannot be read holds nothing that could be used.
	_ = filepath.WalkDir(folder+string(filepath.Separator), func(name string, _ fs.DirEntry, _ error) error {
		if info, err := os.Stat(name); err == nil {
			listing.sized[info.Size()] = append(listing.sized[info.Size()], name)
			listing.named[info.Name()] = append(listing.named[info.Name()], name)
		}
		return ctx.Err()
	})
	f.listings[folder] = listing
	return listing
}

// at returns the source of a file if it is at a path, or is embedded in the project at that path.
func (f *finder) at(candidate string, sought file) *library.Source {
	candidate, err := filepath.Abs(candidate)
	if err != nil || !library.MayBeSource(candidate, sought.Bytes) {
		return nil
	}
	if candidate == f.project || IsProjectPath(candidate) {
		return f.inside(candidate, sought)
	}
	info, err := os.Stat(candidate)
	if err != nil || !info.Mode().IsRegular() || info.Size() != sought.Bytes {
		return nil
	}
	source := f.snapshots.Source(candidate, info)
	if source.Digest != sought.SHA256 {
		return nil
	}
	return source
}

// inside returns the source of a file that is embedded in a project, or nil.
func (f *finder) inside(project string, sought file) *library.Source {
	if f.archives[project] == nil {
		archive, err := openArchive(project)
		if err != nil {
			return nil
		}
		f.archives[project] = archive
	}
	archive := f.archives[project]
	source := &library.Source{Path: project, Digest: sought.SHA256, Bytes: sought.Bytes, HasCopy: true}
	source.Open = func() (io.ReadCloser, error) { return archive.Open(dataFolder + sought.SHA256) }
	if source.Copy(io.Discard) != nil {
		return nil
	}
	return source
}
