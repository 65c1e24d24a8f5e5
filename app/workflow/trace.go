package workflow

import (
	"maps"
	"slices"

	"weft/app/library"
)

// trace is the part of a Config that a computation read.
type trace struct {
	settings   map[string]change // by key
	inputs     []*library.Input
	readInputs bool
}

// readSet names what a computation read, without the values. Its fields are exported so that it can be
// stored.
type readSet struct {
	Settings []string
	Inputs   bool
}

func (s readSet) equal(other readSet) bool {
	return s.Inputs == other.Inputs && slices.Equal(s.Settings, other.Settings)
}

func (t trace) readSet() readSet {
	return readSet{Settings: slices.Sorted(maps.Keys(t.settings)), Inputs: t.readInputs}
}

// traceIn returns the trace of reading the set from c.
func (s readSet) traceIn(c Config) trace {
	t := trace{settings: map[string]change{}}
	for _, key := range s.Settings {
		t.settings[key] = c.changed[key]
	}
	if s.Inputs {
		t.inputs = c.Inputs
		t.readInputs = true
	}
	return t
}

// validFor reports whether the computation would read the same from c.
func (t trace) validFor(c Config) bool {
	for key, changed := range t.settings {
		if c.changed[key] != changed {
			return false
		}
	}
	return !t.readInputs || sameInputs(t.inputs, c.Inputs)
}

func (t *trace) add(other trace) {
	if t.settings == nil {
		t.settings = map[string]change{}
	}
	maps.Copy(t.settings, other.settings)
	if other.readInputs {
		t.inputs = other.inputs
		t.readInputs = true
	}
}

// atDefaults reports whether every setting that was read had its default, apart from those that only choose
// among data.
func (t trace) atDefaults() bool {
	for _, changed := range t.settings {
		if changed.setting != nil && !changed.setting.Info().SelectsData {
			return false
		}
	}
	return true
}

// has reports whether a setting was read.
func (t trace) has(s Setting) bool {
	_, read := t.settings[s.Info().Key]
	return read
}
