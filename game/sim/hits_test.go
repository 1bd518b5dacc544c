package sim_test

import (
	"flag"
	"slices"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/game/sim"
	"lagarena/netcode"
	"lagarena/netcode/netsim"
)

var hitSeedCount = flag.Uint64("hits.seeds", 1, "the number of ten-minute brawls whose rail hits are classified")

type shotKey struct {
	owner game.Slot
	seq   netcode.Seq
}

// A predictedHit is a rail hit on the shooter's screen.
type predictedHit struct {
	victim game.Slot
	status game.Status
}

// classifyMiss returns the cause that applies if the server does not confirm hit.
func classifyMiss(a *game.Arena, shooter *game.Player, hit predictedHit) string {
	switch {
	case a.Phase != game.Playing:
		return "round over"
	case !shooter.Alive():
		return "shooter dead"
	case !a.PlayerSnapshot(hit.victim).SameSpawn(hit.status):
		return "target dead"
	case shooter.Weapon != game.Rail:
		return "weapon changed"
	}
	return "other"
}

// countHitOutcomes runs m for ten minutes, and adds the outcome of each predicted rail hit to counts.
func countHitOutcomes(m *sim.Match, counts map[string]int) {
	predicted := map[shotKey]predictedHit{}
	var previousFrame [game.MaxPlayers][]game.PlayerSnapshot
	m.OnFrame = func(client *sim.Client) {
		view := client.View()
		for _, shot := range view.Shots {
			if shot.Owner == view.LocalSlot && shot.Weapon == game.Rail && shot.ID == game.ShotID(view.Local.Seq) {
				projectile := shot.Launch()
				if victim, hit := projectile.Raycast(view.Map, view.LocalSlot, previousFrame[view.LocalSlot]); hit {
					predicted[shotKey{view.LocalSlot, view.Local.Seq}] = predictedHit{
						victim,
						previousFrame[view.LocalSlot][victim].Status,
					}
				}
			}
		}
		previousFrame[view.LocalSlot] = append(previousFrame[view.LocalSlot][:0], view.Players...)
	}
	arena, applied := m.Server.Arena(), map[shotKey]string{}
	m.Server.OnInput = func(conn *match.ClientConn, command protocol.Command, _ game.ShotLag) {
		key := shotKey{conn.Slot, command.Seq}
		if hit, ok := predicted[key]; ok {
			applied[key] = classifyMiss(arena, &arena.Players[conn.Slot], hit)
		}
	}
	m.OnTick = func() {
		for key, outcome := range applied {
			isConfirmed := func(s game.Shot) bool { return s.ID == game.ShotID(key.seq) && s.HitStep != 0 }
			if slices.ContainsFunc(arena.Players[key.owner].Shots[:], isConfirmed) {
				outcome = "confirmed"
			}
			counts[outcome]++
		}
		clear(applied)
	}
	m.Run(10 * time.Minute)
}

func TestUnconfirmedHitsHaveADocumentedCause(t *testing.T) {
	counts := map[string]int{}
	for seed := range *hitSeedCount {
		m, err := sim.NewScene(
			sim.Config{Scene: bot.Brawl, Players: 8, Seed: seed + 1, Settings: match.DefaultSettings(netsim.Far)},
		)
		if err != nil {
			t.Fatal(err)
		}
		countHitOutcomes(m, counts)
	}
	t.Log(counts)
	checkRange(t, "confirmed hits per brawl", counts["confirmed"]/int(*hitSeedCount), 100, 400)
	checkRange(t, "unconfirmed hits with no listed cause", counts["other"], 0, 2+counts["confirmed"]/150)
}
