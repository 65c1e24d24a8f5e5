package cascade

import (
	"context"
	"slices"

	"weft/compute/network"
	"weft/compute/task"
	"weft/compute/weights"
)

// Stepper runs a realisation in increments, for an animation. Whatever the increments, it learns
// the same weights as [LearningConfig.Run] with the same seed.
type Stepper struct{ run *learningRun }

// NewStepper returns a stepper that has run no cascade yet. It costs one checkpoint.
func (l LearningConfig) NewStepper(ctx context.Context, topology *network.Network, seed task.Seed) (Stepper, error) {
	run, err := l.startRun(ctx, topology, seed)
	if err == nil {
		err = run.advance(ctx, 0, run.learner.learnTruncated)
	}
	return Stepper{run: run}, err
}

// Learned returns the number of cascades so far.
func (s Stepper) Learned() int { return s.run.learned }

// Ended reports whether the cascades have run out, or the weights have saturated.
func (s Stepper) Ended() bool { return len(s.run.pending) == 0 }

// Advance learns until the count of cascades reaches until, or learning ends.
func (s Stepper) Advance(ctx context.Context, until int) error {
	return s.run.advance(ctx, max(until, s.run.learned), s.run.learner.learnTruncated)
}

// Weights returns the weight of each arc, and their R_CL. An undirected network has its
// links as the first half of the arcs, and their reverses as the second.
func (s Stepper) Weights() (arcs []float64, rcl float64) {
	arcs = s.run.learner.Network().Weight
	return arcs, weights.Pearson(arcs, s.run.linkClustering)
}

// RankRCL returns R_CL on the ranks of the present weights.
func (s Stepper) RankRCL(ctx context.Context) (float64, error) {
	return s.run.rankRCL(ctx, s.run.learner.Network())
}

// Reconfigure changes σ and the learning rate, and keeps what has been learned.
func (s Stepper) Reconfigure(sigma, rate float64) error {
	next := s.run.LearningConfig
	next.Sigma = sigma
	next.Rate = rate
	if err := next.Validate(); err != nil || next == s.run.LearningConfig {
		return err
	}
	net := s.run.learner.net
	s.run.LearningConfig = next
	s.run.learner.rate = rate
	net.gain = sigma * float64(net.arcs.Nodes)
	net.tightenBounds()
	return nil
}

// Trace is one cascade, with the steps that were reinforced.
type Trace struct {
	// Generation has the time at which each node was active, or -1. Step t is the arcs from
	// generation t−1 to generation t.
	Generation []int
	Steps      int
	// The steps from First to Last were reinforced; none if First > Last.
	First, Last int
}

// Step learns from one more cascade, and returns its trace. It returns the zero Trace once
// learning has ended.
func (s Stepper) Step(ctx context.Context) (trace Trace, err error) {
	run := s.run
	err = run.advance(ctx, run.learned+1, func() *Cascade {
		c := run.learner.Learn()
		trace = Trace{Generation: slices.Repeat([]int{-1}, run.realisation.Before.Nodes), Steps: c.Steps()}
		trace.First, trace.Last = run.Rule.stepRange(c.Steps())
		for t := range c.Steps() + 1 {
			for _, node := range c.Generation(t) {
				trace.Generation[node] = t
			}
		}
		return c
	})
	return trace, err
}
