package inflate

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/iotest"

	"weft/compute/task"
)

// mixture returns noise, runs that repeat at every distance, and bytes so uneven that their codes are long.
func mixture(random *rand.Rand, size int) (data []byte) {
	for len(data) < size {
		kind := random.IntN(3)
		distance := 1 + random.IntN(1<<random.IntN(16))
		for range random.IntN(1 << random.IntN(13)) {
			switch {
			case kind == 0 && distance <= len(data):
				data = append(data, data[len(data)-distance])
			case kind == 1 && size%2 == 0:
				data = append(data, byte(random.Uint32()))
			default:
				data = append(data, byte(bits.TrailingZeros32(random.Uint32())*8+random.IntN(8)))
			}
		}
	}
	return data[:size]
}

func deflated(data []byte, level int) []byte {
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, level) // The level is valid, and a buffer takes all.
	_, _ = w.Write(data)
	w.Close()
	return packed.Bytes()
}

func unpack(source io.Reader) ([]byte, error) {
	return io.ReadAll(newReader(source))
}

func newReader(source io.Reader) io.Reader {
	r := new(Reader)
	r.Reset(source)
	return r
}

func TestUnpacksWhatFlatePacks(t *testing.T) {
	t.Parallel()
	random := task.Seed(1).Rand()
	for _, size := range []int{0, 1, 50, 3000, 300_000, 300_001} {
		data := mixture(random, size)
		for _, level := range []int{flate.HuffmanOnly, flate.NoCompression, flate.BestSpeed, 6} {
			packed := deflated(data, level)
			for _, source := range []io.Reader{
				bytes.NewReader(packed), iotest.DataErrReader(iotest.OneByteReader(bytes.NewReader(packed))),
			} {
				got, err := unpack(source)
				if err != nil || !bytes.Equal(got, data) {
					t.Fatalf("%d bytes at level %d gave %d other bytes, %v", size, level, len(got), err)
				}
			}
		}
	}
}

func TestAStreamThatIsCutShortGivesItsStart(t *testing.T) {
	t.Parallel()
	data := mixture(task.Seed(2).Rand(), 5000)
	for _, level := range []int{flate.NoCompression, 6} {
		packed := deflated(data, level)
		for length := len(packed) - 1; length >= 0; length -= 1 + (len(packed)-length)/40 {
			got, err := unpack(bytes.NewReader(packed[:length]))
			if !errors.Is(err, io.ErrUnexpectedEOF) || !bytes.HasPrefix(data, got) {
				t.Fatalf("%d of %d bytes gave %d bytes, %v", length, len(packed), len(got), err)
			}
		}
		failure := errors.New("the disk failed")
		_, err := unpack(io.MultiReader(bytes.NewReader(packed[:100]), iotest.ErrReader(failure)))
		if !errors.Is(err, failure) {
			t.Errorf("got %v, want the error of the source", err)
		}
	}
}

func checkAgainstFlate(t *testing.T, packed []byte) {
	t.Helper()
	got, err := unpack(bytes.NewReader(packed))
	want, wantErr := io.ReadAll(flate.NewReader(bytes.NewReader(packed)))
	if (err == nil) != (wantErr == nil) || err == nil && !bytes.Equal(got, want) {
		t.Fatalf("%x gave %d bytes, %v; want %d bytes, %v", packed, len(got), err, len(want), wantErr)
	}
}

func TestDamagedStreamsAreJudgedAsFlateDoes(t *testing.T) {
	t.Parallel()
	random := task.Seed(3).Rand()
	for range 30 {
		packed := deflated(mixture(random, 1+random.IntN(1<<random.IntN(13))), 6)
		for range 60 {
			damaged := slices.Clone(packed)
			damaged[random.IntN(min(len(packed), 100))] ^= 1 << random.IntN(8)
			checkAgainstFlate(t, damaged)
		}
	}
}

func FuzzReader(f *testing.F) {
	for _, size := range []int{10, 300, 2001} {
		f.Add(deflated(mixture(task.Seed(4).Rand(), size), 6))
	}
	f.Fuzz(checkAgainstFlate)
}

func TestGzipJoinsMembersAndTestsEach(t *testing.T) {
	t.Parallel()
	var file bytes.Buffer
	for _, text := range []string{"first ", "", "second"} {
		w := gzip.NewWriter(&file)
		w.Name, w.Extra = "name", []byte("extra")
		_, _ = io.WriteString(w, text) // A buffer takes all.
		w.Close()
	}
	read := func(packed []byte) (string, error) {
		g, err := NewGzip(bytes.NewReader(packed))
		if err != nil {
			return "", err
		}
		text, err := io.ReadAll(g)
		return string(text), err
	}
	whole := file.Bytes()
	if text, err := read(whole); text != "first second" || err != nil {
		t.Errorf("got %q, %v", text, err)
	}
	if _, err := read(whole[:len(whole)-1]); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a short trailer gave %v", err)
	}
	for _, at := range []int{0, len(whole) - 8, len(whole) - 1} {
		damaged := slices.Clone(whole)
		damaged[at]++
		if _, err := read(damaged); !errors.Is(err, ErrDamaged) {
			t.Errorf("a change of byte %d gave %v", at, err)
		}
	}
}

func TestZlibTestsItsHeaderAndChecksum(t *testing.T) {
	t.Parallel()
	data := mixture(task.Seed(5).Rand(), 300_000)
	var file bytes.Buffer
	w := zlib.NewWriter(&file)
	_, _ = w.Write(data) // A buffer takes all.
	w.Close()
	z := new(Zlib)
	for _, at := range []int{0, 1, file.Len() - 1, -1} {
		packed := slices.Clone(file.Bytes())
		want := error(nil)
		if at >= 0 {
			packed[at]++
			want = ErrDamaged
		}
		_ = z.Reset(bytes.NewReader(packed)) // Read gives the error again.
		got, err := io.ReadAll(z)
		if !errors.Is(err, want) || err == nil && !bytes.Equal(got, data) {
			t.Errorf("a change of byte %d gave %v, want %v", at, err, want)
		}
	}
}

func BenchmarkMeasurements(b *testing.B) {
	random := task.Seed(1).Rand()
	var data []byte
	for range 1 << 20 {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(1000+20*random.NormFloat64())))
	}
	packed := deflated(data, 6)
	standard := func(source io.Reader) io.Reader { return flate.NewReader(source) }
	for name, open := range map[string]func(io.Reader) io.Reader{"inflate": newReader, "flate": standard} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				r := open(bytes.NewReader(packed))
				if _, err := io.Copy(io.Discard, r); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
