//go:build !noasm

package kernel

// Every arm64 processor has NEON.
func hasFiringVectors() bool { return true }
