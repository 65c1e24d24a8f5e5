package parcellation

import (
	"math"
	"slices"
)

// Slice is a plane through the mean image of a scan, with its parcels. Its cells are in rows from the top.
type Slice struct {
	View          string // sagittal, coronal or axial
	Columns, Rows int
	// Brightness runs from 0 to 255.
	Brightness []uint8
	// Parcels has 1 + the parcel of each cell, or 0.
	Parcels []uint16
}

// slicePlane is where a slice lies.
type slicePlane struct {
	view   string
	voxels []int32 // the nearest to each cell, or -1
}

// planeCells is the number of cells along each side of a plane.
const planeCells = 96

// middlePlanes returns the planes of [Extraction.Slices].
func middlePlanes(parcels Image) ([]slicePlane, error) {
	low, high := parcels.bounds()
	side := 1.3 * max(high[0]-low[0], high[1]-low[1], high[2]-low[2], 1)
	var planes []slicePlane
	for _, view := range []struct {
		name                 string
		across, up, straight int // the axes of space
		// offset moves the plane from the middle, as a fraction of the side.
		offset float64
	}{
		{name: "sagittal", across: 1, up: 2, straight: 0, offset: -0.1}, // The midline has no parcels.
		{name: "coronal", across: 0, up: 2, straight: 1},
		{name: "axial", across: 0, up: 1, straight: 2},
	} {
		grid := Grid{Shape: [3]int{planeCells, planeCells, 1}}
		for axis := range 3 {
			grid.Affine[axis][3] = (low[axis] + high[axis]) / 2
		}
		grid.Affine[view.across][0] = side / planeCells
		grid.Affine[view.across][3] -= side / 2
		grid.Affine[view.up][1] = -side / planeCells
		grid.Affine[view.up][3] += side / 2
		grid.Affine[view.straight][2] = 1
		grid.Affine[view.straight][3] += view.offset * side
		voxels, err := parcels.nearestTo(grid)
		if err != nil {
			return nil, err
		}
		planes = append(planes, slicePlane{view: view.name, voxels: voxels})
	}
	return planes, nil
}

// bounds returns the corners of the box around the voxels that are not 0, in millimetres.
func (im Image) bounds() (low, high [3]float64) {
	first := true
	for voxel, parcel := range im.Values {
		if parcel == 0 {
			continue
		}
		place := im.Affine.Apply(im.indices(voxel))
		if first {
			low, high = place, place
			first = false
		}
		for axis, position := range place {
			low[axis] = min(low[axis], position)
			high[axis] = max(high[axis], position)
		}
	}
	return low, high
}

// slice shows the mean of so many volumes in a plane.
func (m *masker) slice(p slicePlane, volumes int) Slice {
	mean := valuesAt(m.magnitudes, p.voxels)
	for cell := range mean {
		mean[cell] /= float32(volumes)
	}
	sorted := slices.Sorted(slices.Values(mean))
	white := max(sorted[len(sorted)*995/1000], math.SmallestNonzeroFloat32)
	s := Slice{View: p.view, Columns: planeCells, Rows: planeCells}
	for cell, parcel := range valuesAt(m.parcels.Values, p.voxels) {
		s.Brightness = append(s.Brightness, uint8(255*min(mean[cell]/white, 1)))
		s.Parcels = append(s.Parcels, uint16(parcel))
	}
	return s
}
