package container

import (
	"compress/bzip2"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"

	"weft/compute/read/internal/limit"
)

func damaged(format string) error {
	return fmt.Errorf("the %s file is cut short or damaged; copy or download it again", format)
}

// Gunzip calls consume with the decompressed bytes of s, a gzip file, and then verifies its checksum.
// It returns the error of a damaged file in preference to that of consume. It streams, in constant memory.
func Gunzip(ctx context.Context, s Source, consume func(Source) error) error {
	size := declaredGzipSize(s.section)
	if size > limit.Bytes {
		return fmt.Errorf("the gzip file declares %.1f GB once unpacked, and the limit is 2 GB; "+
			"save a part of the data, or copy the file again if it is cut short", float64(size)/(1<<30))
	}
	stream, err := gzip.NewReader(s)
	if err != nil {
		return damaged("gzip")
	}
	return s.unpack(ctx, s.budget.reader(ctx, stream), "gzip", consume)
}

// Bunzip2 is like [Gunzip], for a bzip2 file.
func Bunzip2(ctx context.Context, s Source, consume func(Source) error) error {
	return s.unpack(ctx, s.budget.reader(ctx, bzip2.NewReader(s)), "bzip2", consume)
}

// declaredGzipSize returns the size in the last four bytes of a gzip file (RFC
// 1952), or 0 if it is unknown or more than the compression can reach.
func declaredGzipSize(file *io.SectionReader) int64 {
	if file == nil {
		return 0
	}
	var trailer [4]byte
	if _, err := file.ReadAt(trailer[:], file.Size()-int64(len(trailer))); err != nil {
		return 0
	}
	size := int64(binary.LittleEndian.Uint32(trailer[:]))
	if size > limit.Inflation*file.Size() {
		return 0
	}
	return size
}

// unpack calls consume with a stream that is being unpacked from s, which is in the given format.
func (s Source) unpack(ctx context.Context, r io.Reader, format string, consume func(Source) error) error {
	stream := &unpackingReader{Reader: r, format: format}
	err := consume(s.nested(stream))
	if err == nil {
		// The checksum is tested at the end, which consume need not have reached.
		_, err = io.Copy(io.Discard, newBudget().reader(ctx, stream))
	}
	if stream.failure != nil {
		return stream.failure
	}
	return err
}

// unpackingReader rewords the failure of a packed stream for the user. It also records
// the failure, which is the cause of any error that a decoder then finds in the bytes.
type unpackingReader struct {
	io.Reader
	format  string
	failure error
}

func (u *unpackingReader) Read(p []byte) (int, error) {
	n, err := u.Reader.Read(p)
	switch {
	case err == nil || errors.Is(err, io.EOF):
		return n, err
	case errors.Is(err, ErrTooLarge):
		u.failure = err
	default:
		u.failure = damaged(u.format)
	}
	return n, u.failure
}
