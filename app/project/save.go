package project

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"path/filepath"
	"slices"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"

	"weft"
	"weft/app/export"
	"weft/app/files"
	"weft/app/library"
	"weft/app/workflow"
	"weft/compute/task"
	"weft/internal/notation"
	"weft/plots"
)

// Storage says where a project has its data.
type Storage int

const (
	// Embedded puts a copy in the project.
	Embedded Storage = iota
	// Linked leaves them in their files, or in the project that they were opened from.
	// Data that have neither are embedded.
	Linked
	// Beside links to them, and keeps copies in the project's [DataFolder]. Each is written
	// once, so it suits a project that is saved again and again.
	Beside
)

// ErrTemporaryData is the error for an input that can be read only once, such as a pipe.
var ErrTemporaryData = errors.New("this cannot be read a second time, so no project can hold it")

// Saved reports how a project's data were stored.
type Saved struct {
	// Inside counts the files that are in the project.
	Inside int
	// Copied names those that went inside because there was no file left to link to.
	Copied []string
	// Missing names those that are gone, and that Weft does not hold. The project keeps their links.
	Missing []string
	// LinkedImages names the images that were too large to go inside.
	LinkedImages []string
}

// Warnings says in sentences where the data are not stored as was asked.
func (s Saved) Warnings() (sentences []string) {
	if s.Copied != nil {
		sentences = append(sentences, (&library.MissingError{Names: s.Copied}).Error()+
			", so the project cannot link there. It holds a copy of the data as they were opened.")
	}
	if s.Missing != nil {
		sentences = append(sentences, (&library.MissingError{Names: s.Missing}).Error()+
			", and Weft holds no copy. The project keeps the settings and the link to the data, but not the data.")
	}
	if s.LinkedImages != nil {
		sentences = append(sentences, "The project links to "+notation.Count(len(s.LinkedImages), "large image")+
			", and holds no copy. Keep the images where they are, or move them together with the project.")
	}
	for i, sentence := range sentences {
		sentences[i] = notation.Printable(sentence)
	}
	return sentences
}

// saver has the state of one call to [Project.Save].
type saver struct {
	manifest
	Saved
	cache   *workflow.Cache
	path    string
	storage Storage
	lesson  map[string][]byte
	// needs are the files that the inputs are read from, by the keys that require gives, and order lists those.
	needs map[string]*neededFile
	order []*neededFile
	// members lists the content of the projects that are linked to, by their path.
	members map[string]map[string]bool
}

// Save writes the project, without the names or the content of files that its analyses do not use.
// If it fails, an earlier file at the path is unchanged. A missing data file is not an error.
func (p Project) Save(ctx context.Context, cache *workflow.Cache, path string, storage Storage,
	to files.Writer,
) (Saved, error) {
	s := saver{cache: cache, path: path, storage: storage, lesson: p.Lesson}
	s.needs = map[string]*neededFile{}
	s.members = map[string]map[string]bool{}
	s.formatVersion = formatVersion{Format: format, Weft: weft.About().Version}
	for _, setting := range export.PageSettings {
		s.Page = append(s.Page, savedSetting{Key: setting.Info().Key, Value: string(p.Page.Value(setting))})
	}
	var err error
	s.Tabs, err = s.panels(ctx, p.Tabs)
	if err != nil {
		return Saved{}, err
	}
	for _, row := range p.Figure {
		saved, err := s.panels(ctx, row)
		if err != nil {
			return Saved{}, err
		}
		s.Figure = append(s.Figure, saved)
	}
	inside, err := s.placeFiles(ctx)
	if err != nil {
		return Saved{}, err
	}
	s.Inside = len(inside)
	if err := to.Write(path, func(w io.Writer) error { return s.write(ctx, w, inside) }); err != nil {
		return Saved{}, err
	}
	if storage == Beside {
		s.removeStaleCopies()
	}
	return s.Saved, nil
}

func (s *saver) write(ctx context.Context, w io.Writer, inside []*neededFile) error {
	archive := zip.NewWriter(w)
	// Measured numbers hardly repeat, so a longer search for repeats would gain little.
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestSpeed)
	})
	text, err := archive.Create(manifestName)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(text)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(s.manifest); err != nil {
		return err
	}
	if err := writeLesson(archive, s.lesson); err != nil {
		return err
	}
	err = task.Sequential(task.Named(ctx, "Saving files"), len(inside), func(_ context.Context, i int) error {
		member, err := archive.Create(dataFolder + inside[i].source.Digest)
		if err != nil {
			return err
		}
		return inside[i].copyTo(member)
	})
	if err != nil {
		return err
	}
	return archive.Close()
}

func (s *saver) panels(ctx context.Context, panels []workflow.PanelConfig) (saved []savedPanel, err error) {
	saved = make([]savedPanel, len(panels))
	for i, panel := range panels {
		saved[i], err = s.panel(ctx, panel)
		if err != nil {
			return nil, err
		}
	}
	return saved, nil
}

func (s *saver) panel(ctx context.Context, tab workflow.PanelConfig) (savedPanel, error) {
	saved := savedPanel{Workflow: tab.Workflow.Name, Chart: tab.Chart, Store: s.store(tab.Config)}
	for _, panel := range tab.Workflow.PanelsFor(tab.Config) {
		if panel == tab.Panel {
			saved.Panel = panel.ID(tab.Config)
		}
		if edits := tab.Config.Edits(panel); !edits.Equal(plots.Edits{}) {
			saved.Edits = append(saved.Edits, saveEdits(panel.ID(tab.Config), edits))
		}
	}
	config, atlasErr := tab.Workflow.OpenAtlas(ctx, tab.Config)
	for _, setting := range tab.Workflow.Settings() {
		value := string(config.Value(setting))
		// A project identifies files only by their content, so the path of a missing atlas is dropped.
		if setting.Info().Key == workflow.AtlasKey && atlasErr != nil {
			s.Missing = append(s.Missing, filepath.Base(value))
			value = ""
		}
		saved.Settings = append(saved.Settings, savedSetting{Key: setting.Info().Key, Value: value})
	}
	use := s.cache.FileUse(ctx, tab.Workflow, tab.Config)
	skipped := use.Reasons()
	for _, in := range config.Inputs {
		if reason := skipped[in]; reason != 0 {
			saved.Inputs = append(saved.Inputs, savedInput{Skipped: skipReasons[reason]})
			continue
		}
		if slices.Contains(use.Unread, in) {
			named := library.Input{ID: in.ID, Title: in.Title, Found: in.Found}
			in = library.Unreadable(named, workflow.ErrUnreadArchive)
		}
		// The results of a job open without the scans, but not without the files that describe them.
		goesInside := saved.Store != nil && slices.Contains(use.Descriptions, in)
		described, err := s.describe(ctx, in, use.Parts[in], goesInside)
		if err != nil {
			return saved, err
		}
		saved.Inputs = append(saved.Inputs, described)
	}
	return saved, ctx.Err() // since a cancelled FileUse skips nothing
}

// describe returns an input as the manifest has it, and notes that some parts of its file are needed.
func (s *saver) describe(ctx context.Context, in *library.Input, parts []string, goesInside bool) (savedInput, error) {
	if d := library.DatasetOf(in); d != nil {
		return savedInput{ID: in.ID, Library: d.ID}, nil
	}
	saved := savedInput{ID: in.ID, Title: in.Title, Found: in.Found, IsAtlas: in.IsAtlas}
	if in.Source == nil || in.Source.Digest == "" {
		if _, err := in.File(ctx); err != nil {
			saved.Unread = errors.Unwrap(err).Error()
			return saved, ctx.Err()
		}
		return saved, in.WrapError(ErrTemporaryData)
	}
	saved.SHA256 = s.require(in, parts, goesInside)
	saved.Member = in.Member
	saved.Origin = origins[in.Origin]
	saved.Credit = in.Credit
	saved.TR = in.TR
	return saved, nil
}

// OwnFiles counts the user's files in the project, and their bytes.
func (p Project) OwnFiles() (count int, bytes int64) {
	seen := map[*library.Source]bool{nil: true}
	for _, tab := range p.panels() {
		for _, in := range tab.Config.Inputs {
			if !seen[in.Source] {
				seen[in.Source] = true
				count++
				bytes += in.Source.Bytes
			}
		}
	}
	return count, bytes
}
