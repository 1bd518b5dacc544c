package ui

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"lagarena/game/realtime"
	"lagarena/render/terminal"
)

func TestDiscoveryWindowStartsAtFirstResponse(t *testing.T) {
	var f gameFinder
	var start time.Time
	one, two := make([]realtime.Listing, 1), make([]realtime.Listing, 2)
	for _, step := range []struct {
		at       time.Duration
		games    []realtime.Listing
		complete bool
	}{
		{0, nil, false},
		{time.Minute, nil, false},
		{2 * time.Minute, one, false},
		{2*time.Minute + discoveryWindow/2, two, false},
		{2*time.Minute + discoveryWindow, two, true},
		{3 * time.Minute, nil, false},
		{4 * time.Minute, one, false},
	} {
		now := start.Add(step.at)
		f.setGames(step.games, now)
		if got := f.isComplete(now); got != step.complete {
			t.Errorf("at %v with %d games: isComplete is %v, expected %v", step.at, len(step.games), got, step.complete)
		}
	}
}

func TestJoinScreenOpensWithTheMenusGames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		input, keyboard := io.Pipe()
		var output strings.Builder
		opened, err := terminal.Open(terminal.Stream{
			Reader: input, Writer: &output, Width: MinWidth, Height: MinHeight, Getenv: func(string) string { return "" },
		})
		if err != nil {
			t.Fatal(err)
		}
		menu := &startMenu{app: NewApp(opened, Options{}), finder: &gameFinder{games: []realtime.Listing{{Map: "moat"}}}}
		go menu.Handle(terminal.Event{Kind: terminal.KeyDown, Key: '2'})
		synctest.Wait()
		if !strings.Contains(output.String(), "moat") {
			t.Error("the Join screen does not list the game that the menu found")
		}
		_ = keyboard.Close() // quits
		synctest.Wait()
		opened.Close()
	})
}
