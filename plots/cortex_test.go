package plots

import (
	"math"
	"testing"
)

func TestClearanceIsTheLargestSquareWithinARegion(t *testing.T) {
	t.Parallel()
	v := &cortexView{width: 70, height: 50}
	for y := range v.height {
		for x := range v.width {
			region := int16(2 + 1.9*math.Sin(float64(x+y)/15)*math.Cos(float64(x-2*y)/21))
			if math.Hypot(float64(x-35)/33, float64(y-25)/23) > 1 {
				region = offCortex
			}
			v.samples = append(v.samples, cortexSample{region: region})
		}
	}
	v.measureClearance()
	for at, sample := range v.samples {
		nearest := math.MaxInt
		for other := range v.samples {
			if v.samples[other].region != sample.region {
				dx, dy := at%v.width-other%v.width, at/v.width-other/v.width
				nearest = min(nearest, max(dx, -dx, dy, -dy))
			}
		}
		if sample.region != offCortex && int(sample.clearance) != nearest-1 {
			t.Fatalf("sample %d has a clearance of %d, and another region %d away", at, sample.clearance, nearest)
		}
	}
}
