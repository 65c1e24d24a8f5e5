// Package report writes the results of one workflow as one self-contained HTML page: its
// figures and tables, methods, verdicts, data and settings. The same results give the same bytes.
package report

import (
	"bufio"
	"context"
	_ "embed"
	"errors"
	"html/template"
	"io"

	"weft"
	"weft/app/workflow"
	"weft/compute/task"
	"weft/internal/notation"
)

var (
	//go:embed page.html
	pageText string
	//go:embed page.css
	styleText string
)

var layout = template.Must(template.New("").Funcs(template.FuncMap{
	"style": func() template.CSS { return template.CSS(styleText) },
	"count": notation.Count[int],
	// Write replaces these two with functions that hide the folders of the report's inputs.
	"plain": (*pathHider)(nil).plain, "typeset": (*pathHider)(nil).typeset,
}).Parse(pageText))

// page is all that the template shows.
type page struct {
	Title, Subject, Version, Seed string
	Sections                      []*section
	Figures                       int
	Warnings                      []*warning
	Methods                       *workflow.MethodsText
	// NoMethods is the reason why the methods could not be written.
	NoMethods string
	Claims    claims
	Data      data
	Settings  settings
}

// Write writes the report of some results, which were computed under config. It also judges
// the paper's claims about them, which may take longer than the results did.
func Write(
	ctx context.Context, w io.Writer, cache *workflow.Cache, flow *workflow.Workflow, config workflow.Config,
	results []*workflow.Result,
) (err error) {
	defer task.Recover(&err)
	p := page{Title: flow.Title, Version: weft.About().Version}
	p.Methods, err = cache.Methods(ctx, flow, config, results)
	_, panicked := errors.AsType[*task.PanicError](err)
	if panicked || interrupted(ctx, err) {
		return err
	}
	if err != nil {
		p.NoMethods = err.Error()
	}
	paths := newPathHider(config.Inputs)
	p.Subject = p.Methods.Subject
	p.Data = dataOf(p.Methods.Data)
	p.Settings = settingsOf(ctx, cache, flow, config, results)
	if seed, used := flow.SettingUse(flow.Setting(workflow.SeedKey), config, results); used {
		p.Seed = seed.Value
	}
	p.Sections, err = sectionsOf(ctx, results, config, paths)
	if err != nil {
		return err
	}
	for _, result := range results {
		if result.HasFigure() {
			p.Figures++
		}
	}
	p.Warnings = gatherChecks(p.Sections)
	p.Claims, err = claimsOf(ctx, cache, flow, config, p.Sections)
	if err != nil {
		return err
	}
	functions := template.FuncMap{"plain": paths.plain, "typeset": paths.typeset}
	out := bufio.NewWriter(w)
	if err := template.Must(layout.Clone()).Funcs(functions).Execute(out, p); err != nil {
		return err
	}
	return errors.Join(ctx.Err(), out.Flush())
}

// interrupted reports whether work was cancelled or postponed, and did not fail by itself.
func interrupted(ctx context.Context, err error) bool {
	return workflow.IsPostponed(err) || err != nil && ctx.Err() != nil
}
