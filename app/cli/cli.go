// Package cli runs the workflows without a window.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/pflag"

	program "weft"
	"weft/app/library"
	"weft/app/workflow"
	"weft/app/workflow/catalogue"
	"weft/internal/notation"
)

// Console is where a command prints.
type Console struct {
	Out, Err io.Writer
	// Live is set when Err is a terminal, which can show progress.
	Live bool
}

// The exit statuses.
const (
	exitSuccess = iota
	exitFailure
	exitUsage
)

// usageError is a mistake in the command line.
type usageError struct{ error }

func (m usageError) Unwrap() error { return m.error }

var commands = map[string]func(ctx context.Context, args []string, console Console) error{
	"run":       run,
	"share":     share,
	"slurm":     slurm,
	"reproduce": reproduce,
	"inspect":   inspect,
	"library":   libraryCommand,
	"cache":     cacheCommand,
	"version":   version,
	"--version": version,
	"help":      help,
	"-h":        help,
	"--help":    help,
}

func help(_ context.Context, _ []string, console Console) error {
	_, err := io.WriteString(console.Out, Usage())
	return err
}

func version(_ context.Context, _ []string, console Console) error {
	_, err := fmt.Fprintln(console.Out, program.Edition())
	return err
}

// Handles reports whether the arguments are a command, and not files for the window.
func Handles(args []string) bool {
	return len(args) > 0 && (commands[args[0]] != nil || strings.HasPrefix(args[0], "-"))
}

// Main runs a command and returns its exit status.
func Main(ctx context.Context, args []string, console Console) int {
	var err error
	if command := commands[args[0]]; command != nil {
		err = command(library.InPlace(ctx), args[1:], console)
	} else {
		err = usageError{fmt.Errorf("there is no option %s here; see “weft help”", args[0])}
	}
	if err == nil || errors.Is(err, pflag.ErrHelp) {
		return exitSuccess
	}
	message := err.Error()
	if errors.Is(err, context.Canceled) {
		message = "stopped; the files that were written are complete, and no earlier file was replaced"
	} else if invalid, ok := errors.AsType[*workflow.SettingError](err); ok {
		message = fmt.Sprintf("--%s: %v", invalid.Setting.Info().Key, invalid)
	}
	fmt.Fprintln(console.Err, "weft:", notation.Printable(message))
	if _, ok := errors.AsType[usageError](err); ok {
		return exitUsage
	}
	return exitFailure
}

// Usage describes the commands.
func Usage() string {
	var usage strings.Builder
	usage.WriteString(`Weft shows how the links of a network are organised, in time and in weight.

  weft [FILE...]                           open the window
  weft run WORKFLOW [INPUT...] --out DIR   run one workflow, on files or on its paper’s example
  weft run PROJECT.weft --out DIR          run a saved project
  weft share PROJECT.weft --out COPY.weft  save a copy that contains only the data in use
  weft slurm PROJECT.weft                  write the jobs that run a project on a cluster
  weft reproduce --out DIR                 draw every panel of both papers
  weft inspect FILE...                     show how Weft reads files or a folder
  weft library                             list, describe and download public data sets
  weft cache [clear]                       measure or remove the stored results
  weft version                             print the version

Workflows:
`)
	for _, w := range catalogue.All() {
		fmt.Fprintf(&usage, "  %-12s %s\n", w.Name, w.Purpose)
	}
	usage.WriteString("\n“weft run WORKFLOW --help” lists a workflow’s settings and panels.\n")
	return usage.String()
}

func newFlagSet() *pflag.FlagSet {
	flags := pflag.NewFlagSet("weft", pflag.ContinueOnError)
	flags.SortFlags = false
	flags.SetOutput(io.Discard)
	return flags
}

// setHelp makes --help print a text, followed by the flags that have been defined so far.
func setHelp(flags *pflag.FlagSet, console Console, text string) {
	options := flags.FlagUsages()
	flags.Usage = func() { fmt.Fprintf(console.Out, "%s\nOptions:\n%s", text, options) }
}

func parse(flags *pflag.FlagSet, args []string) error {
	err := flags.Parse(args)
	if err != nil && !errors.Is(err, pflag.ErrHelp) {
		return usageError{fmt.Errorf("%w; add --help to see the options", err)}
	}
	return err
}
