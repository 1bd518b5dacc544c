package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"lagarena/netcode"
)

// The game: each player runs back and forth along a track.

const trackLength = 600

type (
	position  int // the state
	direction int // the input: -1, 0 or 1
	rules     struct{}
	client    = netcode.Client[position, direction]
)

// Move runs on the client and on the server. It must not trust input.
func (rules) Move(p position, input direction) position {
	return max(0, min(p+5*position(max(-1, min(input, 1))), trackLength))
}

func (rules) Agree(predicted, serverState position) bool { return predicted == serverState }

// Blend is the lerp that interpolation uses.
func (p position) Blend(next position, part, whole time.Duration) position {
	return p + position(time.Duration(next-p)*part/whole)
}

// readControls stands in for a keyboard: player 0 turns every 3 s, and player 1 every 2 s.
func readControls(player int, now time.Duration) direction {
	turnCount := now / (time.Duration(3-player) * time.Second)
	return 1 - 2*direction(turnCount%2)
}

var screen io.Writer = os.Stdout

// drawScreens draws each client's view side by side: @ is its own player, and o is the other.
func drawScreens(clients []*client) {
	const width = 20
	line := []byte("\r")
	for _, client := range clients {
		cells := []byte(strings.Repeat(".", width+1))
		for _, remote := range client.RemotePlayers {
			cells[remote*width/trackLength] = 'o'
		}
		cells[client.Local.State*width/trackLength] = '@'
		line = fmt.Appendf(line, "[%s] %d corrections  ", cells, client.Corrections)
	}
	fmt.Fprintf(screen, "%s", line)
}
