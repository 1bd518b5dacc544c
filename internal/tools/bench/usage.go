package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A usage is the resources that one process used during a measurement.
type usage struct {
	cpuPercent    float64 // of one core
	peakMegabytes float64 // resident, since the process started
}

func (u usage) String() string {
	return fmt.Sprintf("%.1f%% of a core, %.0f MB", u.cpuPercent, u.peakMegabytes)
}

// measureUsage returns what process pid uses while workload runs.
func measureUsage(pid int, workload func() error) (usage, error) {
	start := time.Now()
	cpuBefore := readCPUTime(pid)
	if err := workload(); err != nil {
		return usage{}, err
	}
	cpuTime := readCPUTime(pid) - cpuBefore
	elapsed := time.Since(start)

	// A process that has exited has no VmHWM line, and would otherwise appear to use no CPU.
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, peakText, _ := strings.Cut(string(status), "VmHWM:")
	var peakKiB float64
	if _, err := fmt.Sscan(peakText, &peakKiB); err != nil {
		return usage{}, fmt.Errorf("process %d exited during the measurement", pid)
	}
	return usage{cpuPercent: 100 * cpuTime.Seconds() / elapsed.Seconds(), peakMegabytes: peakKiB * 1024 / 1e6}, nil
}

// readCPUTime sums the scheduler's nanoseconds over the threads of pid. /proc/pid/stat only counts 10 ms ticks.
func readCPUTime(pid int) (total time.Duration) {
	paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid)) // the pattern is well formed
	for _, path := range paths {
		var nanoseconds int64
		text, _ := os.ReadFile(path) // the thread may have exited
		_, _ = fmt.Sscan(string(text), &nanoseconds)
		total += time.Duration(nanoseconds)
	}
	return total
}
