package npy

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	npyio "codeberg.org/sbinet/npyio/npy"

	"weft/compute/read/decode/array"
	"weft/compute/task"
	"weft/internal/notation"
)

var errHeader = errors.New("the NumPy file has a damaged or incomplete header; save the array again with numpy.save")

// Decode reads an NPY file of version 1 to 3. An array of real numbers or of text must take at most
// maxBytes, in the file and in double precision. Any other array is returned with only its shape and
// Unusable. Time and memory are linear in the bytes that are read, whatever size the file declares.
func Decode(ctx context.Context, r io.Reader, maxBytes int64) (array.Variable, error) {
	header, err := readHeader(r)
	if err != nil || slices.ContainsFunc(header.Descr.Shape, func(length int) bool { return length < 0 }) {
		return array.Variable{}, errHeader
	}
	v := array.Variable{Shape: header.Descr.Shape}
	element, unusable := elementOf(header.Descr.Type)
	v.Unusable = unusable
	if unusable != "" || slices.Contains(v.Shape, 0) {
		return v, nil
	}
	declared := 1.0
	for _, length := range v.Shape {
		declared *= float64(length)
	}
	if declared*float64(max(element.size, 8)) > float64(maxBytes) {
		return v, fmt.Errorf("the NumPy array declares %.3g values, which is over the limit of %d GB; "+
			"save a part of the data", declared, maxBytes>>30)
	}

	count := int(declared)
	body := &io.LimitedReader{R: r, N: int64(count * element.size)}
	var data []byte
	if element.text == nil && !header.Descr.Fortran {
		v.Values, err = element.number.ReadValues(body)
	} else {
		data, err = array.ReadBytes(body)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		held := (count*element.size - int(body.N)) / element.size
		return v, fmt.Errorf("the NumPy file is cut short: it holds %s of the %s that it declares; "+
			"copy or save it again", notation.Count(held, "value"), notation.Count(count, "value"))
	}
	if err != nil || v.Values != nil {
		return v, cmp.Or(err, ctx.Err())
	}
	if element.text == nil {
		stored := array.Stored{Element: element.number, Data: data}
		v.Values, err = stored.Transposed(ctx, array.NewBudget(array.Limits{Bytes: maxBytes}), v.Shape)
		return v, err
	}
	v.Texts = make([]string, count)
	for i := range count {
		index := i
		if header.Descr.Fortran {
			index = array.TransposedIndex(i, v.Shape)
		}
		v.Texts[index] = element.text(data[i*element.size:][:element.size])
	}
	return v, ctx.Err()
}

// readHeader guards npyio, which allocates whatever length a header declares
// and panics on some damaged ones.
func readHeader(r io.Reader) (header npyio.Header, err error) {
	defer task.Recover(&err)
	const majorAt, lengthAt, longest = 6, 8, 1 << 16
	start := make([]byte, lengthAt+4)
	if _, err := io.ReadFull(r, start); err != nil {
		return header, err
	}
	if start[majorAt] == 3 {
		start[majorAt] = 2 // Version 3 differs only in allowing UTF-8 in field names.
	}
	if start[majorAt] == 2 && binary.LittleEndian.Uint32(start[lengthAt:]) > longest {
		return header, errHeader
	}
	reader, err := npyio.NewReader(io.MultiReader(bytes.NewReader(start), r))
	if err != nil {
		return header, err
	}
	return reader.Header, nil
}
