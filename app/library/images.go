package library

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"weft/assets"
	"weft/compute/index"
	"weft/compute/parcellation"
	"weft/compute/read"
	"weft/compute/read/container"
	"weft/compute/read/decode/nifti"
	"weft/compute/read/interpret"
)

// The standard spaces in which the built-in label images lie, as BIDS names them.
const (
	MNI2009Space = "MNI152NLin2009cAsym"
	MNI6Space    = "MNI152NLin6Asym"
)

// HasLabelImage reports whether an input is a built-in atlas that can parcellate a scan of voxels.
func (in *Input) HasLabelImage() bool { return slices.Contains(schaeferAtlases, in) }

// LabelImage returns the parcels of a label image that the user opened, or of a built-in atlas in one of
// the standard spaces. They must not be changed.
func (in *Input) LabelImage(ctx context.Context, space string) (*parcellation.Atlas, error) {
	if in.HasLabelImage() {
		return builtInLabels(in.ID + "-" + space)
	}
	return keptLabels("opened", Fingerprint([]*Input{in}), func() (*parcellation.Atlas, error) {
		image, err := in.Image(ctx)
		if err != nil {
			return nil, err
		}
		atlas, err := parcellation.NewAtlas(image, read.MaxRegions)
		return atlas, in.WrapError(err)
	})
}

// Shapes is an image of the regions of an atlas, for drawing them. Some regions may have no parcel.
type Shapes struct {
	*parcellation.Atlas
	// Rows has each parcel's row in the result of [Input.Atlas].
	Rows []int
}

// Shapes returns the shapes of the regions of an atlas, or nil if it has only their coordinates.
func (in *Input) Shapes(ctx context.Context) (*Shapes, error) {
	if slices.Contains(atlases, in) {
		return in.builtInShapes()
	}
	file, err := in.File(ctx)
	if err != nil || file.Kind() != interpret.ImageKind {
		return nil, err
	}
	parcels, err := in.LabelImage(ctx, "")
	if err != nil {
		return nil, err
	}
	return &Shapes{Atlas: parcels, Rows: index.Range[int](len(parcels.Labels))}, nil
}

// builtInShapes reads an image whose labels are the rows of the atlas, from 1.
func (in *Input) builtInShapes() (*Shapes, error) {
	name := in.ID + "-shapes"
	switch {
	case in.IsOfPoints():
		return nil, nil
	case in.HasLabelImage():
		name = in.ID + "-" + MNI6Space
	}
	parcels, err := builtInLabels(name)
	if err != nil {
		return nil, err
	}
	shapes := &Shapes{Atlas: parcels}
	for _, label := range parcels.Labels {
		shapes.Rows = append(shapes.Rows, label-1)
	}
	return shapes, nil
}

// labelImages keeps the built-in label images that have been read, and the last that was opened, so that a
// study reads its own only once.
var labelImages = struct {
	sync.Mutex
	bySlot map[string]keptImage
}{bySlot: map[string]keptImage{}}

type keptImage struct {
	identity string
	parcels  *parcellation.Atlas
}

// keptLabels returns the image in a slot of labelImages. It first loads it, unless the slot has the identity.
func keptLabels(slot, identity string, load func() (*parcellation.Atlas, error)) (*parcellation.Atlas, error) {
	labelImages.Lock()
	defer labelImages.Unlock()
	if kept := labelImages.bySlot[slot]; kept.identity == identity {
		return kept.parcels, nil
	}
	parcels, err := load()
	if err == nil {
		labelImages.bySlot[slot] = keptImage{identity: identity, parcels: parcels}
	}
	return parcels, err
}

func builtInLabels(name string) (*parcellation.Atlas, error) {
	return keptLabels(name, name, func() (*parcellation.Atlas, error) {
		file, err := assets.Files.Open("brain/volumes/" + name + ".nii.gz")
		if err != nil {
			return nil, err
		}
		defer file.Close()
		voxels, err := nifti.NewReader(file)
		if err != nil {
			return nil, err
		}
		image, err := voxels.Image(context.Background())
		if err != nil {
			return nil, err
		}
		return parcellation.NewAtlas(image, read.MaxRegions)
	})
}

// Image reads an input that is a NIfTI image of one volume.
func (in *Input) Image(ctx context.Context) (image parcellation.Image, err error) {
	err = in.ReadVoxels(func(voxels *nifti.Reader) error {
		image, err = voxels.Image(ctx)
		return err
	})
	return image, in.WrapError(err)
}

// ReadVoxels calls consume with a stream of the input's NIfTI image. If the file has changed since it was
// opened, the stream ends with [ErrUnavailable].
func (in *Input) ReadVoxels(consume func(*nifti.Reader) error) error {
	content, err := in.openBytes()
	if err != nil {
		return err
	}
	defer content.Close()
	voxels, err := nifti.NewReader(content)
	if err != nil {
		return err
	}
	stop := voxels.ReadAhead()
	defer stop()
	return consume(voxels)
}

// openBytes returns a stream of the input's file, or of its member of a zip archive.
func (in *Input) openBytes() (io.ReadCloser, error) {
	switch {
	case in.Source == nil || in.Source.Digest == "":
		return nil, errors.New("an image must be a file on the disk, because it is read more than once")
	case in.Member == "":
		return in.Source.verifiedStream(), nil
	}
	if !in.isIndexedMember() {
		return nil, errors.New("this image cannot be read within its archive; unpack the archive, and open the folder")
	}
	return openMember(in.Source, in.Member)
}

// verifiedStream returns the bytes as [Source.Copy] writes them.
func (s *Source) verifiedStream() io.ReadCloser {
	reader, writer := io.Pipe()
	go func() { writer.CloseWithError(s.Copy(writer)) }()
	return reader
}

// decodeImage reads only the header of an image of voxels, whose digest is tested when they are read.
// Any other file is read to its end, where its digest is tested.
func (s *Source) decodeImage(ctx context.Context, name string) (*read.File, error) {
	content := s.verifiedStream()
	defer content.Close()
	return read.Decode(ctx, name, content)
}

// IsLargeImage reports whether a source is an image that is never copied, to the temporary folder or
// into a project, because a study of such images would fill the disk.
func (s *Source) IsLargeImage() bool {
	const largestCopy = 64 << 20
	return s.Bytes > largestCopy && container.NamedAsImage(s.Path)
}
