package inflate

import (
	"encoding/binary"
	"errors"
	"io"
)

const (
	inputBytes = 64 << 10
	// headerBytes is more than the header of a block can take, and symbolBytes more than is loaded for a symbol.
	headerBytes, symbolBytes = 1024, 32
)

// input is a buffered stream of bits. Zeros follow its end, so that the decoder can test for that afterwards.
type input struct {
	bytes  [inputBytes + headerBytes]byte
	bit    uint // the place of the next one
	end    uint // of the bytes that were read
	source io.Reader
	err    error // of the source; io.EOF too
}

// wordAt returns at least 57 bits from a place on.
func (in *input) wordAt(bit uint) uint64 {
	return binary.LittleEndian.Uint64(in.bytes[bit/8:bit/8+8]) >> (bit % 8)
}

func (in *input) take(count uint) int {
	value := in.wordAt(in.bit) & (1<<count - 1)
	in.bit += count
	return int(value)
}

// fill reads until so many bytes are left, unless the source ends before.
func (in *input) fill(bytes uint) {
	if in.err != nil || in.bit/8+bytes <= in.end {
		return
	}
	in.end = uint(copy(in.bytes[:], in.bytes[in.bit/8:in.end]))
	in.bit %= 8
	for in.end < bytes && in.err == nil {
		var n int
		n, in.err = in.source.Read(in.bytes[in.end:inputBytes])
		in.end += uint(n)
	}
	if in.err != nil {
		clear(in.bytes[in.end:][:headerBytes])
	}
}

// isOverrun reports whether more bits were taken than there are.
func (in *input) isOverrun() bool { return in.bit > 8*in.end }

// Read passes over the rest of a byte that has been begun, and reads whole ones.
func (in *input) Read(p []byte) (int, error) {
	in.bit = (in.bit + 7) &^ 7
	in.fill(1)
	if in.bit/8 >= in.end {
		return 0, in.err
	}
	n := copy(p, in.bytes[in.bit/8:in.end])
	in.bit += 8 * uint(n)
	return n, nil
}

// ReadByte keeps the reader of a gzip header from adding a buffer, with which it would read beyond the header.
func (in *input) ReadByte() (byte, error) {
	var one [1]byte
	_, err := in.Read(one[:])
	return one[0], err
}

// readFull reads bytes that the stream must have.
func (in *input) readFull(p []byte) error {
	_, err := io.ReadFull(in, p)
	return unexpected(err)
}

func unexpected(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}
