package parcellation

import (
	"context"
	"fmt"
	"math"
	"slices"

	"weft/compute/scan"
)

// Volumes is a scan of voxels, which is read once from its first volume to its last.
type Volumes interface {
	Grid() Grid
	Volumes() int
	// NextVolume passes the next volume to visit in pieces, each with the number of its first voxel.
	NextVolume(ctx context.Context, visit func(first int, values []float64)) error
}

// Extraction is a scan as the means of its parcels.
type Extraction struct {
	// Signals has a region for each parcel. One without any voxel is NaN.
	Signals *scan.Signals
	// Coverage is the fraction of each parcel's voxels that lie within the brain mask.
	Coverage []float64
	// Slices are a sagittal, a coronal and an axial plane near the middle of the parcels, in square cells.
	// The right of the brain is on the right of the last two, and the front on the right of the first.
	Slices []Slice
}

// MinOverlap is the least fraction of an atlas that must lie on the head in a scan. It leaves room
// for the loss of signal near the sinuses, and for a tight field of view.
const MinOverlap = 0.75

// OverlapError reports a scan that does not lie where the atlas does.
type OverlapError struct{ Overlap float64 }

func (e *OverlapError) Error() string {
	return fmt.Sprintf("the scan has signal in only %.0f%% of the atlas, so it does not lie in the atlas’ space; "+
		"open a scan that has been normalised to that space, or an atlas in the scan’s space", 100*e.Overlap)
}

// Extract averages each volume within each parcel:
//
//	signal(p, t) = Σ value(v, t) / n(p), over the n(p) voxels v of parcel p that lie within the mask.
//
// The atlas and the mask, which may be nil, are resampled to the scan's voxels by nearest neighbour.
// It fails with an [*OverlapError] after the first volume if that misses the atlas.
// It takes O(voxels × volumes) time, and O(voxels + parcels × volumes) memory.
func (a *Atlas) Extract(ctx context.Context, volumes Volumes, mask *Image) (Extraction, error) {
	// Nothing is allocated by the declared size of a volume until the file has supplied one.
	var pieces [][]float64
	err := volumes.NextVolume(ctx, func(_ int, values []float64) { pieces = append(pieces, slices.Clone(values)) })
	if err != nil {
		return Extraction{}, err
	}
	first := slices.Concat(pieces...)
	grid := volumes.Grid()
	overlap, err := a.overlap(grid, first)
	if err != nil {
		return Extraction{}, err
	}
	if overlap < MinOverlap {
		return Extraction{}, &OverlapError{Overlap: overlap}
	}
	m, err := a.newMasker(grid, mask)
	if err != nil {
		return Extraction{}, err
	}

	m.add(0, first)
	means := [][]float64{m.endVolume()}
	for len(means) < volumes.Volumes() {
		if err := volumes.NextVolume(ctx, m.add); err != nil {
			return Extraction{}, err
		}
		means = append(means, m.endVolume())
	}

	signals := &scan.Signals{Regions: len(a.Labels), Samples: len(means)}
	for parcel := range a.Labels {
		for _, volume := range means {
			signals.Values = append(signals.Values, volume[parcel])
		}
	}
	extraction := Extraction{Signals: signals, Coverage: m.coverage}
	for _, p := range m.planes {
		extraction.Slices = append(extraction.Slices, m.slice(p, len(means)))
	}
	return extraction, nil
}

// overlap returns the fraction of the atlas' voxels at which a volume has signal.
func (a *Atlas) overlap(grid Grid, volume []float64) (float64, error) {
	threshold := backgroundThreshold(volume)
	head := Image{Grid: grid, Values: make([]float32, len(volume))}
	for voxel, value := range volume {
		if math.Abs(value) > threshold {
			head.Values[voxel] = 1
		}
	}
	head, err := head.Resample(a.parcels.Grid)
	if err != nil {
		return 0, err
	}
	var covered, all float64
	for voxel, parcel := range a.parcels.Values {
		if parcel != 0 {
			covered += float64(head.Values[voxel])
			all++
		}
	}
	return covered / all, nil
}

// backgroundThreshold separates the head from the noise around it, at a tenth of the 98th percentile,
// as brain extraction does (Smith 2002). It is 0 for a volume whose mean over time has been removed,
// which shows in its many negative values.
func backgroundThreshold(volume []float64) float64 {
	// A prime stride samples all rows and columns, and keeps the sort short.
	const stride = 7
	var sample []float64
	negatives := 0
	for voxel := 0; voxel < len(volume); voxel += stride {
		if value := volume[voxel]; value != 0 && !math.IsNaN(value) {
			sample = append(sample, value)
			if value < 0 {
				negatives++
			}
		}
	}
	if len(sample) == 0 || 5*negatives > len(sample) {
		return 0
	}
	slices.Sort(sample)
	return sample[len(sample)*98/100] / 10
}
