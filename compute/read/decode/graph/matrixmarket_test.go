package graph_test

import (
	"fmt"
	"strings"
	"testing"

	"weft/compute/read/decode/graph"
)

func TestMatrixMarket(t *testing.T) {
	t.Parallel()
	checkExamples(t, graph.DecodeMatrixMarket, matrixMarketExamples)
}

// Blocks of plain lines are read by other code than lines with two spaces between their fields.
func TestLongMatrixMarketFilesWithAnOddLine(t *testing.T) {
	t.Parallel()
	const links = 80_000
	var lines []string
	for link := range links {
		lines = append(lines, fmt.Sprintf("%d %d %.4e", link%999+1, link%101+1, float64(link)))
	}
	for _, odd := range []string{"1 1 1", "% note", "1 1 NA", "1 1000 1", "1 1", "1 1 1 1", "1 1 1\n1 1 1"} {
		lines[links/2] = odd
		text := fmt.Sprintf("%s999 999 %d\n%s\n", general, links, strings.Join(lines, "\n"))
		got, err := graph.DecodeMatrixMarket(t.Context(), strings.NewReader(text), largeLimits)
		text = strings.ReplaceAll(text, " ", "  ")
		want, wantErr := graph.DecodeMatrixMarket(t.Context(), strings.NewReader(text), largeLimits)
		if fmt.Sprint(got, err) != fmt.Sprint(want, wantErr) {
			t.Errorf("with %q the graphs differ, or the errors: %v and %v", odd, err, wantErr)
		}
	}
}

func FuzzMatrixMarket(f *testing.F) { fuzz(f, graph.DecodeMatrixMarket, matrixMarketExamples) }

const (
	banner  = "%%MatrixMarket matrix "
	general = banner + "coordinate real general\n"
)

var matrixMarketExamples = []example{
	{
		name: "general", text: general + "% about\n\n3 3 3\n1 2 .5\n2 1 -1E1\n3 3 0",
		want: "3 | 1~2 2~1 3~3 | weight* [0.5 -10 0]",
	},
	{name: "symmetric", text: banner + "Coordinate INTEGER Symmetric\n4 4 1\n2 1 7\n", want: "4 | 2-1 | weight* [7]"},
	{name: "pattern", text: "%MatrixMarket matrix coordinate pattern symmetric\n2 2 1\n2 1\n", want: "2 | 2-1"},
	{name: "indices as reals", text: general + "20 20 1\n1e+01 2.0 3\n", want: "20 | 10~2 | weight* [3]"},
	{
		name: "array by columns", text: banner + "array real general\n2 2\n0\n2\n3\n4\n",
		want: "2 | 2~1 1~2 2~2 | weight* [2 3 4]",
	},
	{
		name: "symmetric array", text: banner + "array integer symmetric\n3 3\n0\n1\n2\n0\n3\n0\n",
		want: "3 | 2-1 3-1 3-2 | weight* [1 2 3]",
	},

	{name: "empty", err: "before its %%MatrixMarket line"},
	{name: "no size", text: general, err: "before the size"},
	{name: "rectangular", text: general + "2 3 0\n", err: "rectangular matrix, of 2 rows and 3 columns"},
	{name: "complex", text: banner + "coordinate complex hermitian\n", err: "complex matrix"},
	{name: "skew", text: banner + "coordinate real skew-symmetric\n", err: "skew-symmetric matrix"},
	{name: "array without values", text: banner + "array pattern general\n", err: "array without values"},
	{name: "vector", text: "%%MatrixMarket vector array real general\n", err: "line 1 has “vector”"},
	{name: "fewer than declared", text: general + "2 2 2\n1 2 1\n", err: "declares 2 links, but has only 1 by line 3"},
	{name: "more than declared", text: general + "2 2 1\n1 2 1\n2 1 1\n", err: "line 4 goes beyond the 1 link"},
	{name: "no value", text: general + "2 2 1\n1 2\n", err: "line 3 lacks the weight"},
	{
		name: "value in a pattern", text: banner + "coordinate pattern general\n2 2 1\n1 2 5\n",
		err: "line 3 has “5” in place of the end",
	},
	{name: "index zero", text: general + "2 2 1\n0 1 1\n", err: "line 3 names node 0"},
	{name: "short array", text: banner + "array real general\n2 2\n1\n2\n3\n", err: "before row 2, column 2"},
	{
		name: "too large", text: general + "2 2 101\n",
		err: "line 2 brings the network to 101 links, over the limit of 100",
	},
}
