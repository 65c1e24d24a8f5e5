package index

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
)

// Ranks returns the rank of each value, from 1 for the smallest. Tied values share the mean of their
// ranks. It costs O(n log n) at worst, and O(n) for values that differ in their leading digits.
func Ranks(values []float64) []float64 {
	ranks := slices.Clone(values)
	new(Ranker).Replace(ranks)
	return ranks
}

// Ranker ranks one list after another in the same working memory. Its zero value is ready for use.
type Ranker struct {
	// An item has the leading bits of a value's key, and then the value's index.
	items, spare []uint64
	starts       []int32 // by digit
}

// orderKey returns a number that sorts as the value does, with NaN first.
func orderKey(value float64) uint64 {
	if math.IsNaN(value) {
		return 0
	}
	key := math.Float64bits(value + 0) // −0 becomes 0
	return key ^ (uint64(int64(key)>>63) | 1<<63)
}

// Replace overwrites values with their [Ranks]. There must be fewer than 2³¹ of them.
func (r *Ranker) Replace(values []float64) {
	// A key has 12 bits of sign and exponent. With two more than the index has, few values agree in all of them.
	digitBits := min((14+bits.Len(uint(len(values)))+radixPasses-1)/radixPasses, maxDigitBits)
	indexMask := uint64(1)<<(64-radixPasses*digitBits) - 1
	r.items = slices.Grow(r.items[:0], len(values))
	for i, value := range values {
		r.items = append(r.items, orderKey(value)&^indexMask|uint64(i))
	}
	r.sortLeadingDigits(digitBits)
	for first := 0; first < len(values); {
		end := first + 1
		for end < len(values) && r.items[end]^r.items[first] <= indexMask {
			end++
		}
		if end == first+1 {
			values[r.items[first]&indexMask] = float64(end)
		} else {
			replaceAlike(values, r.items[first:end], indexMask, first)
		}
		first = end
	}
}

// replaceAlike ranks the items that agree in their leading bits, and follow so many smaller ones.
func replaceAlike(values []float64, items []uint64, indexMask uint64, smaller int) {
	slices.SortFunc(items, func(a, b uint64) int { return cmp.Compare(values[a&indexMask], values[b&indexMask]) })
	for first := 0; first < len(items); {
		end := first + 1
		for end < len(items) && values[items[end]&indexMask] == values[items[first]&indexMask] {
			end++
		}
		for _, tied := range items[first:end] {
			values[tied&indexMask] = float64(2*smaller+first+1+end) / 2
		}
		first = end
	}
}

const radixPasses, maxDigitBits = 3, 11

// sortLeadingDigits sorts the items by their first radixPasses digits of some bits, with a radix sort.
func (r *Ranker) sortLeadingDigits(digitBits int) {
	digitMask := uint64(1)<<digitBits - 1
	r.spare = slices.Grow(r.spare[:0], len(r.items))[:len(r.items)]
	r.starts = slices.Grow(r.starts[:0], 1<<digitBits)
	for shift := uint(64 - radixPasses*digitBits); shift < 64; shift += uint(digitBits) {
		next := r.starts[:digitMask+1]
		clear(next)
		for _, item := range r.items {
			next[item>>shift&digitMask]++
		}
		start := int32(0)
		for digit, count := range next {
			next[digit] = start
			start += count
		}
		sorted := r.spare
		for _, item := range r.items {
			at := &next[item>>shift&digitMask]
			sorted[*at] = item
			*at++
		}
		r.items, r.spare = sorted, r.items
	}
}
