package realtime

import (
	"context"
	"time"

	"lagarena/netcode/rtc"
)

// runLoop calls step, sleeps until the deadline that step returns, and repeats until ctx is done.
func runLoop(ctx context.Context, step func(now time.Duration) (deadline time.Duration)) {
	timer := time.NewTimer(0)
	for ctx.Err() == nil {
		deadline := step(rtc.Now())
		timer.Reset(deadline - rtc.Now())
		select {
		case <-ctx.Done():
		case <-timer.C:
		}
	}
}
