package export

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"weft/app/files"
	"weft/app/workflow"
	"weft/compute/task"
)

// Bundle is a workflow's data for other programs, under a configuration.
type Bundle struct {
	data   *workflow.Data
	config workflow.Config
}

// Bundles returns all that a workflow has.
func Bundles(w *workflow.Workflow, c workflow.Config) (all []Bundle) {
	for _, data := range w.Data {
		all = append(all, Bundle{data, c})
	}
	return all
}

// write fills the bundle's folder, and returns the number of files.
func (b Bundle) write(ctx context.Context, memory *workflow.Memory, parent string) (int, error) {
	all, err := memory.DataFiles(ctx, b.data, b.config)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", b.data.Folder, err)
	}
	taken := map[string]bool{} // in lower case, as some systems see names
	names := make([]string, len(all))
	for i, file := range all {
		stem := files.SafeName(file.Name)
		name := stem + "." + file.Extension
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s (%d).%s", stem, n, file.Extension)
		}
		names[i], taken[strings.ToLower(name)] = name, true
	}
	err = task.Each(ctx, len(all), func(ctx context.Context, _, i int) error {
		fill := all[i].Write
		if table := all[i].Table; table != nil {
			fill = table.WriteCSV
		}
		return writeFile(ctx, filepath.Join(parent, b.data.Folder, names[i]), fill)
	})
	if err != nil {
		return 0, err
	}
	return len(all), nil
}
