package workflow

import (
	"context"
	"io"

	"weft/compute/task"
)

// DataExport is a folder of files that a workflow exports for other programs.
type DataExport struct {
	// Folder is the folder's name, and Title describes its content.
	Folder, Title string
	Files         func(r *Run) ([]DataFile, error)
	// Always has the export written with every run's results, and not only on request. It is never part
	// of a report or a project.
	Always bool
	// File is needed where Folder is empty. It is the name, with its extension, of the one file that then lies
	// at the top of the output folder. Weft asks before it replaces that file, and so before Files is called.
	File string
	// Available reports, without computing, whether Files can return anything. If it is nil, Files always can.
	Available func(c Config) bool
}

// DataFile is one file of a [DataExport]. It has either a Table, which is written as CSV, or a Write
// function.
type DataFile struct {
	// Name may contain the user's text. The exporter makes it safe as a file name.
	Name, Extension string
	Table           *Table
	Write           func(w io.Writer) error
}

// DataFiles computes the files of d under c.
func (cache *Cache) DataFiles(ctx context.Context, d *DataExport, c Config) (_ []DataFile, err error) {
	defer task.Recover(&err)
	r := cache.newRun(ctx, c)
	files, err := d.Files(r)
	return files, r.recorder.orPostponed(err)
}
