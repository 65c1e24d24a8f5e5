//go:build !noasm

package kernel

func hasRowVectors() bool { return hasAVX2() }
