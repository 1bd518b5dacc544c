package sim_test

import (
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/sim"
	"lagarena/netcode/netsim"
)

func TestDuelHitsAreConfirmedOnEveryMap(t *testing.T) {
	for _, m := range game.BuiltinMaps() {
		config := sim.Config{
			Scene: bot.Duel, Players: 2, Seed: 1, Maps: []*game.Map{m},
			Settings: match.DefaultSettings(netsim.Far),
		}
		if got := runScene(t, config, time.Minute); got.HitsSeen < 10 || got.HitsConfirmed != got.HitsSeen {
			t.Errorf("%s: %d of %d hits confirmed, expected all of at least 10",
				m.Name, got.HitsConfirmed, got.HitsSeen)
		}
	}
}
