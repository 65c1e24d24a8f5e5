package table

import (
	"encoding/binary"
	"math"
	"math/bits"

	"weft/compute/index"
)

// powerOfTen is 10^k, and 10^-k as a fraction of 64 bits times 2^-shift, rounded down.
type powerOfTen struct {
	whole      uint64 // up to k = 19
	reciprocal uint64
	shift      int
}

// powersOfTen holds those for which 5^k fits 63 bits.
var powersOfTen = func() (powers [28]powerOfTen) {
	fives := uint64(1)
	for k := range powers {
		length := bits.Len64(fives)
		reciprocal, _ := bits.Div64(1<<(length-1)-1, math.MaxUint64, fives)
		powers[k] = powerOfTen{whole: fives << k, reciprocal: reciprocal, shift: length + k - 1}
		fives *= 5
	}
	return powers
}()

const (
	// eachByte times a byte is a word of eight such bytes.
	eachByte = 0x0101010101010101
	// longestDecimal is the length up to which Decimal reads a number.
	longestDecimal = 32
)

// paddedNumber is a number and whatever follows it, so that eight bytes can be loaded from any of its places.
type paddedNumber [longestDecimal + 8]byte

// digitsAt returns eight bytes, in which the digits have become 0 to 9.
func (w *paddedNumber) digitsAt(at int) uint64 {
	return binary.LittleEndian.Uint64(w[at:]) ^ '0'*eachByte
}

// Decimal reads the numbers that nearly all files hold, such as 12, -0.5 and 1.25e-03, with the given decimal
// mark. It gives what strconv.ParseFloat does, in a fraction of the time. For rarer ones, such as those of over
// 19 digits, ok is false. It is fastest if the text has spare capacity, which it loads but does not depend on.
func Decimal(text []byte, mark byte) (value float64, ok bool) {
	if len(text) == 0 || len(text) > longestDecimal {
		return 0, false
	}
	var w *paddedNumber
	if cap(text) >= len(w) {
		w = (*paddedNumber)(text[:len(w)])
	} else {
		w = new(paddedNumber)
		copy(w[:], text)
	}
	first := index.OneIf(w[0] == '-')
	count := len(text) - first
	word := w.digitsAt(first)
	whole := min(bits.TrailingZeros64(notDigits(word))/8, count)
	// Up to eight digits are read as one word, from which the mark is cut.
	decimals := count - whole - 1
	if decimals > 0 && count <= 9 && w[first+whole] == mark {
		before := uint64(1)<<(8*whole&63) - 1
		word = word&before | w.digitsAt(first+1)&^before
		count--
	} else if decimals >= 0 || count == 0 {
		return w.longDecimal(first, first+whole, len(text), mark)
	}
	word <<= (64 - 8*count) & 63
	if notDigits(word) != 0 {
		return w.longDecimal(first, first+whole, len(text), mark)
	}
	return withSign(float64(int64(joinDigits(word)))/exactPowersOfTen[max(decimals, 0)], first), true
}

// longDecimal reads the number that ends at end. It has a minus if first is 1, and then digits up to point or further.
func (w *paddedNumber) longDecimal(first, point, end int, mark byte) (value float64, ok bool) {
	const mostDigits = 19
	for point < end && w[point]-'0' <= 9 {
		point++
	}
	decimals := 0
	for letter := max(end-4, point); letter <= end-3; letter++ {
		if w[letter]|0x20 == 'e' {
			decimals, ok = w.negatedExponent(letter+1, end)
			if !ok {
				return 0, false
			}
			end = letter
		}
	}
	count := point - first
	digits := uint64(w[first] - '0')
	if count != 1 {
		digits, _ = w.appendDigits(0, first, point)
	}
	ok = count > 0
	if point < end {
		digits, ok = w.appendDigits(digits, point+1, end)
		ok = ok && w[point] == mark && end > point+1
		count += end - point - 1
		decimals += end - point - 1
	}
	for at := first; count > mostDigits && at < end && (w[at] == '0' || at == point); at++ {
		count -= index.OneIf(at != point) // Leading zeros take no room.
	}
	if !ok || count > mostDigits || decimals < 0 || decimals >= len(powersOfTen) {
		return 0, false
	}
	value, ok = overPowerOfTen(digits, decimals)
	return withSign(value, first), ok
}

// negatedExponent reads a sign and one or two digits.
func (w *paddedNumber) negatedExponent(from, to int) (exponent int, ok bool) {
	word := w.digitsAt(from+1) << ((64 - 8*(to-from-1)) & 63)
	const between = ',' // '+' and '-' are its neighbours in ASCII
	sign := int(w[from]) - between
	return sign * int(10*(word>>48&0xff)+word>>56), sign*sign == 1 && notDigits(word) == 0
}

// appendDigits appends some bytes to a number, and reports whether they are all digits.
func (w *paddedNumber) appendDigits(number uint64, from, to int) (uint64, bool) {
	var others uint64
	for ; to-from > 8; from += 8 {
		word := w.digitsAt(from)
		others |= notDigits(word)
		number = 1e8*number + joinDigits(word)
	}
	word := w.digitsAt(from) << uint(64-8*(to-from))
	return powersOfTen[to-from].whole*number + joinDigits(word), others|notDigits(word) == 0
}

// LeadingDigits reads the digits, up to eight, with which a text starts. It is fastest if that has spare capacity.
func LeadingDigits(text []byte) (number, length int) {
	var word uint64
	if cap(text) >= 8 {
		word = binary.LittleEndian.Uint64(text[:8])
	} else {
		var padded [8]byte
		copy(padded[:], text)
		word = binary.LittleEndian.Uint64(padded[:])
	}
	word ^= '0' * eachByte
	length = min(bits.TrailingZeros64(notDigits(word))/8, len(text))
	return int(joinDigits(word << uint(64-8*length))), length
}

// notDigits has its lowest set bit in the first byte of a word that is over 9, and is 0 if there is none.
func notDigits(word uint64) uint64 { return (word + 0x76*eachByte | word) & (0x80 * eachByte) }

// joinDigits returns the number of eight digits, by adding neighbouring digits, then pairs, then fours.
func joinDigits(word uint64) uint64 {
	word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return word * (10000<<32 + 1) >> 32
}

func withSign(magnitude float64, minus int) float64 {
	return math.Float64frombits(math.Float64bits(magnitude) | uint64(minus)<<63)
}

// exactPowersOfTen are those with which one division of a short number is correctly rounded.
var exactPowersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12}

// overPowerOfTen returns n/10^k, correctly rounded. A long number is multiplied by the reciprocal, as by Lemire
// (2021). The product has 63 or 64 bits and is too small by less than 2, so it fails only beside the middle between
// two floats.
func overPowerOfTen(n uint64, k int) (value float64, ok bool) {
	if k < len(exactPowersOfTen) && n < 1<<53 {
		return float64(int64(n)) / exactPowersOfTen[k], true
	}
	up := bits.LeadingZeros64(n | 1)
	product, _ := bits.Mul64(n<<(up&63), powersOfTen[k].reciprocal)
	middle := 512 + 512*(product>>63)
	const bias, fractionBits = 1023, 52
	scale := math.Float64frombits(uint64(bias+1-up-powersOfTen[k].shift) << fractionBits)
	return float64(int64(product>>1|min(n, 1))) * scale, (product+1-middle)&(2*middle-1) > 1
}
