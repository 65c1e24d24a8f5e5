package layout

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
	"pgregory.net/rapid"

	"weft/compute/network"
	"weft/compute/task"
)

// planted returns a network in which node i belongs to group i%groups, and one link in twenty leaves its group.
func planted(nodes, links, groups int) *network.Network {
	random := task.Seed(1).Rand()
	g := &network.Network{Nodes: nodes, Weight: slices.Repeat([]float64{1}, links)}
	for g.Links() < links {
		from, to := random.IntN(nodes), random.IntN(nodes)
		if g.Links()%20 != 0 {
			to += from%groups - to%groups
		}
		if from != to {
			g.From = append(g.From, int32(from))
			g.To = append(g.To, int32(to))
		}
	}
	return g
}

func distanceBetween(a, b r2.Vec) float64 { return r2.Norm(r2.Sub(a, b)) }

func TestTheQuadtreeAgreesWithTheSumOverAllBodies(t *testing.T) {
	t.Parallel()
	const n, softening = 2000, 1e-4
	random := task.Seed(1).Rand()
	positions := make([]r2.Vec, n)
	masses := make([]float64, n)
	for i := range positions {
		positions[i] = r2.Vec{X: random.NormFloat64(), Y: random.Float64()}
		masses[i] = 1 + random.ExpFloat64()
	}
	positions[1] = positions[0]
	var tree quadtree
	tree.build(positions, masses)
	fields := map[r2.Vec]r2.Vec{}
	for _, leaf := range tree.leaves {
		for _, b := range leaf {
			fields[b.at] = field(tree.sources(nil, leaf), b.at, softening)
		}
	}
	var wrong, total float64
	for _, at := range positions {
		var want r2.Vec
		for j, other := range positions {
			offset := r2.Sub(at, other)
			want = r2.Add(want, r2.Scale(masses[j]/(r2.Norm2(offset)+softening), offset))
		}
		wrong += distanceBetween(fields[at], want)
		total += r2.Norm(want)
	}
	if !(wrong < 0.05*total) {
		t.Errorf("the mean error is %.3f of the mean force", wrong/total)
	}
}

func TestALargeLayoutSeparatesGroupsAlikeOnAnyNumberOfCores(t *testing.T) {
	t.Parallel()
	const groups = 5
	g := planted(1100, 6000, groups)
	positions, err := Force(task.WithWorkers(t.Context(), 1), g, 1)
	again, _ := Force(task.WithWorkers(t.Context(), 3), g, 1)
	if err != nil || !slices.Equal(positions, again) {
		t.Fatal("the layout depends on the workers", err)
	}
	among := 0
	for node, at := range positions {
		nearest := (node + 1) % g.Nodes
		for other, there := range positions {
			if other != node && distanceBetween(at, there) < distanceBetween(at, positions[nearest]) {
				nearest = other
			}
		}
		if nearest%groups == node%groups {
			among++
		}
	}
	if among < g.Nodes*95/100 {
		t.Errorf("only %d of %d nodes lie next to one of their group", among, g.Nodes)
	}
}

func TestEveryNodeGetsAPlaceOfItsOwn(t *testing.T) {
	t.Parallel()
	star := &network.Network{Nodes: 600, From: make([]int32, 598), Weight: slices.Repeat([]float64{1}, 598)}
	for leaf := range int32(598) {
		star.To = append(star.To, leaf+1)
	}
	for _, g := range []*network.Network{{}, rings(1), rings(1, 5, 1, 600), star} {
		positions, err := Force(t.Context(), g, 1)
		distinct := map[r2.Vec]bool{}
		for _, at := range positions {
			distinct[at] = !math.IsNaN(at.X + at.Y)
			if !distinct[at] {
				t.Fatalf("a node of %d lies at %v", g.Nodes, at)
			}
		}
		if err != nil || len(distinct) != g.Nodes {
			t.Errorf("%d nodes have %d places: %v", g.Nodes, len(distinct), err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Force(ctx, star, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestGroupsNeverOverlap(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		groupOf := rapid.SliceOfN(rapid.Int32Range(-1, 20), 1, 80).Draw(t, "groups")
		positions := Grouped(&network.Network{Nodes: len(groupOf)}, groupOf)
		for a := range positions {
			for b := range a {
				if !(distanceBetween(positions[a], positions[b]) > 0.7) {
					t.Fatalf("%v is next to %v", positions[a], positions[b])
				}
			}
		}
	})
}

func TestCoordinatesComeFromAttributes(t *testing.T) {
	t.Parallel()
	column := func(name, values string) network.Attribute {
		return network.ParseAttribute(name, strings.Split(values, ","))
	}
	plane := network.Attributes{column("X", "0,12,"), column("y", "0,6,1")}
	c, ok := FromAttributes(plane)
	if !ok || c.Missing != 1 || !slices.Equal(c.Positions, []r2.Vec{{}, {X: 12, Y: 6}, {X: 6, Y: -1}}) {
		t.Errorf("got %+v", c)
	}
	c, _ = FromAttributes(plane.With(column("lon", "10,20,30"), column("Lat", "50,70,60")))
	if distanceBetween(c.Positions[1], r2.Vec{X: 10, Y: 70}) > 1e-9 { // cos 60° = 1/2
		t.Errorf("got %+v", c)
	}
	if _, ok := FromAttributes(network.Attributes{column("x", "1,1"), column("y", "2,2")}); ok {
		t.Error("nodes that coincide have coordinates")
	}
}

// BenchmarkForce has the size of the collaboration network astro-ph.
func BenchmarkForce(b *testing.B) {
	g := planted(16_000, 121_000, 40)
	for b.Loop() {
		if _, err := Force(b.Context(), g, 1); err != nil {
			b.Fatal(err)
		}
	}
}
