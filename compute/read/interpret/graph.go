package interpret

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"weft/compute/network"
	"weft/compute/note"
	"weft/compute/read/decode/array"
	"weft/compute/read/decode/graph"
	"weft/compute/read/internal/naming"
	"weft/compute/read/interpret/netbuild"
	"weft/internal/notation"
)

// graphContent is the content of a network format, such as GraphML.
type graphContent struct{ *graph.Graph }

func (g graphContent) kind() Kind {
	switch {
	case len(g.From) == 0:
		return OtherKind
	case g.hasTimes() && len(g.weightCandidates()) == 0, g.valuesChangeOften():
		return TemporalKind
	}
	return NetworkKind
}

func (g graphContent) summary() string {
	return notation.Count(g.Nodes, "node") + " and " + notation.Count(len(g.From), "link")
}

func (g graphContent) describe() string { return "a network of " + g.summary() }

func (g graphContent) matrixSize() int {
	if !g.Matrix || len(g.Attributes) != 1 {
		return 0
	}
	return g.Nodes
}

func (g graphContent) fill(values []float64) {
	clear(values)
	for link, value := range g.Attributes[0].Values {
		values[int(g.From[link])*g.Nodes+int(g.To[link])] += value
	}
}

func (g graphContent) decoderNotes() (notes note.List) {
	for _, text := range g.Notes {
		notes.Add("%s", text)
	}
	return notes
}

func (g graphContent) columnChoices() (names []string) {
	for _, a := range g.Attributes {
		names = append(names, a.Name)
	}
	return names
}

func (g graphContent) nodeName(node int32) string {
	if g.Names == nil {
		return strconv.Itoa(int(node) + 1)
	}
	return g.Names[node]
}

func (g graphContent) position(link int) string {
	return fmt.Sprintf("link %d (%s to %s)", link+1, note.Quote(g.nodeName(g.From[link])),
		note.Quote(g.nodeName(g.To[link])))
}

func (g graphContent) preview(rows, columns int) Preview {
	header := append([]string{"source", "target"}, g.columnChoices()...)
	cell := func(link, column int) string {
		if column < 2 {
			return g.nodeName([2]int32{g.From[link], g.To[link]}[column])
		}
		return formatNumber(g.Attributes[column-2].Values[link])
	}
	return previewGrid{header: header, rows: len(g.From), columns: len(header), cell: cell}.preview(rows, columns)
}

func isTimeAttribute(a graph.Attribute) bool {
	return naming.Among(linkTimeWords, naming.Keyword(a.Name))
}

// times returns the time of each link, or nil.
func (g graphContent) times() []float64 {
	i := slices.IndexFunc(g.Attributes, isTimeAttribute)
	if i >= 0 {
		return g.Attributes[i].Values
	}
	return nil
}

func (g graphContent) hasTimes() bool { return g.times() != nil || len(g.Timeline.Spans) > 0 }

// likeliestWeight returns the index of the attribute that the format defines as the weight, or else of one
// that is named as a weight, or -1. The format's weight gives way if it is 1 on every link, as Gephi saves it.
func likeliestWeight(candidates []graph.Attribute) int {
	defined := slices.IndexFunc(candidates, func(a graph.Attribute) bool { return a.Weight })
	named := slices.IndexFunc(candidates, func(a graph.Attribute) bool {
		return !a.Weight && naming.Among(weightWords, naming.Keyword(a.Name))
	})
	if defined < 0 || named >= 0 && allOnes(candidates[defined].Values) {
		return named
	}
	return defined
}

func allOnes(values []float64) bool {
	return !slices.ContainsFunc(values, func(value float64) bool { return value != 1 })
}

// weightCandidates returns the attributes that could be weights.
func (g graphContent) weightCandidates() []graph.Attribute {
	return filter(g.Attributes, func(a graph.Attribute) bool {
		return a.Weight || !isTimeAttribute(a) && !naming.Among("id edgeid suid key label name", naming.Keyword(a.Name))
	})
}

// weightAttribute returns the attribute that was requested, or else the likeliest. It has no values if there is none.
func (g graphContent) weightAttribute(requested string, notes *note.List) (graph.Attribute, error) {
	candidates := g.weightCandidates()
	chosen := likeliestWeight(candidates)
	switch {
	case requested != "" && len(g.Attributes) > 0:
		candidates = g.Attributes
		chosen = indexOfName(g.columnChoices(), requested)
		if chosen < 0 || chosen >= len(candidates) {
			return graph.Attribute{}, fmt.Errorf("the links have no attribute %s; take the weights from %s",
				note.Quote(requested), quoteAll(g.columnChoices()))
		}
	case len(candidates) == 0:
		return graph.Attribute{}, nil
	case chosen < 0:
		chosen = 0
		if len(candidates) > 1 || !netbuild.NamesDistance(candidates[0].Name) {
			notes.Warn("No attribute of the links is named as their weight, so the first was taken. " +
				"Check that it is one.")
		}
	}
	a := candidates[chosen]
	for link, weight := range a.Values {
		// The diagonal of Fisher-transformed correlations is infinite.
		if math.IsInf(weight, 0) && g.From[link] != g.To[link] {
			return graph.Attribute{}, fmt.Errorf("%s has an infinite weight; correct it, or delete the link",
				g.position(link))
		}
	}
	notes.Add("The weights of the links were read from %s.", note.Quote(a.Name))
	others := without(g.columnChoices(), a.Name)
	if len(others) > 0 {
		notes.Add("The links also have %s.", quoteAll(others))
	}
	return a, nil
}

func (g graphContent) names(notes *note.List) []string {
	return naming.LegibleAll(slices.Clone(g.Names), notes)
}

func (g graphContent) network(ctx context.Context, options NetworkOptions, notes *note.List) (*network.Network, error) {
	if len(g.From) == 0 {
		return nil, fmt.Errorf("the file has %s; open the file that lists the links", g.summary())
	}
	attribute, err := g.weightAttribute(options.WeightColumn, notes)
	switch {
	case err != nil:
		return nil, err
	case attribute.Values == nil && g.hasTimes() && !options.Unweighted:
		return nil, errors.New("the links have times but no weights; open the file as a temporal network")
	case attribute.Values == nil:
		return g.countedNetwork(ctx, options, notes)
	case g.hasTimes():
		noteTimesIgnored(notes)
	}
	return g.weightedNetwork(ctx, attribute.Values, options.withLabel(attribute.Name).rules(), notes)
}

// countedNetwork weighs each link by the number of times that it is listed. Unless weights are
// optional, some link must be listed twice.
func (g graphContent) countedNetwork(
	ctx context.Context, options NetworkOptions, notes *note.List,
) (*network.Network, error) {
	notes.Add("The links have no weights, so the weight of each is the number of times that it is listed.")
	rules := options.rules()
	rules.Values = netbuild.Strengths
	counted, err := g.weightedNetwork(ctx, slices.Repeat([]float64{1}, len(g.From)), rules, notes)
	if err == nil && !options.Unweighted && allOnes(counted.Weight) {
		return nil, errors.New("the links have no weights, and Weft does not make them up; " +
			"save the network with a number named weight on each link")
	}
	return counted, err
}

func (g graphContent) weightedNetwork(
	ctx context.Context, weights []float64, options netbuild.Options, notes *note.List,
) (*network.Network, error) {
	if g.Matrix {
		cells := &array.Sparse{Row: g.From, Column: g.To, Value: weights}
		result, err := netbuild.FromSparse(ctx, g.Nodes, cells, options, notes)
		if err != nil {
			return nil, err
		}
		result.Names = g.names(notes)
		return result, nil
	}
	links := netbuild.NewList(len(g.From), options, g.position, notes)
	arcs := slices.Contains(g.Direction, graph.Directed)
	edges := slices.Contains(g.Direction, graph.Undirected)
	if arcs {
		links.Declared = netbuild.Directed
	} else if edges {
		links.Declared = netbuild.Undirected
	}
	mixed := arcs && edges && options.Direction != netbuild.Undirected
	if mixed {
		notes.Add("The file has both directed and undirected links. Each undirected one was read as two, one each way.")
	}
	for i, weight := range weights {
		if i%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		added := links.Add(i, g.From[i], g.To[i], weight)
		if added && mixed && g.Direction[i] == graph.Undirected {
			links.MirrorLast()
		}
	}
	return links.Network(ctx, g.Nodes, g.names(notes), notes)
}

func (g graphContent) temporal(
	ctx context.Context, options TemporalOptions, _ siblings, notes *note.List,
) (Temporal, error) {
	if !g.hasTimes() {
		return Temporal{}, wrongKindError(g, TemporalKind)
	}
	weights, err := g.weightAttribute(options.WeightColumn, notes)
	if err != nil {
		return Temporal{}, err
	}
	list := contactList{
		nodes:    g.Nodes,
		from:     g.From,
		to:       g.To,
		times:    g.times(),
		weights:  weights.Values,
		position: g.position,
	}
	if len(g.Timeline.Spans) > 0 {
		list, err = g.timelineContacts(ctx, weights)
		if err != nil {
			return Temporal{}, err
		}
	}
	list.names = g.names(notes)
	return list.temporal(ctx, options.Windows, notes)
}
