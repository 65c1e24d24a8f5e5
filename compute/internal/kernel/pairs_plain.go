//go:build !(amd64 || arm64) || noasm

package kernel

func accelerated() []Pairs { return nil }
