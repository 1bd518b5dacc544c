package recording

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/render" //nolint:depguard // the summary must equal the scoreboard that players saw
)

func TestSummaryEqualsAClientsScoreboardAfterAPlayerLeft(t *testing.T) {
	for _, mode := range modes {
		simulation := newBrawl(t, mode, 6)
		arena := simulation.Server.Arena()
		startTick := arena.Tick
		arena.PhaseEndTick = startTick + 40*game.TicksPerSecond
		simulation.OnTick = func() {
			if arena.Tick == startTick+20*game.TicksPerSecond {
				simulation.Clients[1].Disconnect(simulation.Clients[1].LocalTime(simulation.Now))
			}
		}
		reader := must(openBytes(recordSimulation(t, simulation, 42*time.Second)))
		round := must(reader.Summarize()).Rounds[0]
		expected := render.RankPlayers(simulation.Clients[0].View())
		isSameRow := func(got PlayerSummary, expected render.Rank) bool {
			return got.Name == expected.Name && got.Kills == expected.Kills &&
				got.Deaths == expected.Deaths && got.Captures == expected.Captures
		}
		if !round.Finished || len(expected) != 5 || !slices.EqualFunc(round.Players, expected, isSameRow) {
			t.Errorf("%s: got %+v, expected %+v", mode, round, expected)
		}
	}
}

// A recording's map is parsed by game.ReadMap. If this fails, loadMap needs its own parser for version 1.
func TestVersion1MapSymbolsKeepTheirMeaning(t *testing.T) {
	const text = "#.~SRB\n+!%*..\n"
	payload := appendDeflatedJSON(nil, &storedMap{"all", text})
	reader := Reader{source: bytes.NewReader(payload)}
	m := must(reader.loadMap(extent{0, int64(len(payload))}))
	terrain := []game.Terrain{m.At(game.Tile{X: 0}), m.At(game.Tile{X: 1}), m.At(game.Tile{X: 2})}
	if !slices.Equal(terrain, []game.Terrain{game.Wall, game.Floor, game.Water}) || m.Text() != text ||
		m.Spawns[0].X != 3 || m.FlagBases[game.Red].X != 4 || m.FlagBases[game.Blue].X != 5 {
		t.Errorf("got %+v", m)
	}
	for index, expected := range []game.Weapon{game.Rail, game.Disc, game.Rocket} {
		if got, _ := m.Pickups[index+1].Item.Weapon(); got != expected {
			t.Errorf("pickup %d is %s, expected %s", index+1, got, expected)
		}
	}
}
