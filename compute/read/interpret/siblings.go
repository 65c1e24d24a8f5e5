package interpret

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"weft/compute/note"
	"weft/compute/read/internal/naming"
	"weft/internal/notation"
)

// siblings are the parts of the file from which one was picked.
type siblings struct {
	selected string
	parts    []part
}

// labelSource is content that may hold a name for each node or region.
type labelSource interface {
	// labels returns the names if there are count of them, and else nil.
	labels(count int) []string
}

var labelWords = regexp.MustCompile(`(?i)name|label|lbl|cent(re|er)s|node|region|roi|atlas|parcel`)

// namesOr returns own unless that is nil, and else count names from a sibling, if one has so many.
// A sibling in the same folder is preferred, and then one that is named as a list of labels.
func (s siblings) namesOr(own []string, count int, notes *note.List) []string {
	if own != nil {
		return own
	}
	var names []string
	source := ""
	bestScore := -1
	for _, p := range s.parts {
		c, ok := p.content.(labelSource)
		if !ok || p.name == s.selected {
			continue
		}
		found := c.labels(count)
		if found == nil || p.mayBePrivateText(found) {
			continue
		}
		score := 0
		if path.Dir(p.name) == path.Dir(s.selected) {
			score += 2
		}
		if labelWords.MatchString(path.Base(p.name)) {
			score++
		}
		if score > bestScore {
			names = found
			source = p.name
			bestScore = score
		}
	}
	if names == nil {
		return nil
	}
	text := fmt.Sprintf("The %s were taken from %s, in its order.", notation.Count(count, "name"), note.Quote(source))
	*notes = append(*notes, note.Note{Text: text, Part: source})
	return naming.LegibleAll(slices.Clone(names), notes)
}

// mayBePrivateText reports whether a part that has some names is a file of its own which is not clearly a list of
// labels. A private note in an archive may have the right number of words or lines by chance.
func (p part) mayBePrivateText(names []string) bool {
	if !p.member || p.content.kind() == AtlasKind {
		return false
	}
	endsSentence := len(names) > 0 && strings.TrimRight(names[len(names)-1], ".!?") != names[len(names)-1]
	return endsSentence || !labelWords.MatchString(path.Base(p.name))
}

// Beside returns the content as that of an archive's member, which may take names from some other members.
// Those are given by their paths.
func (c *Content) Beside(member string, others map[string]*Content) Content {
	beside := *c
	beside.siblings = siblings{selected: member}
	for _, name := range slices.Sorted(maps.Keys(others)) {
		parts := []part{{name: name, content: others[name].content, member: true}}
		if inner, ok := others[name].content.(*multipart); ok {
			parts = inner.partsWithin(name, "")
		}
		beside.siblings.parts = append(beside.siblings.parts, parts...)
	}
	return beside
}
