package ui

import (
	"time"

	"lagarena/game/realtime"
	"lagarena/netcode/discovery"
)

// discoveryWindow is how long after the first response other servers, and better addresses, may still arrive.
const discoveryWindow = discovery.MaxResponseDelay + 100*time.Millisecond

// A gameFinder keeps the list of discovered games. It is disabled if the server address is loopback.
type gameFinder struct {
	enabled      bool
	browser      *realtime.Browser
	games        []realtime.Listing
	completeTime time.Time // when discoveryWindow ends
}

func (a *App) newGameFinder() *gameFinder {
	return &gameFinder{enabled: !a.ServerConfig.IP.IsLoopback()}
}

func (f *gameFinder) refresh() {
	if !f.enabled {
		return
	}
	if f.browser == nil {
		f.browser = realtime.Browse()
	}
	f.setGames(f.browser.Games(), time.Now())
}

func (f *gameFinder) setGames(games []realtime.Listing, now time.Time) {
	if len(f.games) == 0 {
		f.completeTime = now.Add(discoveryWindow)
	}
	f.games = games
}

func (f *gameFinder) isComplete(now time.Time) bool {
	return len(f.games) > 0 && !now.Before(f.completeTime)
}

func (f *gameFinder) changes() <-chan time.Time {
	if f.browser == nil {
		return nil
	}
	return f.browser.Changes()
}

// stop stops discovery until the next refresh.
func (f *gameFinder) stop() {
	if f.browser != nil {
		go f.browser.Close()
		f.browser = nil
	}
}
