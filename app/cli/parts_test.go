package cli

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// untidyStudy returns the files of a synthetic study. Besides its scans it has one that is too short, one that cannot
// be read, a table of motion without a scan, and an unrelated note.
func untidyStudy() map[string]string {
	study := map[string]string{
		"participants.tsv":       "participant_id\tgroup\n",
		"a note.txt":             "Ask about the scanner.",
		"sub-00_confounds.tsv":   "framewise_displacement\n0.1\n0.2\n",
		"sub-11_timeseries.tsv":  noise(11, 40, 12),
		"sub-12_timeseries.tsv":  "1,2\n3\n",
		"sub-01_confounds.tsv":   "framewise_displacement\n0.9\n" + strings.Repeat("0.1\n", 299),
		"an unrelated table.csv": "a,b\n1,2\n3,4\n5,7\n",
	}
	for subject := 1; subject <= 10; subject++ {
		study[fmt.Sprintf("sub-%02d_timeseries.tsv", subject)] = noise(subject, 300, 12)
		study["participants.tsv"] += fmt.Sprintf("sub-%02d\t%s\n", subject, []string{"control", "patient"}[subject%2])
	}
	return study
}

func mustRun(t *testing.T, args ...string) (stdout string) {
	t.Helper()
	status, stdout, stderr := weft(t.Context(), args...)
	if status != 0 {
		t.Fatalf("%v: status %d, %s", args, status, stderr)
	}
	return stdout
}

// checkSameNumbers compares the results, tables and texts in two folders.
func checkSameNumbers(t *testing.T, want, got string) {
	t.Helper()
	for _, name := range names(t, want) {
		isText := slices.Contains([]string{".json", ".csv", ".txt"}, filepath.Ext(name))
		if isText && !bytes.Equal(readFile(t, want, name), readFile(t, got, name)) {
			t.Errorf("%s differs:\n%s\n%s", name, readFile(t, want, name), readFile(t, got, name))
		}
	}
}

func TestJoinedPartsGiveTheNumbersOfASingleRun(t *testing.T) {
	t.Parallel()
	scan := write(t, "scan.tsv", noise(1, 300, 12))
	network := write(t, "network.csv", triangleWithTail+"d,e,4\nc,e,5\nb,e,1\n")
	for name, command := range map[string]string{
		"the nulls of a scan":      "brain " + scan + " --estimator pearson --panels strength",
		"the nulls of oscillators": "oscillators --steps 20 --nulls 20 --uncoupled 6 --runs 2 --panels bassett-2c",
		"pruning":                  "survey " + network + " --repeats 6 --panels pruning",
		"realisations":             "cascades --rules Last --realisations 3 --cascades 500 --panels pajevic-5d",
		"a sweep": "brain " + scan + " --estimator pearson --nulls 0 --panels sweep " +
			"--vary windows --vary-from 8 --vary-to 12 --vary-values 3 --vary-seeds 2",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			run := func(more ...string) string {
				return mustRun(t, append(strings.Fields("run "+command+" --format csv"), more...)...)
			}
			store, single, joined := t.TempDir(), t.TempDir(), t.TempDir()
			for _, part := range []string{"3/3", "1/3"} {
				if said := run("--store", store, "--part", part); strings.Contains(said, "added 0") {
					t.Error(said)
				}
			}
			run("--store", store, "--out", joined)
			run("--no-cache", "--out", single)
			checkSameNumbers(t, single, joined)
		})
	}
}

func TestTheResultsOfAJobOpenWithoutTheScans(t *testing.T) {
	t.Parallel()
	for name, input := range map[string]string{
		"a folder": folderOf(t, untidyStudy()),
		"a zip":    zipOf(t, untidyStudy()),
		"one scan": write(t, "scan.tsv", noise(1, 300, 12)),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			job, single, reopened := t.TempDir(), t.TempDir(), t.TempDir()
			command := []string{"run", "brain", input, "--estimator", "pearson", "--nulls", "19", "--format", "csv"}
			mustRun(t, append(command, "--out", single)...)
			command = append(command, "--store", filepath.Join(job, "store"), "--out", filepath.Join(job, "results"))
			mustRun(t, append(command, "--part", "1/2")...)
			mustRun(t, command...)

			moved := filepath.Join(t.TempDir(), "moved")
			if err := os.Rename(job, moved); err != nil || os.RemoveAll(input) != nil {
				t.Fatal(err)
			}
			saved := filepath.Join(moved, "results", "project.weft")
			mustRun(t, "run", saved, "--format", "csv", "--no-cache", "--out", reopened)
			checkSameNumbers(t, single, reopened)

			status, _, said := weft(t.Context(), "run", saved, "--windows", "9", "--out", t.TempDir())
			if status != exitFailure || !strings.Contains(said, "moved, changed or deleted") {
				t.Errorf("other settings need the scans, but give status %d: %s", status, said)
			}
			if size := len(readFile(t, filepath.Dir(saved), "project.weft")); size > len(noise(1, 300, 12))/2 {
				t.Errorf("the project has %d bytes, so it may hold a scan", size)
			}
		})
	}
}

func TestAPartRefusesAScanThatHasChanged(t *testing.T) {
	t.Parallel()
	scan := write(t, "scan.tsv", noise(1, 300, 12))
	first := t.TempDir()
	mustRun(t, "run", "brain", scan, "--estimator", "pearson", "--nulls", "0", "--format", "none", "--out", first)
	if err := os.WriteFile(scan, []byte(strings.Replace(noise(1, 300, 12), "1", "2", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	saved := filepath.Join(first, "project.weft")
	status, _, said := weft(t.Context(), "run", saved, "--store", t.TempDir(), "--part", "1/2")
	if status != exitFailure || !strings.Contains(said, "moved, changed or deleted") {
		t.Errorf("status %d: %s", status, said)
	}
}

func TestMistakesWithPartsAreNamed(t *testing.T) {
	t.Parallel()
	scan := write(t, "scan.tsv", noise(1, 300, 12))
	occupied := filepath.Dir(scan)
	saved := t.TempDir()
	mustRun(t, "run", "survey", write(t, "network.csv", triangleWithTail), "--format", "none", "--out", saved)
	saved = filepath.Join(saved, "project.weft")
	for want, args := range map[string][]string{
		"with --store DIR":      {"run", "brain", scan, "--part", "1/2"},
		"as in 3/20":            {"run", "brain", scan, "--part", "0/2", "--store", t.TempDir()},
		"give only one":         {"run", "brain", scan, "--no-cache", "--store", t.TempDir(), "--out", t.TempDir()},
		"contains the data":     {"run", "brain", scan, "--part", "1/2", "--store", occupied},
		"name one project":      {"slurm", scan},
		"--parts must be":       {"slurm", saved, "--parts", "0"},
		"is not empty":          {"slurm", saved, "--out", occupied},
		"there is no panel “x”": {"slurm", saved, "--panels", "x", "--out", filepath.Join(occupied, "job")},
	} {
		if status, _, said := weft(t.Context(), args...); status == exitSuccess || !strings.Contains(said, want) {
			t.Errorf("%v gives status %d: %s", args, status, said)
		}
	}
	if left := names(t, occupied); len(left) != 1 {
		t.Errorf("the folder of the data now holds %v", left)
	}
}
