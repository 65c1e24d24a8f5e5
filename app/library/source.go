package library

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"weft/compute/read"
	"weft/compute/read/container"
	"weft/internal/notation"
)

// Source is the bytes that an input was read from. The library's own inputs have none.
type Source struct {
	// Path is the file that has the bytes, if there is one.
	Path string
	// Digest is their SHA-256, or is empty if they cannot be read twice.
	Digest string
	Bytes  int64
	// Modified is when the file at Path had last been written, as the digest was taken.
	Modified time.Time
	// Open returns a reader of the bytes. Unlike Copy, it does not check the digest.
	Open func() (io.ReadCloser, error)
	// HasCopy is set if Weft has its own copy of the bytes, so that Open does not depend on the file at Path.
	HasCopy bool
	// Missing is set if a project links to the file at Path, and that was not found.
	Missing bool

	// cached are the places where the content is cached, until isReleased is set. The mutex of recent guards the list.
	cached     []*atomic.Pointer[read.File]
	isReleased atomic.Bool
	// snapshot has the bytes, if the copy is in a temporary file.
	snapshot *io.SectionReader
	// index lists the members, if the bytes are an archive. indexOf reads it.
	index     archiveIndex
	readIndex sync.Once
	// trimmed caches the archives that have been repacked, by the names of their parts.
	trimmed sync.Map
}

// ErrUnavailable means that a source no longer has the bytes that were opened. Unlike
// a file that cannot be understood, it is never set aside, since that would change the results.
var ErrUnavailable = errors.New("the file has been moved, changed or deleted")

// MissingSource returns the source of a file that should lie at a path, and does not.
func MissingSource(path, digest string, bytes int64) *Source {
	open := func() (io.ReadCloser, error) { return nil, ErrUnavailable }
	return &Source{Path: path, Digest: digest, Bytes: bytes, Open: open, Missing: true}
}

// MissingError names the files that a project links to, and that could not be found.
type MissingError struct{ Names []string }

func (e *MissingError) Error() string {
	verb := "has"
	if len(e.Names) > 1 {
		verb = "have"
	}
	return fmt.Sprintf("%s %s been moved, changed or deleted", notation.Some(e.Names), verb)
}

// Missing returns a [*MissingError] if the files of some inputs are missing.
func Missing(inputs []*Input) error {
	var names []string
	listed := map[string]bool{}
	for _, in := range inputs {
		if in.Source != nil && in.Source.Missing && !listed[in.FileName()] {
			listed[in.FileName()] = true
			names = append(names, in.FileName())
		}
	}
	if names == nil {
		return nil
	}
	return &MissingError{Names: names}
}

// HasPath reports whether the input is read from a file that lies on this computer.
func (in *Input) HasPath() bool {
	return in.Source != nil && in.Source.Path != "" && !in.Source.Missing
}

// FileName is the title of the input's file: for a member, that of the archive.
func (in *Input) FileName() string {
	if in.Member == "" {
		return in.Title
	}
	return strings.TrimSuffix(in.Title, "/"+in.Member)
}

// Copy writes the bytes, and fails with [ErrUnavailable] if they are not those of the digest.
func (s *Source) Copy(w io.Writer) error {
	digest, err := s.copy(w)
	if err == nil && digest != s.Digest {
		return ErrUnavailable
	}
	return err
}

func (s *Source) copy(w io.Writer) (digest string, err error) {
	content, err := s.Open()
	if err != nil {
		return "", ErrUnavailable
	}
	defer content.Close()
	sum := sha256.New()
	_, err = io.Copy(io.MultiWriter(w, sum), io.LimitReader(content, s.Bytes+1))
	return fmt.Sprintf("%x", sum.Sum(nil)), err
}

// Unchanged reports whether the file at Path still has the bytes.
// It reads the file only if its modification time has changed.
func (s *Source) Unchanged() bool {
	now, err := os.Stat(s.Path)
	if err != nil || !now.Mode().IsRegular() || now.Size() != s.Bytes {
		return false
	}
	return now.ModTime().Equal(s.Modified) || Digest(s.Path) == s.Digest
}

// Digest returns the SHA-256 of a file, or nothing if that cannot be a source.
func Digest(name string) string {
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() || !MayBeSource(name, info.Size()) {
		return ""
	}
	return inPlace(name, info).digest()
}

// digest reads the bytes for their SHA-256, and returns nothing if that fails.
func (s *Source) digest() string {
	digest, err := s.copy(io.Discard)
	if err != nil {
		return ""
	}
	return digest
}

// MayBeSource reports whether a file is small enough to be read at all. An image or a zip of any size is.
func MayBeSource(name string, bytes int64) bool {
	return bytes <= read.MaxBytes || container.NamedAsImage(name) || strings.EqualFold(filepath.Ext(name), ".zip")
}

// Unchecked returns the source of a file that is taken to have a digest. Reading it fails if it has another.
func Unchecked(name string, info os.FileInfo, digest string) *Source {
	source := inPlace(name, info)
	source.Digest = digest
	return source
}

// inPlace returns a source that reads a file where it lies, and has no digest yet.
func inPlace(name string, info os.FileInfo) *Source {
	open := func() (io.ReadCloser, error) { return os.Open(name) }
	return &Source{Path: name, Bytes: info.Size(), Modified: info.ModTime(), Open: open}
}

func (s *Source) loader(name string) loader {
	return func(ctx context.Context) (*read.File, error) {
		if s.snapshot != nil {
			return read.Decode(ctx, name, s.snapshotReader())
		}
		if container.NamedAsImage(name) {
			return s.decodeImage(ctx, name)
		}
		var content bytes.Buffer
		if err := s.Copy(&content); err != nil {
			return nil, err
		}
		return read.Decode(ctx, name, &content)
	}
}
