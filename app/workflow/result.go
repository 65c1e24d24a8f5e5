package workflow

import (
	"context"
	"slices"

	"weft/compute/note"
	"weft/compute/task"
	"weft/plots"
)

// Result is a computed view, with the record of the settings and inputs that it depends on.
type Result struct {
	View
	Panel *Panel
	// Source cites the paper's figure that the view reproduces. It is empty if there is none.
	Source string
	// Partial is set if the view is still being computed.
	Partial bool
	// EditWarnings say what the user's edits of the figure hide, and which edits could not be made.
	EditWarnings []plots.EditWarning

	trace trace
	// unedited is the result before its edits, or nil if it has had none.
	unedited *Result
	edits    plots.Edits
}

// ComputedFrom reports whether c has the same settings and inputs as the result has read so far.
func (r *Result) ComputedFrom(c Config) bool { return r.trace.validFor(c) }

// Reads reports whether the result depends on a setting.
func (r *Result) Reads(s Setting) bool { return r.trace.has(s) && !slices.Contains(r.Panel.Ignores, s) }

// ValidFor reports whether the result is finished, and computing it under c would give it again.
func (r *Result) ValidFor(c Config) bool { return !r.Partial && r.ComputedFrom(c) }

// Compute returns a panel's result under c. If partial is not nil, it is called with each partial result.
// A listener of [WithForecasts] gets one forecast of all the panel's work.
func (cache *Cache) Compute(ctx context.Context, p *Panel, c Config, partial func(*Result)) (*Result, error) {
	var result *Result
	compute := func(ctx context.Context) (err error) {
		result, err = p.result(cache.newRun(ctx, c), partial)
		return err
	}
	ctx, err := Announce(ctx, compute)
	if err == nil && result == nil {
		err = compute(ctx)
	}
	return result, err
}

// Lookup returns a panel's result under c, if all the steps that it needs are cached.
func (cache *Cache) Lookup(ctx context.Context, p *Panel, c Config) (*Result, bool) {
	r := cache.newRun(ctx, c)
	r.cachedOnly = true
	result, err := p.result(r, nil)
	return result, err == nil
}

func (p *Panel) result(r *Run, partial func(*Result)) (_ *Result, err error) {
	defer task.Recover(&err)
	r.Inputs() // Result.Source depends on the inputs, even if the view does not read them.
	view, err := p.viewIn(r, func(view View) {
		if partial != nil {
			partial(p.newResult(r, view, true))
		}
	})
	err = r.recorder.orPostponed(err)
	if err != nil {
		return nil, err
	}
	return p.newResult(r, view, false), nil
}

func (p *Panel) newResult(r *Run, view View, isPartial bool) *Result {
	view.Notes = note.Summarise(view.Notes)
	view.Numbers = view.Numbers.abridged()
	result := &Result{View: view, Panel: p, Partial: isPartial, trace: r.currentTrace()}
	if ref, ok := p.RefIn(r.config); ok {
		result.Source = ref.String()
		if !result.trace.atDefaults() {
			result.Source = "After " + result.Source + ", with your settings"
		}
	}
	return result.Edited(r.config)
}
