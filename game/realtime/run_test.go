package realtime

import (
	"context"
	"testing"
	"time"
)

func TestRunLoopNeverStepsEarlyAndStopsOnCancel(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	waits := []time.Duration{-time.Second, 0, 300 * time.Microsecond, 5 * time.Millisecond, 24 * time.Hour}
	var due time.Duration
	runLoop(ctx, func(now time.Duration) time.Duration {
		if now < due {
			t.Fatalf("stepped %v early", due-now)
		}
		due, waits = now+waits[0], waits[1:]
		if len(waits) == 0 {
			time.AfterFunc(time.Millisecond, stop)
		}
		return due
	})
	if len(waits) > 0 {
		t.Errorf("ended with %v still to wait", waits)
	}
}
