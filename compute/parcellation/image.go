package parcellation

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// Affine maps the voxel (i, j, k) to the millimetres A·(i, j, k, 1).
type Affine [3][4]float64

func (a Affine) matrix() *mat.Dense {
	return mat.NewDense(4, 4, slices.Concat(a[0][:], a[1][:], a[2][:], []float64{0, 0, 0, 1}))
}

// inverseTimes returns A⁻¹·B.
func (a Affine) inverseTimes(b Affine) (result Affine, err error) {
	var product mat.Dense
	if err := product.Solve(a.matrix(), b.matrix()); err != nil {
		return result, errors.New("the image's header does not say where its voxels lie; save it again")
	}
	for axis := range result {
		result[axis] = [4]float64(product.RawRowView(axis))
	}
	return result, nil
}

// Apply returns A·(point, 1).
func (a Affine) Apply(point [3]float64) (mapped [3]float64) {
	for axis, row := range a {
		// The conversions prevent fused multiply-adds, so all processors round alike.
		mapped[axis] = float64(row[0]*point[0]) + float64(row[1]*point[1]) + float64(row[2]*point[2]) + row[3]
	}
	return mapped
}

// IsOblique reports whether some axis of the voxels is tilted by more than about 0.1°. The voxels of a
// template never are, and those of a scan as it was acquired nearly always are.
func (a Affine) IsOblique() bool {
	const tolerance = 1e-6
	for axis := range 3 {
		x, y, z := math.Abs(a[0][axis]), math.Abs(a[1][axis]), math.Abs(a[2][axis])
		if max(x, y, z) < (1-tolerance)*math.Sqrt(x*x+y*y+z*z) {
			return true
		}
	}
	return false
}

// Grid is the size and place of an image's voxels. They are numbered with the first index running fastest.
type Grid struct {
	Shape  [3]int
	Affine Affine
}

// Voxels returns their number.
func (g Grid) Voxels() int { return g.Shape[0] * g.Shape[1] * g.Shape[2] }

// indices returns (i, j, k) of a voxel.
func (g Grid) indices(voxel int) [3]float64 {
	row := voxel / g.Shape[0]
	return [3]float64{float64(voxel % g.Shape[0]), float64(row % g.Shape[1]), float64(row / g.Shape[1])}
}

// nearest returns the voxel that is nearest to fractional indices, or -1 if they lie outside.
func (g Grid) nearest(indices [3]float64) int {
	// A point halfway between two voxels goes to the later one, despite rounding errors.
	const half = 0.5 + 1e-9
	voxel := 0
	for axis := 2; axis >= 0; axis-- {
		index := math.Floor(indices[axis] + half)
		if !(index >= 0 && index < float64(g.Shape[axis])) {
			return -1
		}
		voxel = voxel*g.Shape[axis] + int(index)
	}
	return voxel
}

// Image is one value for each voxel of a grid.
type Image struct {
	Grid
	Values []float32
}

// Resample returns the image on another grid. Each new voxel takes the value of the old voxel nearest
// to its centre, and 0 if that lies outside the image. It takes O(new voxels) time.
func (im Image) Resample(to Grid) (Image, error) {
	if to == im.Grid {
		return im, nil
	}
	voxels, err := im.nearestTo(to)
	if err != nil {
		return Image{}, err
	}
	return Image{Grid: to, Values: valuesAt(im.Values, voxels)}, nil
}

// nearestTo returns the voxel of g that is nearest to the centre of each voxel of another grid, or -1.
func (g Grid) nearestTo(other Grid) ([]int32, error) {
	toOwn, err := g.Affine.inverseTimes(other.Affine)
	if err != nil {
		return nil, err
	}
	voxels := make([]int32, other.Voxels())
	for voxel := range voxels {
		voxels[voxel] = int32(g.nearest(toOwn.Apply(other.indices(voxel))))
	}
	return voxels, nil
}

// valuesAt returns the values of some voxels, and 0 for the voxel -1.
func valuesAt(values []float32, voxels []int32) []float32 {
	picked := make([]float32, len(voxels))
	for i, voxel := range voxels {
		if voxel >= 0 {
			picked[i] = values[voxel]
		}
	}
	return picked
}
