package container

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"weft/compute/read/internal/limit"
	"weft/internal/memory"
)

// ErrTooLarge is the error for a file that holds more than 2 GB once it is unpacked.
var ErrTooLarge = errors.New("the file holds more than the limit of 2 GB once unpacked; save a part of the data")

// Source is the bytes of a file, or of something that is packed in one.
type Source struct {
	io.Reader
	section *io.SectionReader // the same bytes, if they can be read in any order
	depth   int               // how many times they were packed
	budget  *budget           // shared by all that is unpacked from the outermost file
}

// NewSource returns the source that reads from r. If r is an [io.SectionReader], a zip archive is
// read from it in place, without a copy in memory.
func NewSource(r io.Reader) Source {
	s := Source{Reader: r, budget: newBudget()}
	if section, ok := r.(*io.SectionReader); ok {
		// The copy has its own position, which reading the stream does not move.
		s.section = io.NewSectionReader(section.Outer())
	}
	return s
}

// Open returns the source of the file at path, and the file, which the caller must close. It reads
// nothing yet. A folder, and a file of over 2 GB, are errors.
func Open(path string) (Source, io.Closer, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Source{}, nil, fmt.Errorf("there is no file at %s; check the name and the folder", path)
	case err != nil:
		return Source{}, nil, fmt.Errorf("the file cannot be opened: %w", err)
	case info.IsDir():
		return Source{}, nil, fmt.Errorf("%s is a folder; open one of the files in it", path)
	case info.Size() > limit.Bytes && !NamedAsImage(path):
		return Source{}, nil, ErrTooLarge
	}
	file, err := os.Open(path)
	if err != nil {
		return Source{}, nil, fmt.Errorf("the file cannot be opened: %w", err)
	}
	s := NewSource(file)
	if info.Mode().IsRegular() {
		s.section = io.NewSectionReader(file, 0, info.Size())
	}
	return s, file, nil
}

// nested returns the source of something that is packed in s.
func (s Source) nested(r io.Reader) Source {
	return Source{Reader: r, depth: s.depth + 1, budget: s.budget}
}

// Peek returns the first n bytes, or all if there are fewer, without consuming them. They are valid until
// the next read. Later reads of s fail once ctx is cancelled, or more than 2 GB have been read.
func (s *Source) Peek(ctx context.Context, n int) ([]byte, error) {
	if s.depth > limit.Nesting {
		return nil, fmt.Errorf("the file is packed more than %d times over; unpack it first", limit.Nesting)
	}
	buffered := bufio.NewReaderSize(newBudget().reader(ctx, s.Reader), 4*n)
	s.Reader = buffered
	head, err := buffered.Peek(n)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return head, nil
}

// ReadAll returns all the bytes of s.
func (s Source) ReadAll() ([]byte, error) {
	if s.section == nil {
		return io.ReadAll(s)
	}
	data, err := memory.MakeIfRoom[byte](int(s.section.Size()))
	if err != nil {
		return nil, err
	}
	_, err = io.ReadFull(s, data)
	return data, err
}

// randomAccess returns the bytes of s, which it copies to memory if s is only a stream.
func (s Source) randomAccess() (*io.SectionReader, error) {
	if s.section != nil {
		return s.section, nil
	}
	data, err := s.ReadAll()
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), err
}

// Spend counts bytes against the budget of the outermost file, and returns [ErrTooLarge] if they exceed it.
func (s Source) Spend(bytes int64) error { return s.budget.spend(bytes) }

// budget counts down the bytes that may still be read.
type budget struct{ left int64 }

func newBudget() *budget { return &budget{left: limit.Bytes} }

func (b *budget) spend(bytes int64) error {
	b.left -= bytes
	if b.left < 0 {
		return ErrTooLarge
	}
	return nil
}

// reader returns a reader of r that fails when the budget is spent, or ctx is cancelled.
func (b *budget) reader(ctx context.Context, r io.Reader) io.Reader {
	return &budgetReader{ctx: ctx, r: r, budget: b}
}

type budgetReader struct {
	ctx    context.Context
	r      io.Reader
	budget *budget
}

func (b *budgetReader) Read(p []byte) (int, error) {
	if err := b.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := b.r.Read(p[:min(len(p), 1<<20)])
	if err := b.budget.spend(int64(n)); err != nil {
		return 0, err
	}
	return n, err
}
