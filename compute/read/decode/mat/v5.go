package mat

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"

	"weft/compute/read/decode/array"
	"weft/compute/read/internal/limit"
	"weft/compute/task"
	"weft/internal/memory"
)

// The classes of array, and the flags that share their word.
const (
	mxCELL     = 1
	mxSTRUCT   = 2
	mxOBJECT   = 3
	mxCHAR     = 4
	mxSPARSE   = 5
	mxDOUBLE   = 6
	mxUINT64   = 15
	mxFUNCTION = 16
	mxOPAQUE   = 17

	logicalFlag = 0x200
	complexFlag = 0x800
)

// decoder5 reads version 5.
type decoder5 struct {
	order  binary.ByteOrder
	budget *array.Budget
}

// file finds every variable before it reads any, so that a file that is cut
// short is refused at once and the variables can be unpacked in parallel.
func (d decoder5) file(ctx context.Context, data []byte) ([]value, error) {
	var variables []element
	subsystemItem := -1
	for at := headerSize; at < len(data); {
		if len(data)-at < tagSize {
			return nil, cutShort(len(data), at+tagSize)
		}
		code := d.order.Uint32(data[at:])
		end := at + tagSize + int(d.order.Uint32(data[at+4:]))
		if code != miMATRIX && code != miCOMPRESSED {
			return nil, damaged(fmt.Sprintf("no variable starts at byte %d, where one should", at))
		}
		if end > len(data) {
			return nil, cutShort(len(data), end)
		}
		if err := d.budget.SpendResult(1, valueSize); err != nil {
			return nil, err
		}
		if uint64(at) == d.order.Uint64(data[subsystemAt:]) {
			subsystemItem = len(variables)
		}
		variables = append(variables, element{code: code, data: data[at+tagSize : end]})
		at = end
	}
	values := make([]value, len(variables))
	inflaters := make([]array.Inflater, task.Workers(ctx))
	return values, task.Each(ctx, len(variables), func(ctx context.Context, worker, item int) (err error) {
		variable := variables[item]
		if item == subsystemItem {
			values[item] = subsystem()
			return nil
		}
		if variable.code == miCOMPRESSED {
			variable, err = d.inflate(ctx, &inflaters[worker], variable.data)
			if err != nil {
				return err
			}
		}
		values[item], err = d.matrix(ctx, variable, 0)
		return err
	})
}

func (d decoder5) inflate(ctx context.Context, z *array.Inflater, packed []byte) (element, error) {
	if err := z.Start(packed); err != nil {
		return element{}, err
	}
	var tag [tagSize]byte
	if err := z.Fill(ctx, tag[:]); err != nil {
		return element{}, err
	}
	size := int(d.order.Uint32(tag[4:]))
	if size/limit.Inflation > len(packed) {
		return element{}, array.ErrInflate
	}
	if err := d.budget.SpendTemporary(size, 1); err != nil {
		return element{}, err
	}
	data := memory.Make[byte](size)
	if err := z.Fill(ctx, data); err != nil {
		return element{}, err
	}
	return element{code: d.order.Uint32(tag[:]), data: data}, z.Finish()
}

// matrix reads an array of any class that lies within depth cells and structs.
func (d decoder5) matrix(ctx context.Context, whole element, depth int) (value, error) {
	if whole.code != miMATRIX {
		return value{}, damaged("an array is missing or incomplete")
	}
	if len(whole.data) == 0 {
		return empty([]int{0, 0}), ctx.Err()
	}
	parts := &elements{order: d.order, rest: whole.data}
	flags := parts.word()
	var shape []int
	if flags&0xff != mxOPAQUE {
		shape = parts.shape()
	}
	name := parts.text()
	if parts.err != nil {
		return value{}, parts.err
	}
	v, err := d.content(ctx, parts, flags, shape, depth)
	v.Name = name
	return v, cmp.Or(parts.err, err, ctx.Err())
}

func (d decoder5) content(ctx context.Context, parts *elements, flags uint32, shape []int, depth int) (value, error) {
	class := flags & 0xff
	switch {
	case class == mxCELL:
		return d.container(ctx, parts, value{Variable: array.Variable{Shape: shape}, form: cell}, depth)
	case class == mxSTRUCT:
		fields, err := d.fieldNames(parts)
		if err != nil {
			return value{}, err
		}
		v := value{Variable: array.Variable{Shape: shape}, form: structure, fields: fields}
		return d.container(ctx, parts, v, depth)
	case class == mxOBJECT:
		return unusable(shape, describeObject(parts.text())), nil
	case class == mxOPAQUE:
		parts.next() // The object system, such as "MCOS", comes before the class.
		return unusable(nil, describeObject(parts.text())), nil
	case class == mxFUNCTION:
		return unusable(shape, functionHandle), nil
	case flags&complexFlag != 0:
		return unusable(shape, complexNumbers), nil
	case class == mxCHAR:
		part := parts.next()
		if part.code == miUTF8 {
			return textFromUTF8(ctx, d.budget, shape, part.data)
		}
		return text(ctx, d.budget, shape, parts.numbersIn(part))
	case class == mxSPARSE:
		c := compressedColumns{rows: parts.numbers(), starts: parts.numbers(), values: parts.numbers()}
		if flags&logicalFlag != 0 && len(c.values.Data) <= c.rows.Len() {
			c.values.Kind = array.Uint8 // MATLAB writes a byte for each, but tags them as doubles.
		}
		return c.decode(ctx, d.budget, shape)
	case class >= mxDOUBLE && class <= mxUINT64:
		return dense(ctx, d.budget, shape, parts.numbers())
	default:
		return unusable(shape, fmt.Sprintf("a MATLAB value of the unknown class %d", class)), nil
	}
}

func (d decoder5) fieldNames(parts *elements) ([]string, error) {
	width := int(parts.word())
	names := parts.next().data
	if width == 0 {
		return nil, nil
	}
	fields, err := array.Make[string](d.budget, len(names)/width)
	for i := range fields {
		fields[i] = array.Text(names[i*width:][:width])
	}
	return fields, err
}

// container reads the items of a cell or struct array.
func (d decoder5) container(ctx context.Context, parts *elements, v value, depth int) (value, error) {
	if v.itemCount() > len(parts.rest)/tagSize {
		return v, damaged("a cell or struct holds fewer items than it declares")
	}
	return v.withItems(d.budget, depth, func(int) (value, error) { return d.matrix(ctx, parts.next(), depth+1) })
}
