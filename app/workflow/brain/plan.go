package brain

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"weft/app/workflow"
	"weft/app/workflow/hyper"
	"weft/compute/scan"
	"weft/compute/task"
	"weft/compute/temporal"
	"weft/plots/notation"
)

// plan is a study with its windows settled.
type plan struct {
	study
	// windows has only its count for temporal networks.
	windows scan.Plan
	// layers says in a caption what the edge series are.
	layers string
}

var planned = workflow.NewStep(func(r *workflow.Run) (p plan, err error) {
	if p.study, err = enrolled.Get(r); err != nil {
		return p, err
	}
	p.checks = slices.Clone(p.checks)
	if p.temporal {
		p.windows.Windows, p.layers = p.samples, fmt.Sprintf("a temporal network of %d nodes and %d time steps", len(p.kept), p.samples)
		p.checks = append(p.checks, workflow.Note("The edges come with their weights, so the TR and the choice of edge weight play no part."))
		return p, nil
	}
	m, weight := scan.Method{Estimator: estimator.In(r), Windows: windows.In(r)}, "Pearson correlation"
	if m.Estimator == scan.Coherence {
		m.TR, m.Segment, m.Low, m.High = cmp.Or(repetition.In(r), p.tr), segment.In(r), bandLow.In(r), bandHigh.In(r)
		if m.Low >= m.High {
			return p, &workflow.SettingError{Setting: bandHigh, Err: fmt.Errorf("the band must end above %g Hz, where it starts", m.Low)}
		}
		if m.TR == 0 {
			// Do not ask for a TR if no TR would help.
			trial := m
			trial.TR = 1 / (m.Low + m.High)
			if _, err := trial.Plan(p.samples); err != nil {
				return p, &workflow.SettingError{Setting: estimator, Err: err}
			}
			return p, &workflow.SettingError{Setting: repetition, Err: errors.New("coherence needs the time between samples, which the file does not give; enter the TR, or choose Pearson correlation")}
		}
		if len(r.Inputs()) > 0 && repetition.In(r) == 0 {
			p.checks = append(p.checks, workflow.Note(fmt.Sprintf("The TR of %g s comes from the file, or from its sidecar.", m.TR)))
		}
		weight = fmt.Sprintf("coherence at %g–%g Hz (TR %g s)", m.Low, m.High, m.TR)
	}
	if p.windows, err = m.Plan(p.samples); err != nil {
		if m.Estimator == scan.Coherence && m.High*m.TR*float64(m.Segment) < 1 {
			return p, &workflow.SettingError{Setting: bandHigh, Err: fmt.Errorf("the band of %g–%g Hz is very slow for a TR of %g s; set a band that suits these signals, since %w", m.Low, m.High, m.TR, err)}
		}
		return p, &workflow.SettingError{Setting: estimator, Err: err}
	}
	p.layers = fmt.Sprintf("%d regions, with %s in %d windows of %d samples", len(p.kept), weight, p.windows.Windows, p.windows.Length)
	if p.windows.Windows < m.Windows {
		p.checks = append(p.checks, workflow.Warning(fmt.Sprintf("%d samples are too few for %d windows, so there are %d. Few windows make cross-links hard to find.", p.samples, m.Windows, p.windows.Windows)))
	}
	if m.Estimator == scan.Coherence && p.windows.Segment != m.Segment {
		p.checks = append(p.checks, workflow.Note(fmt.Sprintf("Segments were lengthened to %d samples, so that a frequency falls in the band.", p.windows.Segment)))
	}
	if p.windows.BandCut {
		p.checks = append(p.checks, workflow.Warning(fmt.Sprintf("At this TR nothing above %s Hz can be measured, so the band ends there.", notation.Number(0.5/m.TR))))
	}
	if p.windows.Dropped > 0 {
		p.checks = append(p.checks, workflow.Note(fmt.Sprintf("Left out at the end, after the last whole window: %s.", notation.Count(p.windows.Dropped, "sample"))))
	}
	return p, nil
})

// network returns a recording's edge series.
func (p plan) network(r *workflow.Run, rec recording) (*temporal.Network, error) {
	if rec.net != nil {
		return rec.net, nil
	}
	return p.windows.Network(r.Context(), rec.signals)
}

// networkOf returns a member's edge series.
func (p plan) networkOf(r *workflow.Run, member int) (*temporal.Network, error) {
	rec, err := p.members[member].load(r)
	if err != nil {
		return nil, err
	}
	return p.network(r, rec)
}

// half is how many windows each half of a scan has.
func (p plan) half() int { return p.windows.Windows / 2 }

// cost is that of taking one scan or surrogate to its cross-links.
func (p plan) cost(r *workflow.Run) task.Cost {
	return hyper.ScanCost(r, len(p.kept), p.windows.Windows)
}

// edges puts signals through the windows.
func (p plan) edges(r *workflow.Run, signals *scan.Signals) (hyper.Edges, error) {
	net, err := p.windows.Network(r.Context(), signals)
	if err != nil {
		return hyper.Edges{}, err
	}
	return hyper.Prepare(r, net)
}
