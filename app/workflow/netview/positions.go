package netview

import (
	"fmt"
	"regexp"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"weft/app/workflow"
	"weft/compute/layout"
	"weft/compute/network"
	"weft/compute/note"
	"weft/compute/task"
	"weft/internal/notation"
	"weft/plots"
)

// placement is where a layout puts the nodes.
type placement struct {
	positions []r2.Vec
	bounds    plots.Rect
	// scope names the layout, and the network if the panel has several. A moved node belongs to one scope.
	scope    string
	captions []plots.Text
	// sentence says how the nodes were placed.
	sentence string
	notes    []note.Note
	question workflow.Question
}

func forcePositions(r *workflow.Run, m measured) ([]r2.Vec, error) {
	const label = "Laying out the network"
	g := m.Network
	cost := task.Cost{Seconds: 7e-5*float64(g.Nodes) + 2e-6*float64(g.Links())}
	if err := r.CheckCost(label, cost); err != nil {
		return nil, err
	}
	return layout.Force(task.Named(r.Context(), label), g, m.Seed)
}

// place applies the chosen layout. By default that is the network's own coordinates, if it has any.
func place(r *workflow.Run, m measured, force workflow.Step[[]r2.Vec]) (p placement, err error) {
	p.question = workflow.Question{Setting: layoutBy}
	offer := func(value, name string) {
		p.question.Options = append(p.question.Options, workflow.Option{Value: workflow.Value(value), Name: name})
	}
	coordinates, hasCoordinates := layout.FromAttributes(m.attributes)
	if hasCoordinates {
		offer(fileLayout, fmt.Sprintf("Coordinates (%s, %s)", coordinates.X, coordinates.Y))
	}
	offer(forceLayout, "Force layout")
	for _, a := range m.attributes {
		if m.isCategorical(a) {
			offer(a.Name, "Grouped by "+a.Name)
		}
	}
	if _, err := p.question.Answer(layoutBy.Get(r), 0); err != nil {
		return p, err
	}
	p.scope = string(p.question.Chosen)
	switch p.scope {
	case fileLayout:
		p.useCoordinates(coordinates)
	case forceLayout:
		p.positions, err = force.Get(r)
		p.sentence = "A force layout places the nodes by the topology, and not by the weights."
	default:
		a, _ := m.attributes.Named(p.scope)
		p.group(m.Network, a)
	}
	if err != nil {
		return p, err
	}
	if m.ID != "" {
		p.scope += " of " + m.ID
	}
	all := slices.Clone(p.positions)
	for _, caption := range p.captions {
		all = append(all, r2.Vec(caption.At))
	}
	box := layout.Bounds(all)
	p.bounds = plots.Rect{Min: plots.XY(box.Min), Max: plots.XY(box.Max)}
	return p, nil
}

func (p *placement) useCoordinates(c layout.Coordinates) {
	p.positions = c.Positions
	p.sentence = fmt.Sprintf("The nodes are drawn at their own coordinates, %s and %s.", c.X, c.Y)
	if c.Missing > 0 {
		p.notes = []note.Note{note.Warning(fmt.Sprintf(
			"Coordinates are missing for %s. Such nodes are drawn in a row at the bottom.",
			notation.Count(c.Missing, "node")))}
	}
}

// group places the nodes by the values of an attribute, and names each group on the side that faces outwards.
func (p *placement) group(g *network.Network, a network.Attribute) {
	levels, groupOf := a.Groups()
	p.positions = layout.Grouped(g, groupOf)
	p.sentence = fmt.Sprintf("The nodes are grouped by %s, with the highest strength in the middle of each.", a.Name)
	whole := layout.Bounds(p.positions)
	for level, name := range levels[:min(len(levels), layout.MaxGroupsOnRing)] {
		var members []r2.Vec
		for node, group := range groupOf {
			if int(group) == level {
				members = append(members, p.positions[node])
			}
		}
		box := layout.Bounds(members)
		margin := 0.5 + whole.Size().Y/35
		at := plots.XY{X: box.Center().X, Y: box.Max.Y + margin}
		if len(levels) <= layout.MaxGroupsOnRing && box.Center().Y < whole.Center().Y {
			at.Y = box.Min.Y - margin
		}
		p.captions = append(p.captions, plots.Text{At: at, Text: levelLabel(a, name)})
	}
}

// move is a node that the user has moved.
type move struct {
	name, scope string
	to          plots.XY
}

var movePattern = regexp.MustCompile(`(?s)^(.+)=([^=@]+)@(.+)$`)

func (m move) String() string { return m.name + "=" + formatPoint(m.to) + "@" + m.scope }

func parseMoves(items []string) (moves []move, err error) {
	for _, item := range items {
		parts := movePattern.FindStringSubmatch(item)
		if parts == nil {
			parts = make([]string, 4)
		}
		to, ok := parsePoint(parts[2])
		if !ok {
			err := fmt.Errorf("it must be %s, not %s", movedNodes.Accepts, note.Quote(item))
			return nil, &workflow.SettingError{Setting: movedNodes, Err: err}
		}
		moves = append(moves, move{name: parts[1], scope: parts[3], to: to})
	}
	return moves, nil
}
