package library

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/http/httpproxy"

	"weft/app/files"
	"weft/compute/task"
)

// CacheFolder returns where downloads are kept. It can itself serve as a mirror.
func CacheFolder() string { return filepath.Join(files.CacheFolder(), "library") }

func (r Remote) cachePath() string { return filepath.Join(CacheFolder(), filepath.FromSlash(r.Path)) }

// cached reports whether the file is in the cache, and whole.
func (r Remote) cached() bool {
	file, err := os.Open(r.cachePath())
	if err != nil {
		return false
	}
	defer file.Close()
	return r.copyChecked(io.Discard, file) == nil
}

// Ready reports whether the data set has all its files in the cache. It compares only their sizes, and
// leaves the checksums to Fetch and to reading.
func (d *Dataset) Ready() bool {
	for _, file := range d.Files {
		if info, err := os.Stat(file.cachePath()); err != nil || info.Size() != file.Bytes {
			return false
		}
	}
	return true
}

var errChecksum = errors.New("its SHA-256 checksum differs")

// copyChecked copies the file, and fails unless it has the right checksum.
func (r Remote) copyChecked(to io.Writer, from io.Reader) error {
	hash := sha256.New()
	if _, err := io.Copy(io.MultiWriter(to, hash), io.LimitReader(from, r.Bytes+1)); err != nil {
		return err
	}
	if hex.EncodeToString(hash.Sum(nil)) != r.SHA256 {
		return errChecksum
	}
	return nil
}

// Fetch downloads the files that the cache lacks, from their own addresses, or
// only from a mirror if one is named. Files that arrived stay if it fails, so
// that another try goes on from there.
func (d *Dataset) Fetch(ctx context.Context, mirror string) error {
	return newDownloader(mirror).fetchAll(ctx, d)
}

// downloader brings files into the cache.
type downloader struct {
	mirror    string
	transport *http.Transport
	// timeout is how long a source may stay silent.
	timeout time.Duration
}

// newDownloader returns a downloader that uses the proxy of HTTPS_PROXY or HTTP_PROXY, as NO_PROXY allows.
func newDownloader(mirror string) downloader {
	proxyFor := httpproxy.FromEnvironment().ProxyFunc()
	transport := &http.Transport{
		Proxy:                  func(request *http.Request) (*url.URL, error) { return proxyFor(request.URL) },
		OnProxyConnectResponse: checkTunnel,
		MaxIdleConnsPerHost:    connections,
	}
	// Windows puts quotation marks around a path that is copied.
	mirror = strings.Trim(strings.TrimSpace(mirror), `"`)
	return downloader{mirror: mirror, transport: transport, timeout: 30 * time.Second}
}

// connections is how many files arrive at once, as in a web browser.
const connections = 6

func (dl downloader) fetchAll(ctx context.Context, d *Dataset) error {
	defer dl.transport.CloseIdleConnections()
	const kilobyte = 1000
	var (
		mutex sync.Mutex
		done  int64
	)
	total := d.bytes()
	advance := func(bytes int64) {
		mutex.Lock()
		defer mutex.Unlock()
		done += bytes
		task.Report(ctx, task.Progress{
			Label: "Downloading, in kB",
			Done:  int(done / kilobyte),
			Total: int(total / kilobyte),
		})
	}
	// After a failure no more files are started, and those on their way are finished.
	failures := make([]error, len(d.Files))
	loop := task.WithWorkers(task.WithProgress(ctx, nil), connections)
	err := task.Each(loop, len(d.Files), func(_ context.Context, _, i int) error {
		failures[i] = dl.fetchIfLacking(ctx, d.Files[i], advance)
		return failures[i]
	})
	return cmp.Or(ctx.Err(), cmp.Or(failures...), err)
}

// fetchIfLacking calls advance with each further number of the file's bytes that are in the cache.
func (dl downloader) fetchIfLacking(ctx context.Context, file Remote, advance func(bytes int64)) error {
	if file.cached() {
		advance(file.Bytes)
		return nil
	}
	var counted int64
	err := dl.fetch(ctx, file, func(arrived int64) {
		advance(arrived - counted)
		counted = arrived
	})
	if err != nil {
		return fmt.Errorf("could not get %s: %w", filepath.Base(file.Path), err)
	}
	return nil
}

func (dl downloader) fetch(ctx context.Context, file Remote, progress func(arrived int64)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	idleTimer := time.AfterFunc(dl.timeout, func() { cancel(os.ErrDeadlineExceeded) })
	defer idleTimer.Stop()
	from, err := dl.open(ctx, file)
	if err != nil {
		return err
	}
	defer from.Close()
	var arrived int64
	var readErr error
	watched := readerFunc(func(p []byte) (int, error) {
		n, err := from.Read(p)
		err = cmp.Or(context.Cause(ctx), err)
		if err != nil && !errors.Is(err, io.EOF) {
			readErr = err
			return n, err
		}
		arrived += int64(n)
		idleTimer.Reset(dl.timeout)
		progress(min(arrived, file.Bytes))
		return n, err
	})
	err = files.Write(file.cachePath(), func(w io.Writer) error { return file.copyChecked(w, watched) })
	switch {
	case readErr != nil:
		return explainInterruption(from, readErr)
	case errors.Is(err, errChecksum):
		return explainContent(from, arrived, file.Bytes)
	case err != nil:
		return explainWriting(err)
	}
	return nil
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// download is a file that is arriving.
type download struct {
	io.ReadCloser
	// source names the server or the mirror in a sentence.
	source  string
	webPage bool
}

func (dl downloader) open(ctx context.Context, file Remote) (download, error) {
	if dl.mirror == "" {
		return dl.get(ctx, file.URL)
	}
	if !webAddress.MatchString(dl.mirror) {
		return openInFolder(mirrorFolder(dl.mirror), file.Path)
	}
	mirror, err := url.Parse(dl.mirror)
	if err != nil || mirror.Host == "" {
		return download{}, errors.New("the mirror is not a valid web address")
	}
	return dl.get(ctx, mirror.JoinPath(file.Path).String())
}

func (dl downloader) get(ctx context.Context, address string) (download, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return download{}, err
	}
	client := http.Client{Transport: dl.transport}
	response, err := client.Do(request)
	if err != nil {
		via := dl.route(failedURL(err, request.URL))
		// Over HTTP/2 the error says only that the request was cancelled.
		return download{}, explainConnection(via, cmp.Or(context.Cause(ctx), err))
	}
	via := dl.route(response.Request.URL)
	if response.StatusCode != http.StatusOK {
		response.Body.Close()
		return download{}, explainStatus(via.String(), response.StatusCode)
	}
	webPage := strings.HasPrefix(response.Header.Get("Content-Type"), "text/html")
	return download{ReadCloser: response.Body, source: via.String(), webPage: webPage}, nil
}

// failedURL returns the address at which a request failed, which differs from the first after a redirection.
func failedURL(err error, first *url.URL) *url.URL {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		if last, err := first.Parse(failed.URL); err == nil {
			return last
		}
	}
	return first
}

// route is a server, and the proxy through which it is reached.
type route struct {
	// proxy is empty if the connection is direct.
	server, proxy string
}

func (dl downloader) route(address *url.URL) route {
	via := route{server: address.Host}
	if proxy, _ := dl.transport.Proxy(&http.Request{URL: address}); proxy != nil {
		via.proxy = proxy.Host // without its password
	}
	return via
}

func (r route) String() string {
	if r.proxy == "" {
		return "the server " + r.server
	}
	return fmt.Sprintf("the server %s (through the proxy %s)", r.server, r.proxy)
}
