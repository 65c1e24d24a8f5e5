package workflow

import (
	"cmp"
	"maps"
	"slices"
)

// Against names the settings in which r differs from another result, of those that r
// depends on, each with its value in r.
func (r *Result) Against(other *Result) (differences []string) {
	for _, key := range slices.Sorted(maps.Keys(r.trace.settings)) {
		mine, theirs := r.trace.settings[key], other.trace.settings[key]
		if mine == theirs {
			continue
		}
		setting := cmp.Or(mine.setting, theirs.setting)
		if mine.setting == nil {
			mine.value = setting.Initial()
		}
		differences = append(differences, setting.About().Name+": "+r.spell(setting, mine.value))
	}
	return differences
}

// spell returns a value as the form shows it.
func (r *Result) spell(setting Setting, value Value) string {
	options := setting.Form().Options
	for _, question := range r.Questions {
		if question.Setting == setting {
			options, value = question.Options, cmp.Or(value, question.Chosen)
		}
	}
	if at := slices.IndexFunc(options, func(o Option) bool { return o.Value == value }); at >= 0 {
		return options[at].Name
	}
	return cmp.Or(string(value), setting.Form().Blank, "none")
}
