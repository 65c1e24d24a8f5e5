package inflate

import (
	"encoding/binary"
	"errors"
	"hash"
	"hash/adler32"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/gzip"
)

// Gzip unpacks the members of a gzip file as one stream, and tests their checksums.
type Gzip struct {
	stream    Reader
	header    gzip.Reader // reads nothing else
	sum, size uint32
	err       error
}

// NewGzip reads the first header of a gzip file.
func NewGzip(source io.Reader) (*Gzip, error) {
	g := new(Gzip)
	g.stream.Reset(source)
	return g, g.startMember()
}

// startMember returns [io.EOF] if the file has no further one.
func (g *Gzip) startMember() error {
	g.stream.progress = progress{}
	g.sum, g.size = 0, 0
	err := g.header.Reset(&g.stream.in)
	if errors.Is(err, gzip.ErrHeader) {
		return ErrDamaged
	}
	return err
}

func (g *Gzip) Read(p []byte) (n int, _ error) {
	for n == 0 && len(p) > 0 && g.err == nil {
		n, g.err = g.stream.Read(p)
		g.sum = crc32.Update(g.sum, crc32.IEEETable, p[:n])
		g.size += uint32(n)
		if errors.Is(g.err, io.EOF) {
			g.err = g.endMember()
		}
	}
	return n, g.err
}

func (g *Gzip) endMember() error {
	var trailer [8]byte
	if err := g.stream.in.readFull(trailer[:]); err != nil {
		return err
	}
	if binary.LittleEndian.Uint32(trailer[:]) != g.sum || binary.LittleEndian.Uint32(trailer[4:]) != g.size {
		return ErrDamaged
	}
	return g.startMember()
}

// Zlib unpacks a zlib stream, and tests its checksum. It is ready once it has been reset.
type Zlib struct {
	stream Reader
	sum    hash.Hash32
	err    error
}

// Reset reads the header of the stream in source, which must need no dictionary.
func (z *Zlib) Reset(source io.Reader) error {
	const deflate, largestWindow, hasDictionary = 8, 7, 0x20
	z.stream.Reset(source)
	z.sum = adler32.New()
	var header [2]byte
	z.err = z.stream.in.readFull(header[:])
	isValid := header[0]&15 == deflate && header[0]>>4 <= largestWindow && header[1]&hasDictionary == 0 &&
		binary.BigEndian.Uint16(header[:])%31 == 0
	if z.err == nil && !isValid {
		z.err = ErrDamaged
	}
	return z.err
}

func (z *Zlib) Read(p []byte) (n int, _ error) {
	if z.err != nil {
		return 0, z.err
	}
	n, z.err = z.stream.Read(p)
	z.sum.Write(p[:n])
	if errors.Is(z.err, io.EOF) {
		var trailer [4]byte
		if err := z.stream.in.readFull(trailer[:]); err != nil {
			z.err = err
		} else if binary.BigEndian.Uint32(trailer[:]) != z.sum.Sum32() {
			z.err = ErrDamaged
		}
	}
	return n, z.err
}
