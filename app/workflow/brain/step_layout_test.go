package brain

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"weft/app/library"
	"weft/app/workflow"
	"weft/compute/task"
	"weft/internal/imagetest"
	"weft/plots"
)

// noiseTable returns a scan of so many regions as comma-separated text. The header may be nil.
func noiseTable(header []string, regions int) string {
	var lines []string
	if header != nil {
		lines = append(lines, strings.Join(header, ","))
	}
	random := task.Seed(1).Rand()
	for range regions + 20 {
		cells := make([]string, regions)
		for i := range cells {
			cells[i] = fmt.Sprintf("%.3f", random.NormFloat64())
		}
		lines = append(lines, strings.Join(cells, ","))
	}
	return strings.Join(lines, "\n") + "\n"
}

func layoutOf(t *testing.T, c workflow.Config) regionLayout {
	t.Helper()
	return resultOf(t, layoutStep, c)
}

func originalNames(t *testing.T, atlas string) []string {
	t.Helper()
	entry, err := library.Named(atlas)
	if err != nil {
		t.Fatal(err)
	}
	return entry.Inputs[0].OriginalNames()
}

func layoutOfHeader(t *testing.T, header []string) regionLayout {
	t.Helper()
	return layoutOf(t, folder{"scan.csv": noiseTable(header, len(header))}.open(t))
}

func TestABIDEsCodesPlaceItsRegionsAndGiveApproximateSystems(t *testing.T) {
	t.Parallel()
	// ABIDE's files have a further column, 3455, which is no region of the atlas.
	codes := slices.Insert(originalNames(t, "abide110"), 82, "3455")
	text := strings.ReplaceAll(noiseTable(nil, len(codes)), ",", "\t")
	c := folder{"a.1D": "#" + strings.Join(codes, "\t#") + "\n" + text}.open(t)
	l := layoutOf(t, c)
	for name, want := range map[string]string{
		"Caudate L": "Subcortical", "Occipital Pole R": "Visual", "Postcentral Gyrus L": "Somatomotor",
		"Temporal Pole L": "Limbic", "Cingulate Gyrus posterior division R": "Default", "3455": noSystem,
	} {
		if region := slices.Index(l.names, name); region < 0 || l.systems[region] != want {
			t.Errorf("%s is region %d, and should be in the system %s", name, region, want)
		}
	}
	if !l.systemsAreApproximate || !strings.Contains(fmt.Sprint(l.notes), "cannot place on the brain: 3455") {
		t.Errorf("got the notes %v", l.notes)
	}
	structures := l.placed().structures
	if len(structures) != 8 || structures[0] != (plots.Structure{Name: "Thalamus", Left: 0, Right: 7}) {
		t.Errorf("the regions off the cortex are %v", structures)
	}
	if l := layoutOf(t, with(t, c, "atlas=none")); l.coordinates != nil || l.systems != nil {
		t.Error("the atlas cannot be turned off")
	}
}

func TestSchaefersNamesPlaceRegionsInAnyOrder(t *testing.T) {
	t.Parallel()
	names := originalNames(t, "schaefer100")[:100]
	slices.Reverse(names)
	l := layoutOfHeader(t, names)
	if !strings.Contains(l.names[99], "LH_Vis_1") || l.coordinates[99][0] > 0 || l.systems[99] != "Visual" ||
		l.systemsAreApproximate || l.placed().structures != nil {
		t.Errorf("the last region is %s, at %v; off the cortex are %v",
			l.names[99], l.coordinates[99], l.placed().structures)
	}
	// A size that is not built in reuses the names for other parcels, so only the networks hold.
	l = layoutOfHeader(t, append(names, "7Networks_LH_Vis_10"))
	if l.coordinates != nil || l.systems[100] != "Visual" {
		t.Errorf("got the coordinates %v and the systems %v", l.coordinates, l.systems)
	}
}

func TestNoAtlasIsRecognisedBySizeOrByPlainNumbers(t *testing.T) {
	t.Parallel()
	var header []string
	for region := range 116 {
		header = append(header, fmt.Sprint("ROI_", region+1))
	}
	if l := layoutOfHeader(t, header); l.coordinates != nil || l.systems != nil {
		t.Errorf("got the notes %v", l.notes)
	}
}

func TestAPipelinesLabelsAndImageNameAndPlaceTheRegions(t *testing.T) {
	t.Parallel()
	const scan = "sub-01/func/sub-01_task-rest_space-MNI152NLin6Asym_seg-Mine_stat-mean_timeseries.tsv"
	stripes := imagetest.NIfTI(1, 0, func(x float64, _ int) float64 {
		if math.Abs(x) > 60 {
			return 0
		}
		return 20 + 10*math.Round(x/48)
	})
	files := folder{
		scan: strings.ReplaceAll(noiseTable([]string{"east", "west", "middle"}, 3), ",", "\t"),
		"atlases/atlas-Mine/atlas-Mine_dseg.tsv": "index\tlabel\tnetwork_label\n" +
			"10\twest\tVis\n20\tmiddle\tn/a\n30\teast\tDefault\n",
	}
	l := layoutOf(t, files.open(t))
	if !slices.Equal(l.systems, []string{"Default", "Visual", noSystem}) || l.coordinates != nil {
		t.Errorf("got the systems %v", l.systems)
	}
	files["atlases/atlas-Mine/atlas-Mine_space-MNI152NLin6Asym_dseg.nii"] = stripes
	c := files.open(t)
	if skipped := new(workflow.Cache).FileUse(t.Context(), Workflow, c).Skipped; len(skipped) > 0 {
		t.Errorf("a project would lose %v", skipped)
	}
	l = layoutOf(t, c)
	if l.coordinates == nil ||
		!(l.coordinates[1][0] < l.coordinates[2][0] && l.coordinates[2][0] < l.coordinates[0][0]) {
		t.Errorf("got the coordinates %v", l.coordinates)
	}
}

func TestCoordinatesAloneDivideTheCortexOnlyIfTheyCoverIt(t *testing.T) {
	t.Parallel()
	schaefer := layoutOfHeader(t, originalNames(t, "schaefer100"))
	for regions, want := range map[int]string{116: "approximate borders", 9: "with a disc"} {
		atlas := "x,y,z\n"
		for _, at := range schaefer.coordinates[:regions] {
			atlas += fmt.Sprintf("%v,%v,%v\n", at[0], at[1], at[2])
		}
		l := layoutOf(t, folder{"scan.csv": noiseTable(nil, regions), "atlas.csv": atlas}.open(t))
		agree := 0
		for region, system := range l.systems {
			if system == schaefer.systems[region] {
				agree++
			}
		}
		t.Logf("%d of %d approximate systems are the atlas' own", agree, regions)
		if !strings.Contains(l.mapCaption(), want) || agree < regions*85/100 {
			t.Errorf("%d of %d systems agree; the caption is %q", agree, regions, l.mapCaption())
		}
	}
}

func TestEdgesAreCountedByRegionAndByPairOfSystems(t *testing.T) {
	t.Parallel()
	l := regionLayout{names: []string{"a", "b", "c", "d"}, systems: []string{"Default", "Visual", "Default", "Default"}}
	edges := []int32{0, 1} // a–b and a–c
	if got := fmt.Sprint(l.edgeCounts(edges)); got != "[2 1 1 NaN]" {
		t.Errorf("the regions have %s edges", got)
	}
	if got := fmt.Sprintf("%.0f", l.percentBySystems(edges)); got != "[[NaN NaN] [33 33]]" {
		t.Errorf("the systems have %s percent", got)
	}
}
