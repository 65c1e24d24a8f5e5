package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"weft/compute/internal/wyrand"
	"weft/compute/task"
)

// randomArcs returns arcs in a fraction of the slots, with probabilities up to most and bounds that may be loose.
func randomArcs(random *rand.Rand, slots int, fraction, most float64) Arcs {
	a := Arcs{
		Floor:   make([]byte, slots+ArcBlock),
		Ceiling: make([]byte, slots+ArcBlock),
		Weight:  make([]float64, slots),
		Gain:    most,
		Random:  wyrand.Source(random.Uint64()),
	}
	slack := []int{1, 3, BoundScale}[random.IntN(3)]
	for slot := range slots {
		if random.Float64() < fraction {
			a.Weight[slot] = random.Float64()
			scaled := int(BoundScale * most * a.Weight[slot])
			a.Floor[slot] = byte(min(max(scaled-random.IntN(slack), 0), BoundScale))
			a.Ceiling[slot] = byte(min(scaled+1+random.IntN(slack), BoundScale))
		}
	}
	return a
}

func TestScreenMatchesPlain(t *testing.T) {
	t.Parallel()
	random := task.Seed(1).Rand()
	for replicate := range 300 {
		var out []Slots
		var nodes []int32
		var end int32
		for node := range int32(8) {
			degree := []int32{0, 1, 31, 32, 33, 256, random.Int32N(300)}[random.IntN(7)]
			out = append(out, Slots{From: end, To: end + degree})
			end += degree
			if random.IntN(2) == 0 {
				nodes = append(nodes, node)
			}
		}
		arcs := randomArcs(random, int(end), 1, []float64{0.05, 0.4, 5}[replicate%3])
		plain := arcs
		var lists [4][]int32
		for i := range lists {
			lists[i] = make([]int32, end+ArcBlock)
		}
		sure, undecided := arcs.Screen(lists[0], lists[1], nodes, out)
		wantSure, wantUndecided := screenArcsPlain(&plain, lists[2], lists[3], nodes, out)
		if !slices.Equal(lists[0][:sure], lists[2][:wantSure]) ||
			!slices.Equal(lists[1][:undecided], lists[3][:wantUndecided]) || arcs.Random != plain.Random {
			t.Fatalf("replicate %d: the lists or the random numbers differ", replicate)
		}
	}
}

func TestSpreadSetsMatchesPlain(t *testing.T) {
	t.Parallel()
	random := task.Seed(2).Rand()
	for replicate := range 60 {
		fraction := []float64{0.03, 0.2, 1}[random.IntN(3)]
		arcs := randomArcs(random, SetNodes*SetNodes, fraction, []float64{0.05, 0.2, 5}[replicate%3])
		plain := arcs
		for origin := range SetNodes {
			limit := []int{1, 2, 1000}[random.IntN(3)]
			got, want := Generations{1 << origin}, Generations{1 << origin}
			steps, reached := arcs.SpreadSets(&got, limit)
			wantSteps, wantReached := spreadSetsPlain(&plain, &want, limit)
			sameSets := slices.Equal(got[:steps+1], want[:wantSteps+1]) && reached == wantReached
			if !sameSets || arcs.Random != plain.Random {
				t.Fatalf("replicate %d: got %x, want %x", replicate, got[:steps+1], want[:wantSteps+1])
			}
		}
	}
}

func TestSpreadSetsFollowsTheLongestChain(t *testing.T) {
	t.Parallel()
	arcs := randomArcs(task.Seed(3).Rand(), SetNodes*SetNodes, 0, 1)
	for node := range SetNodes - 1 {
		slot := SetNodes*node + node + 1
		arcs.Floor[slot], arcs.Ceiling[slot] = BoundScale, BoundScale
	}
	g := Generations{1}
	steps, reached := arcs.SpreadSets(&g, 1000)
	if steps != SetNodes-1 || ^reached != 0 || g[steps] != 1<<steps {
		t.Errorf("got %d steps, which reach %x", steps, reached)
	}
}
