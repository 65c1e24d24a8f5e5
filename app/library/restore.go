package library

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"path"

	"weft/compute/pipeline"
)

// Restore returns readable inputs for descriptions that have a Source. It caches them in memory as [Open] does.
func Restore(described []Input) (inputs []*Input) {
	ofSource := map[*Source][]Input{}
	var bytes int64
	for _, in := range described {
		if ofSource[in.Source] == nil {
			bytes += in.Source.Bytes
		}
		ofSource[in.Source] = append(ofSource[in.Source], in)
	}
	group := new(batch)
	loaders := map[*Source]loader{}
	isReadSingly := map[*Source]bool{}
	var singly []*Input
	for _, in := range described {
		if loaders[in.Source] == nil {
			loaders[in.Source] = in.Source.loader(path.Base(in.ID))
			isReadSingly[in.Source] = in.Member != "" && areIndependent(ofSource[in.Source])
			if worthCaching(len(ofSource), bytes) || in.Member != "" {
				loaders[in.Source] = group.cachedLoader(in.Source, loaders[in.Source])
			}
		}
		in.load = loaders[in.Source].pick(in.Member)
		if isReadSingly[in.Source] && in.isIndexedMember() {
			singly = append(singly, &in)
		}
		inputs = append(inputs, &in)
	}
	group.loadSingly(singly)
	return inputs
}

// areIndependent reports whether the members of an archive are read one at a time, as [Open] reads images, large
// studies and the files of a pipeline.
func areIndependent(members []Input) bool {
	names := make([]string, len(members))
	for i, in := range members {
		names[i] = in.Member
	}
	return countImages(members) > 0 || pipeline.Describe(names).Pipeline != "" ||
		holdsLargeStudy(indexOf(members[0].Source))
}

// FromResult returns an input whose content is the bytes of a file that Weft made.
func FromResult(ctx context.Context, in Input, content []byte) (*Input, error) {
	in.Source = &Source{
		Digest:  fmt.Sprintf("%x", sha256.Sum256(content)),
		Bytes:   int64(len(content)),
		Open:    func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil },
		HasCopy: true,
	}
	restored := Restore([]Input{in})[0]
	_, err := restored.File(ctx)
	return restored, err
}

// Unreadable returns an input without a source, whose File method returns the given error.
func Unreadable(in Input, err error) *Input {
	in.load = failing(err)
	return &in
}
