package project

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"weft/app/library"
	"weft/app/workflow"
	"weft/app/workflow/catalogue"
	"weft/compute/task"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func scanText(seed task.Seed) string {
	var text strings.Builder
	for i, random := 0, seed.Rand(); i < 200*4; i++ {
		fmt.Fprintf(&text, "%.2f%c", random.NormFloat64(), ",\n"[i%4/3])
	}
	return text.String()
}

func zipped(t *testing.T, members ...string) string {
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for pair := range slices.Chunk(members, 2) {
		member, err := archive.Create(pair[0])
		check(t, err)
		_, err = io.WriteString(member, pair[1])
		check(t, err)
	}
	check(t, archive.Close())
	return packed.String()
}

// example has every kind of input: archived scans, an atlas by path, a made network, and one of the library.
func example(t *testing.T, folder string) Project {
	for name, text := range map[string]string{
		"scans.zip": zipped(t, "sub-1.csv", scanText(1), "sub-2.csv", scanText(2)),
		"atlas.csv": "name,x,y,z\nA&B<1>,-30,0,0\n=1+1,30,0,0\nα_β,0,40,0\nD,0,-40,0\n",
	} {
		check(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	scans, err := library.Open(t.Context(), filepath.Join(folder, "scans.zip"))
	check(t, err)
	made, err := library.Made(t.Context(), library.Input{ID: "made.csv", Title: "Made", Origin: library.Modelled, Credit: "a test"}, []byte("a,b,3\nb,c,2\na,c,2\nc,d,1\n"))
	check(t, err)
	tab := func(name, panel string, inputs []*library.Input, presets ...library.Preset) Tab {
		w := catalogue.Named(name)
		config, err := w.Configure(workflow.Example{Inputs: inputs, Presets: presets})
		check(t, err)
		return Tab{w, config, w.Panel(panel)}
	}
	set := func(key, text string) library.Preset { return library.Preset{Key: key, Text: text} }
	return Project{
		tab("brain", "degree", scans, set("estimator", "pearson"), set("nulls", "2"), set("condition", "pre,post"), set("atlas", filepath.Join(folder, "atlas.csv")),
			set("threshold", "fixed"), set("fixed-r", "0.5")),
		tab("survey", "link-clustering", []*library.Input{made, library.Worms}, set("repeats", "0"), set("controls", "2")),
	}
}

// told is what the panels in view show.
func told(t *testing.T, p Project) (text string) {
	t.Helper()
	for _, tab := range p {
		result, err := new(workflow.Memory).Compute(t.Context(), tab.Panel, tab.Config, nil)
		check(t, err)
		text += fmt.Sprintln(result.Caption, result.Result, result.Table)
	}
	return text
}

func TestAProjectWithItsDataOpensWithoutTheFiles(t *testing.T) {
	data, path := t.TempDir(), filepath.Join(t.TempDir(), "a.weft")
	p := example(t, data)
	want := told(t, p)
	check(t, p.Save(t.Context(), path, Inside))
	check(t, os.RemoveAll(data))
	// A project cannot link to itself, so saving over it keeps the data.
	for _, keeping := range []Keeping{Linked, Inside} {
		opened, err := Open(t.Context(), path, "")
		check(t, err)
		if check(t, opened.Save(t.Context(), path, keeping)); told(t, opened) != want {
			t.Errorf("got %s\nwant %s", told(t, opened), want)
		}
	}
	if text := manifestOf(t, path); strings.Contains(text, `"link":`) || strings.Contains(text, filepath.Base(filepath.Dir(data))) {
		t.Errorf("the project tells where the files were: %s", text)
	}
}

func manifestOf(t *testing.T, path string) string {
	archive, err := openArchive(path)
	check(t, err)
	member, err := archive.Open(manifestName)
	check(t, err)
	text, err := io.ReadAll(member)
	check(t, err)
	return string(text)
}

func TestLinkedFilesAreFoundByTheirContent(t *testing.T) {
	data, elsewhere, path := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "a.weft")
	p := example(t, data)
	want := told(t, p)
	check(t, p.Save(t.Context(), path, Linked))
	opens := func(lookIn string) error {
		opened, err := Open(t.Context(), path, lookIn)
		if err == nil && told(t, opened) != want {
			t.Errorf("got %s", told(t, opened))
		}
		return err
	}
	check(t, opens(""))
	check(t, os.Rename(filepath.Join(data, "scans.zip"), filepath.Join(elsewhere, "renamed")))
	check(t, os.WriteFile(filepath.Join(data, "scans.zip"), []byte("something else"), 0o600))
	if missing, ok := errors.AsType[*MissingError](opens("")); !ok || !slices.Equal(missing.Names, []string{"scans.zip"}) {
		t.Errorf("got %v", missing)
	}
	check(t, opens(elsewhere))

	earlier, err := os.ReadFile(path)
	check(t, err)
	err = p.Save(t.Context(), path, Inside)
	if now, _ := os.ReadFile(path); !errors.Is(err, library.ErrChanged) || !bytes.Equal(now, earlier) {
		t.Errorf("saving a changed file gave %v", err)
	}
}

func TestWhatCannotBeReadWholeIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.weft")
	p := example(t, t.TempDir())
	check(t, p[1:].Save(t.Context(), path, Inside))
	text, member := manifestOf(t, path), dataFolder+p[1].Config.Inputs[0].Source.Digest
	const network = "a,b,3\nb,c,2\na,c,2\nc,d,1\n"
	edited := func(from, to string) string {
		return zipped(t, manifestName, strings.Replace(text, from, to, 1), member, network)
	}
	for content, want := range map[string]string{
		edited("", ""): "<nil>", edited(`"format": 1`, `"format": 2, "news": true`): "a.weft: it was saved by a newer Weft, in format 2",
		edited(`"repeats"`, `"encores"`): "the setting “encores”", edited(`"survey"`, `"poll"`): "the workflow “poll”", edited("example-celegans", "yeti"): "the data set “yeti”",
		edited(`"value": "2"`, `"value": "two"`): "cannot be used", edited(`"panel"`, `"pane"`): "damaged",
		zipped(t, manifestName, text, member, strings.Replace(network, "3", "4", 1)): "damaged", zipped(t, manifestName, text): "damaged", "": "damaged", edited("", "")[:200]: "damaged",
	} {
		check(t, os.WriteFile(path, []byte(content), 0o600))
		if _, err := Open(t.Context(), path, ""); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// The file was saved from example, and must never be saved anew.
func TestFormat1AlwaysOpens(t *testing.T) {
	saved, err := Open(t.Context(), filepath.Join("testdata", "format-1.weft"), "")
	check(t, err)
	if got, want := told(t, saved), told(t, example(t, t.TempDir())); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}
