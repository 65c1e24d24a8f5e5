package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"weft/app/export"
	"weft/app/library"
	"weft/app/project"
	"weft/app/workflow"
	"weft/app/workflow/catalogue"
	"weft/compute/note"
	"weft/internal/notation"
)

func run(ctx context.Context, args []string, console Console) error {
	if len(args) > 0 && (args[0] == "--help" || args[0] == "-h") {
		return help(ctx, args, console)
	}
	if len(args) > 0 && project.IsProjectPath(args[0]) {
		return runProject(ctx, args[0], args[1:], console)
	}
	if len(args) == 0 || catalogue.Named(args[0]) == nil {
		return usageError{fmt.Errorf("“weft run” must be followed by a project, or by a workflow: %s", workflowNames())}
	}
	w := catalogue.Named(args[0])
	flags := newFlagSet()
	out := newOutput(flags)
	out.addPartFlags(flags)
	if w.Importer != nil {
		addLibraryFlag(flags)
	}
	setHelp(flags, console, workflowHelp(w))
	addSettings(flags, w)
	if err := out.parse(flags, args[1:]); err != nil {
		return err
	}
	if flags.NArg() > 0 && w.Importer == nil {
		return usageError{fmt.Errorf("%s takes no input, but was given “%s”", w.Name, flags.Arg(0))}
	}
	// A mistyped setting is reported before time is spent on reading.
	if _, err := applyFlags(w.Settings(), workflow.Config{}, flags); err != nil {
		return err
	}
	data, err := openInputs(ctx, flags)
	if err != nil {
		return err
	}
	if err := out.separateFromData(flags.Args(), data.Inputs); err != nil {
		return err
	}
	config, err := configure(ctx, w, data, flags)
	if err != nil {
		return err
	}
	return out.run(ctx, console, w, config, nil)
}

func workflowNames() string {
	var names []string
	for _, w := range catalogue.All() {
		names = append(names, w.Name)
	}
	return strings.Join(names, ", ")
}

const runProjectHelp = `weft run PROJECT.weft [--SETTING VALUE]... --out DIR

Run a saved project. The settings are those of its workflow.
`

// runProject runs one workflow of a project. Flags for its settings override the saved ones.
func runProject(ctx context.Context, path string, args []string, console Console) error {
	flags := newFlagSet()
	out := newOutput(flags)
	out.addPartFlags(flags)
	name := addTabFlag(flags)
	lookIn := addDataFlag(flags)
	setHelp(flags, console, runProjectHelp)
	for _, w := range catalogue.All() {
		addSettings(flags, w)
	}
	if err := out.parse(flags, args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return usageError{fmt.Errorf("a project has its own data, but was given “%s”", flags.Arg(0))}
	}
	open := project.Open
	if out.part != nil {
		open = project.OpenUnchecked
	}
	p, err := open(ctx, path, *lookIn)
	if err != nil {
		return err
	}
	printNotice(console, p)
	tab, err := tabNamed(p, *name)
	if err != nil {
		return err
	}
	if err := checkFlagsApply(tab.Workflow, flags); err != nil {
		return err
	}
	if err := library.Missing(tab.Config.Inputs); err != nil && !tab.Config.JobStore().IsUsable() {
		return wrapMissing(err)
	}
	config, err := applyFlags(tab.Workflow.Settings(), tab.Config, flags)
	if err != nil {
		return err
	}
	config, err = tab.Workflow.OpenNamedInputs(ctx, config, isGivenIn(flags))
	if err != nil {
		return err
	}
	if err := cmp.Or(out.setPage(p.Page, flags), out.separateFromData(nil, config.Inputs)); err != nil {
		return err
	}
	return out.run(ctx, console, tab.Workflow, config, p.Figure)
}

// checkFlagsApply refuses a flag for a setting that only other workflows have.
func checkFlagsApply(w *workflow.Workflow, flags *pflag.FlagSet) error {
	for _, other := range catalogue.All() {
		for _, setting := range other.Settings() {
			if key := setting.Info().Key; flags.Changed(key) && w.Setting(key) == nil {
				const format = "--%s is not a setting of %s, which the project runs; --tab chooses another workflow"
				return usageError{fmt.Errorf(format, key, w.Name)}
			}
		}
	}
	return nil
}

// run writes a workflow's results, the built figure if there is one, and a project that repeats them.
func (out *output) run(
	ctx context.Context, console Console, w *workflow.Workflow, config workflow.Config, figure workflow.Grid,
) error {
	const projectName = "project" + project.Extension
	stepCache := out.newCache()
	config, err := out.attachStore(config)
	if err != nil {
		return err
	}
	config, err = out.hideInapplicable(ctx, console, stepCache, w, config)
	if err != nil {
		return err
	}
	j := job{extra: []string{projectName}}
	j.all = export.Request{Items: export.AllItems(w, config), DataExports: export.DataExports(w, config)}
	repeatable := project.Project{
		Tabs:   []workflow.PanelConfig{{Workflow: w, Config: config}},
		Figure: figure,
		Page:   out.page,
	}
	for _, panel := range w.ShownPanels(config) {
		if slices.Equal(out.panels, []string{panel.ID(config)}) {
			repeatable.Tabs[0].Panel = panel // The window then opens on it.
		}
	}
	if figure != nil {
		built := export.BuiltFigure(figure).InFiguresFolder()
		missing := repeatable.Missing()
		switch {
		case missing == nil:
			j.all.Items = append(j.all.Items, built)
		case slices.Contains(out.panels, built.ID):
			return wrapMissing(missing)
		default:
			text := "The figure that you built was not written. " + wrapMissing(missing).Error() + "."
			out.warn(console, note.Warning(text))
		}
	}
	j.summarise = func(ctx context.Context) (json.RawMessage, error) {
		if len(config.Inputs) > 0 && out.part == nil && library.Missing(config.Inputs) == nil {
			preview, err := stepCache.PreviewImport(ctx, w, config)
			if err = cmp.Or(err, preview.Err); err != nil {
				return nil, err
			}
			out.warn(console, preview.Notes...)
		}
		return stepCache.Summarise(ctx, w, config)
	}
	j.writeExtra = func(ctx context.Context) error {
		path := filepath.Join(out.folder, projectName)
		saved, err := repeatable.Save(ctx, stepCache, path, project.Linked, out.batch)
		if errors.Is(err, project.ErrTemporaryData) {
			fmt.Fprintln(console.Out, notation.Printable(notation.Sentence(err.Error())))
			out.batch.Remove(path) // an earlier one would not repeat these results
			return nil
		}
		for _, warning := range saved.Warnings() {
			out.warn(console, note.Warning(warning))
		}
		out.written++
		return err
	}
	if out.part != nil {
		return out.computePart(ctx, console, stepCache, j)
	}
	return out.writeAll(ctx, console, stepCache, j)
}

// hideInapplicable returns a configuration that hides the panels that do not apply. It refuses flags that name one.
func (out *output) hideInapplicable(
	ctx context.Context, console Console, stepCache *workflow.Cache, w *workflow.Workflow, config workflow.Config,
) (workflow.Config, error) {
	ctx, clearLine := out.workContext(ctx, console)
	defer clearLine()
	inapplicable := stepCache.Inapplicable(ctx, w, config)
	config = config.Hiding(inapplicable)
	for _, panel := range inapplicable {
		if id := panel.ID(config); slices.Contains(out.panels, id) {
			var ids []string
			for _, item := range export.Panels(w, config) {
				ids = append(ids, item.ID)
			}
			const format = "the panel “%s” does not apply to these data and settings; those that apply are %s"
			return config, usageError{fmt.Errorf(format, id, strings.Join(ids, ", "))}
		}
	}
	return config, nil
}

// workflowHelp returns the help text of one workflow.
func workflowHelp(w *workflow.Workflow) string {
	var help strings.Builder
	inputs := ""
	if w.Importer != nil {
		inputs = " [INPUT...]"
	}
	fmt.Fprintf(&help, "weft run %s%s [--SETTING VALUE]... --out DIR\n\n", w.Name, inputs)
	fmt.Fprintln(&help, notation.Sentence(w.Purpose))
	for _, group := range w.Sections() {
		fmt.Fprintf(&help, "\n%s:\n", cmp.Or(group.Title, "Settings"))
		for _, setting := range group.Settings {
			about := setting.Info()
			form := setting.Form()
			accepts := strings.TrimSuffix(notation.Sentence(form.Accepts), ".")
			initial := cmp.Or(string(setting.DefaultValue()), form.Blank)
			fmt.Fprintf(&help, "  --%-19s %s: %s.\n", about.Key, about.Name, about.Help)
			fmt.Fprintf(&help, "  %21s %s; default: %s", "", accepts, initial)
			if about.Scope != workflow.Always {
				help.WriteString("; applies " + scopes[about.Scope])
			}
			help.WriteString(".\n")
		}
	}
	list := func(title string, config workflow.Config) {
		fmt.Fprintf(&help, "\n%s:\n", title)
		for _, p := range w.PanelsFor(config) {
			fmt.Fprintf(&help, "  %-21s %s\n", p.ID(config), p.Title)
		}
	}
	list("Panels of the paper’s example", workflow.Config{})
	if w.Importer != nil {
		list("Panels of an input", workflow.Config{Inputs: []*library.Input{nil}})
	}
	return help.String()
}
