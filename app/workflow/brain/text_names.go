package brain

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"weft/app/workflow"

	"weft/compute/coevolution"
	"weft/compute/significance"
	"weft/internal/notation"
)

// This file has the names and short phrases that several panels and the methods use.

// conditionName returns what a legend calls the condition with an index.
func (d dataset) conditionName(c int) string {
	name := d.conditions[c]
	switch {
	case d.isCohort:
		return notation.Capital(name)
	case name != "":
		return name
	case len(d.conditions) > 1:
		return "No condition"
	case d.words != fmriKind.words():
		return "The data"
	case len(d.scans) == 1:
		return "The scan"
	}
	return "The scans"
}

func (d dataset) conditionNames() []string {
	names := make([]string, len(d.conditions))
	for c := range names {
		names[c] = d.conditionName(c)
	}
	return names
}

// perCondition lists a value for each condition, as in "1 (naive) and 2 (late)".
func (d dataset) perCondition(value func(condition string) string) string {
	var parts []string
	for c, condition := range d.conditions {
		part := value(condition)
		if len(d.conditions) > 1 {
			part += " (" + cmp.Or(condition, d.conditionName(c)) + ")"
		}
		parts = append(parts, part)
	}
	return notation.List(parts)
}

// numbersByCondition has a row of values for each condition. With one condition, it has a row for each heading.
func (d dataset) numbersByCondition(headings []string, values func(condition string) []string) workflow.Numbers {
	var numbers workflow.Numbers
	if len(d.conditions) == 1 {
		for i, value := range values(d.conditions[0]) {
			numbers.Add(headings[i], value)
		}
		return numbers
	}
	numbers.Columns = headings
	for c, condition := range d.conditions {
		numbers.Add(d.conditionName(c), values(condition)...)
	}
	return numbers
}

// rangeOverConditions gives the range of a value that each condition has, and the words that end its sentence.
func rangeOverConditions(values workflow.Sample, format func(float64) string) (text, ending string) {
	defined := values.Defined()
	text = values.FormatRange(format)
	switch {
	case len(defined) > 0 && text != format(defined[0]):
		return text, ", depending on the condition."
	case len(defined) > 0 && len(defined) < len(values):
		return text, ", in the conditions where that is defined."
	}
	return text, "."
}

// outOf gives a count among a total, as in "3 of 12".
func outOf(count, total int) string { return notation.Whole(count) + " of " + notation.Whole(total) }

// inCondition adds to a phrase the name of the condition with an index, if there are several.
func (d dataset) inCondition(phrase string, c int) string {
	if len(d.conditions) > 1 {
		return phrase + " in " + d.conditionName(c)
	}
	return phrase
}

// title names a scan by its subject and condition.
func (info scanInfo) title() string {
	return strings.TrimSuffix(info.subject+", "+info.condition, ", ")
}

// scansOfSubjects counts a dataset of several scans, as in "16 scans of 8 subjects".
func (d dataset) scansOfSubjects() string {
	return notation.Count(len(d.scans), d.words.recording) + " of " + notation.Count(d.subjectCount(), "subject")
}

// signalsNoun says what is correlated between two nodes when they are grouped.
func (d dataset) signalsNoun() string {
	if d.isTemporal {
		return "total weights over time"
	}
	return "signals"
}

// nodeInSentence returns a node's name for use in a sentence, where a bare number would look like a value.
func (p plan) nodeInSentence(name string) string {
	if _, err := strconv.Atoi(name); err != nil {
		return name
	}
	return p.nodeNoun() + " “" + name + "”"
}

// unnamedPrefix goes before the number of a region that has no name.
const unnamedPrefix = "no. "

// atlasCode matches the code that follows an anatomical name, as in "Precuneus L (LH_Default_pCunPCC_1)".
var atlasCode = regexp.MustCompile(` \([^()]*_[^()]*\)$`)

// shortNodeName returns a node's name for a finding, without its code in the atlas.
func (p plan) shortNodeName(name string) string {
	if strings.HasPrefix(name, unnamedPrefix) {
		return p.nodeNoun() + " " + name
	}
	return p.nodeInSentence(atlasCode.ReplaceAllString(name, ""))
}

// namesOfRegions returns the names of some regions. One without a name is called by its number, from 1.
func namesOfRegions(names []string, regions []int) []string {
	picked := make([]string, len(regions))
	for i, region := range regions {
		picked[i] = unnamedPrefix + strconv.Itoa(region+1)
		if names != nil && names[region] != "" {
			picked[i] = names[region]
		}
	}
	return picked
}

// nullLabel names a null model in a legend.
func nullLabel(model coevolution.NullModel) string { return notation.Capital(model.String()) + " null" }

// decisiveNullNames lists the null models on which the verdict rests.
func (d dataset) decisiveNullNames() string { return nullNames(d.nullModels().Decisive) }

func nullNames(models []coevolution.NullModel) string {
	var names []string
	for _, model := range models {
		names = append(names, model.String())
	}
	return notation.List(names)
}

// sizeUnit names what the size of a hyperedge counts.
func sizeUnit(size coevolution.Size) string {
	if size == coevolution.SizeInCrossLinks {
		return "positive cross-links"
	}
	return "edges"
}

// meanSDsInWords lists, for each condition, the mean standard deviation of an edge's weight.
func (s edgeVariation) meanSDsInWords() string {
	return s.perCondition(func(condition string) string { return formatSD(s.meanSD(condition)) })
}

// meanStrengthsInWords lists the mean ν of each condition.
func (s scanResults) meanStrengthsInWords() string {
	return s.perCondition(func(condition string) string { return notation.Number(s.strengths(condition).Mean()) })
}

// largestSizesInWords lists, for each condition, the size of the largest hyperedge.
func (t nullTest) largestSizesInWords() string {
	sizes := t.perCondition(func(condition string) string { return notation.Whole(t.sizes(condition).Largest()) })
	return sizes + " " + sizeUnit(t.size)
}

var tooFewToCorrelateText = fmt.Sprintf("The reliability of ν is a correlation across subjects, and needs %d "+
	"subjects or more in one condition.",
	significance.MinPairs)
