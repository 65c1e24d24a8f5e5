package brain

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"weft/app/library"
	"weft/app/workflow"
	"weft/compute/read"
	"weft/compute/scan"
	names "weft/compute/study"
	"weft/plots/notation"
)

// companion is a table of events or of confounds, which belongs to some of the scans.
type companion struct {
	input *library.Input
	companionOutline
}

// companionOutline has the events, or else what is known of the confounds without their numbers.
type companionOutline struct {
	Events  []read.Event
	Columns []string
	// Motion is the mean framewise displacement, or NaN.
	Motion float64
	Checks []workflow.Check
}

func (c *companion) holdsEvents() bool    { return c.Columns == nil }
func (c *companion) holdsConfounds() bool { return c.Columns != nil }

// namedAsConfounds knows the tables whose content looks like any other time series.
var namedAsConfounds = regexp.MustCompile(`(?i)(^|/)rp_[^/]*$|(^|[/_. -])(confounds?|regressors?|nuisance)(_timeseries|_regressors)?\.[^/]*$`)

// A table with one of the names of BIDS is read as such, so that its faults are told and it is not passed over.
var (
	namedAsParticipants = regexp.MustCompile(`(?i)(^|/)participants\.(tsv|csv)$`)
	namedAsEvents       = regexp.MustCompile(`(?i)(^|[/_])events\.(tsv|csv)$`)
)

// companionOf reads a file as a companion, if it is one.
func companionOf(in *library.Input, file *read.File) (_ *companion, err error) {
	c := &companion{input: in}
	switch {
	case file.Kind() == read.EventsKind || namedAsEvents.MatchString(in.Title) && file.Kind() != read.SignalsKind && file.Kind() != read.TemporalKind:
		var notes []read.Note
		c.Events, notes, err = file.Events()
		c.Checks = workflow.ChecksOf(notes)
		return c, in.Blame(err)
	case file.Kind() == read.ConfoundsKind || namedAsConfounds.MatchString(in.Title) && file.Parts() == nil:
		table, err := file.Confounds()
		if err != nil {
			return nil, in.Blame(err)
		}
		c.Columns, c.Motion = table.Names, math.NaN()
		if at := slices.IndexFunc(table.Names, displacement.MatchString); at >= 0 {
			c.Motion = workflow.Sample(table.Region(at)).Mean()
		}
		return c, nil
	}
	return nil, nil
}

// match returns the companion of each scan, or nil where it has none. One file
// belongs to one scan whatever their names, and one table of events to all.
func match(files []*companion, scans []entry, what string) ([]*companion, error) {
	var paths []string
	for _, file := range files {
		paths = append(paths, file.input.Title)
	}
	matcher, matched := names.NewMatcher(paths), make([]*companion, len(scans))
	for i, e := range scans {
		switch best := matcher.Of(e.input.Title); {
		case len(best) > 1:
			return nil, fmt.Errorf("both %s and %s could be the %s of %s; open only one of them", paths[best[0]], paths[best[1]], what, e.name)
		case len(best) == 1:
			matched[i] = files[best[0]]
		}
	}
	if len(files) == 1 && !slices.Contains(matched, files[0]) && (len(scans) == 1 || files[0].holdsEvents()) {
		return slices.Repeat(files, len(scans)), nil
	}
	return matched, nil
}

// accompany gives the members their events and confounds.
func (s *study) accompany(all []*companion, scans []entry) error {
	events, err := match(slices.DeleteFunc(slices.Clone(all), (*companion).holdsConfounds), scans, "events")
	if err != nil {
		return err
	}
	tables, err := match(slices.DeleteFunc(slices.Clone(all), (*companion).holdsEvents), scans, "confounds")
	if err != nil {
		return err
	}
	motion := slices.Repeat(workflow.Sample{math.NaN()}, len(scans))
	for i := range s.members {
		if events[i] != nil {
			s.members[i].events, s.checks = events[i].Events, append(s.checks, events[i].Checks...)
		}
		if s.members[i].confounds = tables[i]; tables[i] != nil {
			motion[i] = tables[i].Motion
		}
	}
	if motion.Defined() != nil {
		s.covariates = append(s.covariates, covariate{key: "motion", name: "Mean framewise displacement", values: motion})
	}
	var unused []string
	for _, c := range all {
		if !slices.Contains(events, c) && !slices.Contains(tables, c) {
			unused = append(unused, c.input.Title)
		}
	}
	if unused != nil {
		s.checks = append(s.checks, workflow.Warning("No scan in use goes with "+notation.Some(unused)+". Such a file must share the words of its scan’s name, as in BIDS."))
	}
	return nil
}

// The columns of fMRIPrep's table, in its present and its earlier spelling.
var (
	displacement = regexp.MustCompile(`(?i)^framewise_?displacement$`)
	headMotion   = regexp.MustCompile(`(?i)^((trans|rot)_?)?[xyz]$`)
	motionTerms  = regexp.MustCompile(`(?i)^(trans|rot)_[xyz](_derivative1)?(_power2)?$`)
	whiteMatter  = regexp.MustCompile(`(?i)^white_?matter$`)
	fluid        = regexp.MustCompile(`(?i)^csf$`)
	globalSignal = regexp.MustCompile(`(?i)^global_?signal$`)

	termsOfMotion = map[*regexp.Regexp]int{headMotion: 6, motionTerms: 24}
)

var (
	confoundSet = &workflow.Choice[[]*regexp.Regexp]{
		Label: ofFile("confounds", "Regress out", "Columns of the confounds table that is opened with each scan"),
		Of: []workflow.Alternative[[]*regexp.Regexp]{
			{Value: "none", Name: "Nothing"},
			{Value: "motion", Name: "Six motion parameters", Meaning: []*regexp.Regexp{headMotion}},
			{Value: "tissue", Name: "Motion, white matter, CSF", Meaning: []*regexp.Regexp{headMotion, whiteMatter, fluid}},
			{Value: "global", Name: "Those and the global signal", Meaning: []*regexp.Regexp{headMotion, whiteMatter, fluid, globalSignal}},
			{Value: "motion24", Name: "Motion with its 24 terms", Meaning: []*regexp.Regexp{motionTerms}},
			{Value: "all", Name: "All columns", Meaning: []*regexp.Regexp{regexp.MustCompile(``)}},
		}}
	confoundColumns = &workflow.List{Accepts: "names of columns, with commas between", Label: ofFile("confound-columns", "Further confounds", "Columns by name")}
)

// chosenColumns returns the places of the confounds that the run regresses out of a scan.
func (s study) chosenColumns(r *workflow.Run, member int) (columns []int, err error) {
	m := s.members[member]
	patterns, blamed := slices.Clone(confoundSet.In(r)), workflow.Setting(confoundSet)
	inSet := len(patterns)
	for _, name := range confoundColumns.In(r) {
		patterns = append(patterns, regexp.MustCompile(`(?i)^`+regexp.QuoteMeta(strings.ToValidUTF8(name, ""))+`$`))
	}
	for k, pattern := range patterns {
		lacking := "some of these columns; choose All columns, or name the ones that you want"
		if k >= inSet {
			blamed, lacking = confoundColumns, "a column “"+confoundColumns.In(r)[k-inSet]+"”"
		}
		switch {
		case m.confounds == nil:
			return nil, &workflow.SettingError{Setting: blamed, Err: fmt.Errorf("%s has no table of confounds; open one with it, or leave the scan out%s", m.name, s.unread)}
		case !slices.ContainsFunc(m.confounds.Columns, pattern.MatchString):
			return nil, &workflow.SettingError{Setting: blamed, Err: fmt.Errorf("%s lacks %s", m.confounds.input.Title, lacking)}
		}
		for i, name := range m.confounds.Columns {
			if pattern.MatchString(name) && !slices.Contains(columns, i) {
				columns = append(columns, i)
			}
		}
	}
	return columns, nil
}

// confoundChecks warn of tables that lack some of the chosen motion parameters, or serve several scans.
func (s study) confoundChecks(r *workflow.Run) (checks []workflow.Check) {
	var short, shared []string
	seen := map[*companion]int{}
	for _, m := range s.members {
		if seen[m.confounds]++; seen[m.confounds] == 2 {
			shared = append(shared, m.confounds.input.Title)
		}
		for _, pattern := range confoundSet.In(r) {
			has := slices.DeleteFunc(slices.Clone(m.confounds.Columns), func(name string) bool { return !pattern.MatchString(name) })
			if whole := termsOfMotion[pattern]; len(has) < whole && seen[m.confounds] == 1 {
				short = append(short, fmt.Sprintf("%s has %d of %d", m.confounds.input.Title, len(has), whole))
			}
		}
	}
	if short != nil {
		checks = append(checks, workflow.Warning("Some motion parameters are missing, and so are not regressed out: "+notation.Some(short)+"."))
	}
	if shared != nil {
		checks = append(checks, workflow.Warning("Several scans take their confounds from one table, though each has its own motion: "+notation.Some(shared)+"."))
	}
	return checks
}

// regressors returns the confounds that the run regresses out of a scan, or nil.
func (s study) regressors(r *workflow.Run, member int) (*scan.Signals, error) {
	m := s.members[member]
	columns, err := s.chosenColumns(r, member)
	if columns == nil {
		return nil, err
	}
	file, err := m.confounds.input.File(r.Context())
	if err != nil {
		return nil, err
	}
	table, err := file.Confounds()
	if err != nil {
		return nil, m.confounds.input.Blame(err)
	}
	// A table of another length is out of step with the scan, as when dummy volumes were dropped from only one.
	if table.Samples != m.recorded {
		return nil, fmt.Errorf("%s has %s and %s has %s; give it one row for each sample", m.confounds.input.Title, notation.Count(table.Samples, "row"), m.name, notation.Count(m.recorded, "sample"))
	}
	return table.Cut(columns, table.Samples), nil
}
