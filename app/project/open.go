package project

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"weft/app/library"
	"weft/app/workflow"
	"weft/app/workflow/catalogue"
)

var errDamaged = errors.New("this is no Weft project, or it is damaged")

// Open reads a project whole, or not at all. Linked files that have moved are
// looked for by their content under the folder lookIn, if that is not empty.
func Open(ctx context.Context, path, lookIn string) (p Project, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s: %w", filepath.Base(path), err)
		}
	}()
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	archive, err := openArchive(path)
	if err != nil {
		return nil, err
	}
	m, err := readManifest(archive)
	if err != nil {
		return nil, err
	}
	sources, err := (&finder{project: path, lookIn: lookIn, archives: map[string]*zip.Reader{path: archive}}).findAll(ctx, m.Files)
	if err != nil {
		return nil, err
	}
	for _, saved := range m.Tabs {
		t, err := saved.restore(sources)
		if err != nil {
			return nil, err
		}
		p = append(p, t)
	}
	return p, nil
}

// openArchive reads a project into memory, so that its data outlast a save over its file.
func openArchive(path string) (*zip.Reader, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, errors.New("there is no such file; check the name and the folder")
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, errDamaged
	}
	return archive, nil
}

func readManifest(archive *zip.Reader) (m manifest, err error) {
	const largest = 64 << 20
	member, err := archive.Open(manifestName)
	if err != nil {
		return m, errDamaged
	}
	defer member.Close()
	text, err := io.ReadAll(io.LimitReader(member, largest))
	var version struct{ Format int }
	if err != nil || json.Unmarshal(text, &version) != nil || version.Format < 1 {
		return m, errDamaged
	}
	if version.Format > format {
		return m, fmt.Errorf("it was saved by a newer Weft, in format %d, and this one reads up to format %d; update Weft to open it", version.Format, format)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&m) != nil || m.Tabs == nil {
		return m, errDamaged
	}
	return m, nil
}

func unknown(what, name string) error {
	return fmt.Errorf("it has the %s “%s”, which this Weft does not know; it may come from a newer one", what, name)
}

func (saved savedTab) restore(sources map[string]*library.Source) (t Tab, err error) {
	if t.Flow = catalogue.Named(saved.Workflow); t.Flow == nil {
		return t, unknown("workflow", saved.Workflow)
	}
	if t.Config.Inputs, err = restoreInputs(saved.Inputs, sources); err != nil {
		return t, err
	}
	if t.Config.Inputs != nil && t.Flow.Reads == nil {
		return t, errDamaged
	}
	for _, s := range saved.Settings {
		setting := t.Flow.Setting(s.Key)
		if setting == nil {
			return t, unknown("setting", s.Key)
		}
		if s.Key == workflow.AtlasKey && library.NamesFile(s.Value) { // a project names no file but by its content
			return t, errDamaged
		}
		if t.Config, err = t.Config.Set(setting, s.Value); err != nil {
			return t, fmt.Errorf("its setting “%s” cannot be used: %s", s.Key, err.Error())
		}
	}
	for _, panel := range t.Flow.PanelsFor(t.Config) {
		if panel.ID(t.Config) == saved.Panel {
			t.Panel = panel
		}
	}
	return t, nil
}

func restoreInputs(saved []savedInput, sources map[string]*library.Source) (inputs []*library.Input, err error) {
	var own []library.Input
	for _, in := range saved {
		if in.Library != "" || in.Unread != "" {
			continue
		}
		origin := slices.Index(origins[:], in.Origin)
		if origin < 0 || sources[in.SHA256] == nil {
			return nil, errDamaged
		}
		own = append(own, library.Input{ID: in.ID, Title: in.Title, Origin: library.Origin(origin), Credit: in.Credit,
			TR: in.TR, Found: in.Found, IsAtlas: in.IsAtlas, Member: in.Member, Source: sources[in.SHA256]})
	}
	restored := library.Restore(own)
	for _, in := range saved {
		if in.Library == "" && in.Unread != "" {
			inputs = append(inputs, library.Unreadable(library.Input{ID: in.ID, Title: in.Title, Found: in.Found}, errors.New(in.Unread)))
			continue
		}
		if in.Library == "" {
			inputs, restored = append(inputs, restored[0]), restored[1:]
			continue
		}
		d, err := library.Named(in.Library)
		if err != nil {
			return nil, unknown("data set", in.Library)
		}
		at := slices.IndexFunc(d.Inputs, func(other *library.Input) bool { return other.ID == in.ID })
		if at < 0 {
			return nil, unknown("data set", in.Library+"/"+in.ID)
		}
		inputs = append(inputs, d.Inputs[at])
	}
	return inputs, nil
}
