package brain

import (
	"fmt"

	"weft/app/workflow"
	"weft/app/workflow/hypergraph"
	"weft/app/workflow/model"
	"weft/compute/population"
	"weft/compute/task"
)

// studyHyperedges are the hyperedges of a whole study.
type studyHyperedges struct {
	// Shared has only its Partition if they were found across people.
	population.Shared
	// FoundIn counts the subjects in whom they were found.
	FoundIn int
	// Covariates names the columns whose effects were removed first.
	Covariates []string
	// Timing is set only if they were found across shared time.
	Timing sharedTiming
}

const studyHyperedgesLabel = "Hyperedges of the study"

// studyHyperedgesStep finds the hyperedges across people or across shared time. It does not read the effect of the
// model, so that the effect can be tested on them.
var studyHyperedgesStep = workflow.NewStep("brain.studyHyperedges", func(r *workflow.Run) (studyHyperedges, error) {
	d, err := datasetStep.Get(r)
	if err != nil {
		return studyHyperedges{}, err
	}
	return workflow.Persist(r, "hyperedges", func() (studyHyperedges, error) {
		options := population.Options{
			Gamma: studyGammaSetting.Get(r),
			Rule:  hypergraph.Rule(r),
			Seed:  workflow.RandomStream(r, seedSetting, "study hyperedges"),
		}
		if d.across == acrossSharedTime {
			return d.hyperedgesAcrossSharedTime(r, options)
		}
		return d.hyperedgesAcrossPeople(r, options)
	})
})

func (d dataset) hyperedgesAcrossPeople(r *workflow.Run, options population.Options) (h studyHyperedges, err error) {
	covariates, err := d.columns.Covariates(r)
	if err != nil {
		return h, err
	}
	subjects, nuisance := d.columns.Model(covariates).Nuisance()
	if len(subjects) < population.MinSubjects {
		return h, settingError(model.Adjust, fmt.Errorf(
			"hyperedges across people need %d subjects or more, and only %d have a value of every covariate",
			population.MinSubjects, len(subjects)))
	}
	cost := population.PeopleCost(len(d.regions), len(subjects), options, task.Workers(r.Context()))
	if err := r.CheckCost(studyHyperedgesLabel, cost); err != nil {
		return h, err
	}
	w, err := wholeScansStep.Get(r)
	if err != nil {
		return h, err
	}
	connectivity := make([][]float64, len(subjects))
	for k, subject := range subjects {
		connectivity[k] = w.meanOf(subject.Observations)
	}
	h.FoundIn = len(subjects)
	for _, column := range covariates {
		if column.Varies() {
			h.Covariates = append(h.Covariates, column.Name)
		}
	}
	h.Partition, err = population.AcrossPeople(
		task.Named(r.Context(), studyHyperedgesLabel),
		connectivity,
		nuisance,
		options,
	)
	return h, err
}
