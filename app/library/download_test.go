package library

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"weft/compute/task"
)

const payload = "source,target,weight\na,b,1\n"

// servedDataset returns a data set of two files at a loopback server, with an empty cache.
func servedDataset(t *testing.T, handler http.HandlerFunc) (*Dataset, *httptest.Server) {
	t.Setenv("WEFT_CACHE", t.TempDir())
	server := serve(t, handler)
	sum := sha256.Sum256([]byte(payload))
	d := &Dataset{}
	for _, name := range []string{"set/first.csv", "set/second.csv"} {
		d.Files = append(d.Files, Remote{
			Path:   name,
			URL:    server.URL + "/own/" + name,
			SHA256: hex.EncodeToString(sum[:]),
			Bytes:  int64(len(payload)),
		})
	}
	return d, server
}

func respondWith(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = w.Write([]byte(body))
	}
}

func cachedNames(t *testing.T) (names []string) {
	t.Helper()
	err := filepath.WalkDir(CacheFolder(), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, entry.Name())
		}
		return err
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	return names
}

func TestAFailedDownloadIsExplainedKeepsNothingBadAndResumes(t *testing.T) {
	for want, misbehave := range map[string]http.HandlerFunc{
		"404 Not Found":           http.NotFound,
		"503 Service Unavailable": respondWith(http.StatusServiceUnavailable, ""),
		"checksum differs":        respondWith(http.StatusOK, strings.ToUpper(payload)),
		"5 of the 27 bytes":       respondWith(http.StatusOK, payload[:5]),
		"more than 27 bytes":      respondWith(http.StatusOK, strings.Repeat("x", 1<<20)),
		"a web page":              respondWith(http.StatusOK, "<html><h1>Sign in to the guest network"),
		"broke off": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "27")
			_, _ = w.Write([]byte(payload[:5]))
		},
	} {
		var requests atomic.Int32
		bothAsked := make(chan struct{})
		d, _ := servedDataset(t, func(w http.ResponseWriter, r *http.Request) {
			number := requests.Add(1)
			if number == 2 {
				close(bothAsked)
			}
			<-bothAsked // The files are asked for at once.
			if number <= 2 && strings.HasSuffix(r.URL.Path, "second.csv") {
				misbehave(w, r)
			} else {
				_, _ = w.Write([]byte(payload))
			}
		})
		err := d.Fetch(t.Context(), "")
		explained := err != nil && strings.Contains(err.Error(), want) && strings.Contains(err.Error(), "second.csv")
		if !explained || d.Ready() || !slices.Equal(cachedNames(t), []string{"first.csv"}) {
			t.Errorf("%s: got %v, and kept %v", want, err, cachedNames(t))
		}
		if err := d.Fetch(t.Context(), ""); err != nil || !d.Ready() || requests.Load() != 3 {
			t.Errorf("%s: the second try gave %v after %d requests", want, err, requests.Load())
		}
	}
}

func TestADownloadReportsProgressAndCancels(t *testing.T) {
	d, _ := servedDataset(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write([]byte(payload[:5]))
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := d.Fetch(task.WithProgress(ctx, func(task.Progress) { cancel() }), "")
	if !errors.Is(err, context.Canceled) || cachedNames(t) != nil {
		t.Errorf("got %v, and kept %v", err, cachedNames(t))
	}
}

func TestAMirrorIsUsedAloneAndACacheCanBeOne(t *testing.T) {
	d, server := servedDataset(t, func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.URL.Path, "/mirror/set/") {
			t.Errorf("%s was asked for", r.URL.Path)
		}
		_, _ = w.Write([]byte(payload))
	})
	if err := d.Fetch(t.Context(), server.URL+"/mirror/"); err != nil {
		t.Fatal(err)
	}
	lecturers := CacheFolder()
	t.Setenv("WEFT_CACHE", t.TempDir())
	err := d.Fetch(t.Context(), t.TempDir())
	if err == nil || !strings.Contains(err.Error(), "has no file set/first.csv") {
		t.Errorf("an empty mirror gave %v", err)
	}
	if err := d.Fetch(t.Context(), lecturers); err != nil || !d.Ready() {
		t.Fatal(err)
	}
	// Damage that keeps the size is found by the checksum, and mended.
	if err := os.WriteFile(d.Files[0].cachePath(), []byte(strings.ToUpper(payload)), 0o600); err != nil {
		t.Fatal(err)
	}
	if d.Files[0].cached() || d.Fetch(t.Context(), lecturers) != nil || !d.Files[0].cached() {
		t.Error("a damaged file stayed in the cache")
	}
}
