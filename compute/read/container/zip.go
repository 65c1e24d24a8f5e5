package container

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"

	"weft/compute/read/internal/limit"
)

// ZipDirectory lists the files of a zip archive, without folders and hidden files. It unpacks a member only
// when that is opened. The zero value is an empty archive, and it is safe for concurrent use.
type ZipDirectory struct {
	reader  zip.Reader
	members []*zip.File
	named   map[string]*zip.File // the first member of each name
}

// ReadZipDirectory reads the directory of a zip archive.
func ReadZipDirectory(section *io.SectionReader) (*ZipDirectory, error) {
	reader, err := zipDirectory(section)
	if err != nil {
		return nil, damaged("zip, xlsx or npz")
	}
	d := &ZipDirectory{reader: zip.Reader{File: reader.File}, named: map[string]*zip.File{}}
	for _, member := range reader.File {
		name := memberName(member.Name)
		if !isJunk(name) {
			d.members = append(d.members, member)
			d.named[name] = cmp.Or(d.named[name], member)
		}
	}
	return d, nil
}

// Names returns the sorted paths of the members, with forward slashes.
func (d *ZipDirectory) Names() []string { return slices.Sorted(maps.Keys(d.named)) }

// Size returns the bytes that a member declares once unpacked, and whether there is such a member.
func (d *ZipDirectory) Size(name string) (bytes int64, ok bool) {
	member, ok := d.named[name]
	if !ok {
		return 0, false
	}
	return member.FileInfo().Size(), true
}

// Unpack returns the stream of a member.
func (d *ZipDirectory) Unpack(name string) (io.ReadCloser, error) {
	member, ok := d.named[name]
	if !ok {
		return nil, fs.ErrNotExist
	}
	stream, err := openMember(member)
	if err != nil {
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{Reader: &unpackingReader{Reader: stream, format: "zip"}, Closer: stream}, nil
}

// Files returns the archive as a file system.
func (d *ZipDirectory) Files() fs.FS { return &d.reader }

// Zip is a zip archive that is decoded as a whole.
type Zip struct {
	Bytes *io.SectionReader // the whole archive

	source  Source
	members []*zip.File
}

// OpenZip reads the directory of s, a zip archive, and counts the sizes that it declares against the
// budget. It copies the archive to memory unless s can be read in any order.
func OpenZip(s Source) (*Zip, error) {
	section, err := s.randomAccess()
	if err != nil {
		return nil, err
	}
	directory, err := ReadZipDirectory(section)
	if err != nil {
		return nil, err
	}
	for _, member := range directory.reader.File {
		// Package zip refuses a member that is larger than it declares.
		if err := s.Spend(int64(min(member.UncompressedSize64, limit.Bytes+1))); err != nil {
			return nil, err
		}
	}
	if err := checkMemberCount(len(directory.members)); err != nil {
		return nil, err
	}
	return &Zip{Bytes: section, source: s, members: directory.members}, nil
}

// zipDirectory accepts paths that lead out of the archive, since nothing is written to them.
func zipDirectory(section *io.SectionReader) (*zip.Reader, error) {
	directory, err := zip.NewReader(section, section.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	return directory, nil
}

// EachMember calls visit for each file of the archive that is not hidden, in the order of the directory.
func (z *Zip) EachMember(ctx context.Context, visit func(Member)) error {
	for _, file := range z.members {
		open := func() (io.ReadCloser, error) { return openMember(file) }
		member := Member{
			Name: memberName(file.Name), Archive: "zip", Bytes: file.FileInfo().Size(), parent: z.source, open: open,
		}
		if err := visitMember(ctx, member, visit); err != nil {
			return err
		}
	}
	return nil
}

// The members that identify a workbook, and any Office document.
const (
	workbookMember = "xl/workbook.xml"
	officeMember   = "[Content_Types].xml"
)

// IsWorkbook reports whether the archive is an Excel workbook (xlsx).
func (z *Zip) IsWorkbook() bool { return hasMember(z.members, workbookMember) }

// IsOfficeDocument reports whether the archive is an Office Open XML document of any kind.
func (z *Zip) IsOfficeDocument() bool { return hasMember(z.members, officeMember) }

func hasMember(members []*zip.File, name string) bool {
	return slices.ContainsFunc(members, func(member *zip.File) bool {
		return strings.EqualFold(memberName(member.Name), name)
	})
}

// openMember returns the stream of a member, which need not be closed.
func openMember(member *zip.File) (io.ReadCloser, error) {
	const encrypted = 1 // in the general purpose flags
	if member.Flags&encrypted != 0 {
		return nil, errors.New("it is locked with a password; unpack it first")
	}
	stream, err := member.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, errors.New("it is packed by an unusual method; unpack it first")
	}
	if err != nil {
		return nil, damaged("zip")
	}
	return stream, nil
}
