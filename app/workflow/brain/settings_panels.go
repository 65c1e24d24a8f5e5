package brain

import (
	"weft/app/workflow"
	"weft/app/workflow/model"
	"weft/app/workflow/study"
	"weft/compute/glm"
)

// These settings choose what a panel shows.
var (
	shownScanSetting = &workflow.Text{
		SettingInfo: workflow.SettingInfo{
			Key: "show-scan", Name: "Recording",
			Help:         "The scan or recording whose hyperedges are shown",
			FileSpecific: true,
		},
		Accepts: "the number of a scan in use, from 1",
		Blank:   "the first with a hyperedge",
	}
	shownHyperedgeSetting = &workflow.Number[int]{
		SettingInfo: workflow.SettingInfo{
			Key: "show-hyperedge", Name: "Hyperedge", FileSpecific: true,
			Help: "The number of the hyperedge that is shown. Number 1 is the strongest",
		},
		Default: 1, Min: 1, Max: 1_000_000,
	}
	shownStudyHyperedgeSetting = newRowSetting("show-study-hyperedge", "Hyperedge")
	shownPairSetting           = newRowSetting("show-pair", "Pair of systems")
	shownRegionSetting         = newRowSetting("show-region", "Region")
	shownComponentSetting      = newRowSetting("show-component", "Component")
	studyGammaSetting          = &workflow.Number[float64]{
		SettingInfo: workflow.SettingInfo{
			Key: "study-gamma", Name: "Resolution γ", Scope: workflow.WithInput,
			Help: "Higher values give smaller hyperedges of the whole study",
		},
		Default: 1, Min: 0.01, Max: 20,
	}
	edgeThresholdSetting = &workflow.Number[float64]{
		SettingInfo: workflow.SettingInfo{
			Key: "edge-threshold", Name: "Threshold on |t|", Scope: workflow.WithInput,
			Help: "The |t| that an edge must reach to join a component of the network-based statistic",
		},
		Default: glm.DefaultThreshold, Min: 1, Max: 20,
	}
	edgePermutationsSetting = &workflow.Number[int]{
		SettingInfo: workflow.SettingInfo{
			Key: "edge-permutations", Name: "Permutations of edges", Scope: workflow.WithInput,
			Help: "The number of permutations in the network-based statistic. 0 skips that test, which is the slowest",
		},
		Default: glm.DefaultPermutations, Max: 100_000,
	}
	covariateSetting = &workflow.Text{
		SettingInfo: study.ImportSetting("covariate", "Covariate",
			"A numeric column of the table of participants, or head motion"),
		Accepts: "a numeric column of participants.tsv, motion, spikes or censored",
		Blank:   "the first",
	}
)

// newRowSetting returns a setting that picks an item of a panel's list.
func newRowSetting(key, name string) *workflow.Number[int] {
	return &workflow.Number[int]{
		SettingInfo: workflow.SettingInfo{
			Key: key, Name: name, FileSpecific: true,
			Help: "The number of the row that is shown. Auto shows the one with the smallest p",
		},
		Min: 1, Max: 1_000_000, Blank: "auto",
	}
}

// shownHyperedge returns the index, from 0, of the hyperedge that the user has chosen.
func shownHyperedge(r *workflow.Run) int { return shownHyperedgeSetting.Get(r) - 1 }

// chooseCondition returns the index of the condition that is shown, and the question that offers the others.
func (d dataset) chooseCondition(r *workflow.Run) (int, workflow.Question, error) {
	question := workflow.Question{Setting: model.Shown}
	for _, name := range d.conditionNames() {
		question.Options = append(question.Options, workflow.Option{Value: workflow.Value(name), Name: name})
	}
	chosen, err := question.Answer(model.Shown.Get(r), 0)
	return chosen, question, err
}
