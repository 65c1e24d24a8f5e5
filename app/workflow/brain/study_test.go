package brain

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"weft/app/library"
	"weft/app/workflow"
	"weft/app/workflow/model"
	"weft/compute/significance"
	"weft/compute/task"
	"weft/internal/reference"
)

// shortScan returns the text of a scan of 80 samples. Its first four regions share a source of the given strength,
// and all its regions share another.
func shortScan(seed task.Seed, local, global float64) string {
	var text strings.Builder
	random := seed.Rand()
	for range 80 {
		ofFour, ofAll := local*random.NormFloat64(), global*random.NormFloat64()
		cells := make([]string, testRegions)
		for region := range cells {
			value := random.NormFloat64() + ofAll
			if region < 4 {
				value += ofFour
			}
			cells[region] = fmt.Sprintf("%.4f", value)
		}
		text.WriteString(strings.Join(cells, "\t") + "\n")
	}
	return text.String()
}

// twoSystems is an atlas in which the first four regions are a system.
func twoSystems() string {
	atlas := "name,network,x,y,z\n"
	for region := range testRegions {
		atlas += fmt.Sprintf("R%d,%s,%d,0,10\n", region, []string{"Default", "Visual"}[min(region/4, 1)], 10*region-45)
	}
	return atlas
}

func testOf(t *testing.T, s summary, measure string) model.TestSummary {
	t.Helper()
	at := slices.IndexFunc(s.Study.Tests, func(test model.TestSummary) bool { return test.Measure == measure })
	if at < 0 {
		t.Fatalf("there is no test of %s in %+v", measure, s.Study)
	}
	return s.Study.Tests[at]
}

func hasEffectInAnyFamily(s summary) bool {
	return slices.ContainsFunc(
		s.Study.Families,
		func(f familySummary) bool { return f.CorrectedP <= significance.Level },
	)
}

func TestTwoFactorsAreTestedForTheirInteractionByDefault(t *testing.T) {
	t.Parallel()
	files := folder{"atlas.csv": twoSystems(), "participants.tsv": "participant_id\tgroup\n"}
	for subject := range 16 {
		isPatient := subject%2 == 1
		files["participants.tsv"] += fmt.Sprintf("sub-%d\t%s\n", subject, []string{"control", "patient"}[subject%2])
		for session, name := range []string{"pre", "post"} {
			local := 0.5
			if isPatient && name == "post" {
				local = 1.2
			}
			files[fmt.Sprintf("sub-%d_ses-%s.tsv", subject, name)] = shortScan(task.Seed(2*subject+session), local, 0)
		}
	}
	c := files.open(t)
	s := summaryOf(t, c)
	planted, other := testOf(t, s, "system:Default/Default"), testOf(t, s, "system:Visual/Visual")
	// The correlations are 0.25/1.25 and 1.44/2.44.
	want := jsonFloat(math.Atanh(1.44/2.44) - math.Atanh(0.2))
	if planted.Low > want || planted.High < want || planted.CorrectedP > 0.01 || other.CorrectedP <= 0.05 {
		t.Errorf("got %+v and %+v, want the estimate %v", planted, other, want)
	}
	wantText(t, panel(t, "effect", c), "“group × session”", "post minus pre",
		"need 40 subjects or more")
	wantText(t, panel(t, "edges", c), "In a component of 6 edges",
		"post minus pre, is higher in patient than in control")
	wantText(t, panel(t, "design", c), "“group” (between subjects) and “session” (within subjects) in 16 subjects")

	withoutEdges := with(t, c, "edge-permutations=0")
	fewer := summaryOf(t, withoutEdges).Study
	if len(fewer.Families) != len(s.Study.Families)-1 || len(fewer.Components) > 0 {
		t.Errorf("without the edges, got the families %+v and the components %+v", fewer.Families, fewer.Components)
	}
	wantText(t, panel(t, "effect", withoutEdges), "“group × session”")
	wantText(t, panel(t, "edges", withoutEdges), "Single edges are not tested")
}

// sitedStudy has two sites that differ in connectivity and in their fraction of patients.
func sitedStudy(seed task.Seed, effect float64) folder {
	files := folder{"atlas.csv": twoSystems(), "participants.tsv": "participant_id\tgroup\tsite\tscanner\n"}
	for subject := range 32 {
		site := subject / 16
		group, local := "control", 0.6
		if subject%16 < 4+8*site {
			group, local = "patient", local+effect
		}
		files["participants.tsv"] += fmt.Sprintf("sub-%d\t%s\t%c\t%s scanner\n", subject, group, "AB"[site], group)
		files[fmt.Sprintf("sub-%d.tsv", subject)] = shortScan(seed.At(subject), local, 0.3+0.5*float64(site))
	}
	return files
}

func TestTheVerdictOverAllFamiliesHoldsItsLevelWithConfoundedSites(t *testing.T) {
	t.Parallel()
	if os.Getenv("WEFT_LONG_TESTS") == "" {
		t.Skip("this is a long test")
	}
	const studies = 100
	for _, c := range []struct {
		name, settings string
		effect         float64
		least, most    float64
	}{
		{name: "no effect", most: 0.1},
		{name: "no effect, not adjusted", settings: "adjust=none", least: 0.3, most: 1},
		{name: "an effect", effect: 0.4, least: 0.9, most: 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			found := 0.0
			for i := range studies {
				study := sitedStudy(task.Seed(i).For(c.name), c.effect).open(t)
				if hasEffectInAnyFamily(summaryOf(t, with(t, study, c.settings))) {
					found++
				}
			}
			rate := found / studies
			t.Logf("an effect is found in %.0f%% of %d studies", 100*rate, studies)
			if rate < c.least || rate > c.most {
				t.Errorf("want %v to %v", c.least, c.most)
			}
		})
	}
}

func TestADesignThatCannotBeEstimatedNamesItsColumns(t *testing.T) {
	t.Parallel()
	c := with(t, sitedStudy(1, 0).open(t), "effect=group adjust=site,scanner")
	_, err := new(workflow.Cache).Summarise(t.Context(), Workflow, c)
	wantError(t, err, "group")
	wantError(t, err, "scanner")
}

// withPresets returns the configuration of a data set of the library.
func withPresets(t *testing.T, inputs []*library.Input, presets []library.Preset) workflow.Config {
	t.Helper()
	c := workflow.Config{Inputs: inputs}
	for _, preset := range presets {
		c = with(t, c, preset.Key+"="+preset.Text)
	}
	return c
}

func TestEveryPanelOfAStudyWorksWithoutAnEffect(t *testing.T) {
	t.Parallel()
	files := folder{"events.tsv": eventsText()}
	for subject := range 8 {
		jumping := func(region, sample int, own, shared float64) float64 {
			if sample == 100 && subject%2 == 0 {
				return 40 * own
			}
			return switching(region/2, sample, own, shared)
		}
		files[fmt.Sprintf("sub-%d.tsv", subject)] = scanText(subject, jumping)
	}
	for _, across := range []string{"time", "shared-time"} {
		h := harness(t, with(t, files.open(t), quickSettings+"tr=2 nulls=2 across="+across))
		for _, p := range Workflow.PanelsFor(h.Config) {
			if p.Requires == nil && h.Panel(p.Name).Finding == "" {
				t.Errorf("%s has no finding across %s", p.Name, across)
			}
		}
	}
}

func TestAHyperedgeAcrossSharedTimeFollowsItsTask(t *testing.T) {
	t.Parallel()
	files := folder{"events.tsv": eventsText()}
	eightSwitch := func(region, sample int, own, shared float64) float64 {
		return switching(region/2, sample, own, shared)
	}
	for subject := range 16 {
		files[fmt.Sprintf("sub-%d.tsv", subject)] = scanText(subject, eightSwitch)
	}
	c := with(t, files.open(t), quickSettings+"tr=2 across=shared-time study-gamma=0.5")
	hyperedges := summaryOf(t, c).Study.Hyperedges
	if len(hyperedges) != 1 || hyperedges[0].Edges != 28 || hyperedges[0].Replication < 0.9 {
		t.Fatalf("got %+v, want the 28 edges among 8 regions", hyperedges)
	}
	wantText(t, panel(t, "tasks", c), "replicates in held-out subjects for 1 of 1",
		"Hyperedge 1 is higher during “task”")
}

// The reference values were computed with NumPy from the same files.
func TestABIDEGoesFromTheLibraryToTheHyperedgeThatDiffers(t *testing.T) {
	if os.Getenv("WEFT_LONG_TESTS") == "" {
		t.Skip("this is a long test")
	}
	t.Setenv("WEFT_CACHE", t.TempDir())
	abide, err := library.Named("abide-871")
	if err != nil {
		t.Fatal(err)
	}
	if err := abide.Fetch(t.Context(), reference.Path(t, ".")); err != nil {
		t.Fatal(err)
	}
	s := summaryOf(t, withPresets(t, abide.Inputs, abide.Presets))
	mean := testOf(t, s, "mean_connectivity")
	if s.Study.Subjects != 762 || s.Study.Regions != 110 || mean.DF != 738 ||
		math.Abs(float64(mean.Estimate)-0.030389) > 1e-6 || math.Abs(float64(mean.T)-3.876018) > 1e-5 {
		t.Errorf("got %+v in %d subjects", mean, s.Study.Subjects)
	}
	var differing []string
	for i, hyperedge := range s.Study.Hyperedges {
		test := testOf(t, s, fmt.Sprint("hyperedge:", i+1))
		if test.CorrectedP > significance.Level {
			continue
		}
		differing = append(differing, strings.Join(hyperedge.Hubs, " "))
		if math.Abs(float64(hyperedge.Edges)-780) > 20 || math.Abs(float64(test.T)+4.4) > 0.1 {
			t.Errorf("got %+v with %+v", hyperedge, test)
		}
	}
	if len(differing) != 1 || !strings.Contains(differing[0], "Caudate") ||
		!strings.Contains(differing[0], "Thalamus") {
		t.Errorf("the hyperedges that differ have the hubs %q", differing)
	}
}
