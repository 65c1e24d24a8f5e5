package cascade

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"weft/compute/internal/kernel"
	"weft/compute/network"
	"weft/compute/task"
)

// star returns node 0 linked to the leaves, of which leaf i has weight i².
func star(leaves int) *network.Network {
	g := &network.Network{Nodes: leaves + 1}
	for leaf := 1; leaf <= leaves; leaf++ {
		g.From = append(g.From, 0)
		g.To = append(g.To, int32(leaf))
		g.Weight = append(g.Weight, float64(leaf*leaf))
	}
	return g
}

// checkFiring compares how often each arc fires from the first node with min(1, σNw/Σw).
func checkFiring(t *testing.T, net *Network, sigma float64) {
	t.Helper()
	g := net.Weighted()
	seeded := make([]float64, g.Nodes)
	fired := map[[2]int32]float64{}
	for range 300_000 {
		c := net.Spread()
		origin := c.Generation(0)[0]
		seeded[origin]++
		if c.Steps() > 0 {
			for _, node := range c.Generation(1) {
				fired[[2]int32{origin, node}]++
			}
		}
	}
	for arc, w := range g.Weight {
		p := min(1, sigma*float64(g.Nodes)*w/floats.Sum(g.Weight))
		n := seeded[g.From[arc]]
		got := fired[[2]int32{g.From[arc], g.To[arc]}]
		if n < 1000 || math.Abs(got-n*p) > 4.5*math.Sqrt(n*p*(1-p)) {
			t.Errorf("arc %d fired %v times of %v, want p = %v", arc, got, n, p)
		}
	}
}

func TestArcsFireWithTheirProbabilities(t *testing.T) {
	t.Parallel()
	for _, leaves := range []int{63, 100} { // as sets, and as lists
		for _, sigma := range []float64{0, 1, 3} {
			net, err := NewNetwork(star(leaves), sigma, 1)
			if err != nil {
				t.Fatal(err)
			}
			checkFiring(t, net, sigma)
		}
	}
}

// inBothForms returns a network as it is, with generations as sets, and with isolated nodes that make them lists.
func inBothForms(g *network.Network) []*network.Network {
	padded := *g
	padded.Nodes = kernel.SetNodes + 1
	return []*network.Network{g, &padded}
}

func TestArcsFireWithTheirProbabilitiesAfterLearning(t *testing.T) {
	t.Parallel()
	l := paperRule(t, "A1")
	l.Rate = 0.3
	for _, g := range inBothForms(oho(t, 1)) {
		learner, _ := l.Start(g, 1)
		slots := &learner.net.slots
		for range 3000 {
			learner.Learn()
			for _, slot := range learner.net.slotOf {
				p := kernel.BoundScale * min(1, learner.net.gain*slots.Weight[slot]/learner.net.total)
				if float64(slots.Floor[slot]) > p || float64(slots.Ceiling[slot]) < p {
					t.Fatalf("128p is %v, with the bounds %d and %d", p, slots.Floor[slot], slots.Ceiling[slot])
				}
			}
		}
		checkFiring(t, learner.net, 1)
	}
}

func TestTicksStartAgainBeforeTheyOverflow(t *testing.T) {
	t.Parallel()
	g := inBothForms(oho(t, 1))[1]
	fresh, _ := paperRule(t, "All").Start(g, 1)
	worn, _ := paperRule(t, "All").Start(g, 1)
	worn.net.lists.tick = math.MaxInt32 - 500
	for range 1000 {
		fresh.Learn()
		worn.Learn()
	}
	if !slices.Equal(worn.Network().Weight, fresh.Network().Weight) {
		t.Error("the weights differ")
	}
}

// spreadNaively flips a coin for every arc of every active node.
func spreadNaively(g *network.Network, p float64, seed task.Seed) (size, steps int) {
	rng := seed.Rand()
	active := []int32{int32(rng.IntN(g.Nodes))}
	reached := slices.Clone(active)
	for steps = -1; len(active) > 0; steps++ {
		before := len(reached)
		for arc, from := range g.From {
			if slices.Contains(active, from) && rng.Float64() < p && !slices.Contains(reached, g.To[arc]) {
				reached = append(reached, g.To[arc])
			}
		}
		active = reached[before:]
	}
	return len(reached), steps
}

func TestCascadesAgreeWithANaiveVersion(t *testing.T) {
	t.Parallel()
	for _, g := range inBothForms(oho(t, 1)) {
		compareWithNaive(t, g)
	}
}

func compareWithNaive(t *testing.T, g *network.Network) {
	t.Helper()
	const count, sigma = 10_000, 1.5
	g = g.WithWeights(slices.Repeat([]float64{1}, g.Links()))
	net, _ := NewNetwork(g, sigma, 1)
	var sum, squares [2]float64
	for i := range count {
		c := net.Spread()
		size, steps := spreadNaively(g, sigma*float64(g.Nodes)/float64(g.Links()), task.Seed(i))
		for k, difference := range []int{c.Size() - size, c.Steps() - steps} {
			sum[k] += float64(difference)
			squares[k] += float64(difference * difference)
		}
	}
	for k, name := range []string{"size", "steps"} {
		if z := sum[k] / math.Sqrt(squares[k]); math.Abs(z) > 3.5 {
			t.Errorf("mean %s differs, z = %.1f", name, z)
		}
	}
}

// reinforces reports whether the rule chooses a step of a cascade with that many steps.
func reinforces(rule Rule, step, steps int) bool {
	first, last := rule.stepRange(steps)
	return first <= step && step <= last
}

func TestLearningReinforcesExactlyTheChosenSteps(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		g := &network.Network{Nodes: rapid.IntRange(2, 90).Draw(t, "nodes"), Directed: true}
		density := rapid.Float64Range(0.02, 1).Draw(t, "density")
		seed := task.Seed(rapid.Uint64().Draw(t, "seed"))
		rng := seed.Rand()
		for pair := range int32(g.Nodes * g.Nodes) {
			from, to := pair/int32(g.Nodes), pair%int32(g.Nodes)
			if pair == 1 || from != to && rng.Float64() < density {
				g.From, g.To = append(g.From, from), append(g.To, to)
			}
		}
		l := Paper(rapid.SampledFrom(Rules()).Draw(t, "rule"))
		l.Sigma = rapid.SampledFrom([]float64{0.5, 1, 2, 500}).Draw(t, "sigma")
		l.Rate = 0.4
		learner, _ := l.Start(g, seed)
		want := learner.Network().Weight
		for range 20 {
			c := learner.Learn()
			generation := slices.Repeat([]int{-9}, g.Nodes)
			for at := range c.Steps() + 1 {
				for _, node := range c.Generation(at) {
					if generation[node] >= 0 {
						t.Fatalf("node %d was active twice", node)
					}
					generation[node] = at
				}
			}
			for arc, w := range want {
				step := generation[g.To[arc]]
				if step == generation[g.From[arc]]+1 && reinforces(l.Rule, step, c.Steps()) {
					want[arc] += l.Rate * w * (1 - w/l.MaxWeight)
				}
			}
		}
		if !floats.EqualApprox(learner.Network().Weight, want, 1e-12) {
			t.Fatal("the weights differ from the naive version")
		}
	})
}

func TestTruncatedCascadesGiveTheSameWeights(t *testing.T) {
	t.Parallel()
	for i, rule := range Rules() {
		g := inBothForms(oho(t, 1))[i%2]
		whole, _ := Paper(rule).Start(g, 1)
		truncated, _ := Paper(rule).Start(g, 1)
		skipped := 0
		for range 5000 {
			skipped += whole.Learn().Size() - truncated.learnTruncated().Size()
		}
		if !slices.Equal(truncated.Network().Weight, whole.Network().Weight) || (skipped > 0) != (rule.Step() > 0) {
			t.Errorf("rule %v learns other weights, or skips the wrong number of nodes: %d", rule, skipped)
		}
	}
}

func TestRules(t *testing.T) {
	t.Parallel()
	// The steps that each rule reinforces in cascades of 0, 1, 2 and 3 steps.
	want := []string{
		"Last ,1,2,3,", "L1 ,1,,,", "L2 ,,2,,", "L3 ,,,3,", "L4 ,,,,", "L5 ,,,,",
		"A1 ,1,1,1,", "A2 ,,2,2,", "A3 ,,,3,", "A4 ,,,,", "A5 ,,,,", "All ,1,12,123,",
	}
	for i, rule := range Rules() {
		got := rule.String() + " "
		for steps := range 4 {
			for step := range 7 {
				if reinforces(rule, step, steps) {
					got += strconv.Itoa(step)
				}
			}
			got += ","
		}
		if got != want[i] || rule.LastStep() != (i < 6) || rule.Step() != []int{0, 1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 0}[i] {
			t.Errorf("rule %d is %+v and reinforces %q, want %q", i, rule, got, want[i])
		}
		if parsed, err := ParseRule(strings.ToLower(rule.String())); parsed != rule || err != nil {
			t.Errorf("%v is parsed as %v, %v", rule, parsed, err)
		}
	}
	if _, err := ParseRule("L6"); err == nil || !strings.Contains(err.Error(), `"L6"`) {
		t.Errorf("L6 gave %v", err)
	}
}
