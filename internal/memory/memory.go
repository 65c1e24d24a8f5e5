// Package memory allocates the arrays that are large enough to decide a program's peak memory, and
// checks that they fit.
package memory

import (
	"runtime/debug"
	"unsafe"
)

// Large is the size in bytes from which one more copy of an array matters.
const Large = 128 << 20

// Tidy returns unused memory to the system, if the data at hand take so many bytes as to be large. The garbage
// collector would otherwise leave the earlier copies of a long recording in place, and double the peak.
func Tidy(bytes int) {
	if bytes >= Large {
		debug.FreeOSMemory()
	}
}

// Make returns a slice of n zero items, after calling [Tidy].
func Make[T any](n int) []T {
	Tidy(bytesOf[T](n))
	return allocate[T](n)
}

func allocate[T any](n int) []T {
	bytes := bytesOf[T](n)
	items := make([]T, n)
	const severalHugePages = 4 << 20
	if bytes >= severalHugePages {
		preferHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&items[0])), bytes))
	}
	return items
}

func bytesOf[T any](n int) int {
	var item T
	return n * int(unsafe.Sizeof(item))
}
