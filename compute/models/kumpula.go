package models

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"weft/compute/network"
	"weft/compute/task"
)

// Kumpula is GM3, the social network of Kumpula, Onnela, Saramäki, Kaski and
// Kertész (2007). In each sweep every node takes two steps along links chosen by
// their weight, and strengthens them. It then strengthens its own link to the node
// it reached, or may make one. New links weigh 1.
type Kumpula struct {
	Nodes, Sweeps int
	Delta         float64 // δ, what a link gains each time it is used
	Triangle      float64 // pΔ, the chance of a new link to the node reached
	Global        float64 // pr, the chance of a link to any node; 1 for a node without links
	Deletion      float64 // pd, the chance that a node loses all its links
}

// PaperKumpula returns the settings that stand for the paper's GM3.
func PaperKumpula() Kumpula {
	return Kumpula{Nodes: 200, Sweeps: 25_000, Delta: 0.5, Triangle: 0.045, Global: 5e-4, Deletion: 1e-3}
}

func (k Kumpula) check() error {
	const maxNodes = 1_000_000
	if k.Nodes < 2 || k.Nodes > maxNodes {
		return fmt.Errorf("the number of nodes is %d: choose a number from 2 to %d", k.Nodes, maxNodes)
	}
	if k.Sweeps < 1 {
		return fmt.Errorf("the number of sweeps is %d: choose 1 or more", k.Sweeps)
	}
	return cmp.Or(checkReinforcement(k.Delta), checkChance("closing a triangle", k.Triangle),
		checkChance("a random link", k.Global), checkChance("deleting a node", k.Deletion))
}

func checkChance(of string, p float64) error {
	if !(p >= 0 && p <= 1) {
		return fmt.Errorf("the chance of %s is %g: choose a value from 0 to 1", of, p)
	}
	return nil
}

// Grow runs the model from nodes without links, and returns the undirected
// network after the last sweep. Some nodes may be isolated.
func (k Kumpula) Grow(ctx context.Context, seed task.Seed) (*network.Network, error) {
	if err := k.check(); err != nil {
		return nil, err
	}
	source := seed.Source()
	s := society{Kumpula: k, ties: make([][]tie, k.Nodes), strength: make([]float64, k.Nodes), source: source, random: rand.New(source)}
	for range k.Sweeps {
		if err := s.sweep(ctx); err != nil {
			return nil, err
		}
	}
	g := &network.Network{Nodes: k.Nodes}
	for v, ties := range s.ties {
		for _, t := range ties {
			if int32(v) < t.to {
				addLink(g, int32(v), t.to, *t.weight)
			}
		}
	}
	return g, nil
}

// tie is one end of a link. The two ends share their weight.
type tie struct {
	to     int32
	weight *float64
}

// society is a Kumpula network while it grows.
type society struct {
	Kumpula
	ties     [][]tie   // of each node
	strength []float64 // the sum of their weights
	links    int
	source   *rand.PCG // of random
	random   *rand.Rand
}

const nobody = -1

// uniform is s.random.Float64, without the call through an interface.
func (s *society) uniform() float64 { return float64(int64(s.source.Uint64()<<11>>11)) / (1 << 53) }

func (s *society) sweep(ctx context.Context) error {
	for v := range int32(s.Nodes) {
		if err := ctx.Err(); err != nil {
			return err
		}
		s.searchLocally(v)
		if len(s.ties[v]) == 0 || s.uniform() < s.Global {
			if u := s.random.Int32N(int32(s.Nodes)); u != v && s.find(v, u) == nobody {
				s.link(v, u)
			}
		}
	}
	if s.links > maxLinks {
		return fmt.Errorf("the network grew past the limit of %d links: use fewer nodes, or delete them more often", maxLinks)
	}
	for v := range int32(s.Nodes) {
		if s.uniform() < s.Deletion {
			s.isolate(v)
		}
	}
	return nil
}

// searchLocally walks from v to a friend, and on to a friend of that friend.
func (s *society) searchLocally(v int32) {
	if len(s.ties[v]) == 0 {
		return
	}
	first := s.step(v, nobody, s.strength[v])
	if len(s.ties[first.to]) == 1 {
		return
	}
	second := s.step(first.to, v, s.strength[first.to]-*first.weight)
	if i := s.find(v, second.to); i != nobody {
		s.strengthen(v, s.ties[v][i])
	} else if s.uniform() < s.Triangle {
		s.link(v, second.to)
	}
}

// step chooses a link of v by weight, other than the one back, and strengthens it.
// There must be such links, and total is their weight.
func (s *society) step(v, back int32, total float64) (chosen tie) {
	left := s.uniform() * total
	for _, t := range s.ties[v] {
		if t.to != back {
			chosen = t
			if left -= *t.weight; left < 0 {
				break
			}
		}
	}
	s.strengthen(v, chosen)
	return chosen
}

func (s *society) strengthen(v int32, t tie) {
	*t.weight += s.Delta
	s.strength[v] += s.Delta
	s.strength[t.to] += s.Delta
}

// find returns the place of u among the ties of v, or nobody.
func (s *society) find(v, u int32) int {
	return slices.IndexFunc(s.ties[v], func(t tie) bool { return t.to == u })
}

func (s *society) link(v, u int32) {
	weight := 1.0
	s.ties[v], s.ties[u] = append(s.ties[v], tie{u, &weight}), append(s.ties[u], tie{v, &weight})
	s.strength[v]++
	s.strength[u]++
	s.links++
}

func (s *society) isolate(v int32) {
	for _, t := range s.ties[v] {
		i := s.find(t.to, v)
		s.ties[t.to] = slices.Delete(s.ties[t.to], i, i+1)
		s.strength[t.to] = 0 // Summing afresh sheds any rounding.
		for _, kept := range s.ties[t.to] {
			s.strength[t.to] += *kept.weight
		}
	}
	s.links -= len(s.ties[v])
	s.ties[v], s.strength[v] = s.ties[v][:0], 0
}
