package parcellation

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Atlas is a label image with a list of its parcels.
type Atlas struct {
	// Labels are the parcels' numbers in the image, in rising order.
	Labels []int
	// Centroids are the mean positions of the parcels' voxels, in millimetres.
	Centroids [][3]float64

	// parcels holds 1 + the index in Labels of each voxel's parcel, or 0.
	parcels Image
	// toVoxels is the inverse of its affine.
	toVoxels Affine
}

// NewAtlas finds the parcels of a label image. Voxels that are 0 or NaN belong to none.
// It refuses an image with fractions, or with more than maxParcels labels. It takes O(voxels) time.
func NewAtlas(image Image, maxParcels int) (*Atlas, error) {
	labels, err := distinctLabels(image, maxParcels)
	if err != nil {
		return nil, err
	}
	toVoxels, err := image.Affine.inverseTimes(Affine{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}})
	if err != nil {
		return nil, err
	}
	atlas := &Atlas{
		toVoxels:  toVoxels,
		Labels:    labels,
		Centroids: make([][3]float64, len(labels)),
		parcels:   Image{Grid: image.Grid, Values: make([]float32, len(image.Values))},
	}
	sizes := make([]float64, len(labels))
	for voxel, value := range image.Values {
		label, _ := labelOf(value)
		if label == 0 {
			continue
		}
		parcel, _ := slices.BinarySearch(labels, label)
		atlas.parcels.Values[voxel] = float32(parcel + 1)
		sizes[parcel]++
		for axis, index := range image.indices(voxel) {
			atlas.Centroids[parcel][axis] += index
		}
	}
	for parcel, sum := range atlas.Centroids {
		size := sizes[parcel]
		atlas.Centroids[parcel] = image.Affine.Apply([3]float64{sum[0] / size, sum[1] / size, sum[2] / size})
	}
	return atlas, nil
}

// labelOf returns the label that a voxel holds, and whether it holds one. Labels that were stored
// with a scale factor are only close to whole numbers.
func labelOf(value float32) (int, bool) {
	const tolerance = 0.01
	if value == 0 || math.IsNaN(float64(value)) {
		return 0, true
	}
	rounded := math.Round(float64(value))
	return int(rounded), math.Abs(float64(value)-rounded) <= tolerance && math.Abs(rounded) < math.MaxInt32
}

func distinctLabels(image Image, maxParcels int) ([]int, error) {
	var labels []int
	for _, value := range image.Values {
		label, ok := labelOf(value)
		if !ok {
			return nil, fmt.Errorf("an atlas has a whole number for each parcel, but this image has the value %g; "+
				"open a label image, and not a probabilistic atlas or a scan", value)
		}
		if label == 0 {
			continue
		}
		at, known := slices.BinarySearch(labels, label)
		if known {
			continue
		}
		if len(labels) == maxParcels {
			return nil, fmt.Errorf("the image has more than the limit of %d parcels; use a coarser atlas", maxParcels)
		}
		labels = slices.Insert(labels, at, label)
	}
	if len(labels) < 2 {
		return nil, errors.New("the image has fewer than two parcels, so it is a mask and not an atlas")
	}
	return labels, nil
}
