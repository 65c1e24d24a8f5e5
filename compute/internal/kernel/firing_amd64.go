//go:build !noasm

package kernel

import "golang.org/x/sys/cpu"

func hasFiringVectors() bool { return cpu.X86.HasAVX2 && cpu.X86.HasBMI2 }
