package export

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"weft/app/files"
	"weft/app/workflow"
	"weft/compute/task"
)

// ItemError is an item of a request that could not be computed.
type ItemError struct {
	request Request
	at      int
	Err     error
}

func (f *ItemError) Error() string { return fmt.Sprintf("%s: %v", f.Item().ID, f.Err) }
func (f *ItemError) Unwrap() error { return f.Err }

// Item returns the one that failed.
func (f *ItemError) Item() Item { return f.request.Items[f.at] }

// Remaining returns the request without that item. It may replace the files that it has already
// written, and removes any earlier files of that item which it would have replaced.
func (f *ItemError) Remaining() Request {
	rest := f.request
	rest.Items = slices.Delete(slices.Clone(rest.Items), f.at, f.at+1)
	rest.computed = nil
	rest.computedData = nil
	rest.Overwrite = slices.Clone(rest.Overwrite)
	for _, unwritten := range f.request.filesOf(f.at) {
		rest.dropped = append(slices.Clip(rest.dropped), unwritten.path)
	}
	if rest.Charts {
		rest.Overwrite = append(rest.Overwrite, filepath.Join(rest.Folder, ChartsFolder))
	}
	for at := range f.at {
		for _, written := range f.request.filesOf(at) {
			rest.Overwrite = append(rest.Overwrite, written.path)
		}
	}
	return rest
}

// Compute computes the items and the data exports, and goes on after those that are postponed. It keeps the results
// for writing.
func (r *Request) Compute(ctx context.Context, cache *workflow.Cache) error {
	r.computed = make([][]*workflow.Result, len(r.Items))
	r.computedData = make([][]file, len(r.DataExports))
	return workflow.Independently(len(r.Items)+len(r.DataExports), func(at int) (err error) {
		if export := at - len(r.Items); export >= 0 {
			r.computedData[export], err = r.dataFilesOf(ctx, cache, export)
			return err
		}
		r.computed[at], err = r.resultsOf(ctx, cache, at)
		return err
	})
}

// resultsOf returns the results of the item at an index.
func (r Request) resultsOf(ctx context.Context, cache *workflow.Cache, at int) ([]*workflow.Result, error) {
	if at < len(r.computed) && r.computed[at] != nil {
		return r.computed[at], nil
	}
	results, err := r.Items[at].Compute(ctx, cache)
	if err != nil {
		return nil, &ItemError{request: r, at: at, Err: err}
	}
	return results, nil
}

// dataFilesOf returns the files of the data export at an index.
func (r Request) dataFilesOf(ctx context.Context, cache *workflow.Cache, at int) ([]file, error) {
	if at < len(r.computedData) && r.computedData[at] != nil {
		return r.computedData[at], nil
	}
	return r.DataExports[at].files(ctx, cache, r.Folder)
}

// Write computes and writes everything, and returns the number of files. It calls done after
// each item. If it fails or is cancelled, it has replaced no file. A listener of
// [workflow.WithForecasts] gets one forecast of all the work.
func (r Request) Write(
	ctx context.Context, cache *workflow.Cache, done func(Item, []*workflow.Result),
) (written int, err error) {
	ctx, err = workflow.Announce(ctx, func(ctx context.Context) error { return r.Compute(ctx, cache) })
	if err != nil {
		return 0, err
	}
	batch := files.NewBatch(r.Overwrite)
	defer batch.Discard()
	for _, path := range r.dropped {
		batch.Remove(path)
	}
	written, err = r.WriteTo(ctx, batch, cache, done)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return written, err
	}
	return written, batch.Commit()
}

// WriteTo is like Write, but writes to a batch that the caller commits.
func (r Request) WriteTo(ctx context.Context, to files.Writer, cache *workflow.Cache,
	done func(Item, []*workflow.Result),
) (written int, err error) {
	from := source{ctx: ctx, cache: cache}
	write := func(all []file) error {
		err := task.Each(ctx, len(all), func(ctx context.Context, _, i int) error {
			return writeFile(ctx, to, all[i].path, func(w io.Writer) error { return all[i].write(w, from) })
		})
		if err == nil {
			written += len(all)
		}
		return err
	}
	for at, item := range r.Items {
		results, err := r.resultsOf(ctx, cache, at)
		if err != nil {
			return written, err
		}
		from.results = append(from.results, results)
		if err := write(append(r.filesOf(at), r.chartFiles(item, results)...)); err != nil {
			return written, err
		}
		done(item, results)
	}
	for _, f := range r.commonFiles() { // in turn, so that a report's own work has all the cores
		if err := writeFile(ctx, to, f.path, func(w io.Writer) error { return f.write(w, from) }); err != nil {
			return written, err
		}
		written++
	}
	for at := range r.DataExports {
		all, err := r.dataFilesOf(ctx, cache, at)
		if err == nil {
			err = write(all)
		}
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

// writeFile writes one file. If ctx is cancelled meanwhile, it stops and leaves no file.
func writeFile(ctx context.Context, to files.Writer, path string, fill func(io.Writer) error) error {
	return to.Write(path, func(w io.Writer) error { return fill(cancellable{ctx: ctx, to: w}) })
}

// cancellable is a writer that fails once its context is cancelled.
type cancellable struct {
	ctx context.Context
	to  io.Writer
}

func (c cancellable) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.to.Write(p)
}
