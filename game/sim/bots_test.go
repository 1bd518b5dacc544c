package sim_test

import (
	"flag"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/sim"
	"lagarena/netcode/netsim"
)

var botsDuration = flag.Duration("bots.for", time.Minute, "simulated time on each map")

func TestBotKillsAreBalancedOnEveryMap(t *testing.T) {
	var byWeapon [game.WeaponCount]int
	byLevel, kills := map[bot.Level]int{}, 0
	for _, m := range game.BuiltinMaps() {
		f := newFixture(t, m, game.Rules{})
		levels := []bot.Level{bot.Easy, bot.Normal, bot.Hard}
		for n := range max(6, len(m.Spawns)/9*3) {
			f.joinClient(netsim.WiFi, bot.NewFighter(levels[n%3], n, uint64(n)))
		}
		var anchors [game.MaxPlayers]struct {
			pos   game.Vec
			since time.Duration
		}
		f.OnTick = func() {
			arena := f.Server.Arena()
			for slot := range arena.Players {
				p, anchor := &arena.Players[slot], &anchors[slot]
				if p.LastDeath.Tick == arena.Tick {
					byWeapon[p.LastDeath.Weapon]++
					byLevel[levels[p.LastDeath.Killer%3]]++
					kills++
				}
				if !p.Pos.Sub(anchor.pos).Within(2*game.Unit) || anchor.since == 0 {
					anchor.pos, anchor.since = p.Pos, f.Now
				} else if f.Now-anchor.since > 5*time.Second {
					t.Fatalf("on %s a bot has stayed near %v for 5 s", m.Name, p.Pos.Tile())
				}
			}
		}
		f.Run(*botsDuration)
	}
	t.Logf("%d kills: by weapon %v, by level %v", kills, byWeapon, byLevel)
	for weapon, count := range byWeapon {
		checkRange(t, "percent of kills by "+game.Weapon(weapon).String(), 100*count/kills, 8, 49)
	}
	checkRange(t, "kills by hard bots", byLevel[bot.Hard], 2*byLevel[bot.Easy], kills)
	checkRange(t, "kills by normal bots", byLevel[bot.Normal], byLevel[bot.Easy], byLevel[bot.Hard])
}

func TestEveryFloorTileIsReachable(t *testing.T) {
	for _, m := range game.BuiltinMaps() {
		reached := map[game.Tile]bool{}
		var floodFill func(game.Tile)
		floodFill = func(tile game.Tile) {
			if m.At(tile) == game.Floor && !reached[tile] {
				reached[tile] = true
				for dir := game.East; dir <= game.NorthEast; dir += 2 {
					floodFill(tile.Add(dir.Signs()))
				}
			}
		}
		floodFill(m.Spawns[0])
		for y := range m.Height {
			for x := range m.Width {
				if tile := (game.Tile{X: x, Y: y}); m.At(tile) == game.Floor && !reached[tile] {
					t.Errorf("%s: %v is unreachable", m.Name, tile)
				}
			}
		}
	}
}

func TestBotIgnoresPlayersOutsideItsViewport(t *testing.T) {
	// The bot's movement is discarded, so the distance to the other player stays constant.
	countShots := func(rows int) (shots int) {
		f := newFixture(t, hall, game.Rules{})
		fighter := bot.NewFighter(bot.Hard, 0, 1)
		client := f.joinClient(netsim.LAN, bot.ControllerFunc(func(view *match.View) game.Input {
			if fighter.NextInput(view).Fire {
				shots++
			}
			return game.Input{}
		}))
		other := f.joinClient(netsim.LAN, nil)
		f.getServerPlayer(other).Pos = f.getServerPlayer(client).Pos.Add(game.Vec{Y: int32(rows) * game.Unit})
		f.Run(4 * time.Second)
		return shots
	}
	checkRange(t, "shots at a player 8 rows away", countShots(8), 1, 20)
	checkRange(t, "shots at a player 12 rows away", countShots(12), 0, 0)
}

func TestHumansReplaceAutomaticBots(t *testing.T) {
	f := fixture{sim.New(match.ServerConfig{MaxPlayers: bot.MinPlayerCount}, 1, time.Second), t}
	pool := bot.Pool{Server: f.Server, Count: bot.AutoCount}
	f.OnTick = func() {
		pool.Step(f.Now)
		pool.Resize(f.Now)
	}
	for humanCount := range bot.MinPlayerCount + 1 {
		f.Run(time.Second)
		checkRange(t, "players", f.Server.PlayerCount(), bot.MinPlayerCount, bot.MinPlayerCount)
		botCount := f.Server.CountClients(func(conn *match.ClientConn) bool { return conn.Bot })
		checkRange(t, "bots", botCount, bot.MinPlayerCount-humanCount, bot.MinPlayerCount-humanCount)
		_, err := f.Join(sim.ClientConfig{Settings: match.DefaultSettings(netsim.LAN)})
		if (err != nil) != (humanCount == bot.MinPlayerCount) {
			t.Errorf("with %d humans, Join returned %v", humanCount, err)
		}
	}
}
