package hdf5

import (
	"bytes"
	"cmp"
	"context"

	"weft/compute/read/decode/array"
	"weft/internal/memory"
)

const valuesOfVariable = "the values of a variable"

// Dataset is an array whose last index runs fastest.
type Dataset struct {
	// Shape has no axes for a single value.
	Shape []int
	Class Class

	object   Object
	datatype datatype
}

// IsDataset reports whether the object holds an array.
func (o Object) IsDataset() bool { return o.has(layoutMessage) }

// Dataset describes the array that the object holds.
func (o Object) Dataset() (Dataset, error) {
	for _, m := range o.messages {
		if m.shared && m.kind != attributeMessage {
			return Dataset{}, unsupported("a named type or another shared description")
		}
	}
	space := o.open(dataspaceMessage)
	description := o.open(datatypeMessage)
	shape := space.dataspace()
	t := description.datatype()
	space.require(!description.failed)
	return Dataset{Shape: shape, Class: t.class, object: o, datatype: t}, space.check("the size or type of a variable")
}

// Numbers returns the content of a dataset of Numbers. It may share memory with the file.
func (d Dataset) Numbers(ctx context.Context) (array.Stored, error) {
	if d.Class != Numbers {
		return array.Stored{}, unsupported("values that are not ordinary numbers")
	}
	data, err := d.content(ctx)
	return array.Stored{Element: d.datatype.element, Data: data}, err
}

// References returns the objects to which a dataset of References points.
func (d Dataset) References(ctx context.Context) ([]Address, error) {
	if d.Class != References {
		return nil, unsupported("something other than references in a cell or struct")
	}
	data, err := d.content(ctx)
	if err != nil {
		return nil, err
	}
	f := d.object.file
	size := d.datatype.size
	addresses, err := array.Make[Address](f.budget, len(data)/size)
	for i := range addresses {
		addresses[i] = f.cursorOver(data[i*size:]).address()
	}
	return addresses, err
}

// The classes of layout.
const (
	compact = iota
	contiguous
	chunked
	virtual
)

// layout says where a dataset's content is.
type layout struct {
	class   int
	inline  []byte  // compact
	address Address // of contiguous data, or of the tree of chunks
	chunk   []int   // the shape of a chunk, then the size of a value
}

func (c *cursor) layout() (layout, error) {
	var l layout
	version := c.number(1)
	axes := 0
	if version < 3 {
		axes = c.number(1)
		l.class = c.number(1)
		c.take(5)
	} else {
		l.class = c.number(1)
	}
	switch {
	case version > 5:
		return l, unsupported("version %d of the data layout", version)
	case l.class == virtual:
		return l, unsupported("a virtual dataset")
	case l.class == chunked && version > 3:
		return l, unsupported("the chunk indexes of HDF5 1.10 and later")
	case l.class == chunked && version == 3:
		axes = c.number(1)
	}
	if l.class != compact {
		l.address = c.address()
	}
	for range axes {
		l.chunk = append(l.chunk, c.number(4))
	}
	if l.class == compact {
		sizeSize := 2
		if version < 3 {
			sizeSize = 4
		}
		l.inline = c.take(c.number(sizeSize))
	}
	c.require(l.class < virtual)
	return l, c.check(valuesOfVariable)
}

func (d Dataset) content(ctx context.Context) ([]byte, error) {
	f := d.object.file
	size := array.Count([]int{array.Count(d.Shape), d.datatype.size})
	if size == 0 {
		return nil, nil
	}
	if d.object.has(externalMessage) {
		return nil, unsupported("its values in another file")
	}
	l, err := d.object.open(layoutMessage).layout()
	if err != nil {
		return nil, err
	}
	var c *cursor
	switch {
	case l.class == compact:
		c = f.cursorOver(l.inline)
	case l.address == undefined:
		return d.fillValues(size)
	case l.class == contiguous:
		c = f.cursorAt(l.address)
	default:
		return d.fromChunks(ctx, l, size)
	}
	data := c.take(size)
	return data, c.check(valuesOfVariable)
}

// fillValues returns the content of a dataset to which nothing was written.
func (d Dataset) fillValues(size int) ([]byte, error) {
	budget := d.object.file.budget
	// Each value will be kept, so a dataset too large for that need not be unpacked.
	if err := cmp.Or(budget.CheckResult(size/d.datatype.size, 8), budget.SpendTemporary(size, 1)); err != nil {
		return nil, err
	}
	c := d.object.open(fillMessage)
	defined := false
	version := c.number(1)
	if version < 3 {
		c.take(2)
		defined = c.number(1) != 0
	} else {
		defined = c.number(1)&0x20 != 0
	}
	fill := c.take(c.number(4))
	if defined && len(fill) == d.datatype.size {
		return bytes.Repeat(fill, size/len(fill)), nil
	}
	return memory.Make[byte](size), nil
}
