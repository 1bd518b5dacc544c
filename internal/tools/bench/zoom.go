package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"lagarena/game"
	"lagarena/internal/ptytest"
	"lagarena/render/terminal"
)

const zoomLabel = "client at 200x50, zoom 2: "

func (b *benchmark) measureZoom() error {
	err := b.measureFirstStep()
	if err != nil {
		return err
	}
	return b.measureFrameRate()
}

// hostLargeWindow hosts a game on a 40x19 map in a 200x50 terminal.
func (b *benchmark) hostLargeWindow(botCount int, onChange func(time.Time, ptytest.Screen)) (*ptytest.Process, error) {
	args := []string{"host", "--port=0", "--map=crossfire", fmt.Sprint("--bots=", botCount)}
	return b.startWithOptions("HOLD", ptytest.Options{Args: args, Width: 200, Height: 50, OnChange: onChange})
}

// measureFirstStep measures the time from the key for down or up to the player's first change of row.
func (b *benchmark) measureFirstStep() error {
	client, err := b.hostLargeWindow(0, nil)
	if err != nil {
		return err
	}
	defer client.Close()
	median, err := measureMedian(func(index int) (time.Duration, error) {
		key := []terminal.Key{'s', 'w'}[index%2]
		err := b.sleep(400*time.Millisecond + rand.N(game.TickInterval))
		if err != nil {
			return 0, err
		}
		_, startRow, _ := client.Screen().Find("@")
		start := time.Now()
		holdErr := client.Hold(key)
		_, err = client.Await("a step", func(screen ptytest.Screen) bool {
			_, row, found := screen.Find("@")
			return found && row != startRow
		})
		latency := time.Since(start)
		// Running on for a random time varies the position within a row at which the next sample starts.
		return latency, cmp.Or(holdErr, err, b.sleep(rand.N(3*game.TickInterval)), client.Release(key))
	})
	if err == nil {
		b.table.writeRowWithLimit(zoomLabel+"key to first step up or down", "%.1f ms", median, 30)
	}
	return err
}

// measureFrameRate counts the changes of the screen during a brawl.
func (b *benchmark) measureFrameRate() error {
	var frameCount atomic.Int64
	var lastChange time.Time
	client, err := b.hostLargeWindow(9, func(at time.Time, _ ptytest.Screen) {
		if at.Sub(lastChange) > game.TickInterval/4 { // one frame may arrive in several reads
			frameCount.Add(1)
		}
		lastChange = at
	})
	if err != nil {
		return err
	}
	defer client.Close()
	start, framesBefore, bytesBefore := time.Now(), frameCount.Load(), client.BytesWritten()
	err = b.playRandomly(client)
	if err != nil {
		return err
	}
	frames := float64(frameCount.Load() - framesBefore)
	frameRate, frameBytes := frames/time.Since(start).Seconds(), float64(client.BytesWritten()-bytesBefore)/frames
	b.table.writeRow(zoomLabel+"frames with 10 players",
		fmt.Sprintf("%.1f a second, %.0f B each", frameRate, frameBytes))
	return nil
}
