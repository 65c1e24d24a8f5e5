package brain

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"weft/app/library"
	"weft/app/workflow"
	"weft/app/workflow/internal/workflowtest"
	"weft/compute/task"
)

const (
	testSamples = 960
	testRegions = 10
	blockLength = 48
)

// scanText returns the text of a scan. Each value is made from its own noise and one that all regions share.
func scanText(seed int, value func(region, sample int, own, shared float64) float64) string {
	var text strings.Builder
	random := task.Seed(seed).Rand()
	for sample := range testSamples {
		shared := random.NormFloat64()
		for region := range testRegions {
			separator := "\t"
			if region == testRegions-1 {
				separator = "\n"
			}
			fmt.Fprintf(&text, "%.5f%s", value(region, sample, random.NormFloat64(), shared), separator)
		}
	}
	return text.String()
}

func steady(_, _ int, own, shared float64) float64 { return own + shared }

// inTask is true in every other block.
func inTask(sample int) bool { return sample/blockLength%2 == 1 }

// switching joins the first four regions during the task.
func switching(region, sample int, own, shared float64) float64 {
	if region < 4 && inTask(sample) {
		return own + 4*shared
	}
	return own
}

// eventsText has the blocks, at a TR of 2 s.
func eventsText() string {
	text := "onset\tduration\ttrial_type\n"
	for sample := 0; sample < testSamples; sample += blockLength {
		kind := "rest"
		if inTask(sample) {
			kind = "task"
		}
		text += fmt.Sprintf("%d\t%d\t%s\n", 2*sample, 2*blockLength, kind)
	}
	return text
}

// folder is the names and the texts of some files.
type folder map[string]string

func (f folder) open(t *testing.T) workflow.Config {
	t.Helper()
	path := t.TempDir()
	tree := fstest.MapFS{}
	for name, text := range f {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(path, tree); err != nil {
		t.Fatal(err)
	}
	inputs, err := library.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	return workflow.Config{Inputs: inputs}
}

func harness(t *testing.T, c workflow.Config) workflowtest.Harness {
	return workflowtest.Harness{T: t, Workflow: Workflow, Config: c, Cache: new(workflow.Cache)}
}

// with applies settings written as "key=value key=value".
func with(t *testing.T, c workflow.Config, settings string) workflow.Config {
	t.Helper()
	return harness(t, c).With(settings).Config
}

func panel(t *testing.T, name string, c workflow.Config) *workflow.Result {
	t.Helper()
	return harness(t, c).Panel(name)
}

// resultOf runs one step.
func resultOf[T any](t *testing.T, step workflow.Step[T], c workflow.Config) (result T) {
	t.Helper()
	probe := &workflow.DataExport{Files: func(r *workflow.Run) (_ []workflow.DataFile, err error) {
		result, err = step.Get(r)
		return nil, err
	}}
	if _, err := new(workflow.Cache).DataFiles(t.Context(), probe, c); err != nil {
		t.Fatal(err)
	}
	return result
}

func summaryOf(t *testing.T, c workflow.Config) summary {
	t.Helper()
	return workflowtest.Summary[summary](harness(t, c))
}

func wantText(t *testing.T, result *workflow.Result, wants ...string) {
	t.Helper()
	text := fmt.Sprintln(result.Answer(), result.Caption, result.Notes)
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in: %s", want, text)
		}
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}
