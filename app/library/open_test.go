package library

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFileThatChangesAfterOpeningIsNeverReadAnew(t *testing.T) {
	for padding, want := range map[int64]string{1: "", smallFiles: "has changed since it was opened"} {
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
		inputs, err := Open(t.Context(), folder)
		if err != nil {
			t.Fatal(err)
		}
		write("0", "a b 1\nb c 2\nc d 3\n")
		if file, err := inputs[0].File(t.Context()); want == "" && (err != nil || len(file.Preview(9, 9).Rows) != 2) || want != "" && !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("beside %d bytes: %v", padding, err)
		}
	}
}
