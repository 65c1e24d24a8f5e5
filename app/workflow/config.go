package workflow

import (
	"maps"
	"slices"

	"weft/app/library"
	"weft/plots"
)

// Config is everything that determines a workflow's results: the inputs, the values of the settings and the
// user's edits of the figures. The zero Config is the paper's example. A Config is immutable: its methods
// return modified copies.
type Config struct {
	// Inputs are the opened data. Without any, a workflow runs the paper's example.
	Inputs []*library.Input
	// changed holds the settings that differ from their defaults, by key.
	changed map[string]change
	// edits affect how figures are drawn. No step reads them.
	edits map[*Panel]plots.Edits
	// hidden are the panels that have been found not to apply. No step reads them, and Equal ignores them.
	hidden []*Panel
	// job is the store of a command that runs in parts, or nil. It affects no result, and Equal ignores it.
	job *JobStore
}

// change is a setting whose value is not its default. The zero change stands for the default.
type change struct {
	setting Setting
	value   Value
}

// Equal reports whether two configurations are the same.
func (c Config) Equal(other Config) bool {
	return sameInputs(c.Inputs, other.Inputs) &&
		maps.Equal(c.changed, other.changed) &&
		maps.EqualFunc(c.edits, other.edits, plots.Edits.Equal)
}

// sameInputs reports whether two lists are equal. Usually they are one list, which then takes no time.
func sameInputs(a, b []*library.Input) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0] || slices.Equal(a, b))
}

// Value returns the value of a setting.
func (c Config) Value(s Setting) Value {
	if changed := c.changed[s.Info().Key]; changed.setting == s {
		return changed.value
	}
	return s.DefaultValue()
}

// Set parses text as a value of s, and returns a copy of c with that value.
func (c Config) Set(s Setting, text string) (Config, error) {
	value, err := s.Parse(text)
	if err != nil {
		return c, err
	}
	changed := map[string]change{}
	maps.Copy(changed, c.changed)
	changed[s.Info().Key] = change{setting: s, value: value}
	if value == s.DefaultValue() {
		delete(changed, s.Info().Key)
	}
	c.changed = changed
	return c, nil
}

// Reset returns c with every setting at its default, except those that describe the opened files.
func (c Config) Reset() Config {
	return c.filterSettings(func(s Setting) bool { return s.Info().FileSpecific })
}

// WithInputs returns c with other inputs. It drops the figure edits, and the settings that described the
// previous inputs.
func (c Config) WithInputs(inputs ...*library.Input) Config {
	c.Inputs = inputs
	c.edits = nil
	c.hidden = nil
	c.job = nil
	return c.filterSettings(func(s Setting) bool { return !s.Info().FileSpecific })
}

// ForClaims returns the configuration under which claims are judged: the paper's example, with the seed
// and the choice of data of c.
func (c Config) ForClaims() Config {
	return c.WithInputs().filterSettings(func(s Setting) bool { return !departsFromPaper(s) })
}

// HasOwnData reports whether any input is the user's own, and not from the library.
func (c Config) HasOwnData() bool {
	return slices.ContainsFunc(c.Inputs, func(in *library.Input) bool { return in.Source != nil })
}

// HasDataInSettings reports whether a setting holds data that the user has entered.
func (c Config) HasDataInSettings() bool {
	return len(c.filterSettings(func(s Setting) bool { return s.Info().HoldsData }).changed) > 0
}

// filterSettings returns c with the settings that keep rejects back at their defaults.
func (c Config) filterSettings(keep func(Setting) bool) Config {
	c.changed = maps.Clone(c.changed)
	maps.DeleteFunc(c.changed, func(_ string, changed change) bool { return !keep(changed.setting) })
	return c
}
