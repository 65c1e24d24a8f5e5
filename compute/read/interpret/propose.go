package interpret

import (
	"slices"

	"weft/compute/read/decode/table"
	"weft/compute/read/internal/naming"
)

// unread returns a table that has no reading yet.
func unread(decoded *table.Table) *tabular {
	t := &tabular{Table: decoded, keys: make([]string, len(decoded.Header))}
	t.firstWithKey = make(map[string]int, len(t.keys))
	for column, name := range slices.Backward(t.Header) {
		t.keys[column] = naming.Keyword(name)
		t.firstWithKey[t.keys[column]] = column
	}
	return t
}

// newTabular returns a table with the reading that the evidence proposes.
func newTabular(decoded *table.Table) *tabular {
	t := unread(unread(withLikeliestHeader(decoded)).withLinkEnds())
	t.propose()
	if t.reading.layout == seriesLayout && t.reading.Holds == SignalsKind && t.startsWithScale() {
		t = unread(t.BelowRow(0))
		t.adopt(t.proposeSeries(seriesLayout))
	}
	return t
}

// propose gives the table its reading: the roles that the user set, and the likeliest for the other columns.
func (t *tabular) propose() {
	found := t.findLayout()
	_, named := t.namedEnds()
	isSet := func(roles ...Role) bool {
		return slices.ContainsFunc(roles, func(role Role) bool { return t.setAs(role) != nil })
	}
	switch {
	case isSet(SourceRole, TargetRole):
		t.adopt(t.proposeLinks(found == contactsLayout))
		return
	case isSet(SignalRole, SubjectRole), isSet(TimeRole) && found.isOneOf(matrixLayout, squareLayout, twoModeLayout):
		found = seriesLayout
	case found.listsLinks() && !isSet(NodeRole), found == crossLayout:
	case isSet(WeightRole, NodeRole) && t.isSquare():
		found = matrixLayout
	case isSet(WeightRole) && found != twoModeLayout:
		found = edgeLayout
	}
	mayBeLong := found.listsLinks() || found.isOneOf(seriesLayout, spikesLayout)
	if mayBeLong && !named && !isSet(WeightRole) {
		if r, ok := t.proposeLong(); ok {
			t.adopt(r)
			return
		}
	}
	switch {
	case found.listsLinks():
		r := t.proposeLinks(found == contactsLayout)
		if found == likelyEdgeLayout && r.layout == edgeLayout {
			r.layout = found
		}
		t.adopt(r)
	case found == seriesLayout:
		t.adopt(t.proposeSeries(found))
	default:
		t.adopt(t.proposeOther(found))
	}
}

func (t *tabular) newReading(found layout) Reading {
	return Reading{HeaderLine: t.HeaderLine, Roles: make([]Role, t.Columns), layout: found}
}

func (t *tabular) adopt(r Reading) {
	r.Holds, t.description = t.classify(r.layout)
	t.reading = r
}

// proposeOther returns the reading of a matrix, or of a table that only describes other data.
func (t *tabular) proposeOther(found layout) Reading {
	r := t.newReading(found)
	switch found {
	case matrixLayout, squareLayout:
		m, _ := t.square()
		if kind, _ := t.classify(found); kind == SignalsKind {
			return t.proposeSeries(found)
		}
		r.assign(NodeRole, m.label)
		r.assign(WeightRole, m.columns...)
	case crossLayout, twoModeLayout:
		label := t.rowNamesColumn()
		r.assign(WeightRole, t.crossColumns(label)...)
		r.assign(NodeRole, label)
	case nodesLayout:
		r.assign(AttributeRole, t.usedColumns()...)
		r.assign(NodeRole, t.choose(NodeRole, t.nodeIDColumn(), t.firstColumn(t.isTextual)))
	default:
		r.assign(AttributeRole, t.usedColumns()...)
	}
	t.overrule(r)
	return r
}
