package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"weft/app/cluster"
	"weft/app/project"
	"weft/app/workflow/catalogue"
)

func TestTheWindowWritesTheFolderForACluster(t *testing.T) {
	w := newTestWindow(t, catalogue.Named("survey"))
	parent := t.TempDir()
	w.importNetwork(t)
	w.enterValue("repeats", "7")
	w.app.Preferences().SetString(openFolderKey, parent)
	w.askForClusterJob(w.tab())
	w.tapInDialog("Write the folder")
	w.untilIdle(w.loading)
	if text := w.tapInDialog("Close"); !strings.Contains(text, "Each part asks for") {
		t.Errorf("it said %q", text)
	}
	folder := filepath.Join(parent, "My project-job")
	p, err := project.Open(t.Context(), filepath.Join(folder, "project.weft"))
	if err != nil || p.Missing() != nil || p.Tabs[0].Config.Value(w.tab().flow.Setting("repeats")) != "7" {
		t.Fatalf("got %+v, %v", p, err)
	}
	instructions, err := os.ReadFile(filepath.Join(folder, cluster.InstructionsName))
	if err != nil || !strings.Contains(string(instructions), "Copy the command-line program") {
		t.Errorf("the instructions are %q: %v", instructions, err)
	}

	w.askForClusterJob(w.tab())
	w.tapInDialog("Write the folder")
	if text := w.tapInDialog("Cancel"); !strings.Contains(text, "is not empty") {
		t.Errorf("for a folder that is in use it said %q", text)
	}
}
