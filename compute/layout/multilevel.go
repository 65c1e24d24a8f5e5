package layout

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r2"

	"weft/compute/network"
	"weft/compute/task"
)

// level is a connected network whose nodes may each stand for several nodes of a finer level.
type level struct {
	masses  []float64
	springs [][]spring
}

// spring is a link, seen from one of its ends. Its stiffness counts the links that it stands for.
type spring struct {
	to        int32
	stiffness float32
}

func finestLevel(g *network.Network) level {
	l := level{masses: slices.Repeat([]float64{1}, g.Nodes), springs: make([][]spring, g.Nodes)}
	for i, from := range g.From {
		to := g.To[i]
		l.springs[from] = append(l.springs[from], spring{to: to, stiffness: 1})
		l.springs[to] = append(l.springs[to], spring{to: from, stiffness: 1})
		l.masses[from]++
		l.masses[to]++
	}
	return l
}

// coarsen merges each node with the neighbour to which it is tied most for their masses. It prefers one that is
// still single, so that about half the nodes remain. It also returns the merged node of each node.
func (l level) coarsen(random *rand.Rand) (coarse level, parent []int32) {
	const single = -1
	parent = slices.Repeat([]int32{single}, len(l.masses))
	var members [][]int32
	for _, node := range random.Perm(len(l.masses)) {
		if parent[node] != single {
			continue
		}
		var partner int32
		best := 0.0
		for _, s := range l.springs[node] {
			mass := l.masses[s.to]
			if parent[s.to] != single {
				mass = 4 * coarse.masses[parent[s.to]]
			}
			if tie := float64(s.stiffness) / mass; tie > best {
				partner, best = s.to, tie
			}
		}
		if parent[partner] == single {
			parent[partner] = int32(len(members))
			members = append(members, []int32{partner})
			coarse.masses = append(coarse.masses, l.masses[partner])
		}
		merged := parent[partner]
		parent[node] = merged
		members[merged] = append(members[merged], int32(node))
		coarse.masses[merged] += l.masses[node]
	}
	coarse.springs = l.mergedSprings(members, parent)
	return coarse, parent
}

// mergedSprings returns the springs between sets of nodes.
func (l level) mergedSprings(members [][]int32, parent []int32) [][]spring {
	all := make([][]spring, len(members))
	sums := make([]float32, len(members))
	for merged, nodes := range members {
		var springs []spring
		for _, node := range nodes {
			for _, s := range l.springs[node] {
				to := parent[s.to]
				if int(to) == merged {
					continue
				}
				if sums[to] == 0 {
					springs = append(springs, spring{to: to})
				}
				sums[to] += s.stiffness
			}
		}
		for i, s := range springs {
			springs[i].stiffness = sums[s.to]
			sums[s.to] = 0
		}
		all[merged] = springs
	}
	return all
}

// layOut starts from the positions of a coarser level, and moves the nodes until their forces balance.
func (l level) layOut(ctx context.Context, random *rand.Rand) ([]r2.Vec, error) {
	const fewNodes = 12
	positions := make([]r2.Vec, len(l.masses))
	if len(positions) > fewNodes {
		coarse, parent := l.coarsen(random)
		coarsePositions, err := coarse.layOut(ctx, random)
		if err != nil {
			return nil, err
		}
		for node := range positions {
			positions[node] = coarsePositions[parent[node]]
		}
	}
	spacing := 1 / math.Sqrt(float64(len(positions)))
	for node, at := range positions {
		positions[node] = r2.Add(at, r2.Scale(spacing, r2.Vec{X: random.NormFloat64(), Y: random.NormFloat64()}))
	}
	return positions, l.relax(ctx, positions)
}

// relax moves each node by its force over its stiffness, with momentum, and within a limit that shrinks. All the
// forces of a step come from the positions before it, so the nodes can be taken in parallel.
func (l level) relax(ctx context.Context, positions []r2.Vec) error {
	const (
		leavesPerTask = 64
		momentum      = 0.7
	)
	n := len(positions)
	if n < 2 {
		return nil
	}
	steps := min(max(1_200_000/n, 40), 200)
	spacing := 1 / math.Sqrt(float64(n))
	// With this repulsion the links have a mean square length of about 1.
	repulsion := 1 / floats.Sum(l.masses)
	velocities := make([]r2.Vec, n)
	var tree quadtree
	for step := range steps {
		limit := 0.5 * math.Pow(spacing/2, float64(step)/float64(steps))
		tree.build(positions, l.masses)
		centre, gravity := l.gravity(positions)
		accelerate := func(b body, sources []pointMass) {
			force := r2.Scale(repulsion*b.mass, field(sources, b.at, spacing*spacing/16))
			stiffness := gravity * b.mass
			force = r2.Add(force, r2.Scale(stiffness, r2.Sub(centre, b.at)))
			for _, s := range l.springs[b.node] {
				force = r2.Add(force, r2.Scale(float64(s.stiffness), r2.Sub(positions[s.to], b.at)))
				stiffness += float64(s.stiffness)
			}
			velocity := r2.Add(r2.Scale(momentum, velocities[b.node]), r2.Scale(0.8/stiffness, force))
			velocities[b.node] = r2.Scale(limit/max(math.Sqrt(r2.Norm2(velocity)), limit), velocity)
		}
		parts := slices.Collect(slices.Chunk(tree.leaves, leavesPerTask))
		err := task.Each(ctx, len(parts), func(_ context.Context, _, part int) error {
			sources := make([]pointMass, 0, 256)
			for _, leaf := range parts[part] {
				sources = tree.sources(sources[:0], leaf)
				for _, b := range leaf {
					accelerate(b, sources)
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		for node, velocity := range velocities {
			positions[node] = r2.Add(positions[node], velocity)
		}
	}
	return nil
}

// gravity returns the centre of mass, and the stiffness of a spring that pulls each unit of mass towards it. That
// keeps loosely attached nodes within about three times the network's radius of gyration.
func (l level) gravity(positions []r2.Vec) (centre r2.Vec, stiffness float64) {
	const strength = 0.15
	total := floats.Sum(l.masses)
	for node, at := range positions {
		centre = r2.Add(centre, r2.Scale(l.masses[node]/total, at))
	}
	meanSquare := 0.0
	for node, at := range positions {
		meanSquare += l.masses[node] / total * r2.Norm2(r2.Sub(at, centre))
	}
	return centre, strength / meanSquare
}
