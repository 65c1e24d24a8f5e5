package project

import (
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/klauspost/compress/zip"

	"weft/app/files"
	"weft/app/library"
)

// DataFolder returns the folder in which a project that is saved as [Beside] has copies of its data.
func DataFolder(project string) string { return project + ".data" }

// neededFile is a file that a project's inputs are read from.
type neededFile struct {
	source *library.Source
	name   string
	// parts names the members of an archive that are read. It does not apply if whole is set.
	parts []string
	whole bool
	// goesInside is set for a file that is embedded even where the others are linked to.
	goesInside bool
}

func (n *neededFile) copyTo(w io.Writer) error {
	if err := n.source.Copy(w); err != nil {
		return fmt.Errorf("%s: %w", n.name, err)
	}
	return nil
}

// require records that the project needs an input's file: the given parts of it, or all of it if there are none.
// It returns the file's key in needs.
func (s *saver) require(in *library.Input, parts []string, goesInside bool) (key string) {
	key = in.Source.Digest
	if goesInside {
		key += " inside" // The other members of its archive stay where they are.
	}
	n := s.needs[key]
	if n == nil {
		n = &neededFile{source: in.Source, name: in.FileName(), goesInside: goesInside}
		s.needs[key] = n
		s.order = append(s.order, n)
	}
	if n.source.Missing { // another tab may have opened the same bytes since
		n.source = in.Source
	}
	if in.Member != "" {
		parts = append(slices.Clip(parts), in.Member)
	}
	n.whole = n.whole || parts == nil
	n.parts = append(n.parts, parts...)
	return key
}

// placeFiles lists the files in the manifest, and returns those that go inside.
func (s *saver) placeFiles(ctx context.Context) (inside []*neededFile, err error) {
	listed := map[string]bool{}
	for _, n := range s.order {
		link, copied, err := s.place(ctx, n)
		if err != nil {
			return nil, err
		}
		if listed[n.source.Digest] {
			continue
		}
		listed[n.source.Digest] = true
		s.Files = append(s.Files, file{SHA256: n.source.Digest, Bytes: n.source.Bytes, Link: link})
		switch {
		case !copied:
		case s.storage != Beside:
			inside = append(inside, n)
		default:
			// With a link, a disk that has no room for the data still takes the settings.
			if err := s.copyBeside(n); err != nil && link == "" {
				return nil, err
			}
		}
	}
	// The inputs have the keys of their files so far. An archive has another digest once it has lost members.
	for _, panel := range slices.Concat(s.Tabs, slices.Concat(s.Figure...)) {
		for i, in := range panel.Inputs {
			if n := s.needs[in.SHA256]; n != nil {
				panel.Inputs[i].SHA256 = n.source.Digest
			}
		}
	}
	return inside, ctx.Err()
}

// place decides whether a file is linked to or copied, and trims an archive that is copied.
func (s *saver) place(ctx context.Context, n *neededFile) (link string, copied bool, err error) {
	original := n.source
	inPlace := s.canLinkTo(original)
	switch {
	case !inPlace && !original.HasCopy:
		s.Missing = append(s.Missing, n.name)
		return s.linkTo(n), false, nil
	case n.goesInside:
	case inPlace && (s.storage == Linked || s.storage == Beside && !original.HasCopy):
		return s.linkTo(n), false, nil
	case inPlace && original.IsLargeImage():
		s.LinkedImages = append(s.LinkedImages, n.name)
		return s.linkTo(n), false, nil
	case s.storage == Linked && original.Path != "" && !files.Same(original.Path, s.path):
		s.Copied = append(s.Copied, n.name)
	}
	var parts []string
	if !n.whole {
		parts = slices.Compact(slices.Sorted(slices.Values(n.parts)))
	}
	n.source, err = original.Subset(ctx, parts)
	if err != nil {
		return "", false, fmt.Errorf("%s: %w", n.name, err)
	}
	if s.storage == Beside && inPlace && n.source == original {
		link = s.linkTo(n)
	}
	return link, true, nil
}

// canLinkTo reports whether a source will still lie at its path after the save.
func (s *saver) canLinkTo(source *library.Source) bool {
	switch {
	case source.Missing || source.Path == "" || files.Same(source.Path, s.path):
		return false
	case IsProjectPath(source.Path):
		return s.membersOf(source.Path)[dataFolder+source.Digest]
	}
	return source.Unchanged()
}

// membersOf lists what another project holds now. It may have been saved anew without a file.
func (s *saver) membersOf(project string) map[string]bool {
	if s.members[project] == nil {
		s.members[project] = map[string]bool{}
		if archive, err := zip.OpenReader(project); err == nil {
			defer archive.Close()
			for _, member := range archive.File {
				s.members[project][member.Name] = true
			}
		}
	}
	return s.members[project]
}

// linkTo returns the path of a file from the project's folder. One that has no path is looked for by its name.
func (s *saver) linkTo(n *neededFile) string {
	if n.source.Path == "" {
		return path.Base(n.name)
	}
	return s.relative(n.source.Path)
}

// relative returns a path from the project's folder, where there is one.
func (s *saver) relative(link string) string {
	if folder, err := filepath.Abs(filepath.Dir(s.path)); err == nil {
		if relative, err := filepath.Rel(folder, link); err == nil {
			link = relative
		}
	}
	return filepath.ToSlash(link)
}

func (s *saver) copyBeside(n *neededFile) error {
	copied := filepath.Join(DataFolder(s.path), n.source.Digest)
	if files.Exists(copied) {
		return nil
	}
	return files.Write(copied, n.copyTo)
}

func (s *saver) removeStaleCopies() {
	copies, _ := os.ReadDir(DataFolder(s.path)) // there is none until there are data
	for _, copied := range copies {
		if !slices.ContainsFunc(s.Files, func(saved file) bool { return saved.SHA256 == copied.Name() }) {
			_ = os.Remove(filepath.Join(DataFolder(s.path), copied.Name())) // a leftover is removed with the folder
		}
	}
}
