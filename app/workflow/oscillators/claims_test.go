package oscillators

import (
	"slices"
	"testing"
)

func TestClaimsAreNotTriedOnTheChosenSeed(t *testing.T) {
	var seeds []int
	for i := range usualSeeds {
		seeds = append(seeds, claimSeed(i))
	}
	if slices.Contains(seeds, chosenSeed) || seeds[0] != 1 || len(slices.Compact(seeds)) != usualSeeds {
		t.Errorf("the seeds are %v", seeds)
	}
}
