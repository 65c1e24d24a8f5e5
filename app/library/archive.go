package library

import (
	"bufio"
	"context"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"weft/compute/filenames"
	"weft/compute/pipeline"
	"weft/compute/read"
	"weft/compute/read/container"
	"weft/compute/read/interpret"
)

// archiveIndex lists the members of an archive, so that each can be read by itself.
type archiveIndex struct {
	*container.ZipDirectory
	// lists returns the members that may name the regions of the others.
	lists func() map[string]*interpret.Content
}

// indexOf returns the index of a source that is a zip or tar archive, or else an empty one.
func indexOf(source *Source) archiveIndex { return indexWithin(context.Background(), source) }

// indexWithin is like indexOf, and can be cancelled. The source must not be used after that.
func indexWithin(ctx context.Context, source *Source) archiveIndex {
	if source == nil || source.Bytes == 0 { // a pipe cannot be opened again
		return archiveIndex{ZipDirectory: new(container.ZipDirectory)}
	}
	source.readIndex.Do(func() {
		directory, err := source.readDirectory(ctx)
		if err != nil {
			directory = new(container.ZipDirectory)
		}
		lists := sync.OnceValue(func() map[string]*interpret.Content { return readLists(directory) })
		source.index = archiveIndex{ZipDirectory: directory, lists: lists}
	})
	return source.index
}

// readDirectory reads the directory of a zip. A tar has none, so it is first copied to a temporary zip.
func (s *Source) readDirectory(ctx context.Context) (*container.ZipDirectory, error) {
	content, err := s.randomAccess()
	if err != nil {
		return nil, err
	}
	var scratch scratchWriter
	buffered := bufio.NewWriterSize(&scratch, 1<<20)
	err = container.TarAsZip(ctx, buffered, io.NewSectionReader(content, 0, s.Bytes), mayBeStudy())
	if err != nil || buffered.Flush() != nil {
		return container.ReadZipDirectory(io.NewSectionReader(content, 0, s.Bytes))
	}
	return container.ReadZipDirectory(io.NewSectionReader(scratch.file, 0, scratch.bytes))
}

// mayBeStudy returns a test of a tar's members, in order. It fails if one of the first is large and has no number,
// as in the archive of one large network, which would otherwise be unpacked twice.
func mayBeStudy() func(container.Member) bool {
	const large = 8 << 20
	members := 0
	return func(m container.Member) bool {
		members++
		return members > fewFiles || m.Bytes < large || hasDigit(m.Name)
	}
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// randomAccess returns the bytes of a source. Those within a project are first copied to a temporary file.
// A file that it opens is closed when it is no longer used.
func (s *Source) randomAccess() (io.ReaderAt, error) {
	switch {
	case s.snapshot != nil:
		return s.snapshot, nil
	case !s.HasCopy:
		return os.Open(s.Path)
	}
	var scratch scratchWriter
	err := s.Copy(&scratch)
	return scratch.file, err
}

// isIndexedMember reports whether the input is a file of its own in an archive.
func (in *Input) isIndexedMember() bool {
	_, ok := indexOf(in.Source).Size(in.Member)
	return ok
}

func openMember(archive *Source, member string) (io.ReadCloser, error) {
	if !archive.HasCopy && archive.Digest != "" && !archive.Unchanged() {
		return nil, ErrUnavailable
	}
	return indexOf(archive).Unpack(member)
}

// memberOf describes the member of an archive that has a name.
func memberOf(archive *Input, name string) Input {
	return Input{
		ID:     archive.Title + "/" + name,
		Title:  archive.Title + "/" + name,
		Path:   archive.Path + "/" + name,
		Found:  true,
		Source: archive.Source,
		Member: name,
	}
}

func memberName(in *Input) string { return in.Member }

// expandByNames makes an input of each member of an archive that a pipeline wrote, or that holds several
// images or a large study. A member is unpacked only when it is read. For any other file it returns nothing.
func expandByNames(ctx context.Context, archive *Input, group *batch) ([]*Input, error) {
	if !container.NamedAsArchive(archive.Path) {
		return nil, nil
	}
	directory := indexWithin(ctx, archive.Source)
	var listed []Input
	for _, name := range directory.Names() {
		if fs.ValidPath(name) {
			listed = append(listed, memberOf(archive, name))
		}
	}
	selected, writer, err := selectFiles(listed, directory.Files(), memberName)
	if err != nil || writer == "" && countImages(listed) < 2 && !holdsLargeStudy(directory) {
		return nil, archive.WrapError(err)
	}
	found := &sidecars{files: directory.Files()}
	inputs := make([]*Input, len(selected))
	for i, in := range selected {
		in.TR = found.tr(in.Member)
		inputs[i] = &in
	}
	group.loadSingly(inputs)
	return inputs, nil
}

// listOfNames matches a member that may name the regions of the others.
var listOfNames = regexp.MustCompile(`(?i)(name|label)[^/]*$`)

// readLists reads the members that are named as lists of names, if they are few. A pipeline's files have their own.
func readLists(directory *container.ZipDirectory) map[string]*interpret.Content {
	names := slices.DeleteFunc(directory.Names(), func(name string) bool { return !listOfNames.MatchString(name) })
	if len(names) == 0 || len(names) > fewFiles || pipeline.Describe(directory.Names()).Pipeline != "" {
		return nil
	}
	lists := map[string]*interpret.Content{}
	for _, name := range names {
		file, err := decodeMember(context.Background(), name, directory.Unpack)
		if err == nil {
			lists[name] = &file.Content
		}
	}
	return lists
}

// holdsLargeStudy reports whether an archive has numbered members that are too large or too many to be parts of
// one file.
func holdsLargeStudy(directory archiveIndex) bool {
	const manyFiles = 200
	names := directory.Names()
	var bytes int64
	for _, name := range names {
		size, _ := directory.Size(name)
		bytes += size
	}
	return (len(names) > manyFiles || !worthCaching(len(names), bytes)) && countNumbered(names) > fewFiles
}

// countNumbered counts the names whose subject has a number.
func countNumbered(names []string) int {
	isUnnumbered := func(id filenames.Identity) bool { return !hasDigit(id.Subject) }
	return len(slices.DeleteFunc(filenames.Identify(names), isUnnumbered))
}

func countImages(members []Input) (images int) {
	for _, in := range members {
		if container.NamedAsImage(in.Member) {
			images++
		}
	}
	return images
}

// loadSingly gives some members of archives loaders that unpack nothing else.
func (b *batch) loadSingly(members []*Input) {
	sizes := make([]int64, len(members))
	var bytes int64
	for i, in := range members {
		sizes[i], _ = indexOf(in.Source).Size(in.Member)
		bytes += sizes[i]
	}
	for i, in := range members {
		in.load = memberLoader(in.Source, in.Member)
		if worthCaching(len(members), bytes) {
			in.load = b.cachedLoader(&Source{Digest: in.Source.Digest, Bytes: sizes[i]}, in.load)
		}
	}
}

func memberLoader(archive *Source, member string) loader {
	open := func(member string) (io.ReadCloser, error) { return openMember(archive, member) }
	return func(ctx context.Context) (*read.File, error) {
		file, err := decodeMember(ctx, member, open)
		if err != nil {
			return nil, err
		}
		file.Content = file.Beside(member, indexOf(archive).lists())
		return file, nil
	}
}

func decodeMember(ctx context.Context, member string, open func(string) (io.ReadCloser, error)) (*read.File, error) {
	content, err := open(member)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return read.Decode(ctx, member, content)
}

// expandByContent makes an input of each member of an archive that holds a study.
func expandByContent(archive *Input, file *read.File) ([]*Input, error) {
	var listed []Input
	var items []string
	for _, part := range file.Parts() {
		if !part.Member || isJSON(part.Name) && part.Kind != interpret.NetworkKind {
			continue
		}
		in := memberOf(archive, part.Name)
		in.Found = !isJSON(part.Name) // its content has been judged already
		listed = append(listed, in)
		if part.Kind == file.Kind() {
			items = append(items, part.Name)
		}
	}
	if !isStudy(file.Kind(), items) {
		return []*Input{archive}, nil
	}
	found := &sidecars{files: indexOf(archive.Source).Files()}
	selected, _, err := selectFiles(listed, found.files, memberName)
	var inputs []*Input
	for _, in := range selected {
		in.Found = true
		in.TR = found.tr(in.Member)
		in.load = archive.load.pick(in.Member)
		inputs = append(inputs, &in)
	}
	return inputs, archive.WrapError(err)
}

// isStudy reports whether the members of an archive, all of one kind, are a study. Networks are one if they are
// numbered. Otherwise they are parts of one file, among which the user chooses.
func isStudy(kind interpret.Kind, members []string) bool {
	switch {
	case len(members) < 2:
		return false
	case kind == interpret.NetworkKind:
		return countNumbered(members) >= 2
	}
	return kind == interpret.SignalsKind || kind == interpret.VolumesKind
}
