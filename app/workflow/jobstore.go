package workflow

import (
	"errors"

	"weft"
	"weft/app/cache"
	"weft/app/library"
)

// JobStore is the folder in which the parts of a command leave their results. Another computer can show those
// results from it, even without the data that they were computed from.
type JobStore struct {
	Folder string
	// Version is that of the Weft which filled it. No other version finds anything in it.
	Version string
	// Fingerprint identifies the inputs as they were when it was filled.
	Fingerprint string

	// inputs are those for which it holds results.
	inputs     []*library.Input
	isWritable bool
}

// ErrStoreFailed means that a JobStore could not be written to.
var ErrStoreFailed = errors.New("a result could not be written to the store")

// FillingStore returns c with a folder that receives the results of its steps.
func (c Config) FillingStore(folder string) Config {
	c.job = &JobStore{
		Folder:      folder,
		Version:     weft.About().Version,
		Fingerprint: library.Fingerprint(c.Inputs),
		inputs:      c.Inputs,
		isWritable:  true,
	}
	return c
}

// ReadingStore returns c with a store that was filled from its inputs. Nothing is written to it.
func (c Config) ReadingStore(job JobStore) Config {
	job.inputs = c.Inputs
	job.isWritable = false
	c.job = &job
	return c
}

// WithoutStore returns c without its store, if it has one.
func (c Config) WithoutStore() Config {
	c.job = nil
	return c
}

// JobStore returns the store of c, or nil if it has none for its present inputs.
func (c Config) JobStore() *JobStore {
	if c.job == nil || !sameInputs(c.job.inputs, c.Inputs) {
		return nil
	}
	return c.job
}

// IsUsable reports whether there is a store in the folder that this version of Weft can read. A nil JobStore is not.
func (job *JobStore) IsUsable() bool {
	return job != nil && job.Version == weft.About().Version && (job.isWritable || cache.Exists(job.Folder))
}

// diskStore is a store on disk as one run uses it.
type diskStore struct {
	*cache.Store
	// fingerprint identifies the run's inputs in its keys.
	fingerprint func() string
	isWritable  bool
	// isJob is set for a JobStore.
	isJob bool
}

func (job *JobStore) open() diskStore {
	return diskStore{
		Store:       cache.Unlimited(job.Folder, job.Version),
		fingerprint: func() string { return job.Fingerprint },
		isWritable:  job.isWritable,
		isJob:       true,
	}
}
