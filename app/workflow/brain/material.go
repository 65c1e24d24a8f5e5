package brain

import (
	"weft/app/workflow"
	"weft/app/workflow/hyper"
	"weft/compute/scan"
	"weft/compute/task"
	"weft/compute/temporal"
)

// material is a recording with its own way to edge series. Its surrogates keep
// that way, so that every setting reaches them as it does the data.
type material struct {
	recording
	windows scan.Plan
}

// load fetches a member's numbers and confounds.
func (p plan) load(r *workflow.Run, member int) (m material, err error) {
	if m.recording, err = p.members[member].load(r); err != nil || p.temporal {
		return m, err
	}
	m.windows = p.windowsOf(member)
	m.windows.Confounds, err = p.regressors(r, member)
	return m, err
}

func (m material) network(r *workflow.Run) (*temporal.Network, error) {
	if m.net != nil {
		return m.net, nil
	}
	return m.windows.Network(r.Context(), m.signals)
}

func (m material) edges(r *workflow.Run) (hyper.Edges, error) {
	net, err := m.network(r)
	if err != nil {
		return hyper.Edges{}, err
	}
	return hyper.Prepare(r, net)
}

// networkOf returns a member's edge series.
func (p plan) networkOf(r *workflow.Run, member int) (*temporal.Network, error) {
	m, err := p.load(r, member)
	if err != nil {
		return nil, err
	}
	return m.network(r)
}

// surrogates makes null material.
type surrogates func(task.Seed) material

func (m material) ofSignals(draw func(task.Seed) *scan.Signals) surrogates {
	return func(seed task.Seed) material { return material{recording{signals: draw(seed)}, m.windows} }
}

// scrambled gives each region, or each edge of a temporal network, its own random phases.
func (m material) scrambled(r *workflow.Run) (surrogates, error) {
	if m.net == nil {
		prepared, err := m.windows.Prepare(r.Context(), m.signals)
		if err != nil {
			return nil, err
		}
		return m.ofSignals(scan.NewSurrogates(prepared).Independent), nil
	}
	edges := scan.NewSurrogates(&scan.Signals{Regions: m.net.Edges(), Samples: m.net.Steps, Values: m.net.Weights})
	return func(seed task.Seed) material {
		return material{recording: recording{net: &temporal.Network{Nodes: m.net.Nodes, Steps: m.net.Steps, Weights: edges.Independent(seed).Values}}}
	}, nil
}

// strictest returns the material with any motion censored, and its strictest null:
// stationary signals, or the shifted edges of a temporal network.
func (m material) strictest(r *workflow.Run) (judged material, null surrogates, err error) {
	if m.net != nil {
		return m, func(seed task.Seed) material { return material{recording: recording{net: m.net.Shifted(seed)}} }, nil
	}
	m.windows.Censored = scan.MotionSpikes(m.signals)
	steady, err := m.windows.Steady(r.Context(), m.signals)
	return m, m.ofSignals(steady), err
}

// strictestKind names the null of material.strictest.
func (s study) strictestKind() nullKind { return s.nullKinds()[2] }
