package project

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/klauspost/compress/zip"

	"weft"
	"weft/app/library"
)

var errDamaged = errors.New("this is no Weft project, or it is damaged")

// Open reads a project. It searches the folders in lookIn, except for empty names, for linked files that have moved.
// A file that is not found fails only the tabs and panels that use it; see [Project.Missing].
func Open(ctx context.Context, path string, lookIn ...string) (Project, error) {
	return openNamed(ctx, path, &finder{lookIn: lookIn})
}

// OpenUnchecked is like Open, but takes a linked file that has the right name and size without reading it. If its
// content has changed, reading it fails later. It suits a command that needs only a few files of a large study.
func OpenUnchecked(ctx context.Context, path string, lookIn ...string) (Project, error) {
	return openNamed(ctx, path, &finder{lookIn: lookIn, unchecked: true})
}

// openNamed is open with the file's name in its error.
func openNamed(ctx context.Context, path string, f *finder) (Project, error) {
	p, err := open(ctx, path, f)
	if err != nil {
		return Project{}, fmt.Errorf("%s: %w", filepath.Base(path), err)
	}
	return p, nil
}

// OpenTemporary is like Open for a file that will be deleted. No project that is saved later links to it.
func OpenTemporary(ctx context.Context, path string, lookIn ...string) (Project, error) {
	return open(ctx, path, &finder{lookIn: lookIn, temporary: true})
}

func open(ctx context.Context, path string, f *finder) (p Project, err error) {
	f.project, err = filepath.Abs(path)
	if err != nil {
		return p, err
	}
	archive, err := openArchive(path)
	if err != nil {
		return p, err
	}
	m, err := readManifest(archive)
	if err != nil {
		return p, err
	}
	f.archives = map[string]*zip.Reader{f.project: archive}
	f.listings = map[string]folderListing{}
	f.digests = map[string]string{}
	sources, err := f.findAll(ctx, m.Files)
	if err != nil {
		return p, err
	}
	p, err = (&restorer{sources: sources, target: f.target}).project(m)
	if err != nil {
		return p, err
	}
	p.Lesson, err = readLesson(archive)
	if slices.ContainsFunc(m.Files, func(saved file) bool { return saved.Link != "" }) {
		p.Storage = Linked
	}
	p.Notice = p.storeNotice()
	if m.Format == 1 {
		p.Notice = firstReleaseNotice
	}
	return p, err
}

// firstReleaseNotice is for format 1, which only that release wrote.
const firstReleaseNotice = "This project was saved by Weft 0.1.0. The default analysis has changed since then, " +
	"so the numbers of the brain tab and of the survey may differ from those that you saw. " +
	"For the old numbers in the brain tab, set “Censor” to “Nothing”, “Normal scores” to “Off” " +
	"and “Shared rhythm” to “Keep”. " +
	"In the survey, set “Class is based on” to “Raw weights” and “Several networks” to “Keep their own densities”."

// Missing returns a [*library.MissingError] if some linked files were not found.
func (p Project) Missing() error {
	var inputs []*library.Input
	for _, panel := range p.panels() {
		inputs = append(inputs, panel.Config.Inputs...)
	}
	return library.Missing(inputs)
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
	const maxBytes = 64 << 20
	member, err := archive.Open(manifestName)
	if err != nil {
		return m, errDamaged
	}
	defer member.Close()
	text, err := io.ReadAll(io.LimitReader(member, maxBytes))
	var version formatVersion
	if err != nil || json.Unmarshal(text, &version) != nil || version.Format < 1 {
		return m, errDamaged
	}
	if version.Format > format {
		return m, fmt.Errorf("it was saved by the newer Weft %.20s in format %d, and Weft %s reads up to format %d; "+
			"update Weft to open it", version.Weft, version.Format, weft.About().Version, format)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&m) != nil || len(m.Tabs) == 0 {
		return m, errDamaged
	}
	return m, nil
}
