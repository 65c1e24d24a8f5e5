package table

import (
	"context"

	"weft/compute/task"
)

// AddAll has the effect of calling add with the sheet and items 0 to n-1, but runs the calls in parallel.
func (s *Sheet) AddAll(ctx context.Context, n int, add func(to *Sheet, worker, item int) error) error {
	if n == 1 || task.Workers(ctx) == 1 {
		for item := range n {
			if err := add(s, 0, item); err != nil {
				return err
			}
		}
		return ctx.Err()
	}
	if s.scratch == nil {
		s.scratch = make([]rowPage, task.Workers(ctx))
	}
	parts := make([]Sheet, n)
	err := task.Each(task.Named(ctx, ""), n, func(_ context.Context, worker, item int) error {
		part := Sheet{open: s.scratch[worker]}
		err := add(&part, worker, item)
		part.closePage()
		s.scratch[worker] = part.open
		parts[item] = part
		return err
	})
	if err != nil {
		return err
	}
	s.closePage()
	for _, part := range parts {
		s.pages = append(s.pages, part.pages...)
		s.blank = append(s.blank, part.blank...)
		s.rows += part.rows
		s.cells += part.cells
		s.widest = max(s.widest, part.widest)
		s.hasCommas = s.hasCommas || part.hasCommas
	}
	return CheckSize(s.rows+len(s.blank), s.widest, s.cells)
}
