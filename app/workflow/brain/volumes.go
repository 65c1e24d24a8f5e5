package brain

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"weft/app/library"
	"weft/app/workflow"
	"weft/app/workflow/study"
	"weft/compute/note"
	"weft/compute/parcellation"
	"weft/compute/pipeline"
	"weft/compute/read/container"
	"weft/compute/read/decode/nifti"
	"weft/compute/scan"
	"weft/internal/notation"
)

// parcellated is what is kept of a scan of voxels. It is small, so the voxels are read only once.
type parcellated struct {
	// Series are the means of the parcels, before any cleaning.
	Series scan.Signals
	Slices []parcellation.Slice
	// Masked is set if a brain mask was applied, and Denoised if the file's name says that confounds
	// have been regressed out.
	Masked, Denoised bool
}

// readVolumes averages a scan of voxels within the parcels of the run's label image.
func readVolumes(r *workflow.Run, in *library.Input, header nifti.Header) ([]scanItem, []note.Note, error) {
	atlasInput, err := labelImageInput(r)
	if err != nil {
		return nil, nil, settingError(atlasSetting, err)
	}
	space, err := commonSpace(in, header, atlasInput)
	if err != nil {
		return nil, nil, err
	}
	atlas, err := atlasInput.LabelImage(r.Context(), space)
	if err != nil {
		return nil, nil, settingError(atlasSetting, err)
	}
	var mask *parcellation.Image
	if maskInput := study.FileFor(r, in, pipeline.Mask); maskInput != nil {
		image, err := maskInput.Image(r.Context())
		if err != nil {
			return nil, nil, err
		}
		mask = &image
	}

	var extraction parcellation.Extraction
	err = in.ReadVoxels(func(voxels *nifti.Reader) (err error) {
		extraction, err = atlas.Extract(r.Context(), voxels, mask)
		if err != nil {
			return err
		}
		return voxels.Finish()
	})
	if err != nil {
		return nil, nil, err
	}
	kept := &parcellated{
		Series:   *extraction.Signals,
		Slices:   extraction.Slices,
		Masked:   mask != nil,
		Denoised: pipeline.Classify(in.Title).Denoised,
	}
	kept.Series.Names = parcelNames(atlasInput, atlas)

	item := cleanScan(&kept.Series)
	item.Details.Volumes = kept
	item.Notes = append(item.Notes, coverageNotes(kept.Series.Names, extraction.Coverage)...)
	averaged := note.Info("The voxels were averaged within the parcels of " + atlasInput.Title + ".")
	return []scanItem{item}, []note.Note{averaged}, nil
}

// labelImageInput returns the atlas that parcellates scans of voxels: the one that the setting names, or
// else a label image that was opened with them, or else the default.
func labelImageInput(r *workflow.Run) (*library.Input, error) {
	if name := atlasSetting.Get(r); name != "" {
		entry, err := library.Named(name)
		if err != nil || !entry.Inputs[0].HasLabelImage() {
			return nil, errors.New("a scan of voxels needs an atlas that has a label image; " +
				"choose a Schaefer atlas, or a NIfTI file in which each parcel has its own number")
		}
		return entry.Inputs[0], nil
	}
	for _, in := range slices.Backward(r.Inputs()) {
		if in.IsAtlas {
			return in, nil
		}
		if in.Found || !container.NamedAsImage(in.Title) || pipeline.NamedAsMask(in.Title) {
			continue
		}
		if header, ok := imageHeader(r, in); ok && header.Volumes() == 1 {
			return in, nil
		}
	}
	return library.DefaultLabelAtlas(), nil
}

// imageHeader returns the header of an input, and whether that is a NIfTI image.
func imageHeader(r *workflow.Run, in *library.Input) (nifti.Header, bool) {
	file, err := in.File(r.Context())
	if err != nil {
		return nifti.Header{}, false
	}
	return file.Image()
}

// filesReadWith returns the opened files that are read along with a scan: its mask, and the label image and the
// table of labels of its atlas.
func filesReadWith(r *workflow.Run, item scanItem) []*library.Input {
	files := []*library.Input{study.FileFor(r, item.Input, pipeline.AtlasTable)}
	if item.Details.Volumes != nil {
		files = append(files, study.FileFor(r, item.Input, pipeline.Mask))
		if atlas, err := labelImageInput(r); err == nil && !atlas.HasLabelImage() {
			files = append(files, atlas)
		}
	} else if files[0] != nil {
		files = append(files, study.FileFor(r, item.Input, pipeline.LabelImage))
	}
	return slices.DeleteFunc(files, func(in *library.Input) bool { return in == nil })
}

// parcelNames returns the names that a built-in atlas' makers gave its parcels, or else their numbers in the image.
func parcelNames(in *library.Input, atlas *parcellation.Atlas) []string {
	if in.HasLabelImage() {
		return in.OriginalNames()
	}
	return mapSlice(atlas.Labels, library.ParcelName)
}

// coverageNotes warn of the parcels of which the brain mask leaves some voxels, but under half.
func coverageNotes(names []string, coverage []float64) []note.Note {
	var partial []string
	for parcel, fraction := range coverage {
		if fraction > 0 && fraction < 0.5 {
			partial = append(partial, names[parcel])
		}
	}
	if partial == nil {
		return nil
	}
	return []note.Note{note.Warning(fmt.Sprintf("Under half of %s lies within the brain mask: %s.",
		notation.Count(len(partial), "region"), notation.Some(partial)))}
}

// seriesFiles give the series of each scan of voxels, as they were extracted.
func seriesFiles(r *workflow.Run) ([]workflow.DataFile, error) {
	d, err := datasetStep.Get(r)
	var files []workflow.DataFile
	for _, info := range d.scans {
		if info.volumes == nil {
			continue
		}
		series := &info.volumes.Series
		table := workflow.NewTable(series.Names...)
		for sample := range series.Samples {
			cells := make([]workflow.Cell, series.Regions)
			for region := range cells {
				cells[region] = workflow.NumberCell(series.Region(region)[sample])
			}
			table.Add(cells...)
		}
		name := pipeline.ImageStem(path.Base(info.name)) + "_timeseries"
		files = append(files, workflow.DataFile{Name: name, Extension: "csv", Table: &table})
	}
	return files, err
}
