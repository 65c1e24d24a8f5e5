package layout

import "gonum.org/v1/gonum/spatial/r2"

// quadtree sums the repulsion of many bodies by the method of Barnes and Hut (1986). Unlike gonum's, it reuses its
// memory at each step of a layout, and takes bodies that coincide. The bodies of a leaf share one walk through the
// tree (Barnes 1990).
type quadtree struct {
	// cells are in depth-first order.
	cells []cell
	// bodies are in the order of the cells, and leaves divides them.
	bodies []body
	leaves [][]body
}

// pointMass is a body, or all the bodies of a cell at their centre of mass.
type pointMass struct {
	at   r2.Vec
	mass float64
}

type body struct {
	pointMass
	node int32
}

// cell is a square of the plane.
type cell struct {
	pointMass
	// farSquared is the squared distance beyond which the cell acts as one body.
	farSquared float64
	// next is the index of the first cell that is not within this one.
	next int32
	// leaf is the cell's index in the leaves, or −1 if it is divided.
	leaf int32
}

// openingAngle is the greatest ratio of a cell's side to its distance at which it acts as one body.
const openingAngle = 1.0

func (q *quadtree) build(positions []r2.Vec, masses []float64) {
	if len(q.bodies) != len(positions) {
		q.bodies = make([]body, len(positions))
		for i := range q.bodies {
			q.bodies[i] = body{pointMass: pointMass{mass: masses[i]}, node: int32(i)}
		}
	}
	for i := range q.bodies {
		q.bodies[i].at = positions[q.bodies[i].node]
	}
	box := Bounds(positions)
	q.cells, q.leaves = q.cells[:0], q.leaves[:0]
	q.add(q.bodies, box.Min, max(box.Size().X, box.Size().Y), 0)
}

// add appends the cell of the bodies in a square, and the cells within it.
func (q *quadtree) add(bodies []body, corner r2.Vec, side float64, depth int) {
	const maxDepth, leafSize = 32, 12
	if len(bodies) == 0 {
		return
	}
	index := len(q.cells)
	c := cell{pointMass: centreOfMass(bodies), farSquared: side * side / (openingAngle * openingAngle), leaf: -1}
	q.cells = append(q.cells, c)
	if len(bodies) > leafSize && depth < maxDepth {
		half := side / 2
		middle := r2.Add(corner, r2.Vec{X: half, Y: half})
		low, high := partition(bodies, func(at r2.Vec) bool { return at.Y < middle.Y })
		isLeft := func(at r2.Vec) bool { return at.X < middle.X }
		left, right := partition(low, isLeft)
		q.add(left, corner, half, depth+1)
		q.add(right, r2.Vec{X: middle.X, Y: corner.Y}, half, depth+1)
		left, right = partition(high, isLeft)
		q.add(left, r2.Vec{X: corner.X, Y: middle.Y}, half, depth+1)
		q.add(right, middle, half, depth+1)
	} else {
		q.cells[index].leaf = int32(len(q.leaves))
		q.leaves = append(q.leaves, bodies)
	}
	q.cells[index].next = int32(len(q.cells))
}

func centreOfMass(bodies []body) pointMass {
	var sum pointMass
	for _, b := range bodies {
		sum.at = r2.Add(sum.at, r2.Scale(b.mass, b.at))
		sum.mass += b.mass
	}
	return pointMass{at: r2.Scale(1/sum.mass, sum.at), mass: sum.mass}
}

// partition reorders bodies so that those for which isFirst is true come first.
func partition(bodies []body, isFirst func(at r2.Vec) bool) (first, second []body) {
	count := 0
	for i, b := range bodies {
		if isFirst(b.at) {
			bodies[i], bodies[count] = bodies[count], b
			count++
		}
	}
	return bodies[:count], bodies[count:]
}

// sources appends the masses that act on the bodies of a leaf: the cells that are far, with a margin for the leaf's
// radius, and the bodies of the other cells.
func (q *quadtree) sources(list []pointMass, leaf []body) []pointMass {
	centre, squaredRadius := centreOfMass(leaf).at, 0.0
	for _, b := range leaf {
		squaredRadius = max(squaredRadius, r2.Norm2(r2.Sub(b.at, centre)))
	}
	for i := 0; i < len(q.cells); {
		c := &q.cells[i]
		if r2.Norm2(r2.Sub(c.at, centre)) > c.farSquared+2*squaredRadius {
			list = append(list, c.pointMass)
			i = int(c.next)
			continue
		}
		if c.leaf >= 0 {
			for _, b := range q.leaves[c.leaf] {
				list = append(list, b.pointMass)
			}
		}
		i++
	}
	return list
}

// field returns Σⱼ mⱼ (x − xⱼ)/(|x − xⱼ|² + softening) at the position x. A source at x adds nothing.
func field(sources []pointMass, at r2.Vec, softening float64) (sum r2.Vec) {
	for _, s := range sources {
		dx, dy := at.X-s.at.X, at.Y-s.at.Y
		push := s.mass / (dx*dx + dy*dy + softening)
		sum.X += push * dx
		sum.Y += push * dy
	}
	return sum
}
