package interpret

import (
	"context"
	"fmt"
	"slices"

	"weft/compute/note"
	"weft/compute/read/decode/cifti"
	"weft/compute/read/internal/naming"
	"weft/compute/scan"
	"weft/internal/notation"
)

// parcelSeries is a scan whose file says which axis is time.
type parcelSeries struct{ cifti.Series }

func (p parcelSeries) at(region, sample int) float64 { return p.Values[region*p.Samples+sample] }

func (parcelSeries) kind() Kind          { return SignalsKind }
func (p parcelSeries) timeStep() float64 { return p.TR }
func (p parcelSeries) describe() string  { return "a parcellated time series of " + p.summary() }

func (p parcelSeries) summary() string {
	return fmt.Sprintf("%s and %s", notation.Count(p.Regions, "region"), notation.Count(p.Samples, "sample"))
}

func (p parcelSeries) columnChoices() []string { return titlesOrNumbers(p.Names, p.Regions) }

func (p parcelSeries) preview(rows, columns int) Preview {
	cell := func(sample, region int) string { return formatNumber(p.at(region, sample)) }
	return previewGrid{header: p.Names, rows: p.Samples, columns: p.Regions, cell: cell}.preview(rows, columns)
}

func (p parcelSeries) scans(
	ctx context.Context, options SignalOptions, others siblings, notes *note.List,
) ([]*scan.Signals, error) {
	notes.Add("The file says which way time runs: %s.", p.summary())
	names := naming.LegibleAll(slices.Clone(p.Names), notes)
	all := regionSeries{count: p.Regions, samples: p.Samples, names: others.namesOr(names, p.Regions, notes)}
	copySeries := func(series []float64, _, region int) { copy(series, p.Values[region*p.Samples:]) }
	return all.scans(ctx, 1, copySeries, options.Ignore, notes)
}
