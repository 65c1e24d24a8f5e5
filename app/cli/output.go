package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"weft/app/cache"
	"weft/app/export"
	"weft/app/files"
	"weft/app/library"
	"weft/app/workflow"
	"weft/compute/note"
	"weft/internal/notation"
)

// output holds the output flags that "weft run" and "weft reproduce" share, and the state of their writing.
type output struct {
	folder             string
	panels, formats    []string
	overwrite, noCache bool
	charts             bool
	workers            int
	// page has the values of export.PageSettings.
	page workflow.Config
	partFlags

	// warned lists the warnings that have been printed.
	warned []note.Note
	// amongData is set if the output folder lies inside a folder of input data.
	amongData bool
	// written counts the files.
	written int
	// batch receives all the files while writeAll runs.
	batch *files.Batch
}

func newOutput(flags *pflag.FlagSet) *output {
	out := &output{}
	flags.StringVar(&out.folder, "out", "", "the `folder` to write to")
	flags.StringSliceVar(&out.panels, "panels", nil, "the `ids` of the panels or whole figures to write (default all)")
	flags.StringSliceVar(&out.formats, "format", []string{"png", "svg"},
		"any `formats` of png, tiff, svg, pdf, gif (live views), html (a report), xlsx (all tables) "+
			"and data (for other programs), or none")
	flags.BoolVar(&out.charts, "charts", false,
		"also write each chart of a panel alone, as "+export.ChartsFolder+"/ID-a.png, ID-b.png and so on")
	for _, setting := range export.PageSettings {
		about := setting.Info()
		form := setting.Form()
		initial := cmp.Or(string(setting.DefaultValue()), form.Blank)
		usage := fmt.Sprintf("%s: %s; the `value` is %s (default %s)",
			about.Name, lowerFirst(about.Help), form.Accepts, initial)
		flags.String(about.Key, "", usage)
	}
	flags.BoolVar(&out.overwrite, "overwrite", false, "replace existing files")
	flags.BoolVar(&out.noCache, "no-cache", false, "neither use nor store the results of long steps")
	flags.IntVar(&out.workers, "workers", 0, "the `number` of cores to use (default all)")
	return out
}

func lowerFirst(text string) string { return strings.ToLower(text[:1]) + text[1:] }

func (out *output) parse(flags *pflag.FlagSet, args []string) error {
	if err := parse(flags, args); err != nil {
		return err
	}
	switch {
	case out.folder == "" && out.part == nil:
		return usageError{errors.New("name a folder for the results with --out DIR")}
	case out.workers < 0 || out.workers > 1024:
		return usageError{fmt.Errorf("--workers must be from 1 to 1,024, not %d", out.workers)}
	}
	out.panels = normalised(out.panels)
	out.formats = normalised(out.formats)
	return cmp.Or(out.checkPartFlags(out.noCache), out.setPage(workflow.Config{}, flags))
}

// normalised returns the words of a list in lower case, without the blanks around them.
func normalised(words []string) (list []string) {
	for _, word := range words {
		list = append(list, strings.ToLower(strings.TrimSpace(word)))
	}
	return list
}

// setPage sets the page settings to those given, overridden by the flags.
func (out *output) setPage(page workflow.Config, flags *pflag.FlagSet) (err error) {
	out.page, err = applyFlags(export.PageSettings, page, flags)
	return err
}

func (out *output) newCache() *workflow.Cache {
	if out.noCache || out.store != "" {
		return &workflow.Cache{}
	}
	return &workflow.Cache{Store: cache.Open()}
}

func (out *output) wants(item export.Item) bool { return item.IsAmong(out.panels) }

func (out *output) wantsAny(items []export.Item) bool { return slices.ContainsFunc(items, out.wants) }

// summaryOnly reports whether the flags ask for no format at all.
func (out *output) summaryOnly() bool { return slices.Equal(out.formats, []string{"none"}) }

// request picks the items and formats that the flags ask for.
func (out *output) request(all export.Request) (export.Request, error) {
	request := export.Request{Folder: out.folder, Page: export.PageSetupOf(out.page), Charts: out.charts}
	var err error
	request.Items, err = export.Choose(all.Items, out.panels)
	if err != nil {
		return request, usageError{err}
	}
	if out.charts && !slices.ContainsFunc(out.formats, isPictureFormat) {
		return request, usageError{errors.New("--charts writes pictures, so --format needs png, tiff, svg or pdf")}
	}
	if out.summaryOnly() {
		return export.Request{}, nil
	}
	request.Formats = []export.Format{export.CSV, export.Text}
	request.DataExports, _ = export.SplitAlways(all.DataExports)
	for _, name := range out.formats {
		format, isFormat := export.FormatNamed(name)
		switch {
		case name == "data":
			request.DataExports = all.DataExports
		case !isFormat:
			const known = "png, tiff, svg, pdf, gif, html, xlsx and data"
			return request, usageError{fmt.Errorf("--format takes any of %s, or none by itself, not “%s”", known, name)}
		case format == export.GIF && !slices.ContainsFunc(request.Items, export.Item.IsAnimated):
			err := errors.New("only a live view can be written as a GIF; use “weft run” with --panels live")
			return request, usageError{err}
		case !slices.Contains(request.Formats, format):
			request.Formats = append(request.Formats, format)
		}
	}
	return request, nil
}

func isPictureFormat(name string) bool {
	format, _ := export.FormatNamed(name)
	return format.IsPicture()
}

// checkFree fails if a file would be replaced without --overwrite.
func (out *output) checkFree(paths ...string) error {
	if taken := files.Existing(paths); len(taken) > 0 && !out.overwrite {
		return fmt.Errorf("%s already exists; choose another folder, or add --overwrite", taken[0])
	}
	return nil
}

const summaryName = "results.json"

// job describes the files that a command writes.
type job struct {
	// all has the items that the flags choose from.
	all export.Request
	// summarise computes the content of results.json.
	summarise func(context.Context) (json.RawMessage, error)
	// summary is that content, once compute has got it.
	summary json.RawMessage
	// extra names the files that writeExtra writes, after the items.
	extra      []string
	writeExtra func(context.Context) error
}

// compute computes the summary and all that a request needs, and goes on after what is postponed.
func (j *job) compute(ctx context.Context, stepCache *workflow.Cache, request *export.Request) (err error) {
	j.summary, err = j.summarise(ctx)
	if err != nil && !workflow.IsPostponed(err) {
		return err
	}
	return request.Compute(ctx, stepCache)
}

// writeAll writes results.json, the chosen items and the extra files. If it fails, it has replaced no file.
func (out *output) writeAll(ctx context.Context, console Console, stepCache *workflow.Cache, j job) error {
	request, err := out.request(j.all)
	if err != nil {
		return err
	}
	paths := request.Paths()
	for _, name := range slices.Concat([]string{summaryName}, j.extra) {
		paths = append(paths, filepath.Join(out.folder, name))
	}
	if err := out.checkFree(paths...); err != nil {
		return err
	}
	var policy files.OverwritePolicy
	if out.overwrite {
		policy = paths
	}
	out.batch = files.NewBatch(policy)
	defer out.batch.Discard()
	if err := files.CheckFolder(out.folder); err != nil {
		return err
	}
	ctx, clearLine := out.workContext(ctx, console)
	defer clearLine()
	ctx, err = workflow.Announce(ctx, func(ctx context.Context) error { return j.compute(ctx, stepCache, &request) })
	if err == nil && j.summary == nil {
		j.summary, err = j.summarise(ctx)
	}
	if err != nil {
		return err
	}
	if err := out.writeSummary(j.summary); err != nil {
		return err
	}
	written, err := request.WriteTo(ctx, out.batch, stepCache, func(item export.Item, results []*workflow.Result) {
		clearLine()
		paths = append(paths, request.ChartPaths(item, results)...)
		if text := request.FontWarning(results); text != "" {
			out.warn(console, note.Warning(text))
		}
		if !item.Lettered {
			fmt.Fprintf(console.Out, "%s: %s\n", item.ID, notation.Printable(results[0].Answer()))
			out.warn(console, results[0].Notes...)
		}
	})
	if err != nil {
		return err
	}
	out.written += written
	clearLine()
	if err := cmp.Or(j.writeExtra(ctx), ctx.Err()); err != nil {
		return err
	}
	if err := out.batch.Commit(); err != nil {
		return err
	}
	clearLine()
	out.warnOfLeftovers(console, j.all, paths)
	fmt.Fprintf(console.Out, "Wrote %s in %s.\n", notation.Count(out.written, "file"), out.folder)
	return nil
}

// writeSummary writes results.json, and marks the folder as one of results if it lies among data.
func (out *output) writeSummary(summary json.RawMessage) error {
	if out.amongData {
		out.written++
		if err := library.MarkResults(out.folder); err != nil {
			return err
		}
	}
	return out.write(summaryName, func(w io.Writer) error {
		_, err := fmt.Fprintf(w, "%s\n", summary)
		return err
	})
}

// warnOfLeftovers names the files of an earlier run that had other panels or formats than this one.
func (out *output) warnOfLeftovers(console Console, all export.Request, written []string) {
	all.Folder = out.folder
	all.Formats = export.Formats
	var names []string
	earlier := all.Paths()
	charts := filepath.Join(out.folder, export.ChartsFolder)
	entries, _ := os.ReadDir(charts) // without that folder, there are none
	for _, entry := range entries {
		if isPictureFormat(strings.TrimPrefix(filepath.Ext(entry.Name()), ".")) {
			earlier = append(earlier, filepath.Join(charts, entry.Name()))
		}
	}
	for _, path := range files.Existing(earlier) {
		if !slices.Contains(written, path) {
			names = append(names, filepath.Base(path))
		}
	}
	if names != nil {
		text := "The folder also contains files from another run, which may show different numbers: "
		out.warn(console, note.Warning(text+notation.Some(names)+"."))
	}
}

// write writes and counts one file in the folder.
func (out *output) write(name string, fill func(io.Writer) error) error {
	out.written++
	return out.batch.Write(filepath.Join(out.folder, name), fill)
}

// separateFromData makes sure that a later run on the same folders does not read these results as data.
// It either sets amongData, so that the output folder gets marked, or refuses that folder.
func (out *output) separateFromData(opened []string, inputs []*library.Input) error {
	if out.part != nil {
		return nil
	}
	inOpened := slices.ContainsFunc(opened, func(path string) bool { return within(path, out.folder) })
	hasData := holdsData(out.folder, inputs)
	besideData := slices.ContainsFunc(inputs, func(in *library.Input) bool {
		return in.HasPath() && within(filepath.Dir(in.Source.Path), out.folder)
	})
	out.amongData = (inOpened || besideData && !files.Exists(out.folder)) && !hasData
	if inOpened && hasData {
		return usageError{fmt.Errorf("%s contains the data, so a later run would read the results as data; give "+
			"--out a new folder, which may be inside it", out.folder)}
	}
	return nil
}

// within reports whether a path is a folder or lies under it.
func within(folder, path string) bool {
	folder, _ = filepath.Abs(folder) // these fail only without a working folder, and then Rel does
	path, _ = filepath.Abs(path)
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// warn prints the warnings that have not been printed yet.
func (out *output) warn(console Console, checks ...note.Note) {
	for _, check := range checks {
		if check.Warning && !slices.Contains(out.warned, check) {
			out.warned = append(out.warned, check)
			fmt.Fprintln(console.Out, notation.Printable(check.String()))
		}
	}
}
