package array

import (
	"bytes"
	"io"
	"slices"

	"weft/internal/memory"
)

// confirmed returns a reader of the same bytes, once a thirty-second of them has arrived. So a header cannot claim
// far more memory than its file fills.
func confirmed(body *io.LimitedReader) (io.Reader, error) {
	var start bytes.Buffer
	_, err := io.CopyN(&start, body, body.N/32)
	return io.MultiReader(&start, body), err
}

// ReadBytes reads all the bytes that a file declares. If they are not there, it fails as [io.ReadFull] does.
func ReadBytes(body *io.LimitedReader) ([]byte, error) {
	size := int(body.N)
	r, err := confirmed(body)
	if err != nil {
		return nil, err
	}
	data, err := memory.MakeIfRoom[byte](size)
	if err != nil {
		return nil, err
	}
	_, err = io.ReadFull(r, data)
	return data, err
}

// ReadValues is like [ReadBytes] for numbers. It converts them as they arrive, and keeps no copy of the file.
func (e Element) ReadValues(body *io.LimitedReader) ([]float64, error) {
	const piece = 1 << 14
	count := int(body.N) / e.Size()
	r, err := confirmed(body)
	if err != nil {
		return nil, err
	}
	values, err := memory.MakeIfRoom[float64](count)
	if err != nil {
		return nil, err
	}
	stored := make([]byte, min(count, piece)*e.Size())
	for some := range slices.Chunk(values, piece) {
		if _, err := io.ReadFull(r, stored[:len(some)*e.Size()]); err != nil {
			return nil, err
		}
		e.Convert(some, stored)
	}
	return values, nil
}
