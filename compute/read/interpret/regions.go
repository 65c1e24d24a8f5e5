package interpret

import (
	"context"
	"fmt"
	"math"

	"weft/compute/index"
	"weft/compute/note"
	"weft/compute/read/internal/limit"
	"weft/compute/scan"
	"weft/compute/task"
	"weft/internal/memory"
	"weft/internal/notation"
)

// regionSeries describes the time series in an array whose axes are known.
type regionSeries struct {
	count, samples int
	names          []string
}

// seriesCopier writes the samples of one subject's region to series. It is safe for concurrent use.
type seriesCopier func(series []float64, subject, region int)

// scans copies out the series of each subject, without the regions to ignore.
func (r regionSeries) scans(
	ctx context.Context, subjects int, copySeries seriesCopier, ignore []string, notes *note.List,
) ([]*scan.Signals, error) {
	kept, err := ignorable{noun: "region", count: r.count, names: r.names}.without(ignore,
		index.Range[int](r.count), notes)
	if err != nil {
		return nil, err
	}
	if err := checkScanSize(len(kept), r.samples); err != nil {
		return nil, err
	}
	scans := make([]*scan.Signals, subjects)
	var infinite note.Occurrences
	for subject := range scans {
		values, err := memory.MakeIfRoom[float64](len(kept) * r.samples)
		if err != nil {
			return nil, err
		}
		s := &scan.Signals{Regions: len(kept), Samples: r.samples, Values: values, Names: subset(r.names, kept)}
		counts, err := task.Map(task.Named(ctx, ""), len(kept), func(_ context.Context, i int) (int, error) {
			copySeries(s.Region(i), subject, kept[i])
			return replaceInfinities(s.Region(i)), nil
		})
		if err != nil {
			return nil, err
		}
		for _, count := range counts {
			for range count {
				infinite.Mark(subject)
			}
		}
		scans[subject] = s
	}
	if infinite.Count > 0 {
		notes.Warn("Read %s as missing, starting in scan %d.", notation.Count(infinite.Count, "infinite value"),
			infinite.First+1)
	}
	return scans, nil
}

// replaceInfinities makes them NaN, and counts them.
func replaceInfinities(series []float64) (count int) {
	for i, value := range series {
		if math.IsInf(value, 0) {
			series[i] = math.NaN()
			count++
		}
	}
	return count
}

func checkScanSize(regions, samples int) error {
	switch {
	case regions < 2 || samples < 2:
		return fmt.Errorf("the scan has %s and %s, and a time series needs at least two of each; "+
			"save a table with a column for each region and a row for each sample", notation.Count(regions, "region"),
			notation.Count(samples, "sample"))
	case regions > limit.Regions:
		return fmt.Errorf("the scan has %s, and the limit is %s; use a coarser atlas, or check which way time runs",
			notation.Count(regions, "region"), notation.Count(limit.Regions, "region"))
	}
	return nil
}
