package library

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"weft/compute/note"
	"weft/compute/read/interpret"
)

func TestAFileThatChangesAfterOpeningIsNeverReadAnew(t *testing.T) {
	t.Parallel()
	for padding, want := range map[int64]string{1: "", smallFiles: "changed"} {
		folder := t.TempDir()
		write := func(name, text string) {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		for i := range fewFiles + 1 {
			write(fmt.Sprint(i), "a b 1\nb c 2\n")
		}
		if err := os.Truncate(filepath.Join(folder, "1"), padding); err != nil {
			t.Fatal(err)
		}
		inputs, err := Open(InPlace(t.Context()), folder)
		if err != nil {
			t.Fatal(err)
		}
		write("0", "a b 1\nb c 2\nc d 3\n")
		file, err := inputs[0].File(t.Context())
		hasOldContent := err == nil && len(file.Preview(9, 9).Rows) == 2
		if want == "" && !hasOldContent || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("beside %d bytes: %v", padding, err)
		}
	}
}

func TestSnapshotsOutlastTheFilesOfALargeStudy(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	for i := range fewFiles + 1 {
		links := strings.Repeat("a b 1\n", i+2)
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(i)), []byte(links), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Truncate(filepath.Join(folder, "0"), smallFiles); err != nil {
		t.Fatal(err)
	}
	inputs, err := Open(t.Context(), folder)
	if err := errors.Join(err, os.RemoveAll(folder)); err != nil {
		t.Fatal(err)
	}
	for i, in := range inputs[1:] {
		if file, err := in.File(t.Context()); err != nil || file.Preview(0, 0).TotalRows != i+3 {
			t.Errorf("%s: got %v, %v", in.Title, file, err)
		}
	}
}

func TestTheSmallestFilesAreCopiedIfNotAllCanBe(t *testing.T) {
	t.Parallel()
	const half = snapshotBytes / 2
	if got := NewSnapshots(t.Context(), []int64{half + 1, 10, half, 20}).largest; got != half {
		t.Errorf("files of up to %d bytes are copied, want %d", got, half)
	}
}

// evictAll evicts every earlier batch.
func evictAll() { (&batch{bytes: recentBytes}).markUsed() }

func tarOfScans(t *testing.T, path string) {
	const scan = "Cau,Put,Thal\n0.5,-1,7.25\n1.5,2,3\n-2,0.25,1\n4,1,-6\n3,5.5,2\n"
	var packed bytes.Buffer
	archive := tar.NewWriter(&packed)
	members := fstest.MapFS{"sub-1.csv": {Data: []byte(scan)}, "sub-2.csv": {Data: []byte(scan + "1,-3,0\n")}}
	if err := errors.Join(archive.AddFS(members), archive.Close()); err != nil {
		t.Fatal(err)
	}
	// The zeros end the archive, and make it more than negligible.
	packed.Write(make([]byte, negligibleBytes))
	if err := os.WriteFile(path, packed.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestEvictedMembersAreReadAgainUnlessTheyChanged(t *testing.T) {
	path := filepath.Join(t.TempDir(), "scans.tar")
	tarOfScans(t, path)
	opened, err := Open(InPlace(t.Context()), path)
	if err != nil || len(opened) != 2 {
		t.Fatal(opened, err)
	}
	inputs := []*Input{opened[1], Restore([]Input{*opened[1]})[0]}
	for _, in := range inputs {
		before, _ := in.File(t.Context())
		evictAll()
		after, err := in.File(t.Context())
		if err != nil || after.Preview(0, 0).TotalRows != 6 || after.Part != before.Part {
			t.Errorf("got %v, %v", after, err)
		}
	}
	if err := os.WriteFile(path, []byte("a b 1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	evictAll()
	for _, in := range inputs {
		if _, err := in.File(t.Context()); !errors.Is(err, ErrUnavailable) {
			t.Errorf("after a change, got %v", err)
		}
	}
}

func TestATarOfScansIsUnpackedInALargeStudyToo(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	tarOfScans(t, filepath.Join(folder, "scans.tar"))
	for i := range fewFiles {
		path := filepath.Join(folder, fmt.Sprint(i))
		if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, smallFiles/fewFiles)); err != nil {
			t.Fatal(err)
		}
	}
	if inputs, err := Open(t.Context(), folder); err != nil || len(inputs) != fewFiles+2 {
		t.Errorf("got %d inputs, %v", len(inputs), err)
	}
}

func TestALargeZipIsReadAMemberAtATime(t *testing.T) {
	t.Parallel()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := range fewFiles + 2 {
		text := "0.1,0.5,0.2\n0.3,0.1,0.9\n"
		if i == 0 {
			text = strings.Repeat(text, smallFiles/len(text)+1)
		}
		member, _ := archive.Create(fmt.Sprintf("person%d.csv", i))
		_, _ = member.Write([]byte(text)) // Close reports any error.
	}
	name := filepath.Join(t.TempDir(), "study.zip")
	if err := errors.Join(archive.Close(), os.WriteFile(name, packed.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	opened, err := Open(t.Context(), name)
	if err != nil || len(opened) != fewFiles+2 {
		t.Fatalf("got %d inputs and the error %v", len(opened), err)
	}
	described := make([]Input, len(opened))
	for i, in := range opened {
		described[i] = *in
	}
	for _, inputs := range [][]*Input{opened, Restore(described)} {
		file, err := inputs[1].File(t.Context())
		if err != nil || file.Preview(0, 0).TotalRows != 2 {
			t.Fatal(err)
		}
	}
	for _, whole := range opened[0].Source.cached {
		if whole.Load() != nil {
			t.Error("the whole archive was read")
		}
	}
}

func TestAReleasedFileIsReadAgain(t *testing.T) {
	t.Parallel()
	in, err := FromResult(t.Context(), Input{ID: "a"}, []byte("a b 1\nb c 2\n"))
	if err != nil {
		t.Fatal(err)
	}
	isCached := func() bool {
		_, err := in.File(t.Context())
		return err != nil || in.Source.cached[0].Load() != nil
	}
	wasCached := isCached()
	in.Release()
	if !wasCached || isCached() {
		t.Errorf("cached before: %t, and after: %t", wasCached, isCached())
	}
}

func TestALargeTarIsReadAMemberAtATimeWithItsLabels(t *testing.T) {
	t.Parallel()
	const scans = 300
	members := fstest.MapFS{"labels.txt": {Data: []byte("left\nmiddle\nright\n")}}
	for i := range scans {
		text := strings.Repeat("0.1,0.5,0.2\n0.3,0.1,0.9\n0.7,0.4,0.3\n", 10)
		members[fmt.Sprintf("person%03d.csv", i)] = &fstest.MapFile{Data: []byte(text)}
	}
	var packed bytes.Buffer
	compressed := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressed)
	name := filepath.Join(t.TempDir(), "study.tar.gz")
	err := errors.Join(archive.AddFS(members), archive.Close(), compressed.Close())
	if err := errors.Join(err, os.WriteFile(name, packed.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	opened, err := Open(t.Context(), name)
	if err != nil || len(opened) != scans+1 {
		t.Fatalf("got %d inputs and the error %v", len(opened), err)
	}
	for _, in := range []*Input{opened[7], Restore([]Input{*opened[7]})[0]} {
		file, err := in.File(t.Context())
		if err != nil || file.Format() != "comma-separated text" {
			t.Fatalf("got %v and the error %v", file, err)
		}
		signals, notes, err := file.Scans(t.Context(), interpret.SignalOptions{})
		if err != nil || !slices.Equal(signals[0].Names, []string{"left", "middle", "right"}) {
			t.Fatalf("got %v and the error %v", signals, err)
		}
		if !slices.ContainsFunc(notes, func(n note.Note) bool { return n.Part == "labels.txt" }) {
			t.Errorf("no note names the labels, so a project would lack them: %v", notes)
		}
	}
}
