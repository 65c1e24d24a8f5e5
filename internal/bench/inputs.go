//go:build unix

package main

import (
	"fmt"
	"io"
	"math"
	"path/filepath"

	"codeberg.org/sbinet/npyio"
	"gonum.org/v1/gonum/mat"

	"weft/app/files"
	"weft/compute/task"
)

// input is a file or folder of synthetic data.
type input interface {
	name() string
	make(path string, seed task.Seed) error
}

// regime is how the regions of a scan move together.
type regime string

const (
	// steady modules never change, so cross-links are few.
	steady regime = "steady"
	// strong modules never change either, but bind their regions as closely as in fMRI,
	// so the edges of a module share its chance swings, and are sparsely cross-linked.
	strong regime = "strong"
	// coEvolving is like steady, but one module binds its regions now closely and now loosely. That is an effect.
	coEvolving regime = "co-evolving"
	// swinging adds one signal to all regions, whose strength rises and falls, so most pairs of edges are cross-linked.
	swinging regime = "swinging"
)

type scan struct {
	regions, samples int
	regime           regime
}

func (s scan) name() string { return fmt.Sprintf("%s-%dx%d.npy", s.regime, s.regions, s.samples) }

func (s scan) make(path string, seed task.Seed) error {
	const modules, swings = 7, 5
	random := seed.Rand()
	values := mat.NewDense(s.samples, s.regions, nil)
	coupling := 0.8
	if s.regime == strong {
		coupling = 1.6
	}
	for t := range s.samples {
		var shared [modules]float64
		swing := max(math.Sin(2*math.Pi*swings*float64(t)/float64(s.samples)), 0)
		var global float64
		if s.regime == swinging {
			global = 3 * random.NormFloat64() * swing
		}
		for m := range shared {
			shared[m] = global + coupling*random.NormFloat64()
		}
		if s.regime == coEvolving {
			shared[0] *= 2 * swing
		}
		for region := range s.regions {
			values.Set(t, region, shared[region%modules]+random.NormFloat64())
		}
	}
	return files.Write(path, func(w io.Writer) error { return npyio.Write(w, values) })
}

type study struct {
	scans int
	each  scan
}

func (s study) name() string { return fmt.Sprint("study-", s.scans) }

func (s study) make(path string, seed task.Seed) error {
	for i := range s.scans {
		if err := s.each.make(filepath.Join(path, fmt.Sprintf("sub-%03d.npy", i+1)), seed.At(i)); err != nil {
			return err
		}
	}
	return nil
}

// links is a list of a clustered network with hubs: each node links to some of
// the nodes just before it, and to a few that were picked by their degree.
type links struct{ count int }

func (l links) name() string { return fmt.Sprintf("links-%d.txt", l.count) }

func (l links) make(path string, seed task.Seed) error {
	const near, far = 7, 3
	random := seed.Rand()
	ends := []int32{0}
	return files.Write(path, func(w io.Writer) error {
		for node, written := int32(1), 0; written < l.count; node++ {
			linked := map[int32]bool{node: true}
			for i := range near + far {
				other := ends[random.IntN(len(ends))]
				if i < near {
					other = node - 1 - random.Int32N(min(node, 3*near))
				}
				if linked[other] || written == l.count {
					continue
				}
				linked[other] = true
				written++
				if i >= near {
					ends = append(ends, node, other)
				}
				weight := random.ExpFloat64() + 1/float64(node-other)
				if _, err := fmt.Fprintf(w, "%d %d %.4g\n", node, other, weight); err != nil {
					return err
				}
			}
		}
		return nil
	})
}
