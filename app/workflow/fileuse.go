package workflow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"regexp"
	"strings"

	"weft/app/library"
	"weft/compute/note"
	"weft/compute/read"
	"weft/compute/read/container"
	"weft/compute/read/interpret"
	"weft/compute/task"
	"weft/internal/notation"
)

// SkippedFile is a file that the analysis does not use. Its name may identify a person, and its error may
// quote its content, so only the import preview shows them. Everything else must use [CountSkipped].
type SkippedFile struct {
	Input  *library.Input
	Reason library.SkipReason
	// Err names the file, and says more than Reason does. It may be nil.
	Err error
}

// String names the file, and says why it is not used.
func (s SkippedFile) String() string {
	return cmp.Or(s.Err, s.Input.WrapError(s.Reason)).Error()
}

// CountSkipped returns notes that count the skipped files by reason, without naming them.
func CountSkipped(skipped []SkippedFile) (notes []note.Note) {
	const where = " The import sheet and “weft inspect” list such files."
	counts := map[library.SkipReason]int{}
	for _, s := range skipped {
		counts[s.Reason]++
	}
	if n := counts[library.Unusable]; n > 0 {
		notes = append(notes, note.Warning("Left out "+notation.Count(n, "file")+
			" that could not be read or did not fit the data."+where))
	}
	if n := counts[library.Unmatched]; n > 0 {
		notes = append(notes, note.Warning("Left out "+notation.Count(n, "table")+
			" of events, confounds or participants that matched no scan in use."+where))
	}
	if n := counts[library.NoData]; n > 0 {
		notes = append(notes, note.Info("Passed over "+notation.Count(n, "file")+" with no data for this analysis."))
	}
	return notes
}

var (
	// identifier matches what differs between the names of one study's files: numbers, and the subject of BIDS.
	identifier = regexp.MustCompile(`sub-[a-z0-9]+|\d+([-_]\d+)*`)
	// pipelineSuffix matches everything from the first identifier (replaced by #) to the end, if a word
	// follows that identifier before the extension.
	pipelineSuffix = regexp.MustCompile(`#[^.]*[a-z]{2}[^.]*\..*`)
)

// NamePattern returns a file's name without its folders and identifiers. If a pipeline has added a suffix, as
// in NYU_0050989_rois.1D, the site is removed too. A file that cannot be used counts as data, and so may be
// named in a warning, if it has the same pattern as a file that is used.
func NamePattern(in *library.Input) string {
	name := identifier.ReplaceAllString(strings.ToLower(path.Base(in.Title)), "#")
	return cmp.Or(pipelineSuffix.FindString(name), name)
}

// RequireFiles fails if a project was opened without some of the files that the run's inputs link to.
// With a [JobStore] it does not, since the results may be there.
func (r *Run) RequireFiles() error {
	if err := library.Missing(r.Inputs()); err != nil && len(r.jobStores()) == 0 {
		return fmt.Errorf("%w; to look for the data, open the project again", err)
	}
	return nil
}

// FileUse says which inputs an analysis skips, and which parts of the others it reads.
type FileUse struct {
	Skipped []SkippedFile
	// Parts has the [PartsRead] of the inputs that have any.
	Parts map[*library.Input][]string
	// Unread are the archives that were set aside with [ErrUnreadArchive]. A project never stores their
	// content.
	Unread []*library.Input
	// Descriptions are the inputs that describe a study and hold none of its measurements, such as the table of
	// participants and the atlas.
	Descriptions []*library.Input
}

// ErrUnreadArchive replaces the real reason why an archive is set aside, because that may name or quote any
// of its members.
var ErrUnreadArchive = errors.New("nothing in this archive could be used; open it by itself to see why")

// IsArchive reports whether an input is a whole archive, judging by its name.
func IsArchive(in *library.Input) bool { return in.Member == "" && container.NamedAsArchive(in.Title) }

// PartsRead lists the parts of a larger file, such as the members of a zip, that were read along with the
// picked part. The notes are those that reading it returned.
func PartsRead(picked *read.File, notes []note.Note) (parts []string) {
	if picked.Part != "" {
		parts = append(parts, picked.Part)
	}
	for _, n := range notes {
		if n.Part != "" {
			parts = append(parts, n.Part)
		}
	}
	return parts
}

// FileUse returns how a workflow uses the inputs of c. If the workflow cannot analyse them under these
// settings, only the files that no settings would make usable count as skipped.
func (cache *Cache) FileUse(ctx context.Context, w *Workflow, c Config) (use FileUse) {
	if !c.HasOwnData() {
		return use
	}
	var err error
	panicErr := task.Try(func() { use, err = w.Importer.FileUse(cache.newRun(ctx, c)) })
	if panicErr == nil && err == nil {
		return use
	}
	use = FileUse{}
	// The error is dropped because the analysis itself reports it.
	_ = task.Try(func() { use.Skipped, _ = unusableFilesStep.Get(cache.newRun(ctx, c)) })
	return use
}

// unusableFilesStep finds the files of a folder that cannot be read, or hold no kind of data.
var unusableFilesStep = NewStep("workflow.neverUsable", func(r *Run) (skipped []SkippedFile, err error) {
	for _, in := range r.Inputs() {
		file, err := in.File(r.Context())
		switch {
		case in.Skipped != 0:
			skipped = append(skipped, SkippedFile{Input: in, Reason: in.Skipped})
		case !in.Found || errors.Is(err, library.ErrUnavailable):
			// A file that the user named, or that is only unavailable, is never skipped.
		case err != nil:
			skipped = append(skipped, SkippedFile{Input: in, Reason: library.Unusable, Err: err})
		case file.Kind() == interpret.OtherKind && in.Member == "": // a member may name the regions of another
			skipped = append(skipped, SkippedFile{Input: in, Reason: library.NoData})
		}
	}
	return skipped, r.Context().Err()
})

// Reasons maps each skipped input to the reason why it is skipped.
func (use FileUse) Reasons() map[*library.Input]library.SkipReason {
	reasons := map[*library.Input]library.SkipReason{}
	for _, s := range use.Skipped {
		reasons[s.Input] = s.Reason
	}
	return reasons
}
