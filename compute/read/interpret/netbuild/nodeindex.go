package netbuild

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"weft/compute/note"
	"weft/compute/read/internal/naming"
	"weft/compute/spelling"
	"weft/internal/notation"
)

// NodeIndex numbers nodes from 0, in the order in which their names first appear.
type NodeIndex struct {
	Names []string // of each node
	// Variants counts the names that differ from an earlier one only in spelling, and has the first such pair.
	Variants SpellingError

	byName        nameTable
	byNumber      []int32 // one more than the node whose name is a small whole number
	bySpellingKey map[string]int32
	numeric       bool
	spelling      Spelling
}

// NewNodeIndex returns an empty index for a list of so many links. If numeric is set, the nodes
// are named by numbers, and 7 and 7.0 are the same node. A look-up takes constant time on average.
func NewNodeIndex(links int, numeric bool, spelling Spelling) *NodeIndex {
	index := &NodeIndex{byName: newNameTable(), numeric: numeric, spelling: spelling, bySpellingKey: map[string]int32{}}
	if numeric {
		index.byNumber = make([]int32, 2*links+2)
	}
	return index
}

// UnknownNode stands for a node that FindAll leaves to be found or added by Node.
const UnknownNode = -1

// FindAll sets nodes to those that have the given names, or to [UnknownNode]. If the nodes are named by numbers,
// each element must be the number that its name spells, or negative. Calls may run in parallel.
func (x *NodeIndex) FindAll(nodes []int32, name func(i int) string) {
	if !x.numeric {
		x.byName.findAll(nodes, name)
		return
	}
	for i, known := range nodes {
		number, ok := int(known), known >= 0
		if !ok {
			number, ok = nodeNumber(name(i))
		}
		nodes[i] = UnknownNode
		if ok && number < len(x.byNumber) {
			nodes[i] = x.byNumber[number] - 1
		}
	}
}

// Node returns the node with a name, which it adds if it is new.
func (x *NodeIndex) Node(name string) int32 {
	if x.numeric {
		number, ok := nodeNumber(name)
		if !ok {
			number, ok = nodeNumber(norm.NFKC.String(name))
		}
		if ok && number < len(x.byNumber) {
			if x.byNumber[number] == 0 {
				x.byNumber[number] = x.add(strconv.Itoa(number)) + 1
			}
			return x.byNumber[number] - 1
		}
		if ok {
			name = strconv.Itoa(number)
		}
	}
	node, known := x.byName.find(name)
	if known {
		return node
	}
	name = strings.Clone(name) // so that it does not keep the file's text in memory
	// An accent may be a character of its own, or part of its letter.
	composed := norm.NFC.String(name)
	node, known = x.byName.find(composed)
	if !known {
		node = x.newSpelling(composed)
		x.byName.add(composed, node)
	}
	if name != composed {
		x.byName.add(name, node)
	}
	return node
}

// newSpelling returns the node of a name that has not been seen as it is spelt.
func (x *NodeIndex) newSpelling(name string) int32 {
	key := spelling.Key(name)
	earlier, alike := x.bySpellingKey[key]
	if !alike {
		x.bySpellingKey[key] = x.add(name)
		return x.bySpellingKey[key]
	}
	x.Variants.Count++
	if x.Variants.Count == 1 {
		x.Variants.Names = [2]string{x.Names[earlier], name}
	}
	if x.spelling == MergeSpellings {
		return earlier
	}
	return x.add(name)
}

func (x *NodeIndex) add(name string) int32 {
	x.Names = append(x.Names, name)
	return int32(len(x.Names) - 1)
}

// nodeNumber reads 7, 7.0 and 7.0e+00, but leaves 007 and 7E0 to be names.
func nodeNumber(name string) (int, bool) {
	const mostPlainDigits = 9
	plain, isPlain := 0, name != "" && len(name) <= mostPlainDigits && name[0] != '0'
	for i := 0; i < len(name) && isPlain; i++ {
		plain = 10*plain + int(name[i]-'0')
		isPlain = name[i]-'0' <= 9
	}
	if isPlain {
		return plain, true
	}
	if strings.IndexByte(name, '.') < 0 {
		number, err := strconv.Atoi(name)
		return number, err == nil && (name[0] >= '1' || name == "0")
	}
	value, err := strconv.ParseFloat(name, 64)
	return int(value), err == nil && value == math.Trunc(value) && value >= 0 && value < 1<<53
}

// Finish returns the names, and adds notes on those that may be mistyped. Under [AskSpellings], names
// that differ only in spelling are a [*SpellingError].
func (x *NodeIndex) Finish(notes *note.List) ([]string, error) {
	var unnumbered note.Occurrences
	for i, name := range x.Names {
		if x.numeric && strings.Trim(name, "-0123456789") != "" {
			unnumbered.Mark(i)
		}
	}
	if unnumbered.Count > 0 {
		notes.Warn("Most nodes are numbered, but there is another kind of name on %s, such as %s. Check for a typing "+
			"mistake.", notation.Count(unnumbered.Count, "node"), note.Quote(x.Names[unnumbered.First]))
	}
	switch {
	case x.Variants.Count == 0:
	case x.spelling == MergeSpellings:
		notes.Add("%s. They were taken as one node, %s.", x.Variants.Describe(), AsSet)
	case x.spelling == KeepSpellings:
		notes.Add("%s. They were kept as different nodes, %s.", x.Variants.Describe(), AsSet)
	default:
		return nil, &x.Variants
	}
	return naming.LegibleAll(x.Names, notes), nil
}

// SpellingError says that names such as Ann and ann may be one node, which the user must decide.
type SpellingError struct {
	Names [2]string
	Count int
}

func (e *SpellingError) Error() string {
	return e.Describe() + "; say whether such names are one node or different ones"
}

// Describe says which names differ, and how many such names there are.
func (e *SpellingError) Describe() string {
	return fmt.Sprintf("%s and %s differ only in letter case, spacing or a full stop (%s in all)",
		note.Quote(e.Names[0]), note.Quote(e.Names[1]), notation.Count(e.Count, "such name"))
}
