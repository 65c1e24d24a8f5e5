package brain

import (
	"math"
	"slices"

	"weft/app/workflow"
	"weft/compute/coevolution"
	"weft/compute/note"
)

type jsonFloat = workflow.JSONFloat

// summary is the content of results.json.
type summary struct {
	Data        string              `json:"data"`
	Study       studySummary        `json:"study"`
	Scans       []scanSummary       `json:"scans"`
	Groups      []groupSummary      `json:"groups"`
	Comparisons []comparisonSummary `json:"comparisons"`
	// SetAside says which scans could not be used, and why.
	SetAside []string `json:"set_aside"`
	Checks   []string `json:"checks"`
}

type scanSummary struct {
	Name             string    `json:"name"`
	Subject          string    `json:"subject"`
	Condition        *string   `json:"condition"`
	Regions          int       `json:"regions"`
	Windows          int       `json:"windows"`
	Threshold        jsonFloat `json:"threshold"`
	CrossLinks       int64     `json:"cross_links"`
	Strength         jsonFloat `json:"strength"`
	Hyperedges       *int      `json:"hyperedges"`
	LargestHyperedge *int64    `json:"largest_hyperedge"`
	Modularity       jsonFloat `json:"modularity"`
	// Samples is how many are analysed, after so many were Censored. CensoredStrength is ν if any was.
	Samples          int       `json:"samples"`
	Censored         int       `json:"censored_samples"`
	CensoredStrength jsonFloat `json:"censored_strength"`
	// Motion is the mean framewise displacement.
	Motion jsonFloat `json:"motion"`
	P      jsonFloat `json:"p"`
	// SignificantHyperedges is nil unless the scan has the nulls that the explorer would draw for it.
	SignificantHyperedges *int      `json:"significant_hyperedges"`
	StaticShare           jsonFloat `json:"static_share"`
	Nulls                 byNull    `json:"nulls"`
}

type groupSummary struct {
	Condition   *string   `json:"condition"`
	Subjects    int       `json:"subjects"`
	Strength    jsonFloat `json:"strength"`
	P           jsonFloat `json:"p"`
	StaticShare jsonFloat `json:"static_share"`
	Nulls       byNull    `json:"nulls"`
}

type byNull struct {
	Shuffle     nullSummary `json:"shuffle"`
	Independent nullSummary `json:"independent"`
	Stationary  nullSummary `json:"stationary"`
	Shift       nullSummary `json:"shift"`
	Swap        nullSummary `json:"swap"`
}

type nullSummary struct {
	Mean jsonFloat `json:"mean"`
	P    jsonFloat `json:"p"`
	// Surrogates is the number that one scan got.
	Surrogates int `json:"surrogates"`
}

// eachNull summarises every null model, with the numbers of surrogates in a test.
func eachNull(test coevolution.Result, of func(coevolution.NullModel) (mean, p float64)) byNull {
	one := func(model coevolution.NullModel) nullSummary {
		mean, p := of(model)
		return nullSummary{Mean: jsonFloat(mean), P: jsonFloat(p), Surrogates: len(test.Nulls(model))}
	}
	return byNull{
		Shuffle:     one(coevolution.Shuffle),
		Independent: one(coevolution.Independent),
		Stationary:  one(coevolution.Stationary),
		Shift:       one(coevolution.Shift),
		Swap:        one(coevolution.Swap),
	}
}

func nilIfEmpty(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func summarise(r *workflow.Run) (summary, error) {
	results, err := studyResultsOf(r)
	if err != nil {
		return summary{}, err
	}
	// The lists are not nil, so that an empty one is written as [] and not as null.
	s := summary{
		Data:        results.origin.String(),
		Study:       results.summary(),
		Scans:       []scanSummary{},
		Groups:      []groupSummary{},
		Comparisons: []comparisonSummary{},
		SetAside:    []string{},
		Checks:      note.Texts(slices.Concat(results.model.Notes, results.notes)),
	}
	for _, e := range results.exclusions {
		s.SetAside = append(s.SetAside, e.String())
	}
	if results.across != acrossTime {
		return s, nil
	}
	t, err := nullTestStep.Get(r)
	if err != nil {
		return s, err
	}
	s.Checks = note.Texts(slices.Concat(t.verdictNotes(), results.model.Notes, t.notes))
	for i := range t.results {
		s.Scans = append(s.Scans, t.summariseScan(r, i))
	}
	if len(t.results) > 1 {
		for _, verdict := range t.test.Verdicts() {
			s.Groups = append(s.Groups, t.summariseGroup(verdict))
		}
	}
	for _, test := range results.scores.All() {
		s.Comparisons = append(s.Comparisons, summariseComparison(results.scores, test))
	}
	return s, nil
}

func (t nullTest) summariseScan(r *workflow.Run, i int) scanSummary {
	info := t.scans[i]
	result := t.results[i]
	test := t.testOf(i)
	s := scanSummary{
		Name:             info.name,
		Subject:          info.subject,
		Condition:        nilIfEmpty(info.condition),
		Regions:          len(t.regions),
		Windows:          t.windows.Windows,
		Threshold:        jsonFloat(result.Threshold),
		CrossLinks:       result.Totals.Links,
		Strength:         jsonFloat(result.Totals.Strength),
		Modularity:       jsonFloat(result.Modularity),
		Samples:          t.samples,
		Censored:         info.mask.Censored(),
		CensoredStrength: jsonFloat(math.NaN()),
		Motion:           jsonFloat(info.meanDisplacement()),
		P:                jsonFloat(math.NaN()),
		StaticShare:      jsonFloat(staticFraction(nullMean(test, coevolution.Stationary), result.Totals.Strength)),
		Nulls: eachNull(test, func(model coevolution.NullModel) (mean, p float64) {
			return nullMean(test, model), test.P(model)
		}),
	}
	if s.Censored > 0 {
		s.CensoredStrength = s.Strength
	}
	if t.allTested() {
		_, p := test.Verdict()
		s.P = jsonFloat(p)
	}
	if result.Skipped {
		return s
	}
	s.Hyperedges = new(len(result.Hyperedges))
	s.LargestHyperedge = new(t.size.Histogram(result.Hypergraph).Largest())
	if t.givesVerdict() && t.test.Draws.Decisive >= max(t.hyperedgeNullCount(r), coevolution.MinDraws) {
		s.SignificantHyperedges = new(test.SignificantHyperedges(result.Hypergraph))
	}
	return s
}

func (t nullTest) summariseGroup(verdict coevolution.Verdict) groupSummary {
	condition := verdict.Condition
	strengths := t.strengths(condition)
	return groupSummary{
		Condition:   nilIfEmpty(condition),
		Subjects:    len(strengths),
		Strength:    jsonFloat(strengths.Mean()),
		P:           jsonFloat(verdict.CorrectedP),
		StaticShare: jsonFloat(t.staticFractionOf(condition)),
		Nulls: eachNull(t.testOf(0), func(model coevolution.NullModel) (mean, p float64) {
			return t.nullStrengths(condition, model).Mean(), t.test.P(condition, model)
		}),
	}
}
