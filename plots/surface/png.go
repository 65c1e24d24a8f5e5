package surface

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"math"

	"github.com/klauspost/compress/zlib"
)

// encodePNG returns an opaque image as a PNG file that states its resolution, so
// that it has the right size on a page. The sections are those of the PNG
// specification, second edition.
//
// The standard library's encoder cannot state a resolution, and spends most of its
// time on trying five filters for each row, of which a figure's flat colours need none.
func encodePNG(img *image.RGBA, dpi float64) []byte {
	const bitDepth, trueColour, metresPerInch, unitMetre = 8, 2, 0.0254, 1
	be := binary.BigEndian
	pair := func(x, y int) []byte { return be.AppendUint32(be.AppendUint32(nil, uint32(x)), uint32(y)) }
	file := []byte("\x89PNG\r\n\x1a\n")
	chunk := func(kind string, data []byte) { // 5.3
		file = be.AppendUint32(file, uint32(len(data)))
		start := len(file)
		file = append(append(file, kind...), data...)
		file = be.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
	}
	perMetre := int(math.Round(dpi / metresPerInch))
	chunk("IHDR", append(pair(img.Rect.Dx(), img.Rect.Dy()), bitDepth, trueColour, 0, 0, 0)) // 11.2.2
	chunk("pHYs", append(pair(perMetre, perMetre), unitMetre))                               // 11.3.5.3
	chunk("IDAT", compressRows(img))
	chunk("IEND", nil)
	return file
}

// compressRows leaves out the alpha channel, and spells a row that repeats the last
// as its difference from that, which is all zeros.
func compressRows(img *image.RGBA) []byte {
	const filterUp = 2 // 9.2; a row that starts with 0 has no filter
	width := img.Rect.Dx()
	var compressed bytes.Buffer // cannot fail, and so neither can its writer
	out := zlib.NewWriter(&compressed)
	plain, repeated := make([]byte, 1+3*width+1), make([]byte, 1+3*width)
	repeated[0] = filterUp
	var last []byte
	for y := range img.Rect.Dy() {
		row, line := img.Pix[y*img.Stride:][:4*width], repeated
		if !bytes.Equal(row, last) {
			for x := range width {
				*(*[4]byte)(plain[1+3*x:]) = [4]byte(row[4*x:]) // the next pixel overwrites the alpha
			}
			line = plain[:len(repeated)]
		}
		_, _ = out.Write(line)
		last = row
	}
	_ = out.Close()
	return compressed.Bytes()
}
