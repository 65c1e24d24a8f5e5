package app

import (
	"context"
	"errors"
	"slices"
	"time"

	"weft/app/library"
	"weft/app/workflow"
	"weft/internal/notation"
	"weft/plots"
	"weft/widgets"
)

// tab holds one workflow's configuration and results, and decides what to compute when.
type tab struct {
	tabHost
	flow *workflow.Workflow
	// view has the tab's widgets. It is nil until the tab is in view.
	view *tabView
	// previousPlayer is that of a view that is being made again, so that its animation can continue.
	previousPlayer *player

	tabSetup
	// panels are those that apply, in the order of their topics.
	panels  []*workflow.Panel
	current *workflow.Panel
	// initialPanel is the panel to show when the next data are loaded, or nil for the usual one.
	initialPanel *workflow.Panel
	// results are the latest of each panel, which may be partial or stale.
	results map[*workflow.Panel]*workflow.Result
	// failure is why the current panel could not be computed.
	failure error
	// forecast is set while the current panel waits for the user to start a long computation.
	forecast *workflow.Forecast
	// invalid has the settings whose fields hold a wrong entry.
	invalid map[workflow.Setting]bool

	selection selection
	// typedConfig is the configuration after the last keystroke that edited a network.
	typedConfig workflow.Config

	runner *runner
	// computing is the panel that the runner is computing for the figure pane. It is nil while the
	// runner is idle, or works only on thumbnails.
	computing *workflow.Panel
}

// tabHost is what a tab needs from the window.
type tabHost struct {
	cache     *workflow.Cache
	scheduler *scheduler
	status    *statusBar
	history   *history
	// currentTab returns the tab in view, or nil on the Start tab.
	currentTab func() *tab
}

// tabSetup is what a tab has been given to work on.
type tabSetup struct {
	config workflow.Config
	// example is where the data come from, or nil if they were opened.
	example *workflow.Example
	// presets are the settings that these data need, which Reset keeps.
	presets []library.Preset
}

// typingDelay is how long a change waits for the next before it is computed.
const typingDelay = 200 * time.Millisecond

func newTab(flow *workflow.Workflow, host tabHost) *tab {
	t := &tab{
		tabHost:  host,
		flow:     flow,
		tabSetup: tabSetup{example: &flow.Examples[0]},
		runner:   host.scheduler.newRunner(host.status.refresh),
	}
	t.runner.onPanic = func(err error) {
		t.computing = nil
		t.status.refresh()
		t.fail(err)
	}
	return t
}

func (t *tab) inView() bool { return t == t.currentTab() }

// panelConfig returns a panel under the tab's data and settings.
func (t *tab) panelConfig(panel *workflow.Panel) workflow.PanelConfig {
	return workflow.PanelConfig{Workflow: t.flow, Config: t.config, Panel: panel}
}

// upToDate reports whether a panel has its complete result under the tab's settings.
func (t *tab) upToDate(panel *workflow.Panel) bool {
	return t.results[panel] != nil && t.results[panel].ValidFor(t.config)
}

// showPanel makes a panel the current one, and computes it if need be.
func (t *tab) showPanel(panel *workflow.Panel) {
	t.current = panel
	t.failure = nil
	t.forecast = nil
	t.listPanels()
	t.view.player.open(panel)
	if !t.upToDate(panel) && t.computing != panel {
		t.compute(0)
	}
	t.refresh()
}

// stepPanel shows the panel that is so many places along. The last is followed by the first.
func (t *tab) stepPanel(by int) {
	count := len(t.panels)
	t.showPanel(t.panels[(slices.Index(t.panels, t.current)+by+count)%count])
}

// showLivePanel shows the live panel, if the data have one.
func (t *tab) showLivePanel() {
	i := slices.IndexFunc(t.panels, func(p *workflow.Panel) bool { return p.Live != nil })
	if i >= 0 && t.panels[i] != t.current {
		t.showPanel(t.panels[i])
	}
}

// resetView undoes any zoom, and restarts an animation.
func (t *tab) resetView() {
	t.view.pane.resetView()
	t.changeNetwork(plots.Reset{})
	t.view.player.restart()
}

// run computes the current panel, as the Run button does.
func (t *tab) run() {
	t.failure = nil
	if t.computing != t.current {
		t.compute(0)
	}
	t.refresh()
}

func (t *tab) stop() {
	t.computing = nil
	t.runner.stop()
}

func (t *tab) cancel() {
	t.stop()
	t.refresh()
}

// compute brings the current panel up to date after a delay, and then the thumbnails. A long
// computation starts only once its forecast has been shown.
func (t *tab) compute(delay time.Duration) {
	panel := t.current
	config := t.config
	forecastShown := t.forecast != nil
	t.forecast = nil
	t.runner.start(func(ctx context.Context, send widgets.Post) {
		if !sleep(ctx, delay) {
			return
		}
		if !forecastShown {
			ctx = refuseLongRuns(ctx)
		}
		t.readOutline(ctx, config, send)
		result, err := t.cache.Compute(ctx, panel, config, func(partial *workflow.Result) {
			send(func() { t.receive(partial) })
		})
		send(func() {
			t.computing = nil
			if err == nil {
				t.receive(result)
				t.prefetch(0)
			} else if panel == t.current {
				t.fail(err)
			}
		})
	})
	t.computing = panel
	t.status.setMessage("")
}

// prefetch computes the quick panels and looks the slow ones up in the cache, nearest first, while the
// tab is in view and has nothing else to do. A panel that fails says why when it is shown. An
// animation that was hidden continues.
func (t *tab) prefetch(delay time.Duration) {
	t.view.player.update()
	if t.computing != nil || t.failure != nil || !t.inView() {
		return
	}
	panels := t.flow.PanelsFor(t.config)
	distance := func(p *workflow.Panel) int {
		ahead := slices.Index(panels, p) - slices.Index(panels, t.current)
		return max(ahead, -ahead)
	}
	wanted := slices.DeleteFunc(slices.Clone(panels), t.upToDate)
	slices.SortStableFunc(wanted, func(a, b *workflow.Panel) int { return distance(a) - distance(b) })
	config := t.config
	t.runner.start(func(ctx context.Context, send widgets.Post) {
		if !sleep(ctx, delay) {
			return
		}
		inapplicable := t.readOutline(refuseLongRuns(ctx), config, send)
		for _, panel := range wanted {
			if slices.Contains(inapplicable, panel) {
				continue
			}
			result, ok := t.cache.Lookup(ctx, panel, config)
			if !ok && !panel.Slow && ctx.Err() == nil {
				result, _ = t.cache.Compute(refuseLongRuns(ctx), panel, config, nil)
			}
			if result != nil {
				send(func() { t.receive(result) })
			}
		}
	})
}

func (t *tab) receive(result *workflow.Result) {
	t.results[result.Panel] = result.Edited(t.config)
	if result.Panel == t.current {
		t.refresh()
	} else {
		t.refreshThumbnail(result.Panel)
		t.view.form.showStates(t.cache)
	}
}

// fail shows why the current panel has no result: an error, or the forecast of a long computation.
func (t *tab) fail(err error) {
	if !errors.As(err, &t.forecast) {
		t.failure = err
	}
	if settingErr, ok := errors.AsType[*workflow.SettingError](err); ok {
		t.view.form.showError(settingErr)
	}
	t.refresh()
}

func (t *tab) refreshThumbnail(panel *workflow.Panel) {
	var figure *plots.Figure
	if result := t.results[panel]; result != nil {
		figure = &result.Figure
	}
	t.view.chooser.thumbnails[panel].SetFigure(figure, !t.upToDate(panel))
}

// refresh records any change in the history, and shows the state of the tab.
func (t *tab) refresh() {
	t.history.record()
	t.validateSelection()
	for panel, result := range t.results {
		t.results[panel] = result.Edited(t.config)
	}
	result := t.results[t.current]
	state := paneState{
		panel:    t.current,
		title:    numberedTitle(t.current, t.config),
		dataName: t.dataName(),
		selected: t.selection.item,
		result:   result,
		stale:    result != nil && !result.ComputedFrom(t.config),
	}
	state.notice, state.canRun = t.notice(result, state.stale)
	state.blamesModel = t.flow.Model.Resolves(t.failure)
	t.view.pane.show(state)
	t.view.form.showPanel(t.current, result)
	t.view.form.showStates(t.cache)
	t.view.showResult(t)
	for _, panel := range t.panels {
		t.refreshThumbnail(panel)
	}
	t.view.player.syncSettings()
}

// notice says why the current panel's result is missing or stale, and whether Run would mend that.
func (t *tab) notice(result *workflow.Result, stale bool) (text string, canRun bool) {
	switch {
	case t.failure != nil:
		return notation.Sentence(t.failure.Error()), false
	case t.forecast != nil && !t.upToDate(t.current):
		text = notation.Sentence(t.forecast.Error()) + " You can cancel at any time."
		if t.forecast.Time > 2*time.Hour {
			text += " To run it elsewhere, choose “" + clusterLabel + "” in the File menu."
		}
		return text, true
	case len(t.invalid) > 0:
		return "One setting has an invalid entry, so its last valid value is used.", false
	case t.upToDate(t.current) || t.computing == t.current:
		return "", false
	case stale:
		return "The settings have changed, so this figure is out of date.", true
	case result != nil:
		return "This was stopped before it was finished. Press Run to continue.", true
	}
	return "This has not been computed yet.", true
}
