package table

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"

	"weft/compute/task"

	"pgregory.net/rapid"
)

func TestDecimalAgreesWithParseFloat(t *testing.T) {
	t.Parallel()
	check := func(text string) bool {
		got, ok := Decimal([]byte(text), '.')
		followed, sameOK := Decimal([]byte(text + strings.Repeat("1.", 20))[:len(text)], '.')
		if followed != got || sameOK != ok {
			t.Fatalf("%q gave %v, but %v with digits after its end", text, got, followed)
		}
		want, err := strconv.ParseFloat(text, 64)
		if ok && (err != nil || math.Float64bits(got) != math.Float64bits(want)) {
			t.Fatalf("%q gave %v, want %v, %v", text, got, want, err)
		}
		return ok
	}
	for _, usual := range []string{
		"0", "-0.0", ".5", "0.000012345678901234567", "9.999999999999999999e-01", "1.25E+02",
		"0.000000000000000000e+00", "9007199254740992", "1.000000000000000000e+00",
	} {
		if !check(usual) {
			t.Errorf("%q was not read", usual)
		}
	}
	for _, rare := range []string{
		"", "-", ".", "1e", "1e-", "1e-x", "1.5.", "18446744073709551616", "18446744073709551616.00", "1e-99",
		"e-1", "-e+1", "1.e-1", "1e,1", "1e-1e-1", "1e-+1", "-.", "1.2.3", "1-2", "1234567\xb0", "1\xff.5",
	} {
		check(rare)
	}
	// The middles between two floats, and the numbers beside them, are the hardest to round.
	random := task.Seed(1).Rand()
	for range 20_000 {
		low := math.Ldexp(1+random.Float64(), random.IntN(90)-28)
		middle := new(big.Float).SetPrec(64).SetFloat64(low)
		middle.Add(middle, big.NewFloat((math.Nextafter(low, 2*low)-low)/2))
		check(middle.Text('e', 15+random.IntN(4)))
		check(middle.Text('f', random.IntN(4)))
	}
	texts := rapid.SliceOfN(rapid.StringMatching(`-?0{0,3}[0-9]{0,12}\.?0{0,9}[0-9]{0,19}([eE][-+][0-2]?[0-9])?`), 100,
		100)
	rapid.Check(t, func(r *rapid.T) {
		for _, text := range texts.Draw(r, "texts") {
			check(text)
		}
	})
}

func TestDecimalMarks(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		cell         string
		numberFormat numberFormat
		value        float64
		kind         Kind
	}{
		{".5", unmarked, 0.5, Number},
		{"−1,5e-1", unmarked, -0.15, Number},
		{"１２", unmarked, 12, Number},
		{"0,123", unmarked, 0.123, Number},
		{"1,234,567.5", unmarked, 1234567.5, Number},
		{"12,34,567", unmarked, 1234567, Number},
		{"1.234.567", unmarked, 1234567, Number},
		{"1 234,5", unmarked, 1234.5, Number},
		{"1.234", unmarked, 1.234, Number},
		{"1.234", decimalComma, 1234, Number},
		{"1,234", decimalComma, 1.234, Number},
		{"1,234", decimalPoint, 1234, Number},
		{"12", mixedMarks, 12, Number},
		{"1,234", unmarked, 0, Ambiguous},
		{"1.234", mixedMarks, 0, Ambiguous},
		{"NaN", unmarked, 0, Gap},
		{"N/A", decimalComma, 0, Gap},
		{"1_000", unmarked, 0, Garbled},
		{"01.02.2024", unmarked, 0, Garbled},
		{"1,2,3", unmarked, 0, Garbled},
		{"5 kg", unmarked, 0, Word},
	} {
		value, kind := c.numberFormat.parse(c.cell)
		if kind != c.kind || kind == Number && value != c.value {
			t.Errorf("%q in format %d gave %g of kind %d, want %g of kind %d", c.cell, c.numberFormat, value, kind,
				c.value, c.kind)
		}
	}
}

func TestLeadingDigits(t *testing.T) {
	t.Parallel()
	for text, want := range map[string][2]int{
		"": {0, 0}, "x1": {0, 0}, "7": {7, 1}, "042 1": {42, 3}, "1234567,89": {1234567, 7}, "123456789": {12345678, 8},
	} {
		for _, padding := range []string{"", "99999999"} {
			number, length := LeadingDigits(slices.Clip([]byte(text + padding))[:len(text)])
			if [2]int{number, length} != want {
				t.Errorf("%q gave %d in %d bytes, want %d", text, number, length, want)
			}
		}
	}
}
