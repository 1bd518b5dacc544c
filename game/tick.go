package game

import (
	"time"

	"lagarena/netcode"
)

const (
	// TicksPerSecond is the rate that every speed and cooldown in the rules assumes.
	TicksPerSecond = 60
	// TickRate is TicksPerSecond as package netcode takes it.
	TickRate netcode.TickRate = TicksPerSecond
	// TickInterval is the duration of one tick.
	TickInterval = time.Second / TicksPerSecond
	// HistoryTicks is how many past worlds are kept: more than netcode.MaxRewind, and than a playable round trip.
	HistoryTicks = 64
)

// A Tick numbers the steps of a world.
type Tick = netcode.Tick

// TimeOf returns the time of tick on the server's clock.
func TimeOf(tick Tick) time.Duration { return TickRate.TimeOf(tick) }

// TickAt returns the last tick at or before serverTime.
func TickAt(serverTime time.Duration) Tick { return TickRate.TickAt(serverTime) }

// NewHistory returns an empty history of the last HistoryTicks ticks.
func NewHistory[S any]() *netcode.History[S] { return netcode.NewHistory[S](TickRate, HistoryTicks) }
