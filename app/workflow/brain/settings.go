package brain

import (
	"fmt"

	"weft/app/workflow"
	"weft/app/workflow/hypergraph"
	"weft/app/workflow/model"
	"weft/app/workflow/study"
	"weft/compute/coevolution"
	"weft/compute/cohort"
	"weft/compute/scan"
	"weft/internal/notation"
)

// settingGroups arrange the settings in the tab's form.
var settingGroups = []workflow.Group{
	{Settings: []workflow.Setting{
		kindSetting, acrossSetting, trSetting, rateSetting, transformSetting, estimatorSetting, bandSetting,
		windowsSetting, windowSecondsSetting, subjectsSetting, seedSetting,
	}},
	{Title: "Tests", Settings: append([]workflow.Setting{nullsSetting}, model.Settings...)},
	{Title: "Windows", Settings: []workflow.Setting{overlapSetting, eventWindowsSetting, rhythmSetting}},
	{Title: "Cleaning the signals", Settings: []workflow.Setting{
		censorSetting, displacementLimitSetting, detrendSetting, filterLowSetting, filterHighSetting,
		confoundSetSetting, confoundColumnsSetting, normaliseSetting,
	}},
	{Title: "Coherence", Settings: []workflow.Setting{bandLowSetting, bandHighSetting, segmentSetting}},
	{Title: "Cross-links", Settings: append(
		[]workflow.Setting{groupingSetting, sizeSetting, hypergraph.Gamma, hypergraph.Runs},
		hypergraph.RuleSettings...,
	)},
	{Title: "Synthetic cohort", Settings: []workflow.Setting{blocksSetting, blockSamplesSetting, stageSetting}},
}

// settingError marks an error as one that changing a setting would correct.
func settingError(setting workflow.Setting, err error) error {
	return &workflow.SettingError{Setting: setting, Err: err}
}

// The windows and the edge weights.
var (
	estimatorSetting = &workflow.Choice[scan.Estimator]{
		SettingInfo: workflow.SettingInfo{
			Key: "estimator", Name: "Edge weight",
			Help: "The measure of connectivity between two signals in one window",
		},
		Alternatives: []workflow.Alternative[scan.Estimator]{
			{Value: workflow.AutomaticValue, Name: "Automatic", Meaning: scan.Coherence},
			{Value: "coherence", Name: "Coherence", Meaning: scan.Coherence},
			{Value: "pearson", Name: "Pearson correlation", Meaning: scan.Pearson},
			{Value: "wavelet", Name: "Wavelet coherence", Meaning: scan.Wavelet},
			{Value: "edge-series", Name: "Edge series, no windows", Meaning: scan.EdgeSeries},
		},
	}
	windowsSetting = &workflow.Number[int]{
		SettingInfo: workflow.SettingInfo{
			Key: "windows", Name: "Number of windows",
			Help: "The number of time windows, T. Auto is the paper’s 30, and short recordings use fewer",
		},
		Default: scan.Default().Windows, Min: scan.MinWindows, Max: 2000, Blank: "auto",
		Slider: workflow.Slider{Min: 8, Max: 60, Step: 1},
	}
	windowSecondsSetting = &workflow.Number[float64]{
		SettingInfo: study.ImportSetting("window-seconds", "Window, in seconds",
			"The length of each window. If you give it, it sets the number of windows"),
		Min: 0.01, Max: 100_000, Blank: "auto",
	}
	overlapSetting = &workflow.Number[float64]{
		SettingInfo: workflow.SettingInfo{
			Key: "overlap", Name: "Overlap, %",
			Help: "The percentage of each window that is shared with the next. Overlap makes the windows longer",
		},
		Max:    100 * scan.MaxOverlap,
		Slider: workflow.Slider{Max: 100 * scan.MaxOverlap, Step: 5},
	}
	eventWindowsSetting = &workflow.Choice[bool]{
		SettingInfo: study.ImportSetting("windows-from", "Windows are",
			"Event blocks need an events.tsv that is opened with the scans"),
		Alternatives: []workflow.Alternative[bool]{
			{Value: "equal", Name: "Equal in length"},
			{Value: "events", Name: "Event blocks", Meaning: true},
		},
	}
	rhythmSetting = &workflow.Choice[rhythmChoice]{
		SettingInfo: workflow.SettingInfo{
			Key: "rhythm", Name: "Shared rhythm", Scope: workflow.WithInput, NotInPaper: true,
			Help: "A rhythm or trend that all edges of a temporal network follow, such as day and night",
		},
		Alternatives: []workflow.Alternative[rhythmChoice]{
			{Value: "auto", Name: "Automatic", Meaning: rhythmAsNormalised},
			{Value: "remove", Name: "Remove", Meaning: removeRhythm},
			{Value: "keep", Name: "Keep", Meaning: keepRhythm},
		},
	}
)

// The hyperedges.
var (
	groupingSetting = hypergraph.NewMethod(hypergraph.Components)
	sizeSetting     = &workflow.Choice[coevolution.Size]{
		SettingInfo: workflow.SettingInfo{
			Key: "size", Name: "Hyperedge size",
			Help: "What the size of a hyperedge counts. The paper’s text and figures differ in this",
		},
		Alternatives: []workflow.Alternative[coevolution.Size]{
			{Value: "edges", Name: "Member edges", Meaning: coevolution.SizeInEdges},
			{Value: "cross-links", Name: "Positive cross-links", Meaning: coevolution.SizeInCrossLinks},
		},
	}
)

// The tests.
var (
	seedSetting  = workflow.NewSeed(1)
	nullsSetting = &workflow.Number[int]{
		SettingInfo: workflow.SettingInfo{
			Key: "nulls", Name: "Number of surrogates", NotInPaper: true,
			Help: fmt.Sprintf("The most surrogates from each null model. Auto is %d for one recording, which stops "+
				"once the verdict is settled. In a study it is %d each, or %d if the result is close",
				coevolution.SingleDraws, coevolution.GroupDraws, coevolution.CloseDraws),
		},
		Max: 10_000, Blank: "auto",
	}
	acrossSetting = &workflow.Choice[dimension]{
		SettingInfo: study.ImportSetting("across", "Hyperedges across",
			"What the edges of a hyperedge vary over. Time needs long scans, people needs many subjects, and shared "+
				"time needs one task or film for all"),
		Alternatives: []workflow.Alternative[dimension]{
			{Value: workflow.AutomaticValue, Name: "Automatic"},
			{Value: "time", Name: "Time, in each recording", Meaning: acrossTime},
			{Value: "people", Name: "People", Meaning: acrossPeople},
			{Value: "shared-time", Name: "Time shared by subjects", Meaning: acrossSharedTime},
		},
	}
)

// The synthetic cohort.
var (
	subjectsSetting = &workflow.Number[int]{
		SettingInfo: workflow.SettingInfo{
			Key: "subjects", Name: "Subjects",
			Help:  "The number of synthetic subjects. Each is scanned at four stages of learning",
			Scope: workflow.WithoutInput,
		},
		Default: cohort.Paper().Subjects, Min: 1, Max: 200,
		Slider: workflow.Slider{Min: 1, Max: 40, Step: 1},
	}
	blocksSetting = &workflow.Number[int]{
		SettingInfo: workflow.SettingInfo{
			Key: "blocks", Name: "Task blocks",
			Help:  "The number of task blocks in each synthetic scan",
			Scope: workflow.WithoutInput,
		},
		Default: cohort.Paper().Blocks, Min: 8, Max: 120,
	}
	blockSamplesSetting = &workflow.Number[int]{
		SettingInfo: workflow.SettingInfo{
			Key: "block-samples", Name: "Samples in a block",
			Help:  "The number of samples in each task block. They are two seconds apart",
			Scope: workflow.WithoutInput, NotInPaper: true,
		},
		Default: cohort.Paper().Samples, Min: 20, Max: 256,
	}
	stageSetting = &workflow.Choice[string]{
		SettingInfo: workflow.SettingInfo{
			Key: "stage", Name: "Stage of learning",
			Help:  "The stage whose hypergraph degrees are drawn on the brain",
			Scope: workflow.WithoutInput,
		},
		Alternatives: stageAlternatives(),
	}
)

// stageAlternatives lists the stages of learning. The early stage comes first, and so is the default,
// because it is the one that the paper maps.
func stageAlternatives() []workflow.Alternative[string] {
	var stages []workflow.Alternative[string]
	for _, name := range cohort.Stages() {
		stages = append(stages, workflow.Alternative[string]{
			Value: workflow.Value(name), Name: notation.Capital(name), Meaning: name,
		})
	}
	stages[0], stages[1] = stages[1], stages[0]
	return stages
}
