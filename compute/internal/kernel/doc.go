// Package kernel holds the inner loops of the pair search and of Louvain.
//
// Each loop exists in plain Go, under a name ending in Plain. On amd64 processors
// with AVX2 and FMA, and on arm64, an assembly version runs instead, unless the
// build tag noasm is set. The short loops on one series have no version for arm64.
// All versions give the same results, but for a rare last bit of a float.
//
// The pair search has several versions for each architecture. To add one, list its
// [PairKernel] in that architecture's function accelerated. The tests run all that
// [Available] returns. A setting such as GODEBUG=cpu.avx512f=off disables one.
package kernel
