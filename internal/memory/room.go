package memory

import (
	"fmt"
	"math"
	"runtime/metrics"
	"sync"

	"github.com/shirou/gopsutil/v4/mem"

	"weft/internal/notation"
)

// Installed returns the computer's memory in bytes, or the largest int64 if that is unknown. Tests replace it.
var Installed = sync.OnceValue(func() int64 {
	stat, err := mem.VirtualMemory()
	if err != nil {
		return math.MaxInt64
	}
	return int64(stat.Total)
})

// InUse returns the memory that the program's data took at the last garbage collection.
func InUse() int64 {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return int64(live[0].Value.Uint64())
}

// CheckFits returns an error if so many bytes in all are more than the computer has.
func CheckFits(bytes int64) error {
	if bytes <= Installed() {
		return nil
	}
	return fmt.Errorf("this needs about %s of memory, and this computer has %s; use smaller data, or a larger computer",
		notation.Bytes(bytes), notation.Bytes(Installed()))
}

// CheckRoom returns an error if a large array of some bytes does not fit beside the data that are in use. It
// calls [Tidy] to find out what those take.
func CheckRoom(bytes int) error {
	if bytes < Large {
		return nil
	}
	Tidy(bytes)
	return CheckFits(InUse() + int64(bytes))
}

// MakeIfRoom is [Make] for an array whose size a file decides. It returns the error of [CheckRoom].
func MakeIfRoom[T any](n int) ([]T, error) {
	if err := CheckRoom(bytesOf[T](n)); err != nil {
		return nil, err
	}
	return allocate[T](n), nil
}
