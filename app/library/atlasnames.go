package library

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"weft/assets"
)

// aliasesByAtlas has, for each region of each built-in atlas, the names and codes by which files know it.
// The last is its name in Weft.
var aliasesByAtlas = sync.OnceValue(func() map[*Input][][]string {
	all := map[*Input][][]string{}
	for _, in := range atlases {
		content, err := assets.Files.ReadFile(in.contentID)
		if err != nil {
			panic(err) // the files are built in
		}
		rows, err := csv.NewReader(bytes.NewReader(content)).ReadAll()
		if err != nil {
			panic(err)
		}
		name, alias := slices.Index(rows[0], "name"), slices.Index(rows[0], "alias")
		for _, row := range rows[1:] {
			var aliases []string
			if alias >= 0 {
				aliases = strings.Split(row[alias], "=")
			}
			all[in] = append(all[in], append(aliases, row[name]))
		}
	}
	return all
})

// OriginalNames returns the names that the makers of a built-in atlas gave its regions.
func (in *Input) OriginalNames() (names []string) {
	for _, aliases := range aliasesByAtlas()[in] {
		names = append(names, aliases[0])
	}
	return names
}

// schaeferName matches a cortical parcel of any Schaefer atlas, and finds its network.
var schaeferName = regexp.MustCompile(
	`(?i)(?:^|networks_)[LR]H_(Vis|SomMot|DorsAttn|SalVentAttn|Limbic|Cont|Default|TempPar)(?:[ABC]|Cent|Peri)?_`)

// nameKey removes what differs between two spellings of one region's name.
func nameKey(name string) string {
	isNoise := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }
	return strings.Join(strings.FieldsFunc(strings.TrimPrefix(strings.ToLower(name), "7networks"), isNoise), "")
}

// SchaeferNetwork returns the network in a name such as 7Networks_LH_Vis_1 or LH_DefaultA_IPL_1, without
// its subdivision. It returns nothing for any other name.
func SchaeferNetwork(name string) string {
	if match := schaeferName.FindStringSubmatch(name); match != nil {
		return match[1]
	}
	return ""
}

// rowsByKey has, for each built-in atlas, the row that the key of each alias stands for.
var rowsByKey = sync.OnceValue(func() map[*Input]map[string]int {
	all := map[*Input]map[string]int{}
	for in, regions := range aliasesByAtlas() {
		all[in] = map[string]int{}
		for row, aliases := range regions {
			for _, alias := range aliases {
				all[in][nameKey(alias)] = row
			}
		}
	}
	return all
})

// MatchRegions returns the row of a built-in atlas for each name, or -1 for a region that the atlas lacks.
// The files have so many further regions, which are not in use. It returns nil unless the names identify
// the atlas: most of them are its own, and they cover all of it, or all of a part that is used alone.
func (in *Input) MatchRegions(names []string, further int) []int {
	rows := make([]int, len(names))
	taken := make([]bool, in.Regions)
	matched := 0
	for i, name := range names {
		row, known := rowsByKey()[in][nameKey(name)]
		switch {
		case known && !taken[row]:
			taken[row] = true
			matched++
		case known || SchaeferNetwork(name) != "": // Schaefer's atlases of other sizes reuse the names.
			return nil
		default:
			row = -1
		}
		rows[i] = row
	}
	isCovered := func(part [2]int) bool {
		missing := len(slices.DeleteFunc(slices.Clone(taken[part[0]:part[1]]), func(t bool) bool { return t }))
		return missing <= further && 2*missing < part[1]-part[0]
	}
	if 2*matched <= len(names) || !slices.ContainsFunc(in.parts(taken), isCovered) {
		return nil
	}
	return rows
}

// parts returns the ranges of rows of which a scan may have just one. Taken marks the rows that it has.
func (in *Input) parts(taken []bool) [][2]int {
	const aalCerebrum = 90
	cortical := in.Regions - subcorticalParcels
	switch {
	case in == aalAtlas:
		return [][2]int{{0, aalCerebrum}}
	case in.HasLabelImage() && slices.Contains(taken[:cortical], true):
		return [][2]int{{0, cortical}}
	case in.HasLabelImage():
		return [][2]int{{cortical, in.Regions}}
	}
	return [][2]int{{0, in.Regions}}
}

// IdentifyAtlas returns the built-in atlas that some names of regions identify, or nil. See [Input.MatchRegions].
func IdentifyAtlas(names []string, further int) *Input {
	for _, in := range atlases {
		if in.MatchRegions(names, further) != nil {
			return in
		}
	}
	return nil
}
