package interpret

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"

	"weft/compute/note"
	"weft/compute/read/decode/edf"
	"weft/compute/read/internal/naming"
	"weft/compute/scan"
	"weft/internal/notation"
)

// channels is an EDF or BDF recording. Its signals are those that can be analysed together.
type channels struct {
	signals     []edf.Signal
	annotations []edf.Annotation
	notes       note.List
}

var (
	// triggerLabel matches the channels that hold codes of events or of the recorder's state.
	triggerLabel = regexp.MustCompile(`(?i)^(status|trig(ger)?s?|sti(m)?|marker|events?)[ _-]?\d*$`)
	// auxiliaryLabel matches the signals that do not come from the brain: the types in the standard texts of
	// EDF+, and the extra inputs of BioSemi's amplifiers.
	auxiliaryLabel = regexp.MustCompile(
		`(?i)^([vh]?eog|e[ck]g|emg|erg|exg|resp|temp|s[ap]o2|light|sound|event|pulse|plet|gsr)(\b|[\d_])`)
)

// newChannels leaves out the triggers, the auxiliary signals unless most are such, and then
// the signals that do not have the commonest sampling rate.
func newChannels(recording *edf.Recording) *channels {
	c := &channels{signals: recording.Signals, annotations: recording.Annotations}
	isTrigger := func(s edf.Signal) bool { return triggerLabel.MatchString(s.Label) }
	if labels := c.remove(isTrigger); labels != nil {
		c.notes.Add("Left out %s of triggers or status codes: %s.",
			notation.Count(len(labels), "channel"), notation.Some(labels))
	}
	isAuxiliary := func(s edf.Signal) bool { return auxiliaryLabel.MatchString(s.Label) }
	if 2*len(filter(c.signals, isAuxiliary)) < len(c.signals) {
		if labels := c.remove(isAuxiliary); labels != nil {
			c.notes.Add("Left out %s whose labels say that they do not come from the brain: %s.",
				notation.Count(len(labels), "channel"), notation.Some(labels))
		}
	}
	rate := commonestRate(c.signals)
	if labels := c.remove(func(s edf.Signal) bool { return s.Rate != rate }); labels != nil {
		c.notes.Warn("Left out %s with another sampling rate than %g Hz: %s.",
			notation.Count(len(labels), "channel"), rate, notation.Some(labels))
	}
	return c
}

// remove leaves out some signals, and returns their labels.
func (c *channels) remove(unwanted func(edf.Signal) bool) (labels []string) {
	for _, signal := range filter(c.signals, unwanted) {
		labels = append(labels, naming.Legible(signal.Label))
	}
	c.signals = slices.DeleteFunc(slices.Clone(c.signals), unwanted)
	return labels
}

// commonestRate returns the rate of most signals. Of equally common rates it returns the highest.
func commonestRate(signals []edf.Signal) float64 {
	counts := map[float64]int{}
	best := 0.0
	for _, signal := range signals {
		counts[signal.Rate]++
		if cmp.Or(cmp.Compare(counts[signal.Rate], counts[best]), cmp.Compare(signal.Rate, best)) > 0 {
			best = signal.Rate
		}
	}
	return best
}

func (c *channels) samples() int {
	if len(c.signals) == 0 {
		return 0
	}
	return len(c.signals[0].Values)
}

func (c *channels) labels() (labels []string) {
	for _, signal := range c.signals {
		labels = append(labels, signal.Label)
	}
	return labels
}

func (*channels) kind() Kind                { return SignalsKind }
func (c *channels) describe() string        { return "a recording of " + c.summary() }
func (c *channels) columnChoices() []string { return titlesOrNumbers(c.labels(), len(c.signals)) }
func (c *channels) decoderNotes() note.List { return c.notes }

func (c *channels) summary() string {
	return fmt.Sprintf("%s and %s", notation.Count(len(c.signals), "channel"), notation.Count(c.samples(), "sample"))
}

func (c *channels) timeStep() float64 {
	if len(c.signals) == 0 {
		return 0
	}
	return 1 / c.signals[0].Rate
}

func (c *channels) preview(rows, columns int) Preview {
	cell := func(sample, channel int) string { return formatNumber(c.signals[channel].Values[sample]) }
	grid := previewGrid{header: c.labels(), rows: c.samples(), columns: len(c.signals), cell: cell}
	return grid.preview(rows, columns)
}

func (c *channels) scans(
	ctx context.Context, options SignalOptions, _ siblings, notes *note.List,
) ([]*scan.Signals, error) {
	if len(c.signals) < 2 {
		return nil, fmt.Errorf("a network needs at least two channels with one sampling rate, and the recording "+
			"has %d; export the channels that you want to compare at one rate", len(c.signals))
	}
	all := regionSeries{count: len(c.signals), samples: c.samples(), names: naming.LegibleAll(c.labels(), notes)}
	copySeries := func(series []float64, _, channel int) { copy(series, c.signals[channel].Values) }
	return all.scans(ctx, 1, copySeries, options.Ignore, notes)
}

// IsElectrophysiology reports whether the content is an EDF or BDF recording.
func (c *Content) IsElectrophysiology() bool {
	_, ok := c.likeliest().(*channels)
	return ok
}

// Annotations returns those of an EDF+ or BDF+ recording as events, in the order of their onsets.
// Other content has none.
func (c *Content) Annotations() (events []Event) {
	recording, ok := c.likeliest().(*channels)
	if !ok {
		return nil
	}
	for _, a := range recording.annotations {
		events = append(events, Event{Onset: a.Onset, Duration: a.Duration, Type: naming.Legible(a.Text)})
	}
	slices.SortStableFunc(events, func(a, b Event) int { return cmp.Compare(a.Onset, b.Onset) })
	return events
}
