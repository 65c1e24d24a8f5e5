package graph

import (
	"bytes"
	"context"
	"math"
	"slices"

	"weft/compute/read/decode/table"
	"weft/compute/task"
	"weft/internal/memory"
)

// plainLinks is some lines that may each be two numbers of nodes and a weight, with single spaces between them.
type plainLinks struct {
	text         []byte
	first, count int // of their links
	isPlain      bool
}

// addPlainLinks reads the lines of the present block in parallel, for as long as they are plain links between
// nodes numbered from 1, and the graph has at most so many. It leaves the rest to nextLine.
func (l *lines) addPlainLinks(weights *column, direction Direction, most int) (added int) {
	const partBytes = 64 << 10
	var parts []plainLinks
	end := l.links()
	for rest := l.block; len(rest) > 0; {
		length := bytes.LastIndexByte(rest[:min(partBytes, len(rest))], '\n') + 1
		part := plainLinks{text: rest[:length], first: end, count: bytes.Count(rest[:length], []byte{'\n'})}
		if length == 0 || end+part.count > most {
			break
		}
		parts = append(parts, part)
		end += part.count
		rest = rest[length:]
	}
	if parts == nil || len(weights.Values) != l.links() || weights.Values == nil || !l.ok() {
		return 0
	}
	g := &l.graph
	g.From, g.To = reserve(g.From, end, most), reserve(g.To, end, most)
	weights.Values = reserve(weights.Values, end, most)
	err := task.Each(task.Named(l.input.ctx, ""), len(parts), func(_ context.Context, _, item int) error {
		p := &parts[item]
		p.isPlain = p.parse(g.Nodes, g.From[:end], g.To[:end], weights.Values[:end])
		return nil
	})
	if err != nil {
		l.err = err
		return 0
	}
	for i := 0; i < len(parts) && parts[i].isPlain; i++ {
		added += parts[i].count
		l.block = l.block[len(parts[i].text):]
	}
	end = l.links() + added
	g.From, g.To, weights.Values = g.From[:end], g.To[:end], weights.Values[:end]
	g.Direction = append(reserve(g.Direction, end, most), slices.Repeat([]Direction{direction}, added)...)
	l.line += added
	weights.given += added
	weights.hasNumbers = weights.hasNumbers || added > 0
	return added
}

// reserve makes room for so many items. It trusts the number that a file declares once a good part has arrived.
func reserve[T any](list []T, needed, declared int) []T {
	if needed <= cap(list) {
		return list
	}
	return append(memory.Make[T](min(declared, 128*needed))[:0], list...)
}

// parse reports whether all the lines are plain.
func (p *plainLinks) parse(nodes int, from, to []int32, weights []float64) bool {
	text := p.text
	node := func() int32 {
		number, length := table.LeadingDigits(text)
		if number < 1 || number > nodes || text[length] != ' ' {
			return -1
		}
		text = text[length+1:]
		return int32(number - 1)
	}
	for link := p.first; link < p.first+p.count; link++ {
		from[link], to[link] = node(), node()
		end := bytes.IndexByte(text, '\n')
		weight, _ := parseNumber(text[:end]) // It is NaN unless that is a number.
		if from[link] < 0 || to[link] < 0 || math.IsNaN(weight) {
			return false
		}
		weights[link] = weight
		text = text[end+1:]
	}
	return true
}
