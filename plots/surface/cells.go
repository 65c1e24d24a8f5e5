package surface

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// enlargement returns how many pixels each way a cell takes in an image that fills a box.
// Many viewers smooth an image even when asked not to, so cells are enlarged until the blur
// is too fine to see.
func (p *page) enlargement(box vg.Rectangle, cells image.Point) image.Point {
	const dpi = 400
	factor := func(extent vg.Length, n int) int {
		onPage := min(math.Abs(extent.Dots(dpi))*p.pen.scale, 2*max(p.width, p.height).Dots(dpi), 8000)
		return max(int(math.Ceil(onPage/float64(n)-0.25)), 1)
	}
	return image.Pt(factor(box.Size().X, cells.X), factor(box.Size().Y, cells.Y))
}

// encodeCells returns a PNG file in which each cell takes cellSize pixels, and the last column of pixels
// is repeated padding more times. It has a palette if it can, which halves its size.
func encodeCells(cells image.Image, cellSize image.Point, padding int) []byte {
	bounds := cells.Bounds()
	size := image.Rect(0, 0, bounds.Dx()*cellSize.X+padding, bounds.Dy()*cellSize.Y)
	plain, ok := cells.(*image.NRGBA)
	if !ok {
		plain = image.NewNRGBA(bounds)
		draw.Draw(plain, bounds, cells, bounds.Min, draw.Src)
	}
	var large image.Image
	var encoder png.Encoder
	if palette, indices := toPaletted(plain); palette != nil {
		paletted := image.NewPaletted(size, palette)
		enlarge(paletted.Pix, paletted.Stride, indices, bounds.Dx(), 1, cellSize)
		large = paletted
	} else {
		full := image.NewNRGBA(size)
		enlarge(full.Pix, full.Stride, plain.Pix, plain.Stride, 4, cellSize)
		large = full
		encoder.CompressionLevel = png.BestSpeed // More effort gains little on shaded colours.
	}
	var file bytes.Buffer
	_ = encoder.Encode(&file, large) // fails only for an image without pixels
	return file.Bytes()
}

// toPaletted returns the colours of an image and the index of each pixel among them, or nil
// if they are too many or not all opaque.
func toPaletted(img *image.NRGBA) (palette color.Palette, indices []byte) {
	indexOf := map[[4]byte]byte{}
	indices = make([]byte, len(img.Pix)/4)
	for i := range indices {
		c := [4]byte(img.Pix[4*i:])
		paletteIndex, known := indexOf[c]
		if !known {
			if len(palette) > math.MaxUint8 || c[3] < math.MaxUint8 {
				return nil, nil
			}
			paletteIndex = byte(len(palette))
			indexOf[c] = paletteIndex
			palette = append(palette, color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]})
		}
		indices[i] = paletteIndex
	}
	return palette, indices
}

// enlarge scales up an image whose pixels take depth bytes. The last pixel of a row fills any padding.
func enlarge(large []byte, largeStride int, small []byte, smallStride, depth int, cellSize image.Point) {
	for cells := range slices.Chunk(small, smallStride) {
		row := large[:largeStride]
		for x := range largeStride / depth {
			copy(row[x*depth:], cells[min(x/cellSize.X*depth, smallStride-depth):][:depth])
		}
		for range cellSize.Y {
			large = large[copy(large, row):]
		}
	}
}
