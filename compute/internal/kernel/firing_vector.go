//go:build (amd64 || arm64) && !noasm

package kernel

func screenArcs(a *Arcs, sure, undecided, nodes []int32, out []Slots) (sureCount, undecidedCount int) {
	if hasFiringVectors() {
		return screenArcsVector(a, &sure[0], &undecided[0], nodes, &out[0])
	}
	return screenArcsPlain(a, sure, undecided, nodes, out)
}

func spreadSets(a *Arcs, g *Generations, limit int) (steps int, reached uint64) {
	if hasFiringVectors() {
		return spreadSetsVector(a, g, limit, a.Gain*drawScale)
	}
	return spreadSetsPlain(a, g, limit)
}

//go:noescape
func screenArcsVector(a *Arcs, sure, undecided *int32, nodes []int32, out *Slots) (sureCount, undecidedCount int)

//go:noescape
func spreadSetsVector(a *Arcs, sets *Generations, limit int, scale float64) (steps int, reached uint64)
