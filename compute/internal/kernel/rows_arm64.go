//go:build !noasm

package kernel

// Every arm64 processor has NEON.
func hasRowVectors() bool { return true }
