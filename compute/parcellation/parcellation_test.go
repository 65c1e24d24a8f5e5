package parcellation

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
)

var identity = Affine{{1}, {1: 1}, {2: 1}}

// inMemory is a scan whose volumes come in pieces of three voxels.
type inMemory struct {
	grid    Grid
	volumes [][]float64
	next    int
}

func (m *inMemory) Grid() Grid   { return m.grid }
func (m *inMemory) Volumes() int { return len(m.volumes) }

func (m *inMemory) NextVolume(_ context.Context, visit func(int, []float64)) error {
	first := 0
	for piece := range slices.Chunk(m.volumes[m.next], 3) {
		visit(first, piece)
		first += len(piece)
	}
	m.next++
	return nil
}

func row(values ...float32) Image {
	return Image{Grid: Grid{Shape: [3]int{len(values), 1, 1}, Affine: identity}, Values: values}
}

func ExampleAtlas_Extract() {
	labels := row(7, 7, 0, 9)
	atlas, err := NewAtlas(labels, 1000)
	if err != nil {
		log.Fatal(err)
	}
	scan := &inMemory{grid: labels.Grid, volumes: [][]float64{{10, 20, 99, 30}, {12, 24, 99, 36}}}
	extraction, err := atlas.Extract(context.Background(), scan, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(atlas.Labels, atlas.Centroids, extraction.Signals.Region(0), extraction.Signals.Region(1))
	// Output: [7 9] [[0.5 0 0] [3 0 0]] [15 18] [30 36]
}

func TestMasksAndMissingValuesAreLeftOut(t *testing.T) {
	t.Parallel()
	labels := row(1, 1, 1, 1, 2, 3)
	atlas, _ := NewAtlas(labels, 3)
	mask := row(1, 1, 1, 0, 1, 0)
	scan := &inMemory{grid: labels.Grid, volumes: [][]float64{{4, 6, math.NaN(), 9, 5, 5}}}
	got, err := atlas.Extract(t.Context(), scan, &mask)
	if err != nil || !floats.Same(got.Signals.Values, []float64{5, 5, math.NaN()}) ||
		!slices.Equal(got.Coverage, []float64{0.75, 1, 0}) {
		t.Errorf("got %v with coverage %v, %v", got.Signals, got.Coverage, err)
	}
}

func TestSlicesShowTheMeanMagnitudeAlsoOutsideTheParcels(t *testing.T) {
	t.Parallel()
	grid := Grid{Shape: [3]int{3, 3, 3}, Affine: identity}
	labels := Image{Grid: grid, Values: slices.Repeat([]float32{1, 0, 2}, 9)}
	atlas, _ := NewAtlas(labels, 2)
	volumes := [][]float64{slices.Repeat([]float64{8, 3, 4}, 9), slices.Repeat([]float64{8, -1, 4}, 9)}
	got, err := atlas.Extract(t.Context(), &inMemory{grid: grid, volumes: volumes}, nil)
	if err != nil {
		t.Fatal(err)
	}
	axial := got.Slices[2]
	brightness := slices.Compact(axial.Brightness[:axial.Columns])
	parcels := slices.Compact(axial.Parcels[:axial.Columns])
	if !slices.Equal(brightness, []uint8{255, 63, 127}) || !slices.Equal(parcels, []uint16{1, 0, 2}) {
		t.Errorf("the top row has the brightness %v and the parcels %v", brightness, parcels)
	}
}

func TestAScanBesideTheAtlasIsRefused(t *testing.T) {
	t.Parallel()
	labels := row(1, 1, 2, 2)
	atlas, _ := NewAtlas(labels, 2)
	shifted := labels.Grid
	shifted.Affine[0][3] = 2
	for name, scan := range map[string]*inMemory{
		"shifted":      {grid: shifted, volumes: [][]float64{{900, 900, 900, 900}}},
		"noise around": {grid: labels.Grid, volumes: [][]float64{{900, 900, 20, 30}}},
	} {
		_, err := atlas.Extract(t.Context(), scan, nil)
		if overlap, ok := errors.AsType[*OverlapError](err); !ok || overlap.Overlap != 0.5 {
			t.Errorf("%s: got %v", name, err)
		}
	}
	demeaned := &inMemory{grid: labels.Grid, volumes: [][]float64{{-9, 9, 0.01, -0.01}}}
	if _, err := atlas.Extract(t.Context(), demeaned, nil); err != nil {
		t.Error(err)
	}
}

func TestImagesThatAreNoAtlas(t *testing.T) {
	t.Parallel()
	for want, image := range map[string]Image{
		"probabilistic": row(0, 0.4, 1), "a mask": row(0, 1, 1), "limit of 3": row(1, 2, 3, 4),
	} {
		if _, err := NewAtlas(image, 3); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// The naive way measures the distance to every old voxel.
func TestResamplingFindsTheNearestVoxel(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	randomGrid := func(side int, shift float64) Grid {
		grid := Grid{Shape: [3]int{side, side + 1, side + 2}}
		for axis, along := range random.Perm(3) {
			step := (1 + random.Float64()) * float64(1-2*random.IntN(2))
			grid.Affine[along][axis] = step
			grid.Affine[along][3] = -step*float64(side)/2 + shift*random.NormFloat64()
		}
		return grid
	}
	for range 20 {
		old := Image{Grid: randomGrid(9, 0)}
		for voxel := range old.Voxels() {
			old.Values = append(old.Values, float32(voxel))
		}
		resampled, err := old.Resample(randomGrid(2, 0.2))
		if err != nil {
			t.Fatal(err)
		}
		for voxel, got := range resampled.Values {
			centre := resampled.Affine.Apply(resampled.indices(voxel))
			distances := make([]float64, old.Voxels())
			for v := range distances {
				place := old.Affine.Apply(old.indices(v))
				distances[v] = floats.Distance(place[:], centre[:], 2)
			}
			if want := floats.MinIdx(distances); int(got) != want {
				t.Fatalf("voxel %d took %v, want %d", voxel, got, want)
			}
		}
	}
}
