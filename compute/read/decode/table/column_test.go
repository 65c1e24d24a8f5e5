package table

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
)

func TestColumnsAgreeWithTheirCells(t *testing.T) {
	t.Parallel()
	var sheet Sheet
	for page, cells := range []string{"0 7 007 -3 +4 12345678 123456789", "1.5 NA x 7.0 1e2 inf"} {
		text := "1,2\n1,\n1\n1," + strings.ReplaceAll(cells, " ", "\n1,") + "\n1, 5\n1,2\n"
		_ = sheet.AddLines(100*page+1, []byte(text), ',') // It is far below the limits.
	}
	written, err := sheet.Table(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	stored := FromRows(8, 2, []float64{
		1, 2, 1, 0, 1, math.Copysign(0, -1), 1, 7, 1, 1.5, 1, math.NaN(), 1, -3, 1, 1e10,
	})
	for table, want := range map[*Table]string{written: "0 7 12345678 2 2 2", stored: "0 7"} {
		values := make([]float64, table.Rows-1)
		numbers := make([]int32, table.Rows-1)
		table.Column(values, 1, 1)
		table.WholeNumbers(numbers, 1, 1)
		var whole []string
		for i, value := range values {
			if cell, _ := table.Value(i+1, 1); !scalar.Same(value, cell) {
				t.Errorf("%q gave %g, want %g", table.Text(i+1, 1), value, cell)
			}
			if numbers[i] >= 0 {
				whole = append(whole, strconv.Itoa(int(numbers[i])))
			}
		}
		if strings.Join(whole, " ") != want {
			t.Errorf("the whole numbers are %s, want %s", whole, want)
		}
	}
}
