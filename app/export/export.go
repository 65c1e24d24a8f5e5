// Package export writes panels, whole figures and reports to files, for the window and
// the command line alike.
package export

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"slices"

	"weft/app/files"
	"weft/app/report"
	"weft/app/workflow"
	"weft/plots"
)

// Format is a kind of file, named by its extension.
type Format string

// The formats. CSV holds a panel's numbers, and Text its caption and result.
const (
	PNG  Format = "png"
	TIFF Format = "tif"
	SVG  Format = "svg"
	PDF  Format = "pdf"
	CSV  Format = "csv"
	Text Format = "txt"
	// GIF is a demonstration of a live panel. Other panels have none.
	GIF Format = "gif"
	// XLSX is one workbook with the numbers of all the panels of a request.
	XLSX Format = "xlsx"
	// HTML is a report for each workflow that has panels in a request.
	HTML Format = "html"
)

// Formats lists them all.
var Formats = []Format{PNG, TIFF, SVG, PDF, CSV, Text, GIF, XLSX, HTML}

var pictureWriters = map[Format]func(plots.PageSetup, io.Writer, plots.Picture) error{
	PNG:  plots.PageSetup.WritePNG,
	TIFF: plots.PageSetup.WriteTIFF,
	SVG:  plots.PageSetup.WriteSVG,
	PDF:  plots.PageSetup.WritePDF,
}

// FormatNamed returns the format with a name or an extension, in lower case.
func FormatNamed(name string) (_ Format, ok bool) {
	if name == "tiff" {
		return TIFF, true
	}
	return Format(name), slices.Contains(Formats, Format(name))
}

// IsPicture reports whether the format holds a still picture.
func (f Format) IsPicture() bool { return pictureWriters[f] != nil }

// HasPixels reports whether the format holds a still picture at the page's resolution.
func (f Format) HasPixels() bool { return f == PNG || f == TIFF }

// Request says which files to write, and where.
type Request struct {
	Folder      string
	Formats     []Format
	Page        plots.PageSetup
	Items       []Item
	DataExports []DataExport
	// Charts adds a picture of each chart of a panel that has several, in ChartsFolder.
	Charts bool
	// Name replaces the default names of the workbook and the report, if it is set.
	Name string
	// Overwrite has the paths that may be replaced.
	Overwrite files.OverwritePolicy
	// dropped are the paths of items that were left out. Earlier files there would not match the new ones.
	dropped []string
	// computed has the results that Compute got, for each item. It is nil for one that was postponed.
	computed [][]*workflow.Result
	// computedData likewise has the files of each data export.
	computedData [][]file
}

// file is one file of a request, with the function that fills it.
type file struct {
	path  string
	write func(w io.Writer, from source) error
}

// source is what files are written from.
type source struct {
	ctx   context.Context
	cache *workflow.Cache
	// results has the results of each item that has been computed.
	results [][]*workflow.Result
}

func (r Request) path(name string, format Format) string {
	return filepath.Join(r.Folder, name+"."+string(format))
}

// table identifies a panel of an item whose numbers are written.
type table struct {
	// suffix is added to the item's name. In a whole figure it has the panel's letter.
	suffix string
	// panel is the panel's index in the item.
	panel int
}

// tablesOf returns the tables of an item, without those of panels that are also items by themselves.
func (r Request) tablesOf(item Item) (tables []table) {
	if !item.Lettered {
		return []table{{}}
	}
	for i, panel := range item.Grid.Panels() {
		isSame := func(other Item) bool { return !other.Lettered && other.first().Equal(panel) }
		if !slices.ContainsFunc(r.Items, isSame) {
			tables = append(tables, table{suffix: "-" + workflow.PanelLetter(i), panel: i})
		}
	}
	return tables
}

// filesOf returns the files of the item at an index.
func (r Request) filesOf(at int) (all []file) {
	item := r.Items[at]
	picture := func(from source) plots.Picture { return item.Picture(from.results[at]) }
	for _, format := range r.Formats {
		add := func(suffix string, write func(io.Writer, source) error) {
			all = append(all, file{path: r.path(item.Name+suffix, format), write: write})
		}
		switch {
		case format.IsPicture():
			all = append(all, r.pictureFile(item.Name, format, picture))
		case format == CSV:
			for _, t := range r.tablesOf(item) {
				add(t.suffix, func(w io.Writer, from source) error {
					return from.results[at][t.panel].ExportedTable().WriteCSV(w)
				})
			}
		case format == GIF && item.IsAnimated():
			add("", item.writeGIF)
		case format == Text:
			add("", func(w io.Writer, from source) error { return item.writeText(w, from.results[at]) })
		}
	}
	return all
}

func (r Request) pictureFile(name string, format Format, picture func(source) plots.Picture) file {
	return file{path: r.path(name, format), write: func(w io.Writer, from source) error {
		return pictureWriters[format](r.Page, w, picture(from))
	}}
}

func (item Item) writeGIF(w io.Writer, from source) error {
	animation, err := from.cache.RecordGIF(from.ctx, item.first().Panel, item.first().Config)
	if err != nil {
		return err
	}
	return animation.Write(w)
}

// commonFiles returns the files that draw on all the items.
func (r Request) commonFiles() (all []file) {
	if slices.Contains(r.Formats, XLSX) {
		name := "tables"
		if len(r.Items) == 1 {
			name = r.Items[0].Name
		}
		all = append(all, file{path: r.path(cmp.Or(r.Name, name), XLSX), write: r.writeWorkbook})
	}
	if slices.Contains(r.Formats, HTML) {
		all = append(all, r.reports()...)
	}
	return all
}

// reports returns one HTML file for each workflow that has a single panel among the items.
func (r Request) reports() (all []file) {
	var subjects []workflow.PanelConfig
	for _, item := range r.Items {
		sameWorkflow := func(p workflow.PanelConfig) bool { return p.Workflow == item.first().Workflow }
		if !item.Lettered && !slices.ContainsFunc(subjects, sameWorkflow) {
			subjects = append(subjects, item.first())
		}
	}
	for _, subject := range subjects {
		name := cmp.Or(r.Name, "report")
		if len(subjects) > 1 {
			name += "-" + subject.Workflow.Name
		}
		all = append(all, file{path: r.path(name, HTML), write: func(w io.Writer, from source) error {
			var results []*workflow.Result
			for at, item := range r.Items {
				if !item.Lettered && item.first().Workflow == subject.Workflow {
					results = append(results, from.results[at]...)
				}
			}
			return report.Write(from.ctx, w, from.cache, subject.Workflow, subject.Config, results)
		}})
	}
	return all
}

// Paths returns every file that Write would write, and the folders of the single charts and of each data export.
func (r Request) Paths() (paths []string) {
	var all []file
	for at := range r.Items {
		all = append(all, r.filesOf(at)...)
	}
	for _, f := range append(all, r.commonFiles()...) {
		paths = append(paths, f.path)
	}
	if r.Charts {
		paths = append(paths, filepath.Join(r.Folder, ChartsFolder))
	}
	for _, data := range r.DataExports {
		if data.Name() != "" {
			paths = append(paths, filepath.Join(r.Folder, data.Name()))
		}
	}
	return paths
}
