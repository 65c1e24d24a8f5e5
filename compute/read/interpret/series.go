package interpret

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats/scalar"

	"weft/compute/index"
	"weft/compute/note"
	"weft/compute/read/decode/table"
	"weft/compute/read/internal/naming"
	"weft/compute/scan"
	"weft/compute/task"
	"weft/internal/memory"
	"weft/internal/notation"
)

// seriesBlock is a table that is read as a time series.
type seriesBlock struct {
	t *tabular
	Reading
	columns []int // those of the signals
}

func (t *tabular) seriesBlock() seriesBlock {
	r := t.reading
	if t.reading.Holds != SignalsKind {
		r = t.proposeSeries(seriesLayout)
	}
	return seriesBlock{t: t, Reading: r, columns: r.columns(SignalRole)}
}

func (b seriesBlock) rows() int { return b.t.Rows }

// labelColumn returns the column that gives each row its own name, or -1.
func (b seriesBlock) labelColumn() int { return b.column(NodeRole) }

// selection returns all that may be ignored, and the positions of the regions in that.
func (b seriesBlock) selection(orientation Orientation) (all ignorable, regions []int) {
	t := b.t
	if orientation == TimeInRows {
		return ignorable{
			noun:  "column",
			count: t.Columns,
			names: t.headings(index.Range[int](t.Columns), 0),
		}, b.columns
	}
	all = ignorable{noun: "row", count: t.Rows}
	label := b.labelColumn()
	if label >= 0 {
		all.names = t.columnTexts(label, 0)
	}
	return all, index.Range[int](t.Rows)
}

func (b seriesBlock) columnChoices() []string {
	all, regions := b.selection(b.orient(AutoOrientation).orientation)
	return subset(titlesOrNumbers(all.names, all.count), regions)
}

// scans reads the block as the time series of regions, with a scan for each subject.
func (b seriesBlock) scans(
	ctx context.Context, axis timeAxis, ignore []string, others siblings, notes *note.List,
) ([]*scan.Signals, error) {
	t := b.t
	if t.Uneven != nil {
		return nil, t.Uneven
	}
	texts := b.Reading.columns(AttributeRole, NodeRole)
	if len(b.columns) < 2 && len(texts) > 0 {
		column := texts[len(texts)-1]
		return nil, fmt.Errorf("a time series needs at least two columns of plain numbers, but %s has %s in %s; "+
			"save a table with a column for each region", t.Position(0), note.Quote(t.Text(0, column)),
			t.Title(column))
	}
	all, regions := b.selection(axis.orientation)
	if all.names == nil {
		names := others.namesOr(nil, len(regions), notes)
		if names != nil {
			all.names = make([]string, all.count)
			for i, at := range regions {
				all.names[at] = names[i]
			}
		}
	}
	regions, err := all.without(ignore, regions, notes)
	if err != nil {
		return nil, err
	}

	groups := [][]int{regions}
	if axis.orientation == TimeInRows {
		groups, err = t.scanRows(b.Reading, notes)
		if err != nil {
			return nil, err
		}
	}
	names := naming.LegibleAll(subset(all.names, regions), notes)
	scans := make([]*scan.Signals, len(groups))
	for i, rows := range groups {
		scans[i], err = b.signals(ctx, axis.orientation, rows, regions)
		if err != nil {
			return nil, err
		}
		scans[i].Names = names
	}
	axis.addNotes(scans[0].Regions, scans[0].Samples, notes)
	b.noteOmittedColumns(axis.orientation, notes)
	return scans, nil
}

// signals copies the values of some rows. The regions are columns, or else those same rows.
func (b seriesBlock) signals(ctx context.Context, orientation Orientation, rows, regions []int) (*scan.Signals, error) {
	columns := regions
	s := &scan.Signals{Regions: len(regions), Samples: len(rows)}
	if orientation == TimeInColumns {
		columns = b.columns
		s.Samples = len(columns)
	}
	if err := checkScanSize(s.Regions, s.Samples); err != nil {
		return nil, err
	}
	values, err := memory.MakeIfRoom[float64](s.Regions * s.Samples)
	if err != nil {
		return nil, err
	}
	s.Values = values
	// Whole blocks of rows are written together, so that each region's part fills lines of the processor's cache.
	const blockRows = 32
	blocks := make([][]float64, task.Workers(ctx))
	errs := make([]error, (len(rows)+blockRows-1)/blockRows)
	err = task.Each(task.Named(ctx, ""), len(errs), func(_ context.Context, worker, item int) error {
		first := item * blockRows
		count := min(blockRows, len(rows)-first)
		if orientation == TimeInColumns {
			errs[item] = b.t.Numbers(s.Values[first*s.Samples:], rows[first:][:count], columns)
			return nil
		}
		if blocks[worker] == nil {
			blocks[worker] = make([]float64, blockRows*len(columns))
		}
		block := blocks[worker]
		errs[item] = b.t.Numbers(block, rows[first:][:count], columns)
		for region := range columns {
			samples := s.Region(region)[first:][:count]
			for i := range samples {
				samples[i] = block[i*len(columns)+region]
			}
		}
		return nil
	})
	// The error that is reported is the first in the file, on any number of workers.
	return s, cmp.Or(err, cmp.Or(errs...))
}

// noteOmittedColumns adds a note for each kind of column that holds neither values nor the names of regions.
func (b seriesBlock) noteOmittedColumns(orientation Orientation, notes *note.List) {
	t := b.t
	var set, empty, numbering, texts, codes []int
	for _, column := range b.Reading.columns(IgnoredRole, TimeRole, AttributeRole, NodeRole) {
		switch {
		case b.Roles[column] == NodeRole && orientation == TimeInColumns:
		case t.isSet(column):
			set = append(set, column)
		case t.Empty(column):
			empty = append(empty, column)
		case t.isTextual(column) && b.Roles[column] != TimeRole:
			texts = append(texts, column)
		case b.Roles[column] == AttributeRole:
			codes = append(codes, column)
		default:
			numbering = append(numbering, column)
		}
	}
	if len(set) > 0 {
		notes.Add("Left out %s, as was set: %s.", notation.Count(len(set), "column"), columnTitles(t.Table, set))
	}
	if len(numbering) > 0 {
		notes.Add("Left out %s of times or numbering: %s.", notation.Count(len(numbering), "column"),
			columnTitles(t.Table, numbering))
	}
	if len(texts) > 0 {
		notes.Warn("Left out %s of text: %s.", notation.Count(len(texts), "column"), columnTitles(t.Table, texts))
	}
	if len(codes) > 0 {
		notes.Warn("Left out %s of whole numbers that look like codes or markers: %s.",
			notation.Count(len(codes), "column"), columnTitles(t.Table, codes))
	}
	if len(empty) > 0 {
		notes.Add("Left out %s: %s.", notation.Count(len(empty), "empty column"), columnTitles(t.Table, empty))
	}
}

// timeStep returns the even step of a column that is named as time, in seconds.
// Without a unit, 0, 1, 2 … may only number the samples, and a long step may be in
// milliseconds.
func (t *tabular) timeStep() float64 {
	const longest = 30
	column := t.columnNamed(timeWords + " t sec")
	column = t.choose(TimeRole, column)
	if t.reading.Holds != SignalsKind || column < 0 {
		return 0
	}
	times := t.firstScanTimes(column)
	if !times.isEvenlySpaced() {
		return 0
	}
	first, _ := times.at(0)
	second, _ := times.at(1)
	last, _ := times.at(times.length - 1)
	step := (last - first) / float64(times.length-1)
	key := t.key(column)
	namesSeconds := naming.Among("times timesec timeseconds seconds sec", key)
	switch {
	case !(math.Abs(step/(second-first)-1) <= spacingTolerance), key == "timepoint":
		return 0
	case key == "timems":
		step /= 1000
	case !namesSeconds && (times.isCounter() || step > longest):
		return 0
	}
	return scalar.Round(step, 9)
}

// firstScanTimes returns the cells of a column for the samples of the first scan.
func (t *tabular) firstScanTimes(column int) cellRun {
	_, groups := t.groupRows(t.scanColumns(t.reading)...)
	rows := groups[0]
	if t.reading.layout == longLayout {
		node := t.reading.column(NodeRole)
		rows = filter(rows, func(row int) bool { return t.Text(row, node) == t.Text(0, node) })
	}
	return cellRun{length: len(rows), at: func(i int) (float64, table.Kind) { return t.Value(rows[i], column) }}
}

// series is [seriesBlock.scans] for an array, which has no column of subjects and so holds one scan.
func (b seriesBlock) series(
	ctx context.Context, axis timeAxis, ignore []string, others siblings, notes *note.List,
) (*scan.Signals, error) {
	scans, err := b.scans(ctx, axis, ignore, others, notes)
	if err != nil {
		return nil, err
	}
	return scans[0], nil
}
