package brain

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"weft/app/workflow"
	"weft/compute/coevolution"
	"weft/compute/note"
	"weft/compute/scan"
	"weft/compute/temporal"
)

// plan is a dataset with the choices that turn each scan into a temporal network.
type plan struct {
	dataset
	kind dataKind
	// method has the longest TR among the scans. Each scan is analysed at its own.
	method scan.Method
	// bandName names the method's band if it is one of EEG, and is empty otherwise.
	bandName string
	// scanWindows has the windows of each scan, which are equally many. It is nil for temporal networks.
	scanWindows []scan.Plan
	// windows are those of the first scan. For temporal networks only their number is set.
	windows scan.Plan
	// hasEventWindows is set if each scan's events place its windows.
	hasEventWindows bool
	// description says in a caption what the edge series are.
	description string
}

// planStep gives the plan of an analysis across time.
var planStep = workflow.NewStep("brain.plan", func(r *workflow.Run) (plan, error) {
	d, err := datasetStep.Get(r)
	if err != nil {
		return plan{}, err
	}
	if d.across != acrossTime {
		return plan{dataset: d}, settingError(acrossSetting,
			fmt.Errorf("this needs hyperedges across time, but they are sought across %s", d.across))
	}
	return d.newPlan(r)
})

// windowPlanStep gives the plan of the analysis in use, whose windows may be the whole scans.
var windowPlanStep workflow.Step[plan] = func(r *workflow.Run, _ func(plan)) (plan, error) {
	d, err := datasetStep.Get(r)
	if err != nil {
		return plan{}, err
	}
	return [...]workflow.Step[plan]{planStep, wholeScanPlanStep, sharedPlanStep}[d.across].Get(r)
}

// newPlan checks the settings against the dataset, and places the windows.
func (d dataset) newPlan(r *workflow.Run) (p plan, err error) {
	p.dataset = d
	if p.isTemporal {
		p.windows.Windows = p.samples
		p.description = p.temporalDescription()
		p.notes = append(slices.Clone(p.notes), note.Info("The file gives the edge weights, so the settings for "+
			"signals are not used."))
		return p, nil
	}

	trs := p.trs(r)
	p.kind = p.chosenKind(r)
	p.method = p.kind.method(r, p.estimator(r), slices.Max(trs))
	if p.method.Estimator != p.kind.estimator(r) {
		p.notes = append(slices.Clip(p.notes), note.Info(fmt.Sprintf(
			"%d samples are too few for coherence, so the edge weight is Pearson correlation.", p.samples)))
	}
	if p.method.Estimator.HasBand() {
		p.bandName = p.kind.band(r, p.method.TR).name
	}
	if err := p.checkMethod(r, trs); err != nil {
		return p, err
	}
	if usesEventWindows(r, p.method) {
		err = p.placeEventWindows(trs)
	} else {
		err = p.placeEqualWindows(trs)
	}
	if err != nil {
		return p, err
	}
	p.windows = p.scanWindows[0]
	for _, windows := range p.scanWindows {
		if err := windows.CheckMemory(len(p.regions)); err != nil {
			return p, settingError(estimatorSetting, err)
		}
	}
	windowNotes := p.windowNotes(r)
	confounds, err := p.mostConfounds(r)
	if err != nil {
		return p, err
	}
	p.description = p.windowDescription() + p.cleaningDescription(confounds)
	p.notes = slices.Concat(p.notes, p.confoundNotes(r, confounds), windowNotes)
	return p, nil
}

// checkMethod returns an error that names the setting which keeps the method from working at the scans' TRs.
func (p plan) checkMethod(r *workflow.Run, trs workflow.Sample) error {
	m := p.method
	switch {
	case isGiven(r, trSetting) && isGiven(r, rateSetting):
		return settingError(rateSetting, errors.New("the TR and the sampling rate say the same thing; give only one"))
	case m.Estimator.HasBand() && m.Low >= m.High:
		return settingError(bandHighSetting, fmt.Errorf("the band must end above %g Hz, where it starts", m.Low))
	case m.PassHigh > 0 && m.PassLow >= m.PassHigh:
		return settingError(filterHighSetting,
			fmt.Errorf("the filter must end above %g Hz, where it starts", m.PassLow))
	case !allKnown(trs):
		return p.checkWithoutTR(r, trs)
	}
	// The filter is tried without windows, so that an error can only be the filter's. The longest TR limits it most.
	filterOnly := scan.Method{Estimator: scan.EdgeSeries, TR: m.TR, Preparation: m.Preparation}
	if _, err := filterOnly.Plan(p.samples); err != nil && m.PassLow+m.PassHigh > 0 {
		return settingError(filterLowSetting, err)
	}
	return nil
}

// checkWithoutTR returns an error if the method needs the TR, which some scan lacks.
func (p plan) checkWithoutTR(r *workflow.Run, trs workflow.Sample) error {
	m := p.method
	term, setting := p.kind.samplingTerm()
	source := "the file"
	if slices.Max(trs) > 0 {
		source = p.scans[slices.Index(trs, 0)].name
	}
	missing := fmt.Sprintf("the time between samples, which %s does not give; enter the %s", source, term)
	switch {
	case m.Estimator.HasBand():
		// The user is not asked for a TR if even one that suits the band would fail.
		suited := m
		suited.TR = 1 / (m.Low + m.High)
		suited.Seconds = 0
		suited.Preparation = scan.Preparation{}
		if _, err := suited.Plan(p.samples); err != nil {
			return settingError(estimatorSetting, err)
		}
		return settingError(setting, errors.New("coherence needs "+missing+", or choose Pearson correlation"))
	case m.PassLow+m.PassHigh > 0 || eventWindowsSetting.Get(r):
		return settingError(setting, errors.New("a filter or windows from events need "+missing))
	case m.Seconds > 0:
		return settingError(setting, errors.New("a window length in seconds needs "+missing))
	}
	return nil
}

// preparationOf returns what is done to the signals of scan i, apart from regressing out confounds.
func (p plan) preparationOf(i int) scan.Preparation {
	preparation := p.method.Preparation
	preparation.Mask = p.scans[i].mask
	if !p.hasEventWindows {
		preparation.Keep = p.samples - preparation.Transform.Lost()
	}
	return preparation
}

// recordingOf loads and prepares scan i. The recording turns its surrogates into edge series in the same
// way as the data, so every setting applies to both.
func (p plan) recordingOf(r *workflow.Run, i int) (coevolution.Recording, error) {
	if p.isTemporal {
		data, err := p.scans[i].load(r)
		if err != nil {
			return nil, err
		}
		return data.network.recording(p.network), nil
	}
	prepared, err := p.prepare(r, i, p.preparationOf(i))
	return coevolution.Scan{Prepared: prepared, Plan: p.windowsOf(i)}, err
}

// prepare loads the signals of scan i, and prepares them with the scan's confounds.
func (p plan) prepare(r *workflow.Run, i int, preparation scan.Preparation) (*scan.Prepared, error) {
	info := p.scans[i]
	data, err := info.load(r)
	if err != nil {
		return nil, err
	}
	if preparation.Confounds, err = p.regressors(r, info); err != nil {
		return nil, err
	}
	prepared, err := preparation.Prepare(r.Context(), data.signals, cmp.Or(trSetting.Get(r), info.tr))
	if err != nil && len(p.scans) > 1 {
		return nil, fmt.Errorf("%s: %w", info.name, err)
	}
	return prepared, err
}

// networkOf returns the edge series of scan i.
func (p plan) networkOf(r *workflow.Run, i int) (*temporal.Network, error) {
	recording, err := p.recordingOf(r, i)
	if err != nil {
		return nil, err
	}
	return recording.Network(r.Context())
}
