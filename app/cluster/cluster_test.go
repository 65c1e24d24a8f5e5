package cluster

import (
	"os/exec"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"weft/app/workflow"
	"weft/compute/task"
)

func TestAQuotedTextReachesAShellUnchanged(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	for _, text := range []string{"", "Zoë's data", "$(echo x) `echo y` $HOME * \\ \"", "a\n#SBATCH --mem=1", "'''"} {
		printed, err := exec.CommandContext(t.Context(), "sh", "-c", "printf %s "+quote(text)).Output()
		if err != nil || string(printed) != text {
			t.Errorf("%q became %q: %v", text, printed, err)
		}
	}
}

func TestAPlanDividesTheSharedWork(t *testing.T) {
	t.Parallel()
	works := []workflow.Work{
		{Cost: task.Cost{Seconds: 48_000, Bytes: 1 << 29}, Items: 4000, ResultBytes: 3 << 30},
		{Cost: task.Cost{Seconds: 2400}},
	}
	plan := newPlan(works, studySize{}, 0)
	// A part has 48,000 / 10 / 4 s of work, and one item more. The join has 2,400 / 4 s besides.
	got := []string{plan.Part.SlurmTime(), plan.Part.SlurmMemory(), plan.Join.SlurmTime(), plan.Join.SlurmMemory()}
	if plan.Parts != 10 || strings.Join(got, " ") != "0-01:16:00 2G 0-01:46:00 8G" {
		t.Errorf("got %d parts with %v", plan.Parts, got)
	}
	if text := (Limits{Time: 49*time.Hour + time.Second}).SlurmTime(); text != "2-01:01:00" {
		t.Errorf("49 hours are written as %s", text)
	}
}

func TestThePartsOfAnyPlanHaveTimeForAllTheirWork(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		work := workflow.Work{Items: rapid.IntRange(1, 100_000).Draw(t, "items")}
		work.Seconds = rapid.Float64Range(0, 1e8).Draw(t, "seconds")
		plan := newPlan([]workflow.Work{work}, studySize{}, 0)
		offered := plan.Part.Time.Seconds() * Cores * float64(plan.Parts)
		if plan.Parts < 1 || plan.Parts > min(MaxParts, work.Items) || offered < 2*work.Seconds {
			t.Fatalf("got %+v", plan)
		}
	})
}
