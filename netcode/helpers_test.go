package netcode_test

import (
	"time"

	"lagarena/netcode"
)

const (
	ms                    = time.Millisecond
	rate netcode.TickRate = 60
)

// position is the state of a test game in one dimension, whose input is a displacement.
type position int

func (p position) Blend(next position, part, whole time.Duration) position {
	return p + position(time.Duration(next-p)*part/whole)
}

func (p position) Add(other position) position      { return p + other }
func (p position) Scale(part, whole int64) position { return position(int64(p) * part / whole) }

type rules struct{}

func (rules) Move(p position, input int) position        { return p + position(input) }
func (rules) Agree(predicted, serverState position) bool { return predicted == serverState }

// predictSteps returns a player who has made count inputs of +1.
func predictSteps(count int) *netcode.LocalPlayer[position, int] {
	player := netcode.NewLocalPlayer(rules{}, rate, 0)
	for range count {
		player.AddInput(1)
	}
	return &player
}
