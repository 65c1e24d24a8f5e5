package read

import (
	"bytes"
	"fmt"
	"testing"

	"weft/compute/read/internal/readtest"
	"weft/compute/read/interpret"
	"weft/compute/task"
)

func benchmarkFile(b *testing.B, text []byte) {
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		file, err := Decode(b.Context(), "data", bytes.NewReader(text))
		if err != nil {
			b.Fatal(err)
		}
		if file.Kind() == interpret.SignalsKind {
			_, _, err = readtest.OnlyScan(file.Scans(b.Context(), interpret.SignalOptions{}))
		} else {
			_, _, err = file.Network(b.Context(), interpret.NetworkOptions{})
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkThreeMillionLinks(b *testing.B) {
	for _, c := range []struct{ name, row string }{
		{"numbered", "%d %d %.4f\n"},
		{"named", "gene%d,gene%d,%.4f\n"},
		{"quoted", "\"gene%d\",\"gene%d\",%.4f\n"},
		{"decimal commas", "%d;%d;%.4f\n"},
		{"Matrix Market", "%d %d %.4e\n"},
	} {
		b.Run(c.name, func(b *testing.B) {
			random := task.Seed(1).Rand()
			var text []byte
			if c.name == "Matrix Market" {
				text = []byte("%%MatrixMarket matrix coordinate real general\n200000 200000 3000000\n")
			}
			for range 3_000_000 {
				text = fmt.Appendf(text, c.row, 1+random.IntN(200_000), 1+random.IntN(200_000), random.Float64())
			}
			if bytes.IndexByte(text[:20], ';') >= 0 {
				text = bytes.ReplaceAll(text, []byte("."), []byte(","))
			}
			benchmarkFile(b, text)
		})
	}
}

func normals(rows, columns int, format string) []byte {
	random := task.Seed(1).Rand()
	var text []byte
	for range rows {
		for range columns {
			text = fmt.Appendf(text, format, random.NormFloat64()+5)
		}
		text[len(text)-1] = '\n'
	}
	return text
}

func BenchmarkScanOf400Regions(b *testing.B) {
	for name, format := range map[string]string{"6 decimals": "%.6f,", "19 digits": "%.18e ", "padded": "%16.7e "} {
		b.Run(name, func(b *testing.B) { benchmarkFile(b, normals(6000, 400, format)) })
	}
}

func BenchmarkSmallScan(b *testing.B) { benchmarkFile(b, normals(200, 111, "%.6f\t")) }

func BenchmarkDenseMatrixOf2000Nodes(b *testing.B) { benchmarkFile(b, normals(2000, 2000, "%.6f,")) }

func BenchmarkPickingEachOf2000Members(b *testing.B) {
	var members []string
	for i := range 2000 {
		members = append(members, fmt.Sprintf("sub-%d.csv", i), readtest.Series)
	}
	packed := []byte(readtest.Zip(members...))
	b.ReportAllocs()
	for b.Loop() {
		file, err := Decode(b.Context(), "data", bytes.NewReader(packed))
		if err != nil {
			b.Fatal(err)
		}
		for _, p := range file.Parts() {
			if _, _, err := file.Pick(b.Context(), p.Name); err != nil {
				b.Fatal(err)
			}
		}
	}
}
