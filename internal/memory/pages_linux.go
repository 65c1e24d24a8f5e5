package memory

import "golang.org/x/sys/unix"

// preferHugePages asks for pages of 2 MB, with which a new array takes far fewer page faults to fill.
func preferHugePages(array []byte) {
	_ = unix.Madvise(array, unix.MADV_HUGEPAGE) // It is only advice, which a system without such pages refuses.
}
