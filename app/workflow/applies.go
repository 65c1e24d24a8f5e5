package workflow

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"weft/compute/task"
)

// Hiding returns c with a record of the panels that do not apply, which [Cache.Inapplicable] finds. The record
// affects no result, and stays when a setting changes.
func (c Config) Hiding(inapplicable []*Panel) Config {
	c.hidden = inapplicable
	return c
}

// Hides reports whether a panel is outside the scope of c, or has been found not to apply.
func (c Config) Hides(p *Panel) bool { return !p.Scope.Covers(c) || slices.Contains(c.hidden, p) }

// ShownPanels returns the panels that c does not hide.
func (w *Workflow) ShownPanels(c Config) []*Panel {
	return slices.DeleteFunc(slices.Clone(w.Panels), c.Hides)
}

// Inapplicable returns the panels in the scope of c that do not apply under it. Where the data cannot be read, the
// record of c stands, so that a panel is left to show the error.
func (cache *Cache) Inapplicable(ctx context.Context, w *Workflow, c Config) []*Panel {
	r := cache.newRun(ctx, c)
	return slices.DeleteFunc(w.PanelsFor(c), func(p *Panel) bool {
		applies, err := p.appliesIn(r)
		if err != nil {
			r.cachedOnly = true // A step that fails is not cached, and would read the files again for each panel.
			return !c.Hides(p)
		}
		return applies
	})
}

// LookupInapplicable is [Cache.Inapplicable] from the cached steps alone. It also returns the panels that those
// leave undecided.
func (cache *Cache) LookupInapplicable(w *Workflow, c Config) (inapplicable, undecided []*Panel) {
	r := cache.newRun(context.Background(), c)
	r.cachedOnly = true
	for _, p := range w.PanelsFor(c) {
		applies, err := p.appliesIn(r)
		switch {
		case errors.Is(err, errNotCached):
			undecided = append(undecided, p)
		case err == nil && !applies:
			inapplicable = append(inapplicable, p)
		}
	}
	return inapplicable, undecided
}

func (p *Panel) appliesIn(r *Run) (_ bool, err error) {
	defer task.Recover(&err)
	if p.Applies == nil {
		return true, nil
	}
	return p.Applies(r)
}

// viewIn returns the panel's view, or one that says that the panel does not apply. A panel that applies does not
// depend on the settings that only decide that.
func (p *Panel) viewIn(r *Run, partial func(View)) (View, error) {
	decision := r.aside(r.ctx)
	applies, err := p.appliesIn(decision)
	if err != nil {
		return View{}, err
	}
	if !applies {
		r.record(decision.currentTrace())
		return EmptyView("This panel needs " + cmp.Or(p.Needs, "other data or other settings") + "."), nil
	}
	return p.View(r, partial)
}
