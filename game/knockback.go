package game

import (
	"slices"
	"time"
)

// A client learns of a knockback half a round trip late, and until then aims from a position that it no
// longer has. Lag compensation therefore covers the shooter too: the server also simulates the body
// without the knockback, and a shot that was fired before the client received it starts from that body.

// knockbackTicks is how long a knockback is recorded. It exceeds the longest rewind.
const knockbackTicks = TicksPerSecond

type knockback struct {
	tick      Tick
	predicted Body // as a client predicts it from a snapshot before tick
}

// recordKnockback must be called before the knockback is applied to the slot's body.
func (a *Arena) recordKnockback(slot Slot) {
	a.knockbacks[slot] = append(a.knockbacks[slot], knockback{a.Tick, a.Players[slot].Body})
}

func (a *Arena) advanceKnockbacks(slot Slot, in Input) {
	recent := slices.DeleteFunc(a.knockbacks[slot], func(k knockback) bool { return a.Tick > k.tick+knockbackTicks })
	for i := range recent {
		recent[i].predicted = Move(a.Map, recent[i].predicted, in)
	}
	a.knockbacks[slot] = recent
}

// predictedPos returns the slot's position without the knockbacks that are newer than snapshotAge.
func (a *Arena) predictedPos(slot Slot, snapshotAge time.Duration) Vec {
	snapshotTick := a.Tick - Tick(snapshotAge/TickInterval)
	for _, k := range a.knockbacks[slot] {
		if k.tick > snapshotTick {
			return k.predicted.Pos
		}
	}
	return a.Players[slot].Pos
}
