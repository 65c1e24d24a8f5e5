package nifti

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"

	"weft/compute/parcellation"
	"weft/compute/read/decode/array"
)

// maxHeaderBytes limits the header with its extensions. That of a dense CIFTI file is a few megabytes.
const maxHeaderBytes = 256 << 20

// Header describes an image.
type Header struct {
	Version int // 1 or 2
	// Shape has at least four lengths: three of space, and then time. The first index runs fastest.
	Shape    []int
	Affine   parcellation.Affine
	Space    Space
	TimeStep float64 // seconds between volumes, or 0 if unknown
	Element  array.Element
	// Extensions hold further information for other programs, such as the XML of CIFTI.
	Extensions []Extension

	slope, intercept float64
}

// Extension is a block of bytes between the header and the voxels.
type Extension struct {
	Code int
	Data []byte
}

var kinds = map[int16]array.Kind{
	2: array.Uint8, 4: array.Int16, 8: array.Int32, 16: array.Float32, 64: array.Float64,
	256: array.Int8, 512: array.Uint16, 768: array.Uint32, 1024: array.Int64, 1280: array.Uint64,
}

// ReadHeader reads r up to the first voxel.
func ReadHeader(r io.Reader) (Header, error) {
	stored, size, order, err := readFixedPart(r)
	if err != nil {
		return Header{}, err
	}
	if stored.Magic[1] == 'i' {
		return Header{}, errors.New("this is the header (hdr) of a NIfTI image in two files; save it as one nii file")
	}
	kind, ok := kinds[stored.Datatype]
	if !ok {
		return Header{}, fmt.Errorf("the file holds values of NIfTI type %d, which Weft cannot read; "+
			"save it as 32-bit real numbers", stored.Datatype)
	}
	h := Header{
		Version:   1,
		TimeStep:  stored.timeStep(),
		Element:   array.Element{Kind: kind, Order: order},
		slope:     stored.Slope,
		intercept: stored.Intercept,
	}
	if size == version2Size {
		h.Version = 2
	}
	h.Affine, h.Space = stored.placement()
	if h.Shape, err = stored.shape(); err != nil {
		return Header{}, err
	}

	// Old programs write an offset of 0 for voxels that follow the header's four bytes of flags.
	offset := max(stored.VoxOffset, int64(size)+4)
	if offset > maxHeaderBytes {
		return Header{}, damaged("its voxels begin at an impossible place")
	}
	var rest bytes.Buffer
	if _, err := io.CopyN(&rest, r, offset-int64(size)); err != nil {
		return Header{}, readError(err)
	}
	h.Extensions, err = splitExtensions(rest.Bytes(), order)
	return h, err
}

// readFixedPart reads a header of either version, and also returns its size and byte order.
func readFixedPart(r io.Reader) (version2, int, binary.ByteOrder, error) {
	data := make([]byte, version2Size)
	if _, err := io.ReadFull(r, data[:4]); err != nil {
		return version2{}, 0, nil, readError(err)
	}
	size, order := sizeAndOrder(data)
	if _, err := io.ReadFull(r, data[4:max(4, size)]); err != nil {
		return version2{}, 0, nil, readError(err)
	}
	if !Matches(data) {
		return version2{}, 0, nil, errors.New("this is not a NIfTI file")
	}
	if size == version1Size {
		var narrow version1
		_, err := binary.Decode(data, order, &narrow)
		return narrow.widened(), size, order, err
	}
	var wide version2
	_, err := binary.Decode(data, order, &wide)
	return wide, size, order, err
}

func (h version2) shape() ([]int, error) {
	rank := h.Dim[0]
	if rank < 1 || rank > 7 || slices.Min(h.Dim[1:1+rank]) < 1 {
		return nil, damaged(fmt.Sprintf("its header gives the impossible size %v", h.Dim[1:]))
	}
	shape := slices.Repeat([]int{1}, max(4, int(rank)))
	for i := range rank {
		shape[i] = int(h.Dim[1+i])
	}
	return shape, nil
}

// splitExtensions parses the bytes between the header and the voxels. The first is 0 if there are none.
func splitExtensions(data []byte, order binary.ByteOrder) ([]Extension, error) {
	const prefix = 8 // the size and the code
	if data[0] == 0 {
		return nil, nil
	}
	var extensions []Extension
	for data = data[4:]; len(data) >= prefix; {
		size := int(order.Uint32(data))
		if size == 0 {
			break // The rest is padding.
		}
		if size < prefix || size > len(data) {
			return nil, damaged("an extension of its header has an impossible size")
		}
		extensions = append(extensions, Extension{Code: int(order.Uint32(data[4:])), Data: data[prefix:size]})
		data = data[size:]
	}
	return extensions, nil
}

// Grid returns the size and place of one volume.
func (h Header) Grid() parcellation.Grid {
	return parcellation.Grid{Shape: [3]int(h.Shape[:3]), Affine: h.Affine}
}

// Scale turns stored numbers into values: slope × stored + intercept. A slope of 0 or NaN stands for none.
func (h Header) Scale(values []float64) {
	if h.slope == 0 || math.IsNaN(h.slope) || h.slope == 1 && h.intercept == 0 {
		return
	}
	for i, stored := range values {
		// The conversion prevents a fused multiply-add, so all processors agree.
		values[i] = float64(h.slope*stored) + h.intercept
	}
}

// ErrCutShort reports a file that lacks some of the bytes that its header declares.
var ErrCutShort = errors.New("the NIfTI or CIFTI file is cut short; copy or save it again")

func readError(err error) error {
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	switch {
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return ErrCutShort
	case corrupt || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, gzip.ErrHeader):
		return damaged("its compressed data cannot be unpacked")
	}
	return err
}

func damaged(cause string) error {
	return fmt.Errorf("the NIfTI or CIFTI file is damaged: %s; copy or save it again", cause)
}
