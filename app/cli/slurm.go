package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"weft/app/cache"
	"weft/app/cluster"
	"weft/app/library"
	"weft/app/project"
	"weft/app/workflow"
	"weft/internal/notation"
)

const slurmHelp = `weft slurm PROJECT.weft [--out DIR] [--submit]

Write a folder with which Slurm runs a project: a job array, and the job that joins its parts.
Their time and memory come from a forecast, for which the data are read once.
`

func slurm(ctx context.Context, args []string, console Console) error {
	flags := newFlagSet()
	folder := flags.String("out", "", "the new `folder` to write (default: PROJECT-job, beside the project)")
	submit := flags.Bool("submit", false, "also submit the jobs")
	parts := flags.Int("parts", 0, "the `number` of tasks in the array (default: by the forecast)")
	panels := flags.StringSlice("panels", nil, "the `ids` of the panels or whole figures to compute (default all)")
	name := addTabFlag(flags)
	lookIn := addDataFlag(flags)
	setHelp(flags, console, slurmHelp)
	if err := parse(flags, args); err != nil {
		return err
	}
	switch {
	case flags.NArg() != 1 || !project.IsProjectPath(flags.Arg(0)):
		return usageError{errors.New("name one project; the window saves one, and so does each “weft run”")}
	case flags.Changed("parts") && (*parts < 1 || *parts > workflow.MaxParts):
		return usageError{fmt.Errorf("--parts must be from 1 to %s, not %d", notation.Whole(workflow.MaxParts), *parts)}
	}
	path := flags.Arg(0)
	p, err := openProject(ctx, console, path, *lookIn)
	if err != nil {
		return err
	}
	request := cluster.Request{
		Folder:  cmp.Or(*folder, strings.TrimSuffix(path, filepath.Ext(path))+"-job"),
		Page:    p.Page,
		Panels:  normalised(*panels),
		Storage: p.Storage,
		Parts:   *parts,
	}
	request.Tab, err = tabNamed(p, *name)
	if err != nil {
		return err
	}
	if err := library.Missing(request.Tab.Config.Inputs); err != nil {
		return wrapMissing(err)
	}
	if runtime.GOOS == "linux" { // The program of another system cannot run on the cluster.
		request.Program, err = os.Executable()
		if err != nil {
			return err
		}
	}
	ctx, clearLine := showProgress(ctx, console)
	plan, err := request.Write(ctx, &workflow.Cache{Store: cache.Open()})
	clearLine()
	if err != nil {
		return err
	}
	fmt.Fprintln(console.Out, strings.Join(plan.Sentences(), "\n"))
	shown := notation.Printable(request.Folder)
	if !*submit {
		fmt.Fprintf(console.Out, "Wrote %s. Its %s says how to start the jobs.\n", shown, cluster.InstructionsName)
		return nil
	}
	printed, err := cluster.Submit(ctx, request.Folder)
	if err != nil {
		return err
	}
	for line := range strings.Lines(printed) {
		fmt.Fprintln(console.Out, notation.Printable(strings.TrimSpace(line)))
	}
	return nil
}
