package project

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"weft/app/files"
	"weft/app/library"
	"weft/app/workflow"
	"weft/compute/task"
)

// Keeping says where a project has its data.
type Keeping int

const (
	// Inside puts a copy in the project.
	Inside Keeping = iota
	// Linked leaves them in their files, or in the project that they were opened from.
	// What has neither goes inside.
	Linked
)

// ErrFleeting is an input such as a pipe.
var ErrFleeting = errors.New("this cannot be read a second time, so no project can hold it")

// saving is a manifest on its way to a path.
type saving struct {
	manifest
	path    string
	keeping Keeping
	inside  []*library.Input
}

// Save writes the project. If that fails, an earlier file at the path stays whole.
func (p Project) Save(ctx context.Context, path string, keeping Keeping) error {
	s := saving{manifest: manifest{Format: format}, path: path, keeping: keeping}
	for _, t := range p {
		if err := s.add(ctx, t); err != nil {
			return err
		}
	}
	return files.Write(path, func(w io.Writer) error {
		archive := zip.NewWriter(w)
		text, err := archive.Create(manifestName)
		if err != nil {
			return err
		}
		encoder := json.NewEncoder(text)
		encoder.SetIndent("", " ")
		if err := encoder.Encode(s.manifest); err != nil {
			return err
		}
		err = task.InTurn(task.Named(ctx, "Saving files"), len(s.inside), func(_ context.Context, i int) error {
			member, err := archive.Create(dataFolder + s.inside[i].Source.Digest)
			if err != nil {
				return err
			}
			return s.inside[i].Blame(s.inside[i].Source.Copy(member))
		})
		if err != nil {
			return err
		}
		return archive.Close()
	})
}

func (s *saving) add(ctx context.Context, t Tab) error {
	saved, inputs := savedTab{Workflow: t.Flow.Name}, t.Config.Inputs
	if t.Panel != nil {
		saved.Panel = t.Panel.ID(t.Config)
	}
	for _, setting := range t.Flow.Settings() {
		value := string(t.Config.Value(setting))
		if setting.About().Key == workflow.AtlasKey && library.NamesFile(value) { // it travels as one more input
			opened, err := library.Open(ctx, value)
			if err != nil {
				return err
			}
			opened[0].IsAtlas = true
			inputs, value = slices.Concat(inputs, opened[:1]), ""
		}
		saved.Settings = append(saved.Settings, savedSetting{setting.About().Key, value})
	}
	for _, in := range inputs {
		one, err := s.describe(ctx, in)
		if err != nil {
			return err
		}
		saved.Inputs = append(saved.Inputs, one)
	}
	s.Tabs = append(s.Tabs, saved)
	return nil
}

func (s *saving) describe(ctx context.Context, in *library.Input) (savedInput, error) {
	source := in.Source
	if source == nil {
		for _, d := range library.Datasets() {
			if slices.Contains(d.Inputs, in) {
				return savedInput{ID: in.ID, Library: d.ID}, nil
			}
		}
	}
	if source == nil || source.Digest == "" {
		if _, err := in.File(ctx); err != nil {
			return savedInput{ID: in.ID, Title: in.Title, Found: in.Found, Unread: errors.Unwrap(err).Error()}, ctx.Err()
		}
		return savedInput{}, in.Blame(ErrFleeting)
	}
	if !slices.ContainsFunc(s.Files, func(f file) bool { return f.SHA256 == source.Digest }) {
		link := s.linkTo(source)
		if s.Files = append(s.Files, file{source.Digest, source.Bytes, link}); link == "" {
			s.inside = append(s.inside, in)
		}
	}
	return savedInput{ID: in.ID, SHA256: source.Digest, Member: in.Member, Title: in.Title, Origin: origins[in.Origin], Credit: in.Credit, TR: in.TR, Found: in.Found, IsAtlas: in.IsAtlas}, nil
}

// linkTo returns the link to a source, or nothing if it must go inside: as when it
// is gone, or lies in the very project that is being replaced.
func (s *saving) linkTo(source *library.Source) string {
	there, err := os.Stat(source.Path)
	if replaced, missing := os.Stat(s.path); s.keeping == Inside || err != nil || missing == nil && os.SameFile(there, replaced) {
		return ""
	}
	link := source.Path
	if folder, err := filepath.Abs(filepath.Dir(s.path)); err == nil {
		if relative, err := filepath.Rel(folder, source.Path); err == nil {
			link = relative
		}
	}
	return filepath.ToSlash(link)
}

// OwnFiles counts the user's files in the project, and their bytes.
func (p Project) OwnFiles() (count int, bytes int64) {
	seen := map[*library.Source]bool{nil: true}
	for _, t := range p {
		for _, in := range t.Config.Inputs {
			if !seen[in.Source] {
				seen[in.Source], count, bytes = true, count+1, bytes+in.Source.Bytes
			}
		}
	}
	return count, bytes
}
