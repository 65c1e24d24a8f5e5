// Package project saves and opens the state of the workflows, with their data
// or with links to them. docs/projects.md describes the format.
package project

import (
	"path/filepath"
	"slices"
	"strings"

	"weft/app/library"
	"weft/app/workflow"
)

// Extension ends the name of a project's file.
const Extension = ".weft"

// IsProjectPath reports whether a path is that of a project.
func IsProjectPath(path string) bool { return strings.EqualFold(filepath.Ext(path), Extension) }

// Project is all that a user has set up.
type Project struct {
	// Tabs start with the one in view. The Panel of each is the one in view there, and may be nil.
	Tabs []workflow.PanelConfig
	// Figure is the figure that the user has built from panels.
	Figure workflow.Grid
	// Page has the values of export.PageSettings.
	Page workflow.Config
	// Storage says how a project that was opened stores its data.
	Storage Storage
	// Notice is a message for the user about a project that was opened, or is empty.
	Notice string
	// Lesson has the text and the pictures of a lesson, by name. The Tabs are then the states of its steps.
	Lesson map[string][]byte
}

// panels returns the tabs, followed by the panels of the built figure.
func (p Project) panels() []workflow.PanelConfig { return slices.Concat(p.Tabs, p.Figure.Panels()) }

const (
	// format rises whenever an earlier Weft would misread a file.
	format       = 2
	manifestName = "project.json"
	dataFolder   = "data/"
	lessonFolder = "lesson/"
)

// formatVersion has the fields that every format shares, so that any version can say which one wrote a file.
type formatVersion struct {
	Format int    `json:"format"`
	Weft   string `json:"weft"`
}

// manifest is the content of project.json.
type manifest struct {
	formatVersion
	Tabs   []savedPanel   `json:"tabs"`
	Figure [][]savedPanel `json:"figure,omitempty"`
	Page   []savedSetting `json:"page"`
	Files  []file         `json:"files"`
}

// savedPanel is a tab, or a panel of the built figure.
type savedPanel struct {
	Workflow string `json:"workflow"`
	Panel    string `json:"panel,omitempty"`
	Chart    int    `json:"chart,omitempty"`
	// Settings has all of them, so that a later change of a default changes no saved result.
	Settings []savedSetting `json:"settings"`
	Inputs   []savedInput   `json:"inputs"`
	Edits    []savedEdits   `json:"edits,omitempty"`
	Store    *savedStore    `json:"store,omitempty"`
}

type savedSetting struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// savedInput identifies an input by its ID in a data set of the Library, or else by the SHA256 of its file.
type savedInput struct {
	ID      string  `json:"id,omitempty"`
	Library string  `json:"library,omitempty"`
	SHA256  string  `json:"sha256,omitempty"`
	Member  string  `json:"member,omitempty"`
	Title   string  `json:"title,omitempty"`
	Origin  string  `json:"origin,omitempty"`
	Credit  string  `json:"credit,omitempty"`
	TR      float64 `json:"tr,omitempty"`
	Found   bool    `json:"found,omitempty"`
	IsAtlas bool    `json:"atlas,omitempty"`
	// Unread, in place of a SHA256, says why the file could not be read.
	Unread string `json:"unread,omitempty"`
	// Skipped, in place of all else, says why a file is not used.
	Skipped string `json:"skipped,omitempty"`
	// Passed is how format 1 marks a file that held no data.
	Passed bool `json:"passed,omitempty"`
}

// skipReasons name each library.SkipReason in a file.
var skipReasons = [...]string{
	library.NoData: "no-data", library.Unusable: "unusable",
	library.Unmatched: "unmatched", library.SpareAtlas: "spare-atlas",
}

// origins name each library.Origin in a file.
var origins = [...]string{"", "paper", "paper-probable", "stand-in", "synthetic", "public", "simulated", "edited"}

// file is a data file. It is embedded in the project unless it has a Link, which is the path
// from the project's folder to the file, or to another project that embeds it.
type file struct {
	SHA256 string `json:"sha256"`
	Bytes  int64  `json:"bytes"`
	Link   string `json:"link,omitempty"`
}
