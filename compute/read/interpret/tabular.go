package interpret

import (
	"context"
	"errors"
	"fmt"

	"weft/compute/index"
	"weft/compute/network"
	"weft/compute/note"
	"weft/compute/read/decode/table"
	"weft/compute/scan"
	"weft/internal/notation"
)

// tabular is the content of a file of rows and columns, with what it was detected to hold.
type tabular struct {
	*table.Table
	keys         []string       // the keywords of the header
	firstWithKey map[string]int // the first column with each of them
	set          map[int]Role   // the roles that the user gave
	headerSet    bool           // the user chose the header

	reading     Reading
	description string // completes "a table that looks like"
}

func (t *tabular) classify(found layout) (Kind, string) {
	switch found {
	case edgeLayout, likelyEdgeLayout:
		return NetworkKind, "an edge list"
	case contactsLayout, stepsLayout:
		return TemporalKind, "a temporal edge list"
	case crossLayout:
		return NetworkKind, "a cross-tabulation of links"
	case twoModeLayout:
		return NetworkKind, "a two-mode (bipartite) table"
	case nodesLayout:
		return NodesKind, "a table of nodes"
	case matrixLayout, squareLayout:
		if found == matrixLayout || t.Profile(t.Columns-1).Negatives == 0 {
			return NetworkKind, "a matrix of weights"
		}
	case atlasLayout:
		return AtlasKind, "an atlas"
	case spikesLayout:
		return SpikesKind, "spike times"
	case eventsLayout:
		return EventsKind, "BIDS events"
	case participantsLayout:
		return ParticipantsKind, "a list of participants"
	case confoundsLayout:
		return ConfoundsKind, "fMRIPrep confounds"
	case labelsLayout:
		return OtherKind, "a list of labels"
	case wordsLayout:
		return OtherKind, "text with no numbers"
	case seriesLayout:
		if t.looksLikeCoordinates() {
			return AtlasKind, "an atlas"
		}
		if t.Rows == 1 || t.Columns == 1 {
			return OtherKind, "a vector"
		}
	}
	return SignalsKind, "region time series"
}

func (t *tabular) kind() Kind              { return t.reading.Holds }
func (t *tabular) decoderNotes() note.List { return t.Notes }

func (t *tabular) size() string {
	return fmt.Sprintf("%s and %s", notation.Count(t.Rows, "row"), notation.Count(t.Columns, "column"))
}

func (t *tabular) summary() string {
	if t.Array {
		return dimensions(t.Rows, t.Columns) + " matrix"
	}
	return dimensions(t.Rows, t.Columns) + " table"
}

func (t *tabular) describe() string {
	return fmt.Sprintf("a table of %s that looks like %s", t.size(), t.description)
}

func (t *tabular) preview(rows, columns int) Preview {
	cell := func(row, column int) string {
		if !t.Array {
			return t.Text(row, column)
		}
		value, _ := t.Value(row, column)
		return formatNumber(value)
	}
	return previewGrid{header: t.Header, rows: t.Rows, columns: t.Columns, cell: cell}.preview(rows, columns)
}

func (t *tabular) columnChoices() []string {
	switch {
	case t.reading.layout == longLayout:
		names, _ := t.groupRows(t.reading.column(NodeRole))
		return names
	case t.reading.Holds == SignalsKind:
		return t.seriesBlock().columnChoices()
	case !t.reading.layout.listsLinks():
		return nil
	}
	columns := filter(t.reading.columns(WeightRole, IgnoredRole), t.isNumeric)
	if len(columns) == 0 {
		return nil
	}
	return subset(titlesOrNumbers(t.Header, t.Columns), columns)
}

func (t *tabular) labels(count int) []string {
	column := -1
	switch {
	case t.reading.layout.isOneOf(labelsLayout, nodesLayout) && t.Rows == count:
		column = t.labelColumn()
	case t.reading.Holds == AtlasKind && t.Rows == count:
		column = t.nameColumn()
	case t.reading.layout == wordsLayout && t.Rows == 1 && t.Columns == count:
		return t.headings(index.Range[int](count), 1)
	}
	if column < 0 {
		return nil
	}
	return t.columnTexts(column, 0)
}

// wrongKind returns the error for a table that is not of a kind.
func (t *tabular) wrongKind(want Kind) error {
	if t.NoNumbers != nil && t.reading.Holds == OtherKind {
		return fmt.Errorf("this looks like %s: %w", t.description, t.NoNumbers)
	}
	return wrongKindError(t, want)
}

var errAtlas = errors.New("this is an atlas (the x, y and z of regions); open it as the atlas of a scan")

func (t *tabular) network(ctx context.Context, options NetworkOptions, notes *note.List) (*network.Network, error) {
	switch t.reading.layout {
	case edgeLayout, likelyEdgeLayout, contactsLayout, stepsLayout:
	case crossLayout:
		return t.crossTable(ctx, options, notes)
	case twoModeLayout:
		return nil, t.twoModeError()
	case atlasLayout:
		return nil, errAtlas
	case seriesLayout:
		if t.Uneven != nil {
			return nil, t.Uneven
		}
		if t.reading.Holds != SignalsKind {
			return nil, t.wrongKind(NetworkKind)
		}
		return nil, fmt.Errorf("this table of %s is neither a square matrix nor an edge list, and looks like a time "+
			"series; open it as one, or else give a matrix as many rows as columns, "+
			"or name the columns of a list source, target and weight", t.size())
	case matrixLayout, squareLayout:
		_, listable := t.guessEnds()
		mayBeList := listable && t.reading.layout == squareLayout
		switch {
		case listable && options.WeightColumn != "", mayBeList && t.columnNamed(weightWords) >= 0:
		case mayBeList && t.Columns == 3:
			return nil, fmt.Errorf("this table of %s, from %s on, could be a matrix or a list of links; "+
				"for a list, name the columns source, target and weight, and for a matrix, put zeros on its diagonal",
				t.size(), t.Position(0))
		default:
			return t.matrix(ctx, options, notes)
		}
	default:
		return nil, t.wrongKind(NetworkKind)
	}
	t, err := t.weighedBy(options.WeightColumn)
	if err != nil {
		return nil, err
	}
	// Without a header, a requested column of weights outweighs the signs that a column holds times.
	r := t.proposeLinks(t.reading.layout == contactsLayout && (t.Header != nil || options.WeightColumn == ""))
	switch {
	case r.layout == stepsLayout:
		return nil, t.whichWeights(r.columns(WeightRole))
	case r.layout != contactsLayout:
	case t.columnNamed(weightWords) < 0 && t.setAs(WeightRole) == nil:
		return nil, errors.New("this is a temporal edge list (a time and two nodes on each row); " +
			"open it as a temporal network, or set the weight column to read it as a static one")
	default:
		noteTimesIgnored(notes)
	}
	return t.edgeList(ctx, r, options, notes)
}

func (t *tabular) scans(
	ctx context.Context, options SignalOptions, others siblings, notes *note.List,
) ([]*scan.Signals, error) {
	// A table that only looks like something else is read as a time series if the direction of time is set.
	orientationSet := options.Orientation != AutoOrientation
	switch t.reading.layout {
	case seriesLayout, squareLayout:
	case longLayout:
		return t.longSeries(ctx, options.Ignore, notes)
	case matrixLayout:
		return nil, fmt.Errorf("this is a connectivity matrix (%s), not a time series; "+
			"open it as a network, or open the time series that it was computed from", t.size())
	case edgeLayout:
		return nil, errors.New("this is an edge list (a link between two nodes on each row), not a time series; " +
			"open it as a network")
	case likelyEdgeLayout:
		if !orientationSet {
			return nil, errors.New("this looks like an edge list (its first two columns number nodes), " +
				"not a time series; open it as a network, or say which way time runs to read it as a time series")
		}
	default:
		if !orientationSet || t.NoNumbers != nil {
			return nil, t.wrongKind(SignalsKind)
		}
	}
	b := t.seriesBlock()
	return b.scans(ctx, b.orient(options.Orientation), options.Ignore, others, notes)
}
