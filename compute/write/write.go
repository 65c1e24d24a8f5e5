// Package write puts networks and hypergraphs into the formats of other programs.
package write

import (
	"bufio"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"weft/compute/crosslink"
	"weft/compute/network"
	"weft/compute/temporal"
)

// Names returns a distinct name for each node: its own, with a number added if
// that is taken, or else its number from 1.
func Names(nodes int, own []string) []string {
	names, taken := make([]string, nodes), make(map[string]bool, nodes)
	for i := range names {
		name := strconv.Itoa(i + 1)
		if own != nil && own[i] != "" {
			name = own[i]
		}
		for taken[name] {
			name += fmt.Sprintf(" (%d)", i+1)
		}
		names[i], taken[name] = name, true
	}
	return names
}

func number(x float64) string { return string(appendNumber(nil, x)) }

func appendNumber(text []byte, x float64) []byte { return strconv.AppendFloat(text, x, 'g', -1, 64) }

// GraphML writes a network with the link clustering of each link, and a
// description of where it comes from.
func GraphML(w io.Writer, g *network.Network, linkClustering []float64, description string) error {
	out := bufio.NewWriterSize(w, 64<<10) // keeps the first error for Flush
	escaped := func(text string) string {
		var safe strings.Builder
		_ = xml.EscapeText(&safe, []byte(text)) // a Builder cannot fail
		return safe.String()
	}
	direction := "undirected"
	if g.Directed {
		direction = "directed"
	}
	fmt.Fprintf(out, `%s<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<desc>%s</desc>
<key id="label" for="node" attr.name="label" attr.type="string"/>
<key id="weight" for="edge" attr.name="weight" attr.type="double"/>
<key id="link_clustering" for="edge" attr.name="link_clustering" attr.type="double"/>
<graph edgedefault="%s">
`, xml.Header, escaped(description), direction)
	for node, name := range Names(g.Nodes, g.Names) {
		fmt.Fprintf(out, "<node id=\"n%d\"><data key=\"label\">%s</data></node>\n", node, escaped(name))
	}
	var line []byte
	for link, weight := range g.Weight {
		line = strconv.AppendInt(append(line[:0], `<edge source="n`...), int64(g.From[link]), 10)
		line = strconv.AppendInt(append(line, `" target="n`...), int64(g.To[link]), 10)
		line = appendNumber(append(line, `"><data key="weight">`...), weight)
		line = appendNumber(append(line, `</data><data key="link_clustering">`...), linkClustering[link])
		line = append(line, "</data></edge>\n"...)
		if _, err := out.Write(line); err != nil {
			return err
		}
	}
	fmt.Fprint(out, "</graph>\n</graphml>\n")
	return out.Flush()
}

// hif is a document in the Hypergraph Interchange Format.
type hif struct {
	Type     string `json:"network-type"`
	Metadata struct {
		Description string `json:"description"`
	} `json:"metadata"`
	Nodes      []hifNode      `json:"nodes"`
	Edges      []hifEdge      `json:"edges"`
	Incidences []hifIncidence `json:"incidences"`
}

type hifNode struct {
	Node string `json:"node"`
}

type hifEdge struct {
	Edge  int `json:"edge"`
	Attrs struct {
		MemberEdges int   `json:"member_edges"`
		CrossLinks  int64 `json:"positive_cross_links"`
	} `json:"attrs"`
}

// hifIncidence has as its weight the number of member edges that touch the node.
type hifIncidence struct {
	Edge   int    `json:"edge"`
	Node   string `json:"node"`
	Weight int    `json:"weight"`
}

// HIF writes a hypergraph as JSON, with hyperedges numbered from 1.
func HIF(w io.Writer, h crosslink.Hypergraph, names []string, description string) error {
	doc := hif{Type: "undirected", Edges: []hifEdge{}, Incidences: []hifIncidence{}}
	doc.Metadata.Description, names = description, Names(h.Nodes, names)
	for _, name := range names {
		doc.Nodes = append(doc.Nodes, hifNode{name})
	}
	ends, touches := temporal.AllEnds(h.Nodes), make([]int, h.Nodes)
	for i, hyperedge := range h.Hyperedges {
		edge := hifEdge{Edge: i + 1}
		edge.Attrs.MemberEdges, edge.Attrs.CrossLinks = len(hyperedge.Edges), hyperedge.PositiveLinks
		doc.Edges = append(doc.Edges, edge)
		clear(touches)
		for _, member := range hyperedge.Edges {
			touches[ends[member].I]++
			touches[ends[member].J]++
		}
		for node, count := range touches {
			if count > 0 {
				doc.Incidences = append(doc.Incidences, hifIncidence{i + 1, names[node], count})
			}
		}
	}
	return json.NewEncoder(w).Encode(doc)
}

// BrainNetNodes writes the .node file of BrainNet Viewer, with a value as both
// colour and size. Blanks and the comment sign in a name become underscores,
// since they would break its columns.
func BrainNetNodes(w io.Writer, places [][3]float64, values []float64, names []string) error {
	out := bufio.NewWriter(w)
	for node, name := range Names(len(places), names) {
		name = strings.Map(func(r rune) rune {
			if unicode.IsSpace(r) || unicode.IsControl(r) || r == '#' {
				return '_'
			}
			return r
		}, name)
		at, value := places[node], number(values[node])
		fmt.Fprintln(out, strings.Join([]string{number(at[0]), number(at[1]), number(at[2]), value, value, name}, "\t"))
	}
	return out.Flush()
}

// BrainNetEdges writes the .edge file of BrainNet Viewer: the symmetric matrix
// of one value for each edge.
func BrainNetEdges(w io.Writer, nodes int, values []float64) error {
	out, row := bufio.NewWriter(w), make([]string, nodes)
	for i := range nodes {
		for j := range row {
			if row[j] = "0"; i != j {
				row[j] = number(values[temporal.Edge(nodes, i, j)])
			}
		}
		fmt.Fprintln(out, strings.Join(row, "\t"))
	}
	return out.Flush()
}
