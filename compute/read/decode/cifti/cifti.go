package cifti

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"weft/compute/read/decode/array"
	"weft/compute/read/decode/nifti"
	"weft/internal/notation"
)

// Series is a signal for each region.
type Series struct {
	Samples, Regions int
	// Values has region r at sample t in place r*Samples+t.
	Values []float64
	Names  []string
	// TR is the time between samples in seconds, or 0 if the file gives none.
	TR float64
	// Connectivity marks a pconn file, whose samples are the same regions again.
	Connectivity bool
}

// description returns the XML of a CIFTI file, or nil for any other NIfTI file.
func description(header nifti.Header) []byte {
	const ciftiCode = 32
	i := slices.IndexFunc(header.Extensions, func(e nifti.Extension) bool { return e.Code == ciftiCode })
	if i < 0 {
		return nil
	}
	return header.Extensions[i].Data
}

// Matches reports whether a NIfTI file is CIFTI.
func Matches(header nifti.Header) bool { return description(header) != nil }

// Decode reads the rest of a ptseries.nii or pconn.nii file, as "CIFTI-2 Connectivity File Formats" specifies
// it, and returns the scaled values with the names of the parcels. Any other CIFTI file is an
// error that says what it is. Time and memory are linear in the size of the file.
func Decode(ctx context.Context, file *nifti.Reader, limits array.Limits) (Series, error) {
	described, err := readAxes(ctx, description(file.Header))
	if err != nil {
		return Series{}, err
	}
	if err := described.checkKind(); err != nil {
		return Series{}, err
	}
	budget := array.NewBudget(limits)
	shape, stored, err := readMatrix(file, budget)
	if err != nil {
		return Series{}, err
	}
	s, err := arrange(ctx, budget, described, shape, stored)
	if err != nil {
		return Series{}, err
	}
	file.Scale(s.Values)
	return s, nil
}

// readMatrix returns the shape and numbers of a CIFTI matrix with two dimensions,
// which are the fifth and sixth of NIfTI. The first runs fastest.
func readMatrix(file *nifti.Reader, budget *array.Budget) ([]int, array.Stored, error) {
	if len(file.Shape) != 6 || array.Count(file.Shape[:4]) != 1 {
		return nil, array.Stored{}, damaged(fmt.Sprintf("its header gives the impossible size %v", file.Shape))
	}
	shape := file.Shape[4:]
	if err := budget.SpendTemporary(array.Count(shape), file.Element.Size()); err != nil {
		return nil, array.Stored{}, err
	}
	data, err := array.ReadBytes(&io.LimitedReader{R: file, N: int64(array.Count(shape) * file.Element.Size())})
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nifti.ErrCutShort
	}
	if err == nil {
		err = file.Finish()
	}
	return shape, array.Stored{Element: file.Element, Data: data}, err
}

func arrange(
	ctx context.Context, budget *array.Budget, described axes, shape []int, stored array.Stored,
) (s Series, err error) {
	time, space := 0, 1
	if described[0].Type == parcels {
		time, space = 1, 0
	}
	s = Series{Samples: shape[time], Regions: shape[space], TR: described[time].seconds()}
	for _, parcel := range described[space].Parcels {
		s.Names = append(s.Names, parcel.Name)
	}
	if len(s.Names) != s.Regions {
		return s, damaged(fmt.Sprintf("it names %s but has signals for %d",
			notation.Count(len(s.Names), "region"), s.Regions))
	}
	s.Connectivity = described[time].Type == parcels
	if s.Connectivity && (s.Samples != s.Regions || !slices.Equal(described[0].Parcels, described[1].Parcels)) {
		return s, errors.New("the rows and columns of this CIFTI connectivity matrix (pconn) are different regions; " +
			"save one with the same regions on both sides")
	}
	if time == 0 {
		s.Values, err = stored.Values(ctx, budget)
	} else {
		s.Values, err = stored.Transposed(ctx, budget, shape)
	}
	return s, err
}

func damaged(cause string) error {
	return fmt.Errorf("the CIFTI file is damaged: %s; copy or save it again", cause)
}
