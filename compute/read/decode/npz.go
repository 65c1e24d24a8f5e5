package decode

import (
	"errors"
	"slices"
	"strings"

	"weft/compute/read/decode/array"
	"weft/internal/memory"
)

// isNPZ reports whether the members of a zip are named as NumPy arrays, outside any folder.
func isNPZ(members []*Data) bool {
	isOther := func(member *Data) bool {
		return member.Parts != nil || !strings.HasSuffix(member.Name, ".npy") || strings.Contains(member.Name, "/")
	}
	return len(members) > 0 && !slices.ContainsFunc(members, isOther)
}

// fromNPZ turns the members of a NumPy archive into its variables.
func fromNPZ(parts []*Data) (*Data, error) {
	const format = "NumPy archive"
	for _, part := range parts {
		part.Name = strings.TrimSuffix(part.Name, ".npy")
		part.Format = format
		part.Archive = ""
	}
	matrix, err := npz(parts).sciPyMatrix()
	if err != nil {
		return nil, err
	}
	if matrix != nil {
		return &Data{Format: "SciPy sparse matrix", Array: matrix}, nil
	}
	return fromParts(format, parts)
}

// npz is the variables of a NumPy archive.
type npz []*Data

// find returns the first variable with a name, and whether there is one. It is empty unless it is a usable array.
func (z npz) find(name string) (array.Variable, bool) {
	i := slices.IndexFunc(z, func(part *Data) bool { return part.Name == name })
	if i < 0 || z[i].Array == nil || z[i].Array.Unusable != "" {
		return array.Variable{}, i >= 0
	}
	return *z[i].Array, true
}

// vector returns the numbers of a variable, or nil if it is not a vector.
func (z npz) vector(name string) []float64 {
	v, _ := z.find(name)
	if len(v.SqueezedShape()) > 1 {
		return nil
	}
	return v.Values
}

var errSciPy = errors.New("the SciPy sparse matrix is damaged, or in a layout other than CSR, CSC and COO; " +
	"convert it with tocsr and save it again")

// sciPyMatrix assembles what scipy.sparse.save_npz writes. It returns nil for any other archive.
func (z npz) sciPyMatrix() (*array.Variable, error) {
	layout, _ := z.find("format")
	_, hasData := z.find("data")
	shape := z.vector("shape")
	if len(layout.Texts) != 1 || len(shape) != 2 || !hasData {
		return nil, nil
	}

	if !isIndex(0, shape[0]) || !isIndex(0, shape[1]) {
		return nil, errSciPy
	}
	values := z.vector("data")
	entries := &array.Sparse{Value: values}
	switch layout.Texts[0] {
	case "coo":
		entries.Row = toIndices(z.vector("row"), shape[0])
		entries.Column = toIndices(z.vector("col"), shape[1])
	case "csr":
		entries.Row = expandPointers(z.vector("indptr"), len(values), shape[0])
		entries.Column = toIndices(z.vector("indices"), shape[1])
	case "csc":
		entries.Row = toIndices(z.vector("indices"), shape[0])
		entries.Column = expandPointers(z.vector("indptr"), len(values), shape[1])
	}
	if len(entries.Row) != len(values) || len(entries.Column) != len(values) {
		return nil, errSciPy
	}
	return &array.Variable{Shape: []int{int(shape[0]), int(shape[1])}, Sparse: entries}, nil
}

func isIndex(index, length float64) bool { return index >= 0 && index < length && length < 1<<31 }

// toIndices returns nil unless all the numbers are places on an axis of some length.
func toIndices(numbers []float64, length float64) []int32 {
	indices := memory.Make[int32](len(numbers))
	for i, number := range numbers {
		if !isIndex(number, length) {
			return nil
		}
		indices[i] = int32(number)
	}
	return indices
}

// expandPointers returns the row or column of up to count entries in a compressed matrix with so many rows or
// columns, of which number i has the entries from starts[i] up to starts[i+1].
func expandPointers(starts []float64, count int, length float64) []int32 {
	lines := memory.Make[int32](count)[:0]
	for i := 1; i < len(starts) && isIndex(float64(i-1), length); i++ {
		for len(lines) < count && float64(len(lines)) < starts[i] {
			lines = append(lines, int32(i-1))
		}
	}
	return lines
}
