package delimited

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"weft/compute/task"
)

func TestRowsKeepTheirLineNumbers(t *testing.T) {
	t.Parallel()
	const text = "# note\r\na,b,1\r\r\"c\nd\",b,2\n\r\ne,b,3"
	table, err := Decode(t.Context(), iotest.OneByteReader(strings.NewReader(text)))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for row := range table.Rows {
		got = append(got, table.Text(row, 0)+" on "+table.Position(row))
	}
	want := []string{"a on line 2", "c d on line 4", "e on line 7"}
	if !slices.Equal(got, want) {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLongTablesKeepEveryRow(t *testing.T) {
	t.Parallel()
	const rows, blankAfter = 80_000, 70_000
	var text []byte
	for row := range rows {
		text = fmt.Appendf(text, "\"node %d\",%d,1\r\n", row, row)
		if row == blankAfter {
			text = append(text, ",,\r\n"...)
		}
	}
	for _, workers := range []int{1, 8} {
		table, err := Decode(task.WithWorkers(t.Context(), workers), bytes.NewReader(text))
		if err != nil || table.Rows != rows || len(table.Notes) != 1 {
			t.Fatalf("%d workers gave %+v, %v", workers, table, err)
		}
		for row := range rows {
			line := row + 1 + min(row/(blankAfter+1), 1)
			if table.Text(row, 0) != fmt.Sprint("node ", row) || table.Position(row) != fmt.Sprint("line ", line) {
				t.Fatalf("row %d is %q, on %s", row, table.Text(row, 0), table.Position(row))
			}
		}
	}
}

// Long runs of plain lines are split by other code than the lines between them.
func TestPlainRunsAmongOtherLines(t *testing.T) {
	t.Parallel()
	others := []string{
		"", "  ", "# note", "  % note", "// note", `"a, b",1,2`, "\"a\nb\",1,2", "a/b,5%,2", "c,1,2 # note",
		`"d e",1,"2"`, `"%f","",2`, `g"h",1,2`, `"i""j",1,2`,
	}
	wanted := []string{5: "a, b", "a b", "a/b", "c", "d e", "%f", `g"h"`, `i"j`}
	random := task.Seed(1).Rand()
	for _, ending := range []string{"\n", "\r\n", "\r"} {
		var text strings.Builder
		var want []string
		for line := 1; line < 100_000; line++ {
			written, name := fmt.Sprintf("n%d,1,2", line), fmt.Sprint("n", line)
			if line > 1000 && line < 99_000 && random.IntN(300) == 0 {
				i := random.IntN(len(others))
				written, name = others[i], wanted[i]
			}
			if name != "" {
				want = append(want, fmt.Sprintf("%s 2 line %d", name, line))
			}
			line += strings.Count(written, "\n")
			text.WriteString(strings.ReplaceAll(written+"\n", "\n", ending))
		}
		table, err := Decode(task.WithWorkers(t.Context(), 3), strings.NewReader(text.String()))
		if err != nil || table.Rows != len(want) {
			t.Fatalf("got %+v, %v, want %d rows", table, err, len(want))
		}
		for row := range want {
			got := table.Text(row, 0) + " " + table.Text(row, 2) + " " + table.Position(row)
			if got != want[row] {
				t.Fatalf("got %q, want %q", got, want[row])
			}
		}
	}
}

func TestFindSeparator(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]byte{
		"1,5;2,5\n3,5;4,5":                    ';',
		"1,5 2,5 1\n3,5 4,5 2":                blanks,
		"1, 5, 2\n3, 5, 4":                    ',',
		"a;x,b,1\nc;y,d,2":                    ',',
		"New York\tLos Angeles\t1":            '\t',
		"1 2\t3\n2 3\t4":                      blanks,
		"A title, with a comma\n1 2 3\n2 3 4": blanks,
		"Area 1,Area 2,5\nArea 2,Area 3,6":    ',',
	} {
		got := findSeparator(strings.Split(text, "\n"))
		if got != want {
			t.Errorf("%q is separated by %q, want %q", text, got, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{
		"a,b,c\n1,2,3\n", "T\n#x\n\"a\nb\";1,5\n;;\nSum;2", "1\n2 3\n4\t5 6\r", "\xff\xfe1\x00",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		table, err := Decode(t.Context(), strings.NewReader(text))
		if err != nil {
			return
		}
		if table.Rows < 1 || table.Columns < 1 || table.Header != nil && len(table.Header) != table.Columns {
			t.Fatalf("inconsistent table %+v", table)
		}
		for row := range table.Rows {
			n := table.Length(row)
			if n < 1 || n > table.Columns || table.Text(row, n-1) == "" {
				t.Fatalf("row %d of %d columns has length %d", row, table.Columns, n)
			}
		}
	})
}
