package community

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"weft/compute/crosslink/fixture"
	"weft/compute/task"
)

// checkSettled fails if a node has more weight to another community, or to none,
// than to its own.
func checkSettled(t *rapid.T, labels []int32, weight func(i, j int) float64, margin float64) {
	for i, own := range labels {
		offers := map[int32]float64{}
		for j, community := range labels {
			if j != i {
				offers[community] += weight(i, j)
			}
		}
		for community, offer := range offers {
			if max(offer, 0) > offers[own]+margin {
				t.Fatalf("node %d has %v, and %d offers %v", i, offers[own], community, offer)
			}
		}
	}
}

func TestDenseFirstLevelLeavesNothingToMove(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, _ := drawSigned(t, dense)
		edges, rows := mover{matrix: m.dense, mostGroups: len(m.linked)}, m.dense.rows
		for seed := range task.Seed(2) { // the second run reuses the memory
			if err := edges.settle(t.Context(), seed.Rand()); err != nil {
				t.Fatal(err)
			}
		}
		labels := slices.Clone(edges.groupOf)
		for i, group := range labels {
			if group == alone {
				labels[i] = int32(-1 - i)
			}
		}
		checkSettled(t, labels, func(i, j int) float64 {
			if rows[i][j] != rows[j][i] {
				t.Fatalf("the matrix is not symmetric at %d, %d", i, j)
			}
			return float64(rows[i][j])
		}, 0)
	})
}

func TestSparseFirstLevelLeavesNothingToMove(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, links := drawSigned(t, sparse)
		b, _ := naiveModularity(links, m.gamma)
		n := len(m.linked)
		l := m.sparse.newLevel(identity(n), n)
		if err := l.settle(t.Context(), task.Seed(1).Rand()); err != nil {
			t.Fatal(err)
		}
		checkSettled(t, l.labels, func(i, j int) float64 { return b[m.linked[i]][m.linked[j]] }, 1e-4)
	})
}

// With a negative link in each of two pairs, B is −1 + 1/4 within a pair and 1/4
// between them, so each node belongs with one to which it has no link.
func TestUnlinkedNodesCanAttract(t *testing.T) {
	g := newGraph(4, listed([][]link{{{1, -1}}, {{0, -1}}, {{3, -1}}, {{2, -1}}}))
	g.attract = []float64{0.5, 0.5, 0.5, 0.5}
	p := Partition(fixture.Must(g.louvain(t.Context(), task.Seed(1).Rand())))
	if p.Count() != 2 || p[0] == p[1] || p[2] == p[3] {
		t.Errorf("got %v", p)
	}
}

// In a ring of 30 five-cliques, modularity is higher with neighbouring cliques
// paired than apart (Fortunato and Barthélemy 2007), which takes a second level.
func TestLouvainMergesARingOfCliques(t *testing.T) {
	const cliques, size = 30, 5
	lists := make([][]link, cliques*size)
	g := newGraph(len(lists), listed(lists))
	connect := func(a, b int32) {
		lists[a], lists[b] = append(lists[a], link{b, 1}), append(lists[b], link{a, 1})
		g.repel[a] += 1 / math.Sqrt(cliques*22)
		g.repel[b] += 1 / math.Sqrt(cliques*22)
	}
	for a := range int32(cliques * size) {
		for b := a - a%size; b < a; b++ {
			connect(a, b)
		}
		if a%size == size-1 {
			connect(a, (a+1)%(cliques*size))
		}
	}
	labels := fixture.Must(g.louvain(t.Context(), task.Seed(1).Rand()))
	for node, label := range labels {
		if label != labels[node-node%size] {
			t.Fatalf("a clique is split: %v", labels)
		}
	}
	if count := Partition(labels).Count(); count < 15 || count > 20 {
		t.Errorf("got %d communities", count)
	}
}
