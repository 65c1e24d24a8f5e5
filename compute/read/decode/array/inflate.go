package array

import (
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/klauspost/compress/zlib"
)

// ErrInflate reports a zlib stream that is damaged or has the wrong length.
var ErrInflate = errors.New("the file is damaged: its compressed data cannot be unpacked; copy or save it again")

// Inflater unpacks zlib streams of known length, one after another, with the
// same working memory. Its zero value is ready for Start.
type Inflater struct {
	packed bytes.Reader
	stream io.Reader
}

// Start begins a stream.
func (z *Inflater) Start(packed []byte) (err error) {
	z.packed.Reset(packed)
	if used, ok := z.stream.(zlib.Resetter); ok {
		err = used.Reset(&z.packed, nil)
	} else {
		z.stream, err = zlib.NewReader(&z.packed)
	}
	if err != nil {
		z.stream = nil
		return ErrInflate
	}
	return nil
}

// Fill unpacks the next len(data) bytes.
func (z *Inflater) Fill(ctx context.Context, data []byte) error {
	for len(data) > 0 && ctx.Err() == nil {
		n, err := io.ReadFull(z.stream, data[:min(len(data), 1<<20)])
		if err != nil {
			return ErrInflate
		}
		data = data[n:]
	}
	return ctx.Err()
}

// Finish verifies the checksum, which must follow after at most 7 bytes of padding.
func (z *Inflater) Finish() error {
	_, err := io.CopyN(io.Discard, z.stream, 8)
	if !errors.Is(err, io.EOF) {
		return ErrInflate
	}
	return nil
}
