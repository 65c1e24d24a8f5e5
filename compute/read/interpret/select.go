package interpret

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"weft/compute/note"
	"weft/internal/notation"
)

// AmbiguousError says that several parts of a file could be the data.
type AmbiguousError struct{ Names []string }

func (e *AmbiguousError) Error() string {
	return fmt.Sprintf("the file has %s that could be the data: %s; choose one", notation.Count(len(e.Names), "part"),
		quoteAll(e.Names))
}

// Select returns the part with a name, which may be in any letter case and lack its folder. Without a
// name, it returns the part of the given kinds that clearly is the data, or an [*AmbiguousError]. Content
// without parts returns itself, whatever is asked. If the only data are of another kind, it returns those.
// The cost is linear in the number of parts.
//
// When the part is read, nodes or regions without names take them from another part of the right length.
func (c *Content) Select(name string, kinds ...Kind) (Content, note.List, error) {
	b, ok := c.content.(*multipart)
	if !ok {
		return *c, nil, nil
	}
	name = strings.TrimSpace(name)
	named := b.partsNamed(name)
	if len(named) == 0 {
		return Content{}, nil, fmt.Errorf("the file has no part named %s; choose among %s", note.Quote(name),
			quoteAll(partNames(b.parts)))
	}
	fitting := filter(named, func(p part) bool { return len(kinds) == 0 || slices.Contains(kinds, p.content.kind()) })
	best := likeliestParts(fitting, b.parts)
	if len(best) == 0 {
		best = likeliestParts(named, b.parts)
		if len(best) > 1 || len(named) > 1 && !best[0].content.kind().isData() {
			return Content{}, nil, noPartOfKind(named, kinds)
		}
	}
	if len(best) > 1 {
		return Content{}, nil, &AmbiguousError{Names: partNames(best)}
	}
	p := best[0]
	if err := p.failure(); err != nil {
		return Content{}, nil, err
	}
	var notes note.List
	if len(named) > 1 {
		notes.Add("Of the %s in the file, %s (%s) was taken as the data.", b.summary(), note.Quote(p.name),
			p.content.summary())
		failed := filter(named, func(p part) bool { return p.failure() != nil })
		if len(failed) > 0 {
			// Notes go into reports, and such a part may be a private note.
			notes.Add("Could not read %s.", notation.Count(len(failed), "other part"))
		}
	}
	others := siblings{selected: p.name, parts: append(slices.Clip(b.parts), c.siblings.parts...)}
	return Content{Part: p.name, format: p.format, content: p.content, siblings: others}, notes, nil
}

// noPartOfKind returns the error for a file with no part of the kinds. It names a damaged part if there is one.
func noPartOfKind(parts []part, kinds []Kind) error {
	text := fmt.Sprintf("no part of the file (%s) looks like %s", quoteAll(partNames(parts)), joinKinds(kinds))
	for _, p := range parts {
		if err := p.failure(); err != nil {
			return fmt.Errorf("%s, and %w", text, err)
		}
	}
	return fmt.Errorf("%s; choose a part by its name, or open another file", text)
}

// partsNamed returns the parts that a name stands for most exactly: all for no name.
func (b *multipart) partsNamed(name string) []part {
	if name == "" {
		return b.parts
	}
	folded := strings.ToLower(name)
	for _, matches := range []func(p part) bool{
		func(p part) bool { return p.name == name },
		func(p part) bool { return strings.ToLower(p.name) == folded },
		func(p part) bool { return strings.Contains("/"+strings.ToLower(p.name)+"/", "/"+folded+"/") },
		func(p part) bool { return strings.ToLower(p.name)+".npy" == folded },
	} {
		found := filter(b.parts, matches)
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// auxiliary matches the names of what is usually kept beside the data.
var auxiliary = regexp.MustCompile(`(?i)(^|[/.])(aux|readme|licen[cs]e|(tract|fib(re|er))?_?lengths|` +
	`distances?)($|[/.])`)

// likeliestParts returns the candidates that are likeliest to be the data of a file
// with the given parts. A test that no candidate passes is skipped.
func likeliestParts(candidates, parts []part) []part {
	if len(candidates) < 2 {
		return candidates
	}
	nodeCounts := map[int]bool{}
	for _, p := range parts {
		size := p.content.preview(0, 0)
		if p.content.kind() == NetworkKind {
			nodeCounts[size.TotalRows] = nodeCounts[size.TotalRows] || isMatrix(p.content)
		}
	}
	describesNodes := func(p part) bool {
		const fewColumns = 6
		size := p.content.preview(0, 0)
		return p.content.kind() == SignalsKind && size.TotalColumns <= fewColumns && nodeCounts[size.TotalRows]
	}
	for _, likely := range []func(p part) bool{
		func(p part) bool { return p.failure() == nil },
		func(p part) bool { return p.content.kind() != OtherKind },
		func(p part) bool { return p.content.kind().isData() },
		func(p part) bool { return !auxiliary.MatchString(p.name) },
		func(p part) bool { return !describesNodes(p) },
		func(p part) bool { return !p.subordinate },
	} {
		left := filter(candidates, likely)
		if len(left) > 0 {
			candidates = left
		}
	}
	return candidates
}

// partLabel returns the name of a variable, sheet or archive member without its folders, the structs
// that hold it or its extension: "tract_lengths" for "net/tract_lengths.txt", and "dist" for "data.dist".
// It is empty for a name with digits, such as "cost10", where the word names a parameter.
func partLabel(part string) string {
	name := fileExtensions.ReplaceAllString(part, "")
	name = name[strings.LastIndexAny(name, "./")+1:]
	if strings.ContainsAny(name, "0123456789") {
		return ""
	}
	return name
}

var fileExtensions = regexp.MustCompile(`(?i)(\.(txt|csv|tsv|dat|npy|mat|mtx|net|dl|gz|bz2))+$`)
