// Package project saves and opens the state of the workflows, with their data
// or with links to them. docs/projects.md describes the format.
package project

import (
	"path/filepath"
	"strings"

	"weft/app/workflow"
)

// Extension ends the name of a project's file.
const Extension = ".weft"

// Named reports whether a path is that of a project.
func Named(path string) bool { return strings.EqualFold(filepath.Ext(path), Extension) }

// Project is the state of some workflows. The first is the one in view.
type Project []Tab

// Tab is the state of one workflow.
type Tab struct {
	Flow   *workflow.Workflow
	Config workflow.Config
	// Panel is the one in view, and may be nil.
	Panel *workflow.Panel
}

const (
	// format rises whenever an earlier Weft would misread a file.
	format       = 1
	manifestName = "project.json"
	dataFolder   = "data/"
)

type manifest struct {
	Format int        `json:"format"`
	Tabs   []savedTab `json:"tabs"`
	Files  []file     `json:"files"`
}

type savedTab struct {
	Workflow string `json:"workflow"`
	Panel    string `json:"panel,omitempty"`
	// Settings has all of them, so that a later change of a default changes no saved result.
	Settings []savedSetting `json:"settings"`
	Inputs   []savedInput   `json:"inputs"`
}

type savedSetting struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// savedInput is the input with an ID in a data set of the Library, or else in the file with a SHA256.
type savedInput struct {
	ID      string  `json:"id"`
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
}

// origins spell each library.Origin in a file.
var origins = [...]string{"", "paper", "paper-probable", "stand-in", "synthetic", "public", "simulated"}

// file lies inside the project unless it has a Link: its path from the project's
// folder, or that of another project which holds it.
type file struct {
	SHA256 string `json:"sha256"`
	Bytes  int64  `json:"bytes"`
	Link   string `json:"link,omitempty"`
}
