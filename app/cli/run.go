package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"weft/app/export"
	"weft/app/library"
	"weft/app/workflow"
	"weft/app/workflow/catalogue"
	"weft/plots/notation"
)

func run(ctx context.Context, args []string, console Console) error {
	if len(args) > 0 && (args[0] == "--help" || args[0] == "-h") {
		return help(ctx, args, console)
	}
	if len(args) == 0 || catalogue.Named(args[0]) == nil {
		var names []string
		for _, w := range catalogue.All() {
			names = append(names, w.Name)
		}
		return misuse{fmt.Errorf("“weft run” must be followed by a workflow: %s", strings.Join(names, ", "))}
	}
	w := catalogue.Named(args[0])
	flags := newFlagSet()
	out := newOutput(flags)
	if w.Reads != nil {
		flags.String(libraryFlag, "", "the `id` of a data set in the library, in place of files")
	}
	setHelp(flags, console, describe(w))
	addSettings(flags, w)
	if err := out.parse(flags, args[1:]); err != nil {
		return err
	}
	if flags.NArg() > 0 && w.Reads == nil {
		return misuse{fmt.Errorf("%s takes no input, but was given “%s”", w.Name, flags.Arg(0))}
	}
	// A mistyped setting is reported before time is spent on reading.
	if _, err := applyFlags(w, workflow.Config{}, flags); err != nil {
		return err
	}
	data, err := gather(ctx, flags)
	if err != nil {
		return err
	}
	config, err := configure(w, data, flags)
	if err != nil {
		return err
	}
	memory := out.memory()
	all := export.Order{Items: export.Everything(w, config), Bundles: export.Bundles(w, config)}
	return out.produce(ctx, console, memory, all, func(ctx context.Context) (json.RawMessage, error) {
		if len(config.Inputs) > 0 {
			u, err := memory.Understand(ctx, w, config)
			if err = cmp.Or(err, u.Problem); err != nil {
				return nil, err
			}
			out.warn(console, u.Checks)
		}
		return memory.Summarise(ctx, w, config)
	})
}

// describe is the help of one workflow.
func describe(w *workflow.Workflow) string {
	var help strings.Builder
	inputs := ""
	if w.Reads != nil {
		inputs = " [INPUT...]"
	}
	fmt.Fprintf(&help, "weft run %s%s [--SETTING VALUE]... --out DIR\n\n%s\n", w.Name, inputs, notation.Sentence(w.Purpose))
	for _, group := range w.Sections() {
		title := group.Title
		if title == "" {
			title = "Settings"
		}
		fmt.Fprintf(&help, "\n%s:\n", title)
		for _, setting := range group.Settings {
			about, form := setting.About(), setting.Form()
			initial := string(setting.Initial())
			if initial == "" {
				initial = form.Blank
			}
			fmt.Fprintf(&help, "  --%-19s %s: %s.\n  %21s %s; default: %s", about.Key, about.Name, about.Help, "", strings.TrimSuffix(notation.Sentence(form.Accepts), "."), initial)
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
	if w.Reads != nil {
		list("Panels of an input", workflow.Config{Inputs: []*library.Input{nil}})
	}
	return help.String()
}
