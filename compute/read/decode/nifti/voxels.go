package nifti

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"

	"weft/compute/parcellation"
	"weft/compute/read/container"
	"weft/compute/read/decode/array"
	"weft/internal/notation"
)

// MaxVoxels limits one volume. A template at 1 mm has 8.7 million.
const MaxVoxels = 20_000_000

// Reader reads an image's voxels in order.
type Reader struct {
	Header
	voxels io.Reader
}

// MatchesGzip reports whether a file that opens with these bytes is NIfTI in gzip.
func MatchesGzip(opening []byte) bool {
	stream, err := gzip.NewReader(bytes.NewReader(opening))
	if err != nil {
		return false
	}
	unpacked := make([]byte, version1Size)
	n, _ := io.ReadFull(stream, unpacked) // Matches refuses what is too short.
	return Matches(unpacked[:n])
}

// NewReader reads the header of a nii or nii.gz file.
func NewReader(r io.Reader) (*Reader, error) {
	buffered := bufio.NewReaderSize(r, 256<<10)
	var voxels io.Reader = buffered
	opening, _ := buffered.Peek(2) // ReadHeader meets any error again.
	if container.IsGzip(opening) {
		stream, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, readError(err)
		}
		voxels = stream
	}
	header, err := ReadHeader(voxels)
	return &Reader{Header: header, voxels: voxels}, err
}

// Read reads the stored bytes of the voxels.
func (r *Reader) Read(p []byte) (int, error) { return r.voxels.Read(p) }

// Volumes returns the number of volumes: the product of all lengths after the third.
func (h Header) Volumes() int { return array.Count(h.Shape[3:]) }

// CheckSize refuses a volume of more than MaxVoxels.
func (h Header) CheckSize() error {
	if array.Count(h.Shape[:3]) > MaxVoxels {
		return fmt.Errorf("a volume of %d × %d × %d voxels is over the limit of %s; resample it to 1 mm or more",
			h.Shape[0], h.Shape[1], h.Shape[2], notation.Count(MaxVoxels, "voxel"))
	}
	return nil
}

// NextVolume passes the scaled values of the next volume to visit, a piece at a time, with the number of
// each piece's first voxel. It takes O(voxels) time and constant memory.
func (r *Reader) NextVolume(ctx context.Context, visit func(first int, values []float64)) error {
	if err := r.CheckSize(); err != nil {
		return err
	}
	const piece = 1 << 13
	var values [piece]float64
	var stored [8 * piece]byte
	total := r.Grid().Voxels()
	for first := 0; first < total && ctx.Err() == nil; first += piece {
		count := min(piece, total-first)
		if _, err := io.ReadFull(r.voxels, stored[:count*r.Element.Size()]); err != nil {
			return readError(err)
		}
		r.Element.Convert(values[:count], stored[:])
		r.Scale(values[:count])
		visit(first, values[:count])
	}
	return ctx.Err()
}

// Finish reads to the end of the file, where the checksum of a compressed one is tested.
func (r *Reader) Finish() error {
	const maxTrailingBytes = 1 << 20
	_, err := io.CopyN(io.Discard, r.voxels, maxTrailingBytes)
	if errors.Is(err, io.EOF) {
		return nil
	}
	return readError(err)
}

// Image reads a file of one volume, such as a label image or a mask.
func (r *Reader) Image(ctx context.Context) (parcellation.Image, error) {
	if r.Volumes() > 1 {
		return parcellation.Image{}, fmt.Errorf("this image has %s, and an atlas or a mask has one",
			notation.Count(r.Volumes(), "volume"))
	}
	image := parcellation.Image{Grid: r.Grid()}
	// The values grow as they are read, so a header cannot claim memory that the file does not fill.
	err := r.NextVolume(ctx, func(_ int, values []float64) {
		for _, value := range values {
			image.Values = append(image.Values, float32(value))
		}
	})
	if err != nil {
		return parcellation.Image{}, err
	}
	return image, r.Finish()
}
