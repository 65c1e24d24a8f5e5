package cli

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEachRunLeavesAProjectThatRepeatsIt(t *testing.T) {
	input := write(t, "net.csv", triangleWithTail)
	_, first := succeed[struct{}](t, "run", "survey", input, "--repeats", "3", "--seed", "4", "--format", "none")
	saved := filepath.Join(first, "project.weft")
	_, second := succeed[struct{}](t, "run", saved, "--format", "none", "--no-cache")
	if !bytes.Equal(content(t, first, "results.json"), content(t, second, "results.json")) {
		t.Error("the project gives other numbers")
	}
	moved := t.TempDir()
	if err := os.Rename(input, filepath.Join(moved, "other name")); err != nil {
		t.Fatal(err)
	}
	for want, more := range map[string][]string{"name their folder with --data": nil, "--kappa is no setting of survey": {"--data", moved, "--kappa", "1"}} {
		if status, _, complaint := weft(t.Context(), append([]string{"run", saved, "--out", t.TempDir()}, more...)...); status == 0 || !strings.Contains(complaint, want) {
			t.Errorf("got %q, want %q", complaint, want)
		}
	}
	if results, _ := succeed[struct{ Networks []struct{ M *float64 } }](t, "run", saved, "--data", moved, "--repeats", "0", "--format", "none"); results.Networks[0].M != nil {
		t.Error("a flag does not override the project")
	}
}
