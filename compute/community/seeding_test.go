package community

import (
	"slices"
	"testing"

	"weft/compute/crosslink"
	"weft/compute/crosslink/crosslinktest"
	"weft/compute/task"
)

// With 20 planted groups, some are too small to be kept in a reference.
func TestEarlierRunsChangeNeitherSumsNorGroups(t *testing.T) {
	t.Parallel()
	for _, groups := range []int{3, 6, 20} {
		planted := crosslinktest.Planted{Nodes: 72, Steps: 20, Groups: groups, Noise: 0.7, Opposed: 0.1}
		m := dense.build(t.Context(), crosslink.Standardise(planted.Network(1)), 0.5, 1.8)
		used := localMover{matrix: m.dense, maxGroups: len(m.linked)}
		for seed := range task.Seed(references + 2) {
			fresh := localMover{matrix: m.dense, maxGroups: len(m.linked)}
			for _, mover := range []*localMover{&used, &fresh} {
				if err := mover.moveUntilStable(t.Context(), seed.Rand()); err != nil {
					t.Fatal(err)
				}
			}
			if !slices.Equal(used.groupOf, fresh.groupOf) {
				t.Fatalf("%d groups, seed %d: earlier runs changed the result", groups, seed)
			}
		}
		members := newMemberIndex(used.groupOf, len(used.sums))
		for g, sums := range used.sums {
			want := make([]int32, len(sums))
			for _, i := range members.of(int32(g)) {
				for j, weight := range m.dense.rows[i] {
					want[j] += int32(weight)
				}
			}
			if !slices.Equal(sums, want) || used.sizes[g] != len(members.of(int32(g))) {
				t.Errorf("%d groups: the sums or the size of group %d are wrong", groups, g)
			}
		}
	}
}

// The mean Q of the small groups is 0.3563 if nodes join one by one, and 0.3530 if they join at once.
func TestNodesJoinAtOnceOnlyWhereCommunitiesAreLarge(t *testing.T) {
	t.Parallel()
	for groups, atOnce := range map[int]bool{6: true, 800: false} {
		s := crosslink.Standardise(crosslinktest.Planted{Nodes: 80, Steps: 60, Groups: groups, Noise: 0.3}.Network(1))
		m := dense.build(t.Context(), s, 0.33, 1.8)
		mover := localMover{matrix: m.dense, maxGroups: len(m.linked)}
		mover.start(task.Seed(1).Rand())
		if err := mover.seed(t.Context()); err != nil {
			t.Fatal(err)
		}
		left := len(m.linked)
		for _, size := range mover.sizes {
			left -= size
		}
		if atOnce != (left < len(m.linked)/2) {
			t.Errorf("%d groups: %d nodes are alone after the seeding", groups, left)
		}
	}
}
