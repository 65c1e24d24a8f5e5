package parcellation

import (
	"math"
	"slices"
)

// masker adds up the volumes of one scan within parcels.
type masker struct {
	// parcels holds 1 + the parcel of each of the scan's voxels, or 0.
	parcels  Image
	coverage []float64

	// members are the voxels that have a parcel, and shown those that lie in the planes. Both are in order.
	members, shown []int32
	planes         []slicePlane

	// sums and counts are those of each parcel in the present volume.
	sums, counts []float64
	// magnitudes sums the absolute values of each shown voxel over the volumes.
	magnitudes []float32
}

// newMasker resamples the atlas, and the mask unless that is nil, to the grid of a scan.
// Voxels where the mask is 0 or NaN belong to no parcel.
func (a *Atlas) newMasker(grid Grid, mask *Image) (*masker, error) {
	parcels, err := a.parcels.Resample(grid)
	if err != nil {
		return nil, err
	}
	var inside Image
	if mask != nil {
		inside, err = mask.Resample(grid)
		if err != nil {
			return nil, err
		}
	}
	m := &masker{
		parcels:    Image{Grid: grid, Values: make([]float32, grid.Voxels())},
		coverage:   make([]float64, len(a.Labels)),
		sums:       make([]float64, len(a.Labels)),
		counts:     make([]float64, len(a.Labels)),
		magnitudes: make([]float32, grid.Voxels()),
	}
	sizes := make([]float64, len(a.Labels))
	for voxel, value := range parcels.Values {
		if value == 0 {
			continue
		}
		parcel := int(value) - 1
		sizes[parcel]++
		if mask == nil || math.Abs(float64(inside.Values[voxel])) > 0 {
			m.parcels.Values[voxel] = value
			m.members = append(m.members, int32(voxel))
			m.coverage[parcel]++
		}
	}
	for parcel, size := range sizes {
		m.coverage[parcel] /= max(size, 1)
	}
	m.planes, err = middlePlanes(m.parcels)
	for _, p := range m.planes {
		m.shown = append(m.shown, p.voxels...)
	}
	slices.Sort(m.shown)
	m.shown = slices.Compact(m.shown)
	return m, err
}

// add takes the values of consecutive voxels of a volume. It leaves out NaN and infinite values.
func (m *masker) add(first int, values []float64) {
	for _, voxel := range between(m.members, first, first+len(values)) {
		if value := values[int(voxel)-first]; math.Abs(value) <= math.MaxFloat64 {
			parcel := int(m.parcels.Values[voxel]) - 1
			m.sums[parcel] += value
			m.counts[parcel]++
		}
	}
	for _, voxel := range between(m.shown, first, first+len(values)) {
		if magnitude := math.Abs(values[int(voxel)-first]); magnitude <= math.MaxFloat64 {
			m.magnitudes[voxel] += float32(magnitude)
		}
	}
}

// between returns those of some sorted voxels that are at least first and below end.
func between(voxels []int32, first, end int) []int32 {
	from, _ := slices.BinarySearch(voxels, int32(first))
	to, _ := slices.BinarySearch(voxels, int32(end))
	return voxels[from:to]
}

// endVolume returns each parcel's mean of the values that were added, or NaN if it got none.
func (m *masker) endVolume() []float64 {
	means := make([]float64, len(m.sums))
	for parcel, sum := range m.sums {
		means[parcel] = sum / m.counts[parcel]
	}
	clear(m.sums)
	clear(m.counts)
	return means
}
