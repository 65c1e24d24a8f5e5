package simd

import (
	"testing"

	"gonum.org/v1/gonum/cmplxs"
	"gonum.org/v1/gonum/dsp/fourier"

	"weft/compute/task"
)

func TestLongTransformAgreesWithGonum(t *testing.T) {
	t.Parallel()
	random := task.Seed(1).Rand()
	for _, n := range []int{3, 4, 7, 64, 211, 256, 17 * 19, 2 * 601, 17 * 211, 6000} {
		x := make([]complex128, n)
		for i := range x {
			x[i] = complex(random.NormFloat64(), random.NormFloat64())
		}
		want := fourier.NewCmplxFFT(n).Coefficients(nil, x)
		transform := NewLongTransform(n)
		transform.Apply(x, transform.Scratch())
		if !cmplxs.EqualApprox(x, want, 1e-9) {
			t.Errorf("the transform of %d values differs", n)
		}
	}
}
