package library

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"weft/compute/filenames"
	"weft/compute/pipeline"
	"weft/compute/read/interpret"
	"weft/internal/notation"
)

// maxFiles is the most files that may be in use at once.
const maxFiles = 200_000

// selectFiles returns the listed files that may be data, and counts in the first those that a pipeline's folder
// has besides. It keeps every file that was asked for by name. The titles are relative paths, and place gives
// the path of a file in files.
func selectFiles(listed []Input, files fs.FS, place func(*Input) string) ([]Input, pipeline.Pipeline, error) {
	titles := make([]string, len(listed))
	dataStems := map[string]bool{}
	sortings := map[string]bool{} // the folders that Kilosort wrote, whose other arrays are not data
	for i, in := range listed {
		titles[i] = in.Title
		if path.Base(in.Title) == "spike_times.npy" {
			sortings[path.Dir(in.Title)] = true
		}
		if !isJSON(in.Title) {
			dataStems[stemPath(in.Title)] = true
		}
	}
	layout := pipeline.Describe(titles)
	var selected []Input
	omitted := 0
	for i, in := range listed {
		switch {
		case !in.Found:
		case layout.Files[i].Role == pipeline.NotNeeded,
			sortings[path.Dir(in.Title)] && !interpret.IsSpikeSortingFile(in.Title):
			omitted++
			continue
		case isProject(in.Title):
			continue
		case isJSON(in.Title) && (dataStems[stemPath(in.Title)] || !nodeLink.Match(readStart(files, place(&in)))):
			continue
		}
		selected = append(selected, in)
	}
	if len(selected) > maxFiles {
		return nil, "", fmt.Errorf("there are more data than the limit of %s; open a part of them",
			notation.Count(maxFiles, "file"))
	}
	if selected != nil {
		selected[0].Omitted = omitted
	}
	return selected, layout.Pipeline, nil
}

// nodeLink tells the JSON of a network from a sidecar: it has a list of nodes with ids, or of links with sources.
var nodeLink = regexp.MustCompile(`"nodes"\s*:\s*\[\s*\{[^\]]*"id"|"(links|edges)"\s*:\s*\[\s*\{[^\]]*"source"`)

func stemPath(name string) string { return path.Dir(name) + "/" + filenames.Stem(name) }

func isJSON(name string) bool { return strings.EqualFold(path.Ext(name), ".json") }

func isProject(name string) bool { return strings.EqualFold(path.Ext(name), ".weft") }
