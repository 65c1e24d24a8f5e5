package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"weft/app/files"
	"weft/app/project"
	"weft/app/workflow"
	"weft/internal/notation"
)

func addDataFlag(flags *pflag.FlagSet) (lookIn *string) {
	return flags.String("data", "", "a `folder` in which to look for linked files that have moved")
}

func addTabFlag(flags *pflag.FlagSet) (name *string) {
	return flags.String("tab", "", "the `workflow` to run (default: the one that was in view)")
}

// tabNamed returns the tab of a project that has a workflow, or for no name the one that was in view.
func tabNamed(p project.Project, name string) (workflow.PanelConfig, error) {
	for _, tab := range p.Tabs {
		if name == "" || tab.Workflow.Name == name {
			return tab, nil
		}
	}
	return workflow.PanelConfig{}, usageError{fmt.Errorf("the project has no workflow “%s”", name)}
}

// openProject opens a project, and prints any notice that it has.
func openProject(ctx context.Context, console Console, path, lookIn string) (project.Project, error) {
	p, err := project.Open(ctx, path, lookIn)
	printNotice(console, p)
	return p, err
}

func printNotice(console Console, p project.Project) {
	if p.Notice != "" {
		fmt.Fprintln(console.Out, notation.Printable(p.Notice))
	}
}

func wrapMissing(missing error) error {
	return fmt.Errorf("%w; if the data have moved, name their folder with --data", missing)
}

const shareHelp = `weft share PROJECT.weft --out COPY.weft

Save a copy of a project for other people. It contains the data in use, and gives the same numbers.
Excluded scans, unrelated files and the unused columns and rows about participants are left out.
`

func share(ctx context.Context, args []string, console Console) error {
	flags := newFlagSet()
	to := flags.String("out", "", "the `file` to write, which ends in "+project.Extension)
	lookIn := addDataFlag(flags)
	overwrite := flags.Bool("overwrite", false, "replace an existing file")
	setHelp(flags, console, shareHelp)
	if err := parse(flags, args); err != nil {
		return err
	}
	switch {
	case flags.NArg() != 1 || !project.IsProjectPath(flags.Arg(0)):
		return usageError{errors.New("name one project to share; each “weft run” writes a project.weft")}
	case !project.IsProjectPath(*to):
		return usageError{errors.New("name a file for the copy with --out COPY.weft")}
	case files.Same(flags.Arg(0), *to):
		return usageError{project.ErrCopyOverProject}
	}
	policy := files.Existing([]string{*to})
	if policy != nil && !*overwrite {
		return fmt.Errorf("%s already exists; choose another name, or add --overwrite", *to)
	}
	p, err := openProject(ctx, console, flags.Arg(0), *lookIn)
	if err != nil {
		return err
	}
	if err := p.Missing(); err != nil {
		return wrapMissing(err)
	}
	var stepCache workflow.Cache
	shared, contents, err := p.ForSharing(ctx, &stepCache)
	if err != nil {
		return err
	}
	saved, err := shared.Save(ctx, &stepCache, *to, project.Embedded, policy)
	if err != nil {
		return err
	}
	fmt.Fprintf(console.Out, "Wrote %s. It contains the following.\n", *to)
	for _, sentence := range append(contents, saved.Warnings()...) {
		fmt.Fprintln(console.Out, notation.Printable(sentence))
	}
	return nil
}
