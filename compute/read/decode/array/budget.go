package array

import (
	"fmt"
	"sync/atomic"
	"unsafe"

	"weft/internal/memory"
)

// Budget holds the decoding of one file to its Limits, and to the memory of the computer. Workers may share it.
//
// The memory of the result and the memory that is needed only while decoding are counted apart, and
// each may reach Limits.Bytes. A number in the result takes 8 bytes, however the file stores it.
type Budget struct {
	limits            Limits
	result, temporary atomic.Int64
}

// NewBudget returns a budget of which nothing is spent.
func NewBudget(limits Limits) *Budget { return &Budget{limits: limits} }

// SpendResult accounts for count items of size bytes in the result.
func (b *Budget) SpendResult(count, size int) error { return b.spend(&b.result, count, size) }

// CheckResult returns the error that SpendResult would, and spends nothing.
func (b *Budget) CheckResult(count, size int) error {
	return b.check(float64(b.result.Load()) + float64(count)*float64(size))
}

// SpendTemporary accounts for count items of size bytes that are needed only while decoding.
func (b *Budget) SpendTemporary(count, size int) error { return b.spend(&b.temporary, count, size) }

func (b *Budget) spend(spent *atomic.Int64, count, size int) error {
	total := float64(count) * float64(size)
	if total <= float64(b.limits.Bytes) {
		total = float64(spent.Add(int64(total)))
	}
	if err := b.check(total); err != nil {
		return err
	}
	return memory.CheckRoom(count * size)
}

func (b *Budget) check(total float64) error {
	if total > float64(b.limits.Bytes) {
		return fmt.Errorf("the file needs at least %s once unpacked, which is over the limit of %s; "+
			"save only the part that you need", formatBytes(total), formatBytes(float64(b.limits.Bytes)))
	}
	return nil
}

// CheckDepth checks that a struct, cell or group may lie within depth others.
func (b *Budget) CheckDepth(depth int) error {
	if depth >= b.limits.Depth {
		return fmt.Errorf("the file nests its variables more than %d deep, which is the limit; "+
			"save the array that you need as a variable of its own", b.limits.Depth)
	}
	return nil
}

// Make returns a slice of n items that count as part of the result, or nil if n is 0.
func Make[T any](b *Budget, n int) ([]T, error) {
	var item T
	err := b.SpendResult(n, int(unsafe.Sizeof(item)))
	if err != nil || n == 0 {
		return nil, err
	}
	return memory.Make[T](n), nil
}

// Append adds a variable to a list, and accounts for its name and its element of the list.
func (b *Budget) Append(list *[]Variable, v Variable) error {
	if err := b.SpendResult(1, int(unsafe.Sizeof(v))+len(v.Name)); err != nil {
		return err
	}
	*list = append(*list, v)
	return nil
}

func formatBytes(size float64) string {
	units := []string{"bytes", "kB", "MB", "GB", "TB"}
	for size >= 1024 && len(units) > 1 {
		size /= 1024
		units = units[1:]
	}
	return fmt.Sprintf("%.4g %s", size, units[0])
}
