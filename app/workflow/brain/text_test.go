package brain

import (
	"fmt"
	"strings"
	"testing"

	"weft/app/workflow"
	"weft/compute/coevolution"
)

func wantNoText(t *testing.T, result *workflow.Result, unwanted string) {
	t.Helper()
	if text := fmt.Sprintln(result.Answer(), result.Caption, result.Notes); strings.Contains(text, unwanted) {
		t.Errorf("%q is in: %s", unwanted, text)
	}
}

func noise(_, _ int, own, _ float64) float64 { return own }

// twoGroups has other people in each group, and hyperedges only in the second.
func twoGroups() folder {
	files := folder{}
	for subject := 1; subject <= 5; subject++ {
		files[fmt.Sprintf("controls/s%d.tsv", subject)] = scanText(subject, noise)
		files[fmt.Sprintf("patients/s%d.tsv", 10+subject)] = scanText(10+subject, switching)
	}
	return files
}

const strictSettings = quickSettings + "nulls=0 threshold=fixed fixed-r=0.9 "

func TestTheExplorerOpensOnAScanThatHasHyperedges(t *testing.T) {
	t.Parallel()
	c := with(t, twoGroups().open(t), strictSettings)
	wantText(t, panel(t, "explorer", c), "in the scan of s11, patients")
	wantText(t, panel(t, "explorer", with(t, c, "show-scan=2")), "The scan of s2, controls has no hyperedge, but "+
		"others in the study have some")
}

func TestOnlyPairedSubjectsAreSaidToBeJoined(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"conditions", "region-contrast"} {
		wantNoText(t, panel(t, name, with(t, twoGroups().open(t), strictSettings)), "lines join")
		wantText(t, panel(t, name, with(t, eightSubjects().open(t), strictSettings)), "lines join")
	}
}

func TestAConditionWithoutAPeakIsNotUndefined(t *testing.T) {
	t.Parallel()
	level := sweepScores{Data: []coevolution.Scores{{0, 1}, {0, 1}}}
	peaked := sweepScores{Data: []coevolution.Scores{{0, 1}, {0, 2}}}
	b := robustness{
		parameterSweep: parameterSweep{noun: "threshold", values: []float64{0.8, 0.9}},
		sweeps:         []sweepScores{level, peaked},
	}
	b.conditions = []string{"rest", "task"}
	b.scans = []scanInfo{{condition: "rest"}, {condition: "task"}}
	const want = "Hyperedges are most numerous where the threshold is 0.9, in the conditions where that is defined.\n" +
		"  rest: Most hyperedges at no peak\n  task: Most hyperedges at 0.9"
	if got := (workflow.View{Finding: b.peaksInWords(), Numbers: b.numbers()}).Answer(); got != want {
		t.Error(got)
	}
}

func TestACovariateThatDoesNotVaryIsNotDrawn(t *testing.T) {
	t.Parallel()
	result := panel(t, "covariate", with(t, twoGroups().open(t), quickSettings+"nulls=1"))
	wantText(t, result, "a number that varies among them", "participants.tsv")
	if result.HasFigure() {
		t.Error("there is a figure")
	}
}

func TestOneScanWithEventsSaysWhatIsWhat(t *testing.T) {
	t.Parallel()
	events := strings.Replace(eventsText(), "rest", "Rest.", 1)
	header := "10\t20\t30\t40\t50\t60\t70\t80\t90\t100\n"
	files := folder{
		"scan.1D":    "#" + strings.ReplaceAll(header, "\t", "\t#") + scanText(1, switching),
		"events.tsv": events,
	}
	c := with(t, files.open(t), strictSettings+"tr=2")
	explorer := panel(t, "explorer", c)
	wantText(t, explorer,
		"in Rest.:", "The events come from events.tsv", "Events: The names of the columns")
	wantNoText(t, explorer, "in rest")
	wantText(t, panel(t, "conditions", c), "several subjects, and an effect to test")
	wantText(t, panel(t, "degree", c), "not a statistical test", "Without an atlas")
}

func TestATestThatIsStillDrawingGivesNoVerdict(t *testing.T) {
	t.Parallel()
	joined := func(_, sample int, own, shared float64) float64 { return switching(0, sample, own, shared) }
	c := with(t, folder{"scan.txt": scanText(1, joined)}.open(t), quickSettings)
	test := resultOf(t, nullTestStep, c)
	if got := test.verdictInWords(); !strings.HasPrefix(got, "The edges co-evolve") {
		t.Errorf("the finished test says: %s", got)
	}
	test.test.Results[0].Draws = test.test.Results[0].Draws[:12] // Its p is now 1/13.
	if got := test.verdictInWords(); !strings.Contains(got, "no verdict yet") || test.verdictNotes() != nil {
		t.Errorf("the unfinished test says: %s %v", got, test.verdictNotes())
	}
}
