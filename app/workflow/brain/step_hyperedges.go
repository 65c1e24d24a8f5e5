package brain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"weft/app/workflow"
	"weft/compute/spelling"
	"weft/compute/temporal"
)

// scanHyperedges describes the hyperedges of the one scan that the explorer and the live panel show.
type scanHyperedges struct {
	plan
	scanResult
	layout regionLayout
	// scanIndex is the index of the scan, and scanQuestion offers the others.
	scanIndex    int
	scanQuestion workflow.Question
	net          *temporal.Network
	// dates has the start of each window. It is nil unless the file gives dates.
	dates []time.Time
	// ends has the two regions of each edge.
	ends []temporal.Endpoints
	// infos and the rows of table describe the hyperedges, from the strongest down.
	infos []hyperedgeInfo
	table workflow.Table
	// anyScanHasHyperedges is about all the scans of the dataset.
	anyScanHasHyperedges bool
}

// hyperedgeInfo describes one hyperedge.
type hyperedgeInfo struct {
	// profile is the mean weight of its edges in each window.
	profile workflow.Sample
	// regions and systems count the ends of its edges, from the highest count down.
	regions []tally[int]
	systems []tally[string]
}

// tally says how often a key occurs.
type tally[K cmp.Ordered] struct {
	key   K
	count int
}

// sortedTallies orders counts from the highest down, and equal counts by their keys.
func sortedTallies[K cmp.Ordered](counts map[K]int) []tally[K] {
	var tallies []tally[K]
	for key, count := range counts {
		tallies = append(tallies, tally[K]{key: key, count: count})
	}
	slices.SortFunc(tallies, func(a, b tally[K]) int { return cmp.Or(b.count-a.count, cmp.Compare(a.key, b.key)) })
	return tallies
}

// hyperedgesStep describes the hyperedges of the chosen scan. By default that is the first which has any.
var hyperedgesStep = workflow.NewStep("brain.hyperedges", func(r *workflow.Run) (h scanHyperedges, err error) {
	if h.layout, err = layoutStep.Get(r); err != nil {
		return h, err
	}
	s, err := resultsStep.Get(r)
	if err != nil {
		return h, err
	}
	h.plan = s.plan
	h.scanQuestion = workflow.Question{Setting: shownScanSetting}
	for i, info := range s.scans {
		h.scanQuestion.Options = append(h.scanQuestion.Options, workflow.Option{
			Value: workflow.Value(strconv.Itoa(i + 1)),
			Name:  fmt.Sprintf("%d. %s", i+1, info.title()),
		})
	}
	firstWithHyperedges := slices.IndexFunc(s.results, scanResult.hasHyperedges)
	h.anyScanHasHyperedges = firstWithHyperedges >= 0
	if h.scanIndex, err = h.scanQuestion.Answer(shownScanSetting.Get(r), max(firstWithHyperedges, 0)); err != nil {
		return h, err
	}
	series, err := workflow.PersistInJob(r, "series", func() (datedSeries, error) { return s.seriesOf(r, h.scanIndex) })
	if err != nil {
		return h, err
	}
	h.net = series.Network
	h.dates = series.Dates
	h.scanResult = s.results[h.scanIndex]
	h.ends = temporal.AllEndpoints(h.net.Nodes)
	for _, hyperedge := range h.Hyperedges {
		h.infos = append(h.infos, h.newInfo(hyperedge.Edges))
	}
	h.table = h.newTable()
	return h, nil
})

// datedSeries are the edge series of a scan, with the date of each window if it has dates.
type datedSeries struct {
	Network *temporal.Network
	Dates   []time.Time
}

func (p plan) seriesOf(r *workflow.Run, i int) (series datedSeries, err error) {
	series.Network, err = p.networkOf(r, i)
	if err != nil {
		return series, err
	}
	series.Dates, err = p.windowDates(r, i)
	return series, err
}

func (h scanHyperedges) newInfo(edges []int32) hyperedgeInfo {
	regions := map[int]int{}
	for _, edge := range edges {
		regions[h.ends[edge].I]++
		regions[h.ends[edge].J]++
	}
	systems := map[string]int{}
	if h.layout.systems != nil {
		for region, count := range regions {
			systems[h.layout.systems[region]] += count
		}
	}
	return hyperedgeInfo{
		profile: h.net.Profile(edges),
		regions: sortedTallies(regions),
		systems: sortedTallies(systems),
	}
}

// shownScan returns the scan whose hyperedges these are.
func (h scanHyperedges) shownScan() scanInfo { return h.scans[h.scanIndex] }

// timeSpan is a stretch of time.
type timeSpan struct{ from, to float64 }

func (s timeSpan) middle() float64 { return (s.from + s.to) / 2 }

// windowSpans returns when each window of a scan lies: in seconds if the TR is known, and otherwise by its number.
// A window's span includes any censored samples between its own.
func (p plan) windowSpans(scan int) []timeSpan {
	windows := p.windowsOf(scan)
	times := p.preparationOf(scan).Times(p.scans[scan].recorded)
	spans := make([]timeSpan, windows.Windows)
	for i := range spans {
		spans[i] = timeSpan{from: float64(i) + 0.5, to: float64(i) + 1.5}
		if windows.TR > 0 {
			first := times[windows.Starts[i]]
			last := times[windows.Starts[i]+windows.Length-1]
			spans[i] = timeSpan{from: float64(first) * windows.TR, to: float64(last+1) * windows.TR}
		}
	}
	return spans
}

// taskBlocks are the blocks of one type of event.
type taskBlocks struct {
	name   string
	blocks []timeSpan
}

// tasksOf returns the blocks of the first few types of event in a scan, or nil if the TR is not known.
func (p plan) tasksOf(scan int) []taskBlocks {
	const maxTasks = 8
	if p.windowsOf(scan).TR == 0 {
		return nil
	}
	var tasks []taskBlocks
	for _, event := range p.scans[scan].events {
		if !(event.Duration > 0) {
			continue
		}
		name := cmp.Or(event.Type, "the task")
		i := slices.IndexFunc(tasks, func(t taskBlocks) bool { return spelling.Alike(t.name, name) })
		if i < 0 {
			i = len(tasks)
			tasks = append(tasks, taskBlocks{name: name})
		}
		tasks[i].blocks = append(tasks[i].blocks, timeSpan{from: event.Onset, to: event.Onset + event.Duration})
	}
	return tasks[:min(len(tasks), maxTasks)]
}

// meanOf averages a profile, weighting each window by the time that it shares with the blocks.
func (t taskBlocks) meanOf(profile []float64, windows []timeSpan) float64 {
	var sum, total float64
	for i, window := range windows {
		sum += t.overlap(window) * profile[i]
		total += t.overlap(window)
	}
	return sum / total
}

// overlap returns the time that a window shares with the blocks.
func (t taskBlocks) overlap(window timeSpan) (total float64) {
	for _, block := range t.blocks {
		total += max(min(window.to, block.to)-max(window.from, block.from), 0)
	}
	return total
}
