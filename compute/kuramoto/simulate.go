package kuramoto

import (
	"context"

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
	omega := make([]float64, m.Nodes())
	for i := range omega {
		omega[i] = m.FrequencySD * rng.NormFloat64()
	}
	return omega
}

// Simulate returns the synchrony of every pair of oscillators over time.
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
	err := task.Each(ctx, m.Simulations, func(ctx context.Context, _, k int) error {
		wiring, err := m.Wiring(starts.At(k))
		if err != nil {
			return err
		}
		omega := frequencies
		if m.RedrawFrequencies {
			omega = frequencies.At(k)
		}
		state := Start(wiring, m.Frequencies(omega), starts.At(k))
		for t := 0; t < m.Steps && ctx.Err() == nil; t++ {
			groups[t/lanes.Width].note(state, k, t%lanes.Width)
			state.Step(m)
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

// phases hold each node's cos θ and sin θ in every simulation, with one time step
// in each lane.
type phases struct {
	lanes.Table[lanes.Real]
	signed bool
}

func (p phases) note(s *State, simulation, lane int) {
	all := p.Of(0, len(s.Phase))
	for i := range s.Phase {
		at := i*p.Length + 2*simulation
		all[at][lane], all[at+1][lane] = s.Cos[i], s.Sin[i]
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
