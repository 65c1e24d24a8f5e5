package filenames

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// genericWord matches the words that say what kind of file it is, and not whose it is.
var genericWord = regexp.MustCompile(
	`^(desc|events?|onsets?|blocks?|confounds?|regressors?|nuisance|` +
		`outliers|timeseries|motion|rp|bold|mcf|func|derivatives|fmriprep)$`,
)

// spmPrefix matches the letters that SPM puts before a BIDS name at each step of its preprocessing.
var spmPrefix = regexp.MustCompile(`(^|_)[a-z]{1,5}(sub-)`)

var withoutSeparators = strings.NewReplacer("-", "", "_", "", " ", "")

// specificWords returns the sorted words of a path and its folders, without the generic ones.
// An entity such as "sub-01" is one word.
func specificWords(name string) []string {
	stem := spmPrefix.ReplaceAllString(Stem(name), "$1$2")
	words := wordPattern.FindAllString(strings.ReplaceAll(path.Dir(name), "/", " ")+" "+stem, -1)
	for i, w := range words {
		words[i] = strings.ToLower(withoutSeparators.Replace(w))
	}
	words = slices.DeleteFunc(words, genericWord.MatchString)
	slices.Sort(words)
	return slices.Compact(words)
}

// Matcher finds the files, such as events or confounds, that belong to scans.
type Matcher struct {
	words [][]string
	// byRarest lists the files by the word of theirs that fewest files have. Those without a word are under "".
	byRarest map[string][]int
}

// NewMatcher takes the paths of the files, which are separated by slashes.
// It takes O(n w log w) time for n paths of w words.
func NewMatcher(paths []string) Matcher {
	m := Matcher{words: make([][]string, len(paths)), byRarest: map[string][]int{}}
	counts := map[string]int{}
	for i, name := range paths {
		m.words[i] = specificWords(name)
		for _, word := range m.words[i] {
			counts[word]++
		}
	}
	for i, words := range m.words {
		rarest := ""
		if len(words) > 0 {
			rarest = slices.MinFunc(words, func(a, b string) int { return counts[a] - counts[b] })
		}
		m.byRarest[rarest] = append(m.byRarest[rarest], i)
	}
	return m
}

// Of returns the indices of the files that fit a scan best: those with the most
// words, all of which are in the scan's path too. More than one is a tie.
// It takes O(n w²) time for the n files of w words whose rarest word the scan has.
func (m Matcher) Of(scan string) (best []int) {
	if len(m.words) == 0 {
		return nil
	}
	scanWords := specificWords(scan)
	candidates := slices.Clone(m.byRarest[""])
	for _, word := range scanWords {
		candidates = append(candidates, m.byRarest[word]...)
	}
	slices.Sort(candidates)
	for _, i := range slices.Compact(candidates) {
		words := m.words[i]
		switch {
		case slices.ContainsFunc(words, func(w string) bool { return !slices.Contains(scanWords, w) }):
		case best == nil || len(words) > len(m.words[best[0]]):
			best = []int{i}
		case len(words) == len(m.words[best[0]]):
			best = append(best, i)
		}
	}
	return best
}
