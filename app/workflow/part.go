package workflow

import (
	"context"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"weft/compute/task"
)

// Part is share Number of Count into which a command's work is divided. Number counts from 1.
type Part struct{ Number, Count int }

// MaxParts is the largest number of parts.
const MaxParts = 100_000

// ParsePart reads a part that is written as in "3/20".
func ParsePart(text string) (Part, error) {
	number, count, _ := strings.Cut(text, "/")
	var part Part
	// A text that is no number gives 0, which is refused.
	part.Number, _ = strconv.Atoi(strings.TrimSpace(number))
	part.Count, _ = strconv.Atoi(strings.TrimSpace(count))
	if part.Number < 1 || part.Number > part.Count || part.Count > MaxParts {
		return Part{}, fmt.Errorf("“%s” is no part; write K/N, as in 3/20, with N at most 100,000", text)
	}
	return part, nil
}

// Do calls do, and computes the part's share of each divisible loop that it reaches. The items go to the [JobStore] of
// the configuration. All other long work is left to the command that joins the parts. Do returns the number of items
// that were not yet in the store.
func (part Part) Do(ctx context.Context, do func(context.Context) error) (computed int, err error) {
	t := newTrial(&part)
	err = t.run(ctx, do)
	return t.computed, err
}

// ListWork returns the work that the parts of do and their join have left to do.
func ListWork(ctx context.Context, do func(context.Context) error) ([]Work, error) {
	withoutShare := newTrial(&Part{Count: 1})
	err := withoutShare.run(ctx, do)
	return withoutShare.works, err
}

// has reports whether item i of a loop is the part's. Each loop starts with another part, so that the short ones do not
// all fall to the first parts.
func (part Part) has(loop string, i int) bool {
	first := int(crc32.ChecksumIEEE([]byte(loop)) % MaxParts)
	return (first+i)%part.Count == part.Number-1
}

// firstItem returns the item with which the part begins a loop that every part needs whole. Parts that run at the same
// time begin at different items, and find the others in the store.
func (part *Part) firstItem(count int) int {
	if part == nil {
		return 0
	}
	return max(part.Number-1, 0) * count / part.Count
}

// partOf returns the part that is being computed under a context, or nil.
func partOf(ctx context.Context) *Part {
	if t := gateOf(ctx).trial; t != nil {
		return t.part
	}
	return nil
}

// computeShare computes and stores those of the missing items that are the part's.
func (l Loop[T]) computeShare(r *Run, missing []int) error {
	t := gateOf(r.ctx).trial
	name := r.stepName + r.stepKey() + l.Label
	var share []int
	for _, i := range missing {
		if t.part.has(name, i) {
			share = append(share, i)
		}
	}
	err := task.EachLimit(l.itemContext(r), len(share), l.concurrency(r), func(ctx context.Context, _, k int) error {
		_, err := l.item(r.withContext(ctx), share[k])
		return err
	})
	t.mu.Lock()
	defer t.mu.Unlock()
	t.computed += len(share)
	return err
}
