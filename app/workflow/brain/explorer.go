package brain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"weft/app/workflow"
	"weft/compute/read"
	"weft/compute/temporal"
	"weft/plots/notation"
)

var (
	shownScan = &workflow.Text{Accepts: "the number of a scan in use, from 1", Blank: "the first",
		Label: label{Key: "show-scan", Name: "Scan", Help: "Whose hyperedges are listed", OfFile: true}}
	shownHyperedge = &count{Default: 1, Min: 1, Max: 1_000_000, Label: label{
		Key: "show-hyperedge", Name: "Hyperedge", Help: "Its number in the explorer’s list, where 1 is the largest", OfFile: true}}
)

// portrait describes one hyperedge.
type portrait struct {
	profile workflow.Sample
	// regions are those that it touches, with its number of edges at each, most first.
	regions []share[int]
	// systems count the ends of its edges.
	systems []share[string]
}

type share[T cmp.Ordered] struct {
	of    T
	count int
}

func ranked[T cmp.Ordered](counts map[T]int) (shares []share[T]) {
	for of, n := range counts {
		shares = append(shares, share[T]{of, n})
	}
	slices.SortFunc(shares, func(a, b share[T]) int { return cmp.Or(b.count-a.count, cmp.Compare(a.of, b.of)) })
	return shares
}

// gallery is the hyperedges of one scan.
type gallery struct {
	plan
	layout layout
	member int
	finding
	ends      []temporal.Ends
	portraits []portrait
	table     workflow.Table
	question  workflow.Question
}

var explored = workflow.NewStep(func(r *workflow.Run) (g gallery, err error) {
	if g.layout, err = laidOut.Get(r); err != nil {
		return g, err
	}
	s, err := surveyed.Get(r)
	if err != nil {
		return g, err
	}
	g.plan, g.question = s.plan, workflow.Question{Setting: shownScan}
	for i, m := range s.members {
		g.question.Options = append(g.question.Options, workflow.Option{Value: workflow.Value(strconv.Itoa(i + 1)), Name: fmt.Sprintf("%d. %s", i+1, m.title())})
	}
	if g.member, err = g.question.Answer(shownScan.In(r), 0); err != nil {
		return g, err
	}
	net, err := s.networkOf(r, g.member)
	if err != nil {
		return g, err
	}
	g.finding, g.ends = s.scans[g.member], temporal.AllEnds(net.Nodes)
	g.table = workflow.NewTable("no.", "edges", s.node()+"s", "SD", "mean weight", "positive cross-links", "main "+s.node()+"s")
	if g.layout.systems != nil {
		g.table.Columns = append(g.table.Columns, "main systems")
	}
	for i, h := range g.Hyperedges {
		p := g.portray(net, h.Edges)
		row := []workflow.Cell{workflow.Num(i + 1), workflow.Num(len(h.Edges)), workflow.Num(len(p.regions)), workflow.Num(p.profile.SD()), workflow.Num(p.profile.Mean()),
			workflow.Num(h.PositiveLinks), workflow.Word(g.mainRegions(p))}
		if g.layout.systems != nil {
			row = append(row, workflow.Word(p.mainSystems()))
		}
		g.portraits = append(g.portraits, p)
		g.table.Add(row...)
	}
	return g, nil
})

func (m member) title() string { return strings.TrimSuffix(m.subject+", "+m.condition, ", ") }

func (g gallery) portray(net *temporal.Network, edges []int32) portrait {
	regions, systems := map[int]int{}, map[string]int{}
	for _, edge := range edges {
		regions[g.ends[edge].I]++
		regions[g.ends[edge].J]++
	}
	if g.layout.systems != nil {
		for region, n := range regions {
			systems[g.layout.systems[region]] += n
		}
	}
	return portrait{net.Profile(edges), ranked(regions), ranked(systems)}
}

const mostNamed = 4

func (g gallery) mainRegions(p portrait) string {
	var names []string
	for _, region := range p.regions[:min(len(p.regions), mostNamed)] {
		if name := g.layout.names[region.of]; p.regions[0].count > 1 {
			names = append(names, fmt.Sprintf("%s (%d)", name, region.count))
		} else {
			names = append(names, name)
		}
	}
	return notation.List(names)
}

func (p portrait) mainSystems() string {
	var names []string
	ends := 0
	for _, system := range p.systems {
		ends += system.count
	}
	for _, system := range p.systems[:min(len(p.systems), mostNamed)] {
		names = append(names, fmt.Sprintf("%s (%s)", system.of, notation.Percent(float64(system.count)/float64(ends))))
	}
	return notation.List(names)
}

func explorerView(r *workflow.Run, _ func(workflow.View)) (workflow.View, error) {
	g, err := explored.Get(r)
	if err != nil {
		return workflow.View{}, err
	}
	view, none := survey{g.plan, []finding{g.finding}}.withoutHyperedges()
	if !none {
		view = g.finish(g.view(shownHyperedge.In(r) - 1))
	}
	view.Questions = []workflow.Question{g.question}
	return view, nil
}

func (g gallery) view(row int) workflow.View {
	view := workflow.View{Table: g.table, Checks: slices.Clone(g.layout.checks)}
	if row >= len(g.portraits) {
		view.Checks = append(view.Checks, workflow.Warning(fmt.Sprintf("This scan has no hyperedge %d, so the first is shown.", row+1)))
		row = 0
	}
	p, edges, tasks := g.portraits[row], g.Hyperedges[row].Edges, g.tasks()
	view.Picks, view.Figure = &workflow.Picker{Setting: shownHyperedge, Row: row, Columns: 4}, g.figure(edges, p, tasks)
	view.Caption = fmt.Sprintf("Hyperedge %d of %s in the scan of %s: its edges, and their mean weight over time.", row+1, notation.Whole(len(g.portraits)), g.members[g.member].title())
	if len(edges) > mostDrawn {
		view.Caption += fmt.Sprintf(" The matrix has all its edges, and the drawing %s of them, evenly picked.", notation.Whole(mostDrawn))
	}
	sentences := []string{fmt.Sprintf("Hyperedge %d has %s among %s. They meet most at %s.", row+1, notation.Count(len(edges), "edge"), notation.Count(len(p.regions), g.node()), g.mainRegions(p))}
	if p.systems != nil {
		sentences = append(sentences, "Its edges end in "+p.mainSystems()+".")
	}
	var during []string
	for _, t := range tasks {
		if mean := t.mean(p.profile, g.spans()); notation.Finite(mean) {
			during = append(during, notation.Number(mean)+" in "+t.name)
		}
	}
	switch {
	case during != nil:
		sentences = append(sentences, "Its mean weight is "+notation.List(during)+".")
		view.Checks = append(view.Checks, workflow.Note("The weights by task describe this hyperedge, and are no test: it is one of many, and was picked for varying."))
	case g.members[g.member].events != nil && tasks == nil:
		view.Checks = append(view.Checks, workflow.Warning("The task blocks are not drawn, because they need the TR, and events with a duration."))
	case g.members[g.member].events == nil && !g.temporal:
		view.Checks = append(view.Checks, workflow.Note("Open an events.tsv with the scans to see the profile over the task blocks."))
	}
	view.Result = notation.Paragraph(sentences)
	return view
}

// span is a stretch of time.
type span struct{ from, to float64 }

// spans returns when each window lies: in seconds if the TR is known, and else by its number.
func (g gallery) spans() []span {
	windows := g.windowsOf(g.member)
	spans := make([]span, windows.Windows)
	for i := range spans {
		if spans[i] = (span{float64(i) + 0.5, float64(i) + 1.5}); windows.TR > 0 {
			spans[i] = span{float64(windows.Starts[i]) * windows.TR, float64(windows.Starts[i]+windows.Length) * windows.TR}
		}
	}
	return spans
}

// activity is the blocks of one type of event.
type activity struct {
	name   string
	blocks []span
}

// tasks returns the first few types of block in the scan.
func (g gallery) tasks() (all []activity) {
	const most = 8
	if g.windows.TR == 0 {
		return nil
	}
	for _, e := range slices.DeleteFunc(slices.Clone(g.members[g.member].events), func(e read.Event) bool { return !(e.Duration > 0) }) {
		name := cmp.Or(e.Type, "the task")
		at := slices.IndexFunc(all, func(a activity) bool { return strings.EqualFold(a.name, name) })
		if at < 0 {
			at, all = len(all), append(all, activity{name: name})
		}
		all[at].blocks = append(all[at].blocks, span{e.Onset, e.Onset + e.Duration})
	}
	return all[:min(len(all), most)]
}

// mean weighs each window of a profile by the time that it shares with the blocks.
func (a activity) mean(profile []float64, windows []span) float64 {
	var sum, total float64
	for i, window := range windows {
		for _, block := range a.blocks {
			shared := max(min(window.to, block.to)-max(window.from, block.from), 0)
			sum, total = sum+shared*profile[i], total+shared
		}
	}
	return sum / total
}
