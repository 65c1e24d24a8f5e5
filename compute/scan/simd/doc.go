// Package simd computes on four series side by side, in double precision: the
// Fourier transform, and the sums from which the weights of edges are made.
//
// Each loop exists in plain Go, under a name ending in Plain, and that version is
// its specification. On amd64 processors with AVX2 and FMA, and on arm64, an assembly
// version runs instead, unless the build tag noasm is set. They agree but for rounding.
package simd
