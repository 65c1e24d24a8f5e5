package read

import (
	"strings"
	"testing"

	"weft/compute/read/internal/readtest"
	"weft/compute/read/interpret"
	"weft/internal/memory"
)

// It is not parallel, because it changes the memory that the whole process sees.
func TestAScanThatCannotFitInMemoryIsRefused(t *testing.T) {
	installed := memory.Installed
	t.Cleanup(func() { memory.Installed = installed })
	const arrayBytes = 8 * 64 * 300_000
	file := readtest.RawNPY("|i1", "300000, 64", make([]byte, arrayBytes/8))
	readScan := func(room int64) error {
		memory.Tidy(memory.Large)
		inUse := memory.InUse()
		memory.Installed = func() int64 { return inUse + room }
		f, err := Decode(t.Context(), "scan", strings.NewReader(file))
		if err == nil {
			_, _, err = f.Scans(t.Context(), interpret.SignalOptions{})
		}
		return err
	}
	readtest.WantError(t, readScan(arrayBytes/2), "this computer has")   // no room for the file's array
	readtest.WantError(t, readScan(3*arrayBytes/2), "this computer has") // nor for the scan that is made of it
	if err := readScan(3 * arrayBytes); err != nil {
		t.Error(err)
	}
}
