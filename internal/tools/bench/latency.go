package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"lagarena/game"
	"lagarena/render/terminal"
)

// These times are wall-clock times, and end when the emulated terminal shows the result.

const sampleCount = 15

// measureMedian returns the median of sampleCount results of measure, in milliseconds.
func measureMedian(measure func(index int) (time.Duration, error)) (float64, error) {
	var samples []time.Duration
	for index := range sampleCount {
		sample, err := measure(index)
		if err != nil {
			return 0, err
		}
		samples = append(samples, sample)
	}
	slices.Sort(samples)
	return samples[sampleCount/2].Seconds() * 1000, nil
}

func (b *benchmark) measureStartup() error {
	median, err := measureMedian(func(int) (time.Duration, error) {
		start := time.Now()
		menu, err := b.startInTerminal("q quit")
		if err != nil {
			return 0, err
		}
		defer menu.Close()
		return time.Since(start), b.ctx.Err()
	})
	if err == nil {
		b.table.writeRowWithLimit("start to menu", "%.1f ms", median, 50)
	}
	return err
}

func (b *benchmark) measureKeyLatency() error {
	const floor = ".................."
	mapPath := filepath.Join(b.tempDirectory, "corridor.txt")
	if err := os.WriteFile(mapPath, []byte(floor+"S"+floor), 0o600); err != nil {
		return err
	}
	server, err := b.startServer("--bots=0", "--map", mapPath)
	if err != nil {
		return err
	}
	defer server.stop()
	predicted, err := b.measureTurns(server, "--link=far")
	if err != nil {
		return err
	}
	b.table.writeRowWithLimit("key to screen on `far`", "%.1f ms", predicted, game.TickInterval.Seconds()*1000)
	unpredicted, err := b.measureTurns(server, "--link=far", "--no-prediction")
	if err != nil {
		return err
	}
	b.table.writeRow("key to screen on `far`, with `--no-prediction`", fmt.Sprintf("%.0f ms", unpredicted))
	return nil
}

// measureTurns turns a client left and right, and returns the median time from the key to the facing mark.
func (b *benchmark) measureTurns(server *process, flags ...string) (float64, error) {
	client, err := b.startClient(server, flags...)
	if err != nil {
		return 0, err
	}
	defer client.Close()
	measureTurn := func(index int) (time.Duration, error) {
		key := []terminal.Key{'d', 'a'}[index%2]
		facingMark := []string{"@>", "<@"}[index%2]
		// The delay lets the server acknowledge the last release, and randomizes the phase within a frame.
		if err := b.sleep(400*time.Millisecond + rand.N(game.TickInterval)); err != nil {
			return 0, err
		}
		start := time.Now()
		if err := client.Hold(key); err != nil {
			return 0, err
		}
		_, err := client.AwaitText(facingMark)
		return time.Since(start), cmp.Or(err, client.Release(key))
	}
	// Face left first, so that the first sample is a real turn.
	if _, err := measureTurn(1); err != nil {
		return 0, err
	}
	return measureMedian(measureTurn)
}
