package main

import (
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestLimitIsComparedBeforeRounding(t *testing.T) {
	var out strings.Builder
	table{&out}.writeRowWithLimit("a", "%.1f s", 2.501, 2.5)
	table{&out}.writeRowWithLimit("b", "%.0f B", 1200, 1200)
	const expected = "| a | 2.5 s | ≤ 2.5 s | **no** |\n| b | 1200 B | ≤ 1200 B | yes |\n"
	if out.String() != expected {
		t.Errorf("got %q, expected %q", &out, expected)
	}
}

func TestMeasureUsageCountsCPUTimeAndRejectsAnExitedProcess(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the benchmark reads /proc")
	}
	used, err := measureUsage(os.Getpid(), func() error {
		for deadline := time.Now().Add(50 * time.Millisecond); time.Now().Before(deadline); {
			runtime.Gosched()
		}
		return nil
	})
	if err != nil || used.cpuPercent <= 0 || used.peakMegabytes <= 0 {
		t.Errorf("busy process: got %v, %v", used, err)
	}
	child := exec.Command(os.Args[0], "-test.run=^$")
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	if used, err := measureUsage(child.Process.Pid, child.Wait); err == nil {
		t.Errorf("exited process: got %v, expected an error", used)
	}
}
