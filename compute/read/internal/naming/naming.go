// Package naming normalises the names of columns, nodes and archive members.
package naming

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"weft/compute/note"
	"weft/internal/notation"
)

// Legible returns a copy of a name that is valid, composed UTF-8. Other bytes
// are written as \xE9, so that different names stay different.
func Legible(name string) string {
	if utf8.ValidString(name) {
		return norm.NFC.String(strings.Clone(name))
	}
	var text strings.Builder
	for name != "" {
		r, size := utf8.DecodeRuneInString(name)
		if r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&text, `\x%02X`, name[0])
		} else {
			text.WriteRune(r)
		}
		name = name[size:]
	}
	return norm.NFC.String(text.String())
}

// LegibleAll applies [Legible] to names in place, and warns of those that have lost letters.
func LegibleAll(names []string, notes *note.List) []string {
	var damaged note.Occurrences
	for i, name := range names {
		if strings.ContainsRune(name, utf8.RuneError) {
			damaged.Mark(i)
		}
		names[i] = Legible(name)
	}
	if damaged.Count > 0 {
		notes.Warn("Letters could not be read in %s, such as %s. Save the file in UTF-8 to have them shown rightly.",
			notation.Count(damaged.Count, "name"), note.Quote(names[damaged.First]))
	}
	return names
}

// Keyword reduces a name to its letters and digits, in lower case.
func Keyword(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(name))
}

// Among reports whether key is one of the words, which are separated by spaces.
func Among(words, key string) bool {
	return key != "" && strings.Contains(words, key) && slices.Contains(strings.Fields(words), key)
}
