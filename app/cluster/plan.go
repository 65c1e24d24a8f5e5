package cluster

import (
	"fmt"
	"math"
	"time"

	"weft/app/workflow"
	"weft/internal/notation"
)

const (
	// Cores is the number that each job asks for. Small jobs wait least in a queue.
	Cores = 4
	// MaxParts is the largest job array that Slurm takes by default.
	MaxParts = 1000
	// partTime is how long a part should run. Parts run longer where there would otherwise be too many.
	partTime = 20 * time.Minute
)

// Plan is the forecast of a job, and what it asks of Slurm.
type Plan struct {
	Parts int
	// Shared is the processor time of the work that the parts share, and Joined that of the rest.
	Shared, Joined time.Duration
	// Part and Join are the limits of one task of the array, and of the job that joins them.
	Part, Join Limits
}

// Limits are the time and memory that a job may use.
type Limits struct {
	Time  time.Duration
	Bytes int64
}

// studySize is what a job's start costs, before any of its work.
type studySize struct {
	inputs int
	// bytes is the size of the files, and memory is what the table of the study takes.
	bytes, memory int64
}

// newPlan divides some work into a number of parts, or for 0 into as many as suit it.
func newPlan(works []workflow.Work, study studySize, parts int) Plan {
	const (
		secondsPerInput = 0.02  // to find a file and its entries in the store, on a shared disk
		bytesPerSecond  = 100e6 // at which the join checks the files
	)
	var shared, joined, longestItem float64
	var peak, results int64
	mostItems := 1
	for _, work := range works {
		peak = max(peak, work.Bytes)
		results += work.ResultBytes
		if work.Items == 0 {
			joined += work.Seconds
			continue
		}
		shared += work.Seconds
		longestItem = max(longestItem, work.Seconds/float64(work.Items))
		mostItems = max(mostItems, work.Items)
	}
	if parts == 0 {
		wanted := math.Ceil(shared / Cores / partTime.Seconds())
		parts = int(max(1, min(wanted, float64(mostItems), MaxParts)))
	}
	start := secondsPerInput * float64(study.inputs)
	share := shared/float64(parts)/Cores + longestItem
	// The join has time to make up for one lost part.
	join := start + float64(study.bytes)/bytesPerSecond + joined/Cores + share
	return Plan{
		Parts:  parts,
		Shared: workflow.Duration(shared),
		Joined: workflow.Duration(joined),
		Part:   limitsFor(start+share, study.memory+peak),
		Join:   limitsFor(join, study.memory+peak+results),
	}
}

// limitsFor adds a margin to a forecast, which is only good to a factor of two, and for another computer.
func limitsFor(seconds float64, bytes int64) Limits {
	const leastTime, leastBytes = 15 * time.Minute, 1 << 30
	return Limits{Time: leastTime + workflow.Duration(3*seconds), Bytes: leastBytes + 2*bytes}
}

// SlurmTime returns the time as Slurm reads it, in days, hours and minutes.
func (l Limits) SlurmTime() string {
	minutes := int(math.Ceil(l.Time.Minutes()))
	return fmt.Sprintf("%d-%02d:%02d:00", minutes/(24*60), minutes/60%24, minutes%60)
}

// SlurmMemory returns the memory as Slurm reads it, in whole gibibytes.
func (l Limits) SlurmMemory() string { return fmt.Sprintf("%dG", l.gibibytes()) }

func (l Limits) gibibytes() int64 { return (l.Bytes + 1<<30 - 1) >> 30 }

func (l Limits) String() string {
	return fmt.Sprintf("%d cores and %d GB for at most %s", Cores, l.gibibytes(), workflow.FormatRoughly(l.Time))
}

// Sentences describe the plan.
func (p Plan) Sentences() []string {
	return []string{
		fmt.Sprintf("The work would take one core about %s. The job array has %s.",
			workflow.FormatRoughly(p.Shared+p.Joined), notation.Count(p.Parts, "part")),
		fmt.Sprintf("Each part asks for %v.", p.Part),
		fmt.Sprintf("The job that joins the parts asks for %v.", p.Join),
	}
}
