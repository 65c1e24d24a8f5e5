// Weft shows how the links of a network are organised, in time and in weight.
// Without a command it opens its window; "weft help" lists the commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"golang.org/x/term"

	"weft/app/cli"
	"weft/internal/memory"
)

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	memory.Pace()
	logPath := startLog()
	inTerminal := term.IsTerminal(int(os.Stderr.Fd()))
	if cli.Handles(args) {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		defer stop()
		return cli.Main(ctx, args, cli.Console{Out: os.Stdout, Err: os.Stderr, Live: inTerminal})
	}
	for _, path := range args {
		if _, err := os.Stat(path); err != nil {
			fmt.Fprintf(os.Stderr, "weft: %q is neither a command nor a file; see “weft help”\n", path)
			return 2
		}
	}
	err := openWindow(args)
	if err == nil {
		return 0
	}
	if errors.Is(err, errNoDisplay) || errors.Is(err, errNoWindow) {
		fmt.Fprintf(os.Stderr, "weft: %v. These commands need no window:\n\n%s", err, cli.Usage())
		return 1
	}
	text := explainFailure(err, logPath)
	fmt.Fprintln(os.Stderr, text)
	if !inTerminal { // as after a double click
		alert(text)
	}
	return 1
}
