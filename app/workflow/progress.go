package workflow

import (
	"context"
	"fmt"
	"sync"
	"time"

	"weft/compute/task"
	"weft/internal/notation"
)

// ProgressEstimate describes the progress of the current loop, and estimates the time that remains.
type ProgressEstimate struct {
	latest task.Progress
	began  time.Time
	// The rate is measured from markTime and markDone. They are taken after a warm-up, so that the items that
	// come from the cache do not count.
	markTime  time.Time
	markDone  int
	remaining time.Duration
}

// WithProgressEstimate returns a context whose progress is passed to listen, one call at a time and at most
// once in each interval.
func WithProgressEstimate(ctx context.Context, interval time.Duration, listen func(ProgressEstimate)) context.Context {
	var (
		mu       sync.Mutex
		estimate ProgressEstimate
		lastCall time.Time
	)
	return task.WithProgress(ctx, func(report task.Progress) {
		mu.Lock()
		defer mu.Unlock()
		now := time.Now()
		estimate.Update(report, now)
		if now.Sub(lastCall) >= interval {
			lastCall = now
			listen(estimate)
		}
	})
}

// Update takes in a progress report that was made at the time now.
func (p *ProgressEstimate) Update(report task.Progress, now time.Time) {
	const (
		warmUp      = 100 * time.Millisecond
		minMeasured = 500 * time.Millisecond
	)
	if report.Label != p.latest.Label || report.Done <= p.latest.Done {
		*p = ProgressEstimate{began: now}
	}
	p.latest = report
	if now.Sub(p.began) < warmUp {
		p.markTime = now
		p.markDone = report.Done
	} else if spent := now.Sub(p.markTime); spent >= minMeasured && report.Done > p.markDone {
		p.remaining = spent / time.Duration(report.Done-p.markDone) * time.Duration(report.Total-report.Done)
	}
}

// Fraction returns how much of the current loop is done, from 0 to 1.
func (p *ProgressEstimate) Fraction() float64 {
	return float64(p.latest.Done) / float64(max(p.latest.Total, 1))
}

// Label says what is being done, as in "Null networks: 412 of 1,000".
func (p *ProgressEstimate) Label() string {
	if p.latest.Label == "" {
		return "Working…"
	}
	return fmt.Sprintf("%s: %s of %s", p.latest.Label, notation.Whole(p.latest.Done), notation.Whole(p.latest.Total))
}

// Remaining says roughly how long the current loop will go on, if that is known.
func (p *ProgressEstimate) Remaining() string {
	if p.remaining < time.Second/2 {
		return ""
	}
	return "about " + FormatRoughly(p.remaining) + " left"
}
