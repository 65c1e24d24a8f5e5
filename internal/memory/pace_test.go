package memory

import "testing"

func TestOnlyLargeHeapsOfNumbersAreCollectedEarly(t *testing.T) {
	const mb = 1 << 20
	for _, c := range []struct {
		live, scanned uint64
		want          int
	}{
		{live: 0, want: 100},
		{live: 50 * mb, scanned: mb, want: 100},
		{live: 320 * mb, scanned: 10 * mb, want: 20},
		{live: 320 * mb, scanned: 200 * mb, want: 100},
		{live: 8000 * mb, scanned: 10 * mb, want: 12},
	} {
		got := growthPercent(c.live, c.scanned)
		if got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
