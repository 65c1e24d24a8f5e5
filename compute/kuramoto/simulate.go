package kuramoto

import (
	"context"

	"gonum.org/v1/gonum/stat"

	"weft/compute/network"
	"weft/compute/scan/lanes"
	"weft/compute/task"
	"weft/compute/temporal"
)

// Frequencies returns the natural frequency ω of each oscillator of a valid model.
func (m Model) Frequencies(seed task.Seed) []float64 {
	if m.validateWiring() != nil {
		return nil
	}
	rng := seed.For("frequencies").Rand()
	omega := make([]float64, m.Oscillators())
	for i := range omega {
		omega[i] = m.FrequencySD * rng.NormFloat64()
	}
	return omega
}

// Simulate returns the synchrony of every pair of recorded oscillators over time.
//
// Simulation k takes its wiring and its phases from starts.At(k), and its ω from
// frequencies, or with RedrawFrequencies from frequencies.At(k). The seeds are
// apart so that uncoupled null runs can share ω with the run that they test.
func (m Model) Simulate(ctx context.Context, frequencies, starts task.Seed) (*temporal.Network, error) {
	if err := m.Validate(); err != nil {
		return nil, err
	}
	groups := make([]phases, lanes.Groups(m.Steps))
	layers := make([]lanes.Layers, len(groups))
	for g := range groups {
		groups[g] = phases{lanes.NewTable[lanes.Real](lanes.Padded(m.Nodes()), 2*m.Simulations), m.SignedCosine}
		layers[g] = groups[g]
	}
	recorded, inOrder := make([]int32, m.Nodes()), make([]int32, m.Nodes())
	for node := range recorded {
		oscillator, _ := m.Recorded(node)
		recorded[node], inOrder[node] = int32(oscillator), int32(node)
	}
	err := task.Each(ctx, m.Simulations, func(ctx context.Context, _, k int) error {
		state, err := m.start(frequencies, starts, k)
		if err != nil {
			return err
		}
		at := recorded
		if m.Coupling == 0 { // so that the others do not matter
			state, at = state.only(recorded), inOrder
		}
		for t := 0; t < m.Steps && ctx.Err() == nil; t++ {
			if t > 0 {
				m.advance(ctx, state)
			}
			groups[t/lanes.Width].note(state, at, k, t%lanes.Width)
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	synchrony := temporal.New(m.Nodes(), m.Steps)
	if err := lanes.Fill(ctx, synchrony, 0, layers); err != nil {
		return nil, err
	}
	return synchrony, nil
}

// Order returns the order parameter of all oscillators at the last sample, as a
// mean over the simulations that Simulate runs with the same seeds.
func (m Model) Order(ctx context.Context, frequencies, starts task.Seed) (float64, error) {
	if err := m.Validate(); err != nil {
		return 0, err
	}
	orders, err := task.Map(ctx, m.Simulations, func(ctx context.Context, k int) (float64, error) {
		state, err := m.start(frequencies, starts, k)
		if err != nil {
			return 0, err
		}
		for range m.Steps - 1 {
			m.advance(ctx, state)
		}
		return state.Order(), ctx.Err()
	})
	return stat.Mean(orders, nil), err
}

// start returns simulation k at its first sample.
func (m Model) start(frequencies, starts task.Seed, k int) (_ *State, err error) {
	wiring := &network.Network{Nodes: m.Oscillators()}
	if m.Coupling != 0 {
		if wiring, err = m.Wiring(starts.At(k)); err != nil {
			return nil, err
		}
	}
	if m.RedrawFrequencies {
		frequencies = frequencies.At(k)
	}
	state := Start(wiring, m.Frequencies(frequencies), starts.At(k))
	if m.Host != nil {
		state.gain = m.Host.gain
	}
	return state, nil
}

// advance takes a simulation to its next sample, unless ctx is cancelled.
func (m Model) advance(ctx context.Context, s *State) {
	substeps := m.Substeps()
	short := Model{Coupling: m.pull() / float64(substeps), TimeStep: m.TimeStep / float64(substeps), AsPrinted: true} // the pull has its τ already
	for i := 0; i < substeps && ctx.Err() == nil; i++ {
		s.Step(short)
	}
}

// phases hold each node's cos θ and sin θ in every simulation, with one time step
// in each lane.
type phases struct {
	lanes.Table[lanes.Real]
	signed bool
}

func (p phases) note(s *State, recorded []int32, simulation, lane int) {
	all := p.Of(0, len(recorded))
	for i, node := range recorded {
		at := i*p.Length + 2*simulation
		all[at][lane], all[at+1][lane] = s.Cos[node], s.Sin[node]
	}
}

// Compare gives Aᵢⱼ(t), from cos(θᵢ − θⱼ) = cos θᵢ cos θⱼ + sin θᵢ sin θⱼ.
func (p phases) Compare(_ context.Context, out []lanes.Strip, row, column int) {
	rows, columns := p.Of(row, lanes.Rows), p.Of(column, len(out))
	if !p.signed {
		lanes.Alignments(out, rows, columns)
		return
	}
	lanes.Products(out, rows, columns, p.Length)
	for j := range out {
		lanes.Affine(out[j][:], lanes.Same(2/float64(p.Length)), lanes.Real{})
	}
}
