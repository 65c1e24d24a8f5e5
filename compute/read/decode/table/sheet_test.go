package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// rowsOf lists the lines and cells of a sheet.
func rowsOf(s *Sheet) (rows []string) {
	s.closePage()
	s.indexPages()
	v := sheetView{Sheet: s}
	for row := range s.rows {
		rows = append(rows, fmt.Sprintf("%d %d %q", v.line(row), v.fields(row), v.row(row)))
		for column := range v.fields(row) {
			value, kind := v.value(row, column)
			rows = append(rows, fmt.Sprint(value, kind))
		}
	}
	return append(rows, fmt.Sprint(s.blank, s.cells, s.widest, s.hasCommas))
}

func TestAddLinesDoesWhatAddDoes(t *testing.T) {
	t.Parallel()
	line := rapid.OneOf(
		rapid.StringMatching(`([a-c0-9.+-]{1,12}[, \t]){0,20}`),
		rapid.StringMatching(`[1 \t,é\x00\x{a0}\x{ac}\x{28a}-]{0,6}`),
	)
	rapid.Check(t, func(t *rapid.T) {
		separator := rapid.SampledFrom([]byte{',', '\t', Blanks}).Draw(t, "separator")
		var quick, naive Sheet
		number := 1
		for _, lines := range rapid.SliceOfN(rapid.SliceOfN(line, 1, 30), 1, 3).Draw(t, "pages") {
			_ = quick.AddLines(number, []byte(strings.Join(lines, "\n")+"\n"), separator) // It is far below the limits.
			for _, text := range lines {
				cells := strings.Split(text, string(separator))
				if separator == Blanks {
					cells = strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '\t' })
				}
				if strings.Trim(text, " ") != "" && len(cells) > 0 {
					_ = naive.Add(number, cells)
				}
				number++
			}
		}
		if got, want := rowsOf(&quick), rowsOf(&naive); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestDecimalReadsLongFractionsAsStrconvDoes(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`-?[0-9]{0,2}\.0{0,9}[0-9]{0,18}[:/e]?[0-9]{0,9}`).Draw(t, "text")
		got, ok := Decimal([]byte(text), '.')
		want, err := strconv.ParseFloat(text, 64)
		if ok && (err != nil || got != want) {
			t.Fatalf("got %g, want %g, %v", got, want, err)
		}
	})
}
