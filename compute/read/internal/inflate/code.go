package inflate

import "math/bits"

// entry says what the next bits of a stream stand for. From its lowest bit, it has 8 bits for how many of them it
// uses, 4 for how many of those are the code and not an offset from the value, 4 flags, and 16 for the value.
type entry uint32

// The flags of an entry. Without any, it is a length or a distance.
const (
	isLiteral entry = 1 << (12 + iota)
	isLink          // the value is where the table for the rest of a long code starts
	isEnd           // of the block
	isInvalid
)

func (e entry) used() uint { return uint(e & 63) }

// number returns the value plus its offset, which is among the next bits.
func (e entry) number(next uint64) uint {
	return uint(e>>16) + uint(next&(1<<e.used()-1))>>(e>>8&15)
}

func newEntry(value, offsetBits int) entry { return entry(value<<16 | offsetBits) }

// withCode puts a code of some length before the offset.
func (e entry) withCode(length int) entry { return e + entry(length<<8+length) }

const (
	longestCode = 15
	// A table is indexed by so many bits, and has links for longer codes.
	literalBits, distanceBits, lengthCodeBits = 11, 8, 7
)

// table decodes a Huffman code. It has room for a linked table for every second symbol of either alphabet.
type table [1<<literalBits + 288/2<<(longestCode-literalBits)]entry

// The meanings of the symbols of the three alphabets, by section 3.2.5 of the RFC.
var literalSymbols, distanceSymbols, lengthCodeSymbols = func() (literals, distances, lengthCodes []entry) {
	for value := range 256 {
		literals = append(literals, newEntry(value, 0)|isLiteral)
	}
	literals = append(literals, isEnd)
	for i, length := 0, 3; i < 28; i++ {
		offsetBits := max(i/4-1, 0)
		literals = append(literals, newEntry(length, offsetBits))
		length += 1 << offsetBits
	}
	literals = append(literals, newEntry(longestMatch, 0), isInvalid, isInvalid)
	for i, distance := 0, 1; i < 30; i++ {
		offsetBits := max(i/2-1, 0)
		distances = append(distances, newEntry(distance, offsetBits))
		distance += 1 << offsetBits
	}
	for symbol := range 19 {
		lengthCodes = append(lengthCodes, newEntry(symbol, 0))
	}
	return literals, append(distances, isInvalid, isInvalid), lengthCodes
}()

// build fills the table of the canonical code in which symbol i has lengths[i] bits. It reports whether the code is
// complete, or else has no symbol, or only one of one bit.
func (t *table) build(indexBits int, lengths []uint8, symbols []entry) bool {
	var counts, nextCode [longestCode + 1]int
	for _, length := range lengths {
		counts[length]++
	}
	code, longest := 0, 0
	for length := 1; length <= longestCode; length++ {
		nextCode[length] = code << 1
		code = code<<1 + counts[length]
		if counts[length] > 0 {
			longest = length
		}
	}
	if code != 1<<longestCode && (longest > 1 || counts[1] > 1) {
		return false
	}
	first := t[:1<<indexBits]
	for i := range first {
		first[i] = isInvalid
	}
	free := len(first)
	for symbol, stored := range lengths {
		length := int(stored)
		if length == 0 {
			continue
		}
		index := int(bits.Reverse16(uint16(nextCode[length])) >> (16 - length))
		nextCode[length]++
		own, step := first, 1<<length
		if length > indexBits {
			link := &first[index%len(first)]
			size := 1 << (longest - indexBits)
			if *link == isInvalid {
				*link = newEntry(free, longest-indexBits).withCode(indexBits) | isLink
				free += size
			}
			own = t[*link>>16:][:size]
			index >>= indexBits
			step >>= indexBits
		}
		for ; index < len(own); index += step {
			own[index] = symbols[symbol].withCode(length)
		}
	}
	return true
}
