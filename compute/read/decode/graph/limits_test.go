package graph_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"weft/compute/read/decode/graph"
)

func TestAFailedReadIsReportedAsItself(t *testing.T) {
	t.Parallel()
	broken := errors.New("the disk is gone")
	for _, f := range formats {
		text := f.text(randomSample(20, 50))
		r := io.MultiReader(bytes.NewReader(text[:len(text)/2]), iotest.ErrReader(broken))
		_, err := f.decode(t.Context(), r, largeLimits)
		if !errors.Is(err, broken) {
			t.Errorf("%s: got %v", f.name, err)
		}
	}
}

// cancelling cancels a context as soon as it is read.
type cancelling struct {
	io.Reader
	cancel func()
}

func (c cancelling) Read(p []byte) (int, error) {
	c.cancel()
	return c.Reader.Read(p)
}

func TestCancellingStopsTheReading(t *testing.T) {
	t.Parallel()
	s := randomSample(100, 100_000)
	for _, f := range formats {
		ctx, cancel := context.WithCancel(t.Context())
		text := bytes.NewReader(f.text(s))
		_, err := f.decode(ctx, cancelling{Reader: text, cancel: cancel}, largeLimits)
		if !errors.Is(err, context.Canceled) || text.Len() == 0 {
			t.Errorf("%s: got %v with %d bytes unread", f.name, err, text.Len())
		}
	}
}

// endless repeats one byte.
type endless byte

func (e endless) Read(p []byte) (int, error) {
	return copy(p, bytes.Repeat([]byte{byte(e)}, len(p))), nil
}

func TestEndlessTextIsRefused(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("reads 64 MB for each tokeniser")
	}
	for _, f := range formats[:3] {
		_, err := f.decode(t.Context(), endless('a'), largeLimits)
		if err == nil || !strings.Contains(err.Error(), "over 64 MB") {
			t.Errorf("%s: got %v", f.name, err)
		}
	}
}

// withKeys writes a GML file whose first edge has many keys, and a weight last.
func withKeys(keys, links int) io.Reader {
	var text strings.Builder
	text.WriteString(gmlNodes + "edge [ source 1 target 2")
	for key := range keys {
		fmt.Fprintf(&text, " k%d 1", key)
	}
	text.WriteString(" weight 2 ]" + strings.Repeat(" edge [ source 1 target 2 ]", links-1) + " ]")
	return strings.NewReader(text.String())
}

func TestAttributesAreBounded(t *testing.T) {
	t.Parallel()
	g, err := graph.DecodeGML(t.Context(), withKeys(100, 2), largeLimits)
	if err != nil {
		t.Fatal(err)
	}
	if len(g.Attributes) != 65 || g.Attributes[64].Name != "weight" || len(g.Notes) != 1 {
		t.Errorf("got %d attributes and the notes %q, want the first 64, the weight and a note",
			len(g.Attributes), g.Notes)
	}
	_, err = graph.DecodeGML(t.Context(), withKeys(20, smallLimits.Links), smallLimits)
	if err == nil || !strings.Contains(err.Error(), "too much to hold") {
		t.Errorf("21 attributes at the limit of links: got %v", err)
	}
	_, err = graph.DecodeGML(t.Context(), withKeys(10_001, 1), largeLimits)
	if err == nil || !strings.Contains(err.Error(), "10,000 different attributes") {
		t.Errorf("10,001 keys: got %v", err)
	}
}
