package app

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"weft/app/workflow"
	"weft/plots"
	"weft/widgets"
)

// stage is the middle of a tab: one panel's figure or table, with its title and caption.
type stage struct {
	title, source, caption *widgets.Paragraph
	figure                 *widgets.Figure
	table                  *widgets.Table
	flip                   *widget.Button

	banner     *widgets.Card
	notice     *widgets.Paragraph
	noticeRuns *widget.Button

	pick    func(setting workflow.Setting, row int)
	result  *workflow.Result
	content *fyne.Container
}

// stageActions are what the stage's buttons do.
type stageActions struct {
	run, useIn, export, foldSettings, foldNotes func()
	pick                                        func(setting workflow.Setting, row int)
}

func newStage(post widgets.Post, actions stageActions) *stage {
	s := &stage{
		title:   widgets.NewParagraph("", widgets.Title.Line()),
		source:  widgets.NewParagraph("", widgets.Small.Line()),
		caption: widgets.NewParagraph("", widgets.Small),
		figure:  widgets.NewFigure(post),
		table:   widgets.NewTable(),
		pick:    actions.pick,
		notice:  widgets.NewParagraph("", widgets.Body),
	}
	s.flip = widget.NewButton("", func() { s.showTable(!s.table.Visible()) })
	s.noticeRuns = &widget.Button{Text: "Run", Icon: theme.MediaPlayIcon(), Importance: widget.HighImportance, OnTapped: actions.run}
	s.banner = widgets.NewCard(widgets.ColorNameNotice, widgets.Inset(6, 10, container.NewBorder(nil, nil, nil, widgets.Middle(s.noticeRuns), widgets.Middle(s.notice))))
	fold := func(icon fyne.Resource, action func()) fyne.CanvasObject {
		return &widget.Button{Icon: icon, Importance: widget.LowImportance, OnTapped: action}
	}
	buttons := container.NewHBox(widgets.Wide(84, s.flip), widget.NewButton("Use in…", actions.useIn), widget.NewButtonWithIcon("Export…", theme.DownloadIcon(), actions.export), fold(theme.InfoIcon(), actions.foldNotes))
	header := container.NewBorder(nil, nil, widgets.Middle(fold(theme.SettingsIcon(), actions.foldSettings)), widgets.Middle(buttons), widgets.Column(0, s.title, s.source))
	picture := container.NewBorder(s.banner, nil, nil, nil, container.NewStack(s.figure, s.table))
	s.content = container.NewBorder(header, widgets.Inset(2, 6, s.caption), nil, nil, picture)
	s.showTable(false)
	return s
}

func (s *stage) showTable(table bool) {
	widgets.SetVisible(s.table, table)
	widgets.SetVisible(s.figure, !table)
	s.flip.Text, s.flip.Icon = "Table", theme.GridIcon()
	if table {
		s.flip.Text, s.flip.Icon = "Figure", theme.FileImageIcon()
		s.fillTable()
	}
	s.flip.Refresh()
}

func (s *stage) fillTable() { s.table.SetRows(rowsFor(s.result, s.pick)) }

// scene is what the stage is to show.
type scene struct {
	title, source string
	result        *workflow.Result // nil if there is none yet
	stale         bool
	// notice says why the result is missing or stale, and canRun offers to mend that.
	notice string
	canRun bool
}

var waitingFigure = &plots.Figure{Message: "Computing…"}

func (s *stage) show(sc scene) {
	s.title.SetText(sc.title)
	s.source.SetText(sc.source)
	s.notice.SetText(sc.notice)
	widgets.SetVisible(s.banner, sc.notice != "")
	widgets.SetVisible(s.noticeRuns, sc.canRun)
	s.figure.SetFaded(sc.stale)
	switch {
	case sc.result != nil:
		s.figure.SetFigure(&sc.result.Figure)
		s.caption.SetText(sc.result.Caption)
	case sc.notice == "":
		s.figure.SetFigure(waitingFigure)
		s.caption.SetText("")
	default:
		s.figure.SetFigure(nil)
		s.caption.SetText("")
	}
	if s.result != sc.result {
		if s.result = sc.result; s.table.Visible() {
			s.fillTable()
		}
	}
	s.content.Refresh()
}
