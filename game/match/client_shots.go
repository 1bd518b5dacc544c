package match

import (
	"slices"
	"time"

	"lagarena/game"
	"lagarena/netcode"
)

// A shot's path is fixed when it spawns, so unlike a player it can be rendered in the present. The local player's
// shot is predicted, and shows at once. A remote shot appears when the render time reaches its spawn tick, then flies
// at double speed until it reaches the local player's predicted tick. From then on, a shot that misses the local
// player on the screen also misses on the server.

const (
	// ShotLingerTime is how long a finished shot stays in a View.
	ShotLingerTime = time.Duration(game.ShotLingerTicks) * game.TickInterval

	maxTrackedShots = 2 * game.MaxPlayers * game.MaxShots
)

// A VisibleShot is a shot as it is rendered.
type VisibleShot struct {
	game.Projectile
	Owner      game.Slot
	FinishTime time.Duration

	predictedSeq netcode.Seq // of the input that fired it, until the server acknowledges that input
	confirmed    bool        // a snapshot has included it
	predictedHit bool
}

// A shotTracker simulates every shot on the client.
type shotTracker struct {
	tracked        []VisibleShot
	visible        []VisibleShot // those of tracked that the last frame shows
	hitConfirmTime time.Duration
}

func (t *shotTracker) add(shot VisibleShot) {
	if len(t.tracked) < maxTrackedShots {
		t.tracked = append(t.tracked, shot)
	}
}

// addPredicted adds the local player's shot before the server knows of it. targets are the players as rendered.
func (t *shotTracker) addPredicted(shot game.Shot, seq netcode.Seq, match *matchState, targets []game.PlayerSnapshot) {
	predicted := VisibleShot{Projectile: shot.Launch(), Owner: match.localSlot, predictedSeq: seq}
	if shot.Weapon == game.Rail {
		_, predicted.predictedHit = predicted.Raycast(match.activeMap, match.localSlot, targets)
	}
	t.add(predicted)
}

// applyServerShots applies those of owner's shots that differ from the previous snapshot's.
func (t *shotTracker) applyServerShots(
	owner game.Slot, shots, previous *[game.MaxShots]game.Shot, match *matchState, now time.Duration,
) {
	for i, shot := range shots {
		if shot == previous[i] || shot.SpawnTick == 0 {
			continue
		}
		if shot.HitStep != 0 && match.isLocal(owner) {
			t.hitConfirmTime = now
		}
		index := slices.IndexFunc(t.tracked, func(v VisibleShot) bool {
			return v.Owner == owner && v.ID == shot.ID && (!v.confirmed || v.SpawnTick == shot.SpawnTick)
		})
		if index < 0 {
			t.add(VisibleShot{Projectile: shot.Launch(), Owner: owner, confirmed: true})
		} else {
			t.tracked[index].reconcile(shot, match.activeMap)
		}
	}
}

// reconcile makes a tracked shot agree with the server's. A rail is already finished, so it keeps its rendered path.
func (v *VisibleShot) reconcile(serverShot game.Shot, m *game.Map) {
	v.confirmed = true
	if v.Weapon == game.Rail && serverShot.Weapon == game.Rail {
		v.SpawnTick, v.HitStep = serverShot.SpawnTick, serverShot.HitStep
		return
	}
	steps := int(v.Steps)
	v.Projectile = serverShot.Launch()
	v.AdvanceTo(m, steps)
	if !v.Finished {
		v.FinishTime = 0
	}
}

// resolvePredicted settles the predicted shots up to input ack. One that no snapshot has included was mispredicted.
func (t *shotTracker) resolvePredicted(ack netcode.Seq, counters *Counters) {
	for i := range t.tracked {
		shot := &t.tracked[i]
		if shot.predictedSeq == 0 || shot.predictedSeq > ack {
			continue
		}
		shot.predictedSeq = 0
		if shot.predictedHit {
			counters.HitsSeen++
			if shot.HitStep != 0 {
				counters.HitsConfirmed++
			}
		}
		if !shot.confirmed {
			shot.SpawnTick = 0
		}
	}
}

// advance discards the expired shots, moves the others to their positions in this frame, and fills t.visible.
func (t *shotTracker) advance(match *matchState, local *localPrediction, renderTime, now time.Duration) {
	renderTick := game.TickAt(renderTime)
	t.tracked = slices.DeleteFunc(t.tracked, func(shot VisibleShot) bool {
		if shot.predictedSeq != 0 {
			return shot.SpawnTick == 0 || shot.predictedSeq < local.NewestSeq-netcode.MaxPending
		}
		return shot.SpawnTick == 0 || shot.Expired(renderTick)
	})
	t.visible = t.visible[:0]
	for i := range t.tracked {
		shot := &t.tracked[i]
		steps := max(local.predictedTick(), renderTick) - shot.SpawnTick + 1
		if !match.isLocal(shot.Owner) {
			steps = min(steps, 2*(renderTick-shot.SpawnTick+1))
		}
		if shot.Weapon == game.Rail && steps > 0 {
			steps = game.Tick(shot.Weapon.Spec().MaxSteps)
		}
		shot.AdvanceTo(match.activeMap, int(steps))
		if shot.Finished && shot.FinishTime == 0 {
			shot.FinishTime = now
		}
		if shot.Steps > 0 && (!shot.Finished || now-shot.FinishTime < ShotLingerTime) {
			t.visible = append(t.visible, *shot)
		}
	}
}
