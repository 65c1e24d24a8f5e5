// Package docs embeds the manual, so that the window can show it offline.
package docs

import "embed"

//go:generate go run ../internal/settingsdoc settings.md

// Files holds the pages, and their pictures under pictures/.
//
//go:embed *.md pictures
var Files embed.FS

// Section is a group of pages under a heading.
type Section struct {
	Title string
	Pages []string
}

// Contents lists every page. The page of a tab has the name of its workflow.
var Contents = []Section{
	{Title: "Getting started", Pages: []string{"tour.md", "using.md", "install.md"}},
	{Title: "The tabs", Pages: []string{"oscillators.md", "brain.md", "survey.md", "cascades.md"}},
	{
		Title: "Your work",
		Pages: []string{
			"networks.md", "model.md", "figures.md", "reports.md", "projects.md", "library.md", "examples.md",
			"lecturers.md", "cluster.md",
		},
	},
	{
		Title: "Reference",
		Pages: []string{
			"formats.md", "settings.md", "commands.md", "methods.md", "studies.md", "performance.md", "architecture.md",
		},
	},
}

// Pages returns the files of the Contents, in their order.
func Pages() (files []string) {
	for _, section := range Contents {
		files = append(files, section.Pages...)
	}
	return files
}
