//go:build !(amd64 || arm64) || noasm

package kernel

func screenArcs(a *Arcs, sure, undecided, nodes []int32, out []Slots) (sureCount, undecidedCount int) {
	return screenArcsPlain(a, sure, undecided, nodes, out)
}

func spreadSets(a *Arcs, g *Generations, limit int) (steps int, reached uint64) {
	return spreadSetsPlain(a, g, limit)
}
