package inflate

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

// ErrDamaged reports a stream that is not valid, or does not match its checksum. One that is only cut short
// gives [io.ErrUnexpectedEOF].
var ErrDamaged = errors.New("the compressed data are damaged")

const (
	historyBytes = 32 << 10
	outputBytes  = historyBytes + 192<<10
	longestMatch = 258
	// copyBytes is how many bytes of a match are copied at a time, also beyond its end.
	copyBytes = 16
)

// Reader unpacks a DEFLATE stream. It takes about 300 kB, and is ready once it has been reset.
type Reader struct {
	// The arrays lie within the struct, so that the inner loop needs only one register for them all.
	in                  input
	literals, distances table
	out                 [outputBytes + longestMatch + copyBytes]byte
	progress
}

// progress is how far a stream has been unpacked.
type progress struct {
	read, written uint // places in the output
	inCodedBlock  bool
	storedLeft    uint // bytes of a block that is not compressed
	isLastBlock   bool
	hasFixedCodes bool  // the tables are those that the format defines
	err           error // io.EOF too
}

// Reset starts the stream in source, from which it may read beyond the stream's end.
func (r *Reader) Reset(source io.Reader) {
	r.in.source, r.in.err = source, nil
	r.in.bit, r.in.end = 0, 0
	r.progress = progress{}
}

func (r *Reader) Read(p []byte) (int, error) {
	for r.read == r.written && r.err == nil {
		if r.written >= outputBytes {
			r.written = uint(copy(r.out[:], r.out[r.written-historyBytes:r.written]))
			r.read = r.written
		}
		r.err = r.advance()
	}
	if r.read == r.written {
		return 0, r.err
	}
	n := copy(p, r.out[r.read:r.written])
	r.read += uint(n)
	return n, nil
}

// advance reads the header of a block, or some of its data.
func (r *Reader) advance() (err error) {
	r.in.fill(headerBytes)
	before := r.written
	switch {
	case r.inCodedBlock:
		err = r.decodeSymbols()
	case r.storedLeft > 0:
		var n int
		n, err = r.in.Read(r.out[r.written:min(r.written+r.storedLeft, outputBytes)])
		r.written += uint(n)
		r.storedLeft -= uint(n)
	case r.isLastBlock:
		return io.EOF
	default:
		err = r.startBlock()
	}
	if r.in.isOverrun() {
		r.written = before
		err = r.in.err
	}
	return unexpected(err)
}

func (r *Reader) startBlock() error {
	const stored, fixed, dynamic = 0, 1, 2
	r.isLastBlock = r.in.take(1) == 1
	switch r.in.take(2) {
	case stored:
		var size [4]byte
		if err := r.in.readFull(size[:]); err != nil {
			return err
		}
		r.storedLeft = uint(binary.LittleEndian.Uint16(size[:]))
		if r.storedLeft != uint(^binary.LittleEndian.Uint16(size[2:])) {
			return ErrDamaged
		}
		return nil
	case fixed:
		r.inCodedBlock = r.hasFixedCodes || r.buildTables(fixedLengths, len(literalSymbols))
		r.hasFixedCodes = true
	case dynamic:
		r.inCodedBlock = r.readCodes()
		r.hasFixedCodes = false
	}
	if !r.inCodedBlock {
		return ErrDamaged
	}
	return nil
}

// fixedLengths are those of the literals and then the distances, by section 3.2.6 of the RFC.
var fixedLengths = slices.Concat(bytes.Repeat([]byte{8}, 144), bytes.Repeat([]byte{9}, 112),
	bytes.Repeat([]byte{7}, 24), bytes.Repeat([]byte{8}, 8), bytes.Repeat([]byte{5}, 32))

func (r *Reader) buildTables(lengths []uint8, literals int) bool {
	return r.literals.build(literalBits, lengths[:literals], literalSymbols) &&
		r.distances.build(distanceBits, lengths[literals:], distanceSymbols)
}

// readCodes reads the lengths of a block's codes, by section 3.2.7 of the RFC, and reports whether they are valid.
func (r *Reader) readCodes() bool {
	const mostLiterals, mostDistances = 286, 30
	in := &r.in
	literals := in.take(5) + 257
	distances := in.take(5) + 1
	order := [...]int{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}
	var ofLengthCodes [len(order)]uint8
	for _, symbol := range order[:in.take(4)+4] {
		ofLengthCodes[symbol] = uint8(in.take(3))
	}
	codes := &r.distances // It is free until the lengths have been read.
	if literals > mostLiterals || distances > mostDistances ||
		!codes.build(lengthCodeBits, ofLengthCodes[:], lengthCodeSymbols) {
		return false
	}
	lengths := make([]uint8, 0, 2*mostLiterals)
	for len(lengths) < literals+distances {
		e := codes[in.wordAt(in.bit)%(1<<lengthCodeBits)]
		in.bit += e.used()
		length, repeats := uint8(e>>16), 1
		switch {
		case e == isInvalid || length == 16 && len(lengths) == 0:
			return false
		case length == 16:
			length, repeats = lengths[len(lengths)-1], 3+in.take(2)
		case length == 17:
			length, repeats = 0, 3+in.take(3)
		case length == 18:
			length, repeats = 0, 11+in.take(7)
		}
		for range repeats {
			lengths = append(lengths, length)
		}
	}
	return len(lengths) == literals+distances && r.buildTables(lengths, literals)
}

// decodeSymbols goes on until the block ends, the output is full or the input is nearly used up. The last bytes of
// the source get a call of their own, whose output can be dropped if it comes from beyond them.
func (r *Reader) decodeSymbols() error {
	in := &r.in
	bit, written := in.bit, r.written
	lastBit := 8 * in.end
	if bit+8*symbolBytes < lastBit {
		lastBit -= 8 * symbolBytes
	}
	// Each entry is looked up from the bits that the one before it leaves, while the next word is being loaded.
	e := r.literals[in.wordAt(bit)%(1<<literalBits)]
	for bit <= lastBit && written < outputBytes {
		next := in.wordAt(bit)
		if e&isLiteral != 0 {
			r.out[written] = byte(e >> 16)
			written++
			bit += e.used()
			next >>= e.used()
			e = r.literals[next%(1<<literalBits)]
			if e&isLiteral == 0 {
				continue
			}
			r.out[written] = byte(e >> 16)
			written++
			bit += e.used()
			e = r.literals[next>>e.used()%(1<<literalBits)]
			continue
		}
		if e&(isLink|isEnd|isInvalid) != 0 {
			if e&isLink != 0 {
				e = r.literals[e.number(next)]
				continue
			}
			in.bit, r.written = bit+e.used(), written
			r.inCodedBlock = false
			if e&isInvalid != 0 {
				return ErrDamaged
			}
			return nil
		}

		length := e.number(next)
		bit += e.used()
		e = r.distances[next>>e.used()%(1<<distanceBits)]
		next = in.wordAt(bit)
		if e&isLink != 0 {
			e = r.distances[e.number(next)]
		}
		distance := e.number(next)
		bit += e.used()
		if distance-1 >= written { // An invalid entry gives 0.
			in.bit, r.written = bit, written
			return ErrDamaged
		}
		e = r.literals[next>>e.used()%(1<<literalBits)]

		to := written
		written += length
		if distance < copyBytes {
			for ; to < written && to-(written-length) < 2*copyBytes; to++ {
				r.out[to] = r.out[to-distance]
			}
			distance = widened[distance]
		}
		for ; to < written; to += copyBytes {
			*(*[copyBytes]byte)(r.out[to : to+copyBytes]) = [copyBytes]byte(r.out[to-distance : to-distance+copyBytes])
		}
	}
	in.bit, r.written = bit, written
	return nil
}

// widened has, for each short distance, its largest multiple within two copies. Once so many bytes of a match have
// been written, the rest repeats at that distance too.
var widened = func() (multiples [copyBytes]uint) {
	for distance := uint(1); distance < copyBytes; distance++ {
		multiples[distance] = 2 * copyBytes / distance * distance
	}
	return multiples
}()
