package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"weft/app/export"
	"weft/app/workflow"
	"weft/internal/notation"
	"weft/plots"
	"weft/widgets"
)

// exportPreview shows an item as it will be on the page, and computes its panels as need be.
type exportPreview struct {
	cache     *workflow.Cache
	dialogs   *dialogStack
	workspace *workspace
	post      widgets.Post
	runner    *runner
	// onResult is called when a panel has been computed, or has failed.
	onResult func()

	item export.Item
	// results are those of the item's panels, or nil where they are being computed or have failed.
	results  []*workflow.Result
	failures []error

	view *widgets.Picture
	// dimensions says how large the page is. The status line shows that, or else the progress.
	dimensions         string
	statusLine, advice *widgets.Paragraph
	content            *fyne.Container
}

func newExportPreview(e *exporter, onResult func()) *exportPreview {
	centred := widgets.Small.Centre()
	p := &exportPreview{
		cache:      e.cache,
		dialogs:    e.dialogs,
		workspace:  e.workspace,
		post:       e.scheduler.post,
		onResult:   onResult,
		view:       widgets.NewPicture(e.scheduler.post),
		statusLine: widgets.NewParagraph("", centred.Line()),
		advice:     widgets.NewParagraph("", centred),
	}
	p.runner = e.scheduler.newRunner(p.showStatus)
	enlarge := widgets.Middle(widget.NewButtonWithIcon("Enlarge", theme.ZoomInIcon(), p.enlarge))
	foot := container.NewBorder(nil, nil, nil, enlarge, widgets.Column(0, p.statusLine, p.advice))
	card := widgets.NewCard(theme.ColorNameButton, widgets.Inset(8, 8, p.view))
	p.content = container.NewBorder(nil, foot, nil, nil, card)
	return p
}

func (p *exportPreview) pagePreview() *widgets.PagePreview {
	return &widgets.PagePreview{Picture: p.picture(), Page: export.PageSetupOf(p.workspace.pageSetup)}
}

// enlarge shows the page as wide as the window allows.
func (p *exportPreview) enlarge() {
	if len(p.results) == 0 {
		return
	}
	preview := p.pagePreview()
	view := widgets.NewPicture(p.post)
	view.SetPagePreview(preview)
	size := preview.Page.SizeOf(preview.Picture)
	width := p.dialogs.largeSize().Width - 60
	height := min(width*float32(size.Y/size.X), 3*width)
	if size.X < 1.5*plots.OneColumn {
		height /= 2 // so that its text is as large as that of two columns
	}
	scroll := container.NewVScroll(container.NewStack(widgets.Spacer(fyne.NewSize(1, height)), view))
	p.dialogs.showLarge(dialog.NewCustom("The figure, enlarged", "Back", scroll, p.dialogs.window))
}

// existingResult returns the result of a panel if the last item or the panel's tab has it, or else nil.
func (p *exportPreview) existingResult(part workflow.PanelConfig) *workflow.Result {
	inTab := p.workspace.tabFor(part.Workflow).results[part.Panel]
	for _, result := range append(slices.Clip(p.results), inTab) {
		if result != nil && result.Panel == part.Panel && result.ValidFor(part.Config) {
			return result.Edited(part.Config)
		}
	}
	return nil
}

// show previews an item. It computes the missing panels in the background, the quick ones first.
func (p *exportPreview) show(item export.Item) {
	parts := item.Grid.Panels()
	results := make([]*workflow.Result, len(parts))
	var quick, slow []int
	for i, part := range parts {
		results[i] = p.existingResult(part)
		switch {
		case results[i] != nil:
		case part.Panel.Slow:
			slow = append(slow, i)
		default:
			quick = append(quick, i)
		}
	}
	p.item = item
	p.results = results
	p.failures = make([]error, len(parts))
	p.draw()
	p.runner.start(func(ctx context.Context, send widgets.Post) {
		for _, i := range slices.Concat(quick, slow) {
			result, err := p.cache.Compute(refuseLongRuns(ctx), parts[i].Panel, parts[i].Config, nil)
			send(func() {
				p.results[i], p.failures[i] = result, err
				p.draw()
				p.onResult()
			})
		}
	})
}

// complete reports whether every panel has its result.
func (p *exportPreview) complete() bool {
	return len(p.results) > 0 && !slices.Contains(p.results, nil)
}

// picture returns the item's picture, with a message in the place of each missing result.
func (p *exportPreview) picture() plots.Picture {
	results := slices.Clone(p.results)
	for i, err := range p.failures {
		if results[i] != nil {
			continue
		}
		message := waitingFigure.Message
		if workflow.IsPostponed(err) {
			message = notation.Sentence(err.Error()) + " It is computed when you export."
		} else if err != nil {
			message = notation.Sentence(err.Error())
		}
		results[i] = &workflow.Result{View: workflow.View{Figure: plots.Figure{Message: message}}}
	}
	return p.item.Picture(results)
}

func (p *exportPreview) showStatus() {
	if p.runner.hasProgress() {
		p.statusLine.SetText(p.runner.progress.Label() + "  " + p.runner.progress.Remaining())
	} else {
		p.statusLine.SetText(p.dimensions)
	}
}

func (p *exportPreview) draw() {
	advice := ""
	if len(p.results) == 0 {
		empty := plots.Figure{Message: "Add panels from the list, or start from a paper’s figure."}
		p.view.SetPagePreview(&widgets.PagePreview{Picture: empty})
		p.dimensions = ""
	} else {
		preview := p.pagePreview()
		p.view.SetPagePreview(preview)
		p.dimensions = describeDimensions(preview.Page, preview.Picture)
		advice = cmp.Or(export.FontWarning(p.results), layoutAdvice(preview.Page, preview.Picture))
	}
	p.showStatus()
	p.advise(advice, theme.ColorNameWarning)
}

func (p *exportPreview) advise(text string, colour fyne.ThemeColorName) {
	p.advice.Text = text
	p.advice.Style.Colour = colour
	p.advice.Refresh()
	relayout(p.content)
}

func describeDimensions(page plots.PageSetup, picture plots.Picture) string {
	size := page.SizeOf(picture)
	pixels := page.Pixels(picture)
	smallestText, largestText := page.TextSizes()
	millimetres := func(l plots.Length) string { return notation.Fixed(float64(l/plots.Millimetre), 0) }
	return fmt.Sprintf("%s × %s mm  ·  text of %.3g to %.3g pt  ·  as a PNG or TIFF, %d × %d pixels",
		millimetres(size.X), millimetres(size.Y), smallestText, largestText, pixels.X, pixels.Y)
}

// layoutAdvice warns of a picture that does not suit its page. It returns "" if there is nothing to say.
func layoutAdvice(page plots.PageSetup, picture plots.Picture) string {
	const journalTextHeight = 250 * plots.Millimetre
	switch {
	case page.IsCramped(picture):
		return "The figure was made for a larger page. If text collides, give it more room or smaller text."
	case page.Height == 0 && page.SizeOf(picture).Y > journalTextHeight:
		return "This is taller than most journals’ pages. Set a height, or put more panels in a row."
	}
	return ""
}
