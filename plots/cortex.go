package plots

import (
	"cmp"
	"math"
	"slices"
	"sync"
)

// CortexMesh is the inflated surface of a hemisphere, centred on the origin. Its axes point to the right,
// the front and the top.
type CortexMesh struct {
	Vertices [][3]float32
	Faces    [][3]uint16
	// Depth is positive in a sulcus.
	Depth []float32
	// Regions has the region of each vertex, or -1.
	Regions []int
}

// Cortex is both hemispheres, divided into regions. It keeps its views, so that each map on it is quick to draw.
type Cortex struct {
	// views has, for each of viewWidths, the left lateral, left medial, right medial and right lateral view.
	views [len(viewWidths)]func() [4]*cortexView
}

// viewWidths are the numbers of samples across a view, at each level of detail.
var viewWidths = [...]int{320, 640, 1500}

// The part of a mesh's space that a view shows.
const (
	viewLength, viewHeight = 220.0, 150.0
	viewAspect             = viewLength / viewHeight
)

// NewCortex prepares the hemispheres for drawing.
func NewCortex(left, right CortexMesh) *Cortex {
	shaded := sync.OnceValue(func() [2]shadedMesh { return [2]shadedMesh{left.shaded(), right.shaded()} })
	c := &Cortex{}
	for level, width := range viewWidths {
		c.views[level] = sync.OnceValue(func() (views [4]*cortexView) {
			meshes := shaded()
			var group sync.WaitGroup
			for i := range views {
				fromRight := float32(2*(i%2) - 1)
				group.Go(func() { views[i] = meshes[i/2].view(width, fromRight) })
			}
			group.Wait()
			return views
		})
	}
	return c
}

// viewsFor returns views that have enough samples for a width in pixels.
func (c *Cortex) viewsFor(pixels float64) [4]*cortexView {
	level := 0
	for level+1 < len(viewWidths) && float64(viewWidths[level]) < 1.6*pixels {
		level++
	}
	return c.views[level]()
}

// share is the part of a vertex's neighbourhood that lies in a region.
type share struct {
	region int16
	weight float32
}

func addShare(shares []share, s share) []share {
	for i := range shares {
		if shares[i].region == s.region {
			shares[i].weight += s.weight
			return shares
		}
	}
	return append(shares, s)
}

// shadedMesh has what is interpolated across the faces of a mesh.
type shadedMesh struct {
	CortexMesh
	normals [][3]float32
	// shares are each vertex's regions after smoothing. Borders lie where two are equal, and so are smooth.
	shares [][]share
}

func (m CortexMesh) shaded() shadedMesh {
	const smoothings, maxShares = 2, 4
	s := shadedMesh{CortexMesh: m, normals: make([][3]float32, len(m.Vertices))}
	neighbours := make([][]uint16, len(m.Vertices))
	for _, face := range m.Faces {
		a, b, c := m.Vertices[face[0]], m.Vertices[face[1]], m.Vertices[face[2]]
		for corner, vertex := range face {
			neighbours[vertex] = append(neighbours[vertex], face[(corner+1)%3])
			for axis := range 3 {
				p, q := (axis+1)%3, (axis+2)%3
				s.normals[vertex][axis] += (b[p]-a[p])*(c[q]-a[q]) - (b[q]-a[q])*(c[p]-a[p])
			}
		}
	}
	for _, region := range m.Regions {
		s.shares = append(s.shares, []share{{region: int16(region), weight: 1}})
	}
	for range smoothings {
		smoothed := make([][]share, len(s.shares))
		for vertex, around := range neighbours {
			var sum []share
			for _, other := range append(around, uint16(vertex)) {
				for _, part := range s.shares[other] {
					sum = addShare(sum, share{region: part.region, weight: part.weight / float32(len(around)+1)})
				}
			}
			slices.SortStableFunc(sum, func(a, b share) int { return cmp.Compare(b.weight, a.weight) })
			smoothed[vertex] = sum[:min(len(sum), maxShares)]
		}
		s.shares = smoothed
	}
	return s
}

// cortexView is a hemisphere seen from one side, as a grid of samples with row 0 at the top.
type cortexView struct {
	width, height int
	samples       []cortexSample
}

type cortexSample struct {
	// region is -1 for cortex without a region, and offCortex beside the brain.
	region int16
	// light is the brightness of the surface, and sulcus runs from a gyrus to a sulcus.
	light, sulcus uint8
	// clearance is the half-width of a square around the sample that lies within its region.
	clearance uint8
}

const offCortex = -2

func (v *cortexView) regionAt(x, y int) int16 {
	if x < 0 || y < 0 || x >= v.width || y >= v.height {
		return offCortex
	}
	return v.samples[y*v.width+x].region
}

// view projects the mesh as seen from the right, if side is 1, or from the left, if it is -1.
func (m shadedMesh) view(width int, side float32) *cortexView {
	v := &cortexView{width: width, height: int(float64(width) / viewAspect)}
	v.samples = slices.Repeat([]cortexSample{{region: offCortex}}, v.width*v.height)
	nearness := slices.Repeat([]float32{-math.MaxFloat32}, len(v.samples))
	scale := float32(width) / viewLength
	for _, face := range m.Faces {
		var x, y, near, light, depth [3]float32
		for corner, vertex := range face {
			position := m.Vertices[vertex]
			x[corner] = (viewLength/2+side*position[1])*scale - 0.5
			y[corner] = (viewHeight/2-position[2])*scale - 0.5
			near[corner] = side * position[0]
			light[corner] = lighting(m.normals[vertex], side)
			depth[corner] = m.Depth[vertex]
		}
		area := (x[1]-x[0])*(y[2]-y[0]) - (x[2]-x[0])*(y[1]-y[0])
		if area >= 0 {
			continue // it faces away
		}
		const slack = -1e-4
		for row := max(int(min(y[0], y[1], y[2])), 0); row <= min(int(max(y[0], y[1], y[2])), v.height-1); row++ {
			lastColumn := min(int(max(x[0], x[1], x[2])), width-1)
			for column := max(int(min(x[0], x[1], x[2])), 0); column <= lastColumn; column++ {
				dx, dy := float32(column)-x[0], float32(row)-y[0]
				b := (dx*(y[2]-y[0]) - (x[2]-x[0])*dy) / area
				c := ((x[1]-x[0])*dy - dx*(y[1]-y[0])) / area
				w := barycentric{1 - b - c, b, c}
				at := row*width + column
				if w[0] < slack || b < slack || c < slack || w.blend(near) < nearness[at] {
					continue
				}
				nearness[at] = w.blend(near)
				v.samples[at] = cortexSample{
					region: m.regionWithin(face, w),
					light:  toByte(w.blend(light)),
					sulcus: toByte(0.5 + 1.4*w.blend(depth)),
				}
			}
		}
	}
	v.measureClearance()
	return v
}

// measureClearance passes over the samples once in each direction, as in Rosenfeld and Pfaltz's distance transform.
func (v *cortexView) measureClearance() {
	// reach returns the clearance that a sample's neighbours on one side allow it.
	reach := func(at, step int) uint8 {
		least := uint8(math.MaxUint8 - 1)
		for _, offset := range [...]int{1, v.width - 1, v.width, v.width + 1} {
			other := &v.samples[at+step*offset]
			if other.region != v.samples[at].region {
				return 0
			}
			least = min(least, other.clearance)
		}
		return least + 1
	}
	// No row of a view has cortex at its ends, so the samples can be taken as one line.
	first, last := v.width+1, len(v.samples)-v.width-2
	for at := first; at <= last; at++ {
		if v.samples[at].region != offCortex {
			v.samples[at].clearance = reach(at, -1)
		}
	}
	for at := last; at >= first; at-- {
		if v.samples[at].clearance > 0 {
			v.samples[at].clearance = min(v.samples[at].clearance, reach(at, 1))
		}
	}
}

// barycentric is a point of a face, as the weights of its corners.
type barycentric [3]float32

func (w barycentric) blend(values [3]float32) float32 {
	return w[0]*values[0] + w[1]*values[1] + w[2]*values[2]
}

func toByte(fraction float32) uint8 { return uint8(min(max(fraction, 0), 1) * math.MaxUint8) }

// lighting is the brightness of a surface under a light a little above the viewer. It is nearly even
// where the surface faces the viewer, so that colours there match the colour bar.
func lighting(normal [3]float32, side float32) float32 {
	length := float32(math.Sqrt(float64(normal[0]*normal[0] + normal[1]*normal[1] + normal[2]*normal[2])))
	facing := max(0.96*side*normal[0]+0.28*normal[2], 0) / max(length, 1e-20)
	return 0.58 + 0.42*facing*(1.6-0.6*facing)
}

// regionWithin returns the region with the largest share at a point of a face.
func (m shadedMesh) regionWithin(face [3]uint16, w barycentric) int16 {
	first := m.shares[face[0]][0].region
	if m.shares[face[1]][0].region == first && m.shares[face[2]][0].region == first {
		return first
	}
	sum := make([]share, 0, 12)
	for corner, vertex := range face {
		for _, part := range m.shares[vertex] {
			sum = addShare(sum, share{region: part.region, weight: part.weight * w[corner]})
		}
	}
	return slices.MaxFunc(sum, func(a, b share) int { return cmp.Compare(a.weight, b.weight) }).region
}
