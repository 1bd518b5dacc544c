package recording

import (
	"bytes"
	"encoding/json/v2"
	"errors"
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/game/sim"
	"lagarena/internal/golden"
	"lagarena/netcode/netsim"
)

var sizeDuration = flag.Duration("size.for", time.Minute, "how much play TestSizeAndSeekTime records")

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it starts no goroutine, and is slow under the race detector")
	}
}

func newBrawl(t testing.TB, mode game.Mode, playerCount int) *sim.Match {
	t.Helper()
	simulation, err := sim.NewScene(sim.Config{
		Scene: bot.Brawl, Players: playerCount, Seed: 1, Mode: mode, Settings: match.DefaultSettings(netsim.Far),
	})
	if err != nil {
		t.Fatal(err)
	}
	return simulation
}

func recordSimulation(t testing.TB, simulation *sim.Match, duration time.Duration) []byte {
	t.Helper()
	var file bytes.Buffer
	writer := NewWriter(&file)
	recorder := NewRecorder(simulation.Server, writer.Add)
	simulation.Run(duration)
	recorder.Flush()
	if err := writer.Finish(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openBytes(data []byte) (*Reader, error) { return Open(bytes.NewReader(data)) }

func readVersion1() []byte { return must(os.ReadFile("testdata/version1.lagrec")) }

func TestEveryTickEqualsServerState(t *testing.T) {
	skipIfShort(t)
	for _, mode := range modes {
		simulation := newBrawl(t, mode, 6)
		var worlds []game.World
		simulation.OnTick = func() {
			var world game.World
			world.CopyFrom(&simulation.Server.Arena().World)
			worlds = append(worlds, world)
			switch len(worlds) {
			case 500:
				simulation.Clients[1].Disconnect(simulation.Clients[1].LocalTime(simulation.Now))
			case 550:
				must(simulation.Join(sim.ClientConfig{Name: "Late", Settings: match.DefaultSettings(netsim.LAN)}))
			case 1000:
				simulation.Server.Arena().PhaseEndTick = world.Tick + 1
			}
		}
		reader := must(openBytes(recordSimulation(t, simulation, 40*time.Second)))
		if int(reader.LastTick) != len(worlds) || len(reader.RoundStarts) != 2 {
			t.Fatalf("%s: got %d ticks in %d rounds, expected %d in 2",
				mode, reader.LastTick, len(reader.RoundStarts), len(worlds))
		}
		for index, world := range worlds {
			view, _, err := reader.readState(game.Tick(index + 1))
			if err != nil {
				t.Fatal(err)
			}
			checkView(t, view, &world)
		}
		if got := must(reader.ReadView(600)).Roster[1].Name; got != "Late" {
			t.Errorf("%s: slot 1 is %q, expected Late", mode, got)
		}
	}
}

func checkView(t *testing.T, view *match.View, world *game.World) {
	t.Helper()
	round := view.RoundState
	if round.TeamScores != world.TeamScores || round.Phase != world.Phase || round.TakenPickups != world.TakenPickups ||
		view.Flags[game.Red].Event != world.Flags[game.Red].Event ||
		view.Flags[game.Blue].DropPos != world.Flags[game.Blue].DropPos {
		t.Fatalf("tick %d: got %+v, expected %+v", view.Tick, round, world.RoundState)
	}
	for slot, expected := range world.Players {
		got := view.Players[slot]
		if view.Details[slot].Score != expected.Score || got.Pos != expected.Pos || got.Health != expected.Health ||
			got.Team != expected.Team {
			t.Fatalf("tick %d, slot %d: got %+v, expected %+v", view.Tick, slot, view.Details[slot], expected)
		}
		for _, shot := range expected.Shots {
			if shot.SpawnTick == 0 {
				continue
			}
			projectile := shot.Launch()
			projectile.AdvanceTo(view.Map, int(world.Tick-shot.SpawnTick+1))
			isSame := func(s match.VisibleShot) bool { return s.Pos() == projectile.Pos() && s.Weapon == shot.Weapon }
			if !projectile.Finished && shot.Weapon != game.Rail && !slices.ContainsFunc(view.Shots, isSame) {
				t.Fatalf("tick %d: no shot at %v", view.Tick, projectile.Pos())
			}
		}
	}
}

func TestEveryWeaponHasAStoredValue(t *testing.T) {
	if len(weapons) != int(game.WeaponCount) {
		t.Error("append the new weapon to its enum in fields.go, and to docs/recording-format.md")
	}
}

func TestVictimViewIsReconstructed(t *testing.T) {
	skipIfShort(t)
	simulation := newBrawl(t, game.FreeForAll, 4)
	type frameKey struct {
		slot game.Slot
		tick game.Tick
	}
	predicted := map[frameKey]game.Vec{}
	firstTick := simulation.Server.Arena().Tick
	simulation.OnFrame = func(client *sim.Client) {
		view := client.View()
		predicted[frameKey{view.LocalSlot, view.Tick - firstTick}] = view.Local.Pos
	}
	reader := must(openBytes(recordSimulation(t, simulation, time.Minute)))
	var reconstructedError, serverError, killCount int32
	for _, mark := range reader.Marks {
		for _, kill := range must(reader.FindKills(mark.Tick)) {
			serverViews, victimViews, err := reader.ReadKill(kill)
			expected, hasFrame := predicted[frameKey{kill.Victim, kill.Tick - 1}]
			if err != nil || !hasFrame {
				continue
			}
			index := slices.IndexFunc(victimViews, func(view match.View) bool { return view.Tick == kill.Tick-1 })
			reconstructedError += victimViews[index].Local.Pos.Sub(expected).Length()
			serverError += serverViews[killWindowTicks].Players[kill.Victim].Pos.Sub(expected).Length()
			killCount++
		}
	}
	t.Logf("%d kills: mean error %d, against %d for the server's position",
		killCount, reconstructedError/killCount, serverError/killCount)
	if killCount < 5 || reconstructedError/killCount > game.Unit/2 || reconstructedError > serverError/2 {
		t.Error("expected 5 kills, and an error under half a tile and under half of the server's")
	}
}

func TestSizeAndSeekTime(t *testing.T) {
	skipIfShort(t)
	data := recordSimulation(t, newBrawl(t, game.FreeForAll, 16), *sizeDuration)
	if perTenMinutes := float64(len(data)) * 600 / sizeDuration.Seconds(); perTenMinutes > 2e6 {
		t.Errorf("got %.0f bytes in ten minutes, expected at most 2 MB", perTenMinutes)
	}
	start := time.Now()
	reader := must(openBytes(data))
	openTime, slowestSeek := time.Since(start), time.Duration(0)
	for range 100 {
		start = time.Now()
		must(reader.ReadView(rand.N(reader.LastTick)))
		slowestSeek = max(slowestSeek, time.Since(start))
	}
	t.Logf("%d bytes; opened in %v; slowest of 100 seeks %v", len(data), openTime, slowestSeek)
}

// The file was written by the first release that could record. It must never be regenerated.
func TestVersion1FileOpens(t *testing.T) {
	reader := must(openBytes(readVersion1()))
	golden.Check(t, "version1", string(must(json.Marshal(must(reader.Summarize()), json.Deterministic(true))))+"\n")
	for _, kind := range []MarkKind{KillMark, CaptureMark, RoundOverMark} {
		if !slices.ContainsFunc(reader.Marks, func(mark Mark) bool { return mark.Kind == kind }) {
			t.Errorf("no mark of kind %d", kind)
		}
	}
}

func TestTruncatedFilePlaysItsWholeChunks(t *testing.T) {
	skipIfShort(t)
	data := readVersion1()
	whole := must(openBytes(data))
	for size := 0; size < len(data); size += 37 {
		var expected game.Tick
		for index, entry := range whole.chunks {
			if entry.body.offset+entry.body.size <= int64(size) {
				expected = whole.LastTick
				if index+1 < len(whole.chunks) {
					expected = whole.chunks[index+1].firstTick - 1
				}
			}
		}
		for _, zeroCount := range []int{0, 4096} {
			reader, err := openBytes(append(data[:size:size], make([]byte, zeroCount)...))
			if expected > 0 && (err != nil || reader.LastTick < expected || reader.IsComplete) ||
				expected == 0 && zeroCount == 0 && err == nil {
				t.Fatalf("%d bytes and %d zeros: got error %v, expected %d ticks, incomplete",
					size, zeroCount, err, expected)
			}
		}
	}
}

func TestEveryFlippedBitIsReported(t *testing.T) {
	skipIfShort(t)
	data := readVersion1()
	for offset := len(signature) + 1; offset < len(data); offset += 29 {
		data[offset] ^= 4
		if _, err := openBytes(data); !errors.Is(err, ErrDamaged) {
			t.Fatalf("byte %d: got %v, expected ErrDamaged", offset, err)
		}
		data[offset] ^= 4
	}
}

func TestForeignFileErrorNamesTheCause(t *testing.T) {
	for content, expected := range map[string]string{
		"": "empty", "GIF89a and more": "not a Lag Arena recording", signature + "\x02": "version 2",
		signature + "\x01": "first tick",
	} {
		if _, err := openBytes([]byte(content)); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%q: got %v, expected %q", content, err, expected)
		}
	}
}

func TestChatIsRecorded(t *testing.T) {
	simulation := newBrawl(t, game.FreeForAll, 2)
	simulation.Clients[0].SendEvent(protocol.Event{Chat: &protocol.Chat{Text: "gg"}},
		simulation.Clients[0].LocalTime(simulation.Now))
	reader := must(openBytes(recordSimulation(t, simulation, 4*time.Second)))
	isChat := func(notice match.Notice) bool { return notice.Kind == match.ChatNotice && notice.Text == "gg" }
	if slices.ContainsFunc(must(reader.ReadView(1)).Feed, isChat) ||
		!slices.ContainsFunc(must(reader.ReadView(reader.LastTick)).Feed, isChat) {
		t.Error("expected the chat line in the last tick, and not in the first")
	}
}

// BenchmarkRecord measures one tick of 16 players, with compression.
func BenchmarkRecord(b *testing.B) {
	simulation := newBrawl(b, game.FreeForAll, 16)
	recorder := NewRecorder(simulation.Server, func(record Record) { record.encode() })
	simulation.Server.OnTick = nil
	var total time.Duration
	simulation.OnTick = func() {
		start := time.Now()
		recorder.recordTick()
		total += time.Since(start)
	}
	for b.Loop() {
		simulation.Run(game.TickInterval)
	}
	b.ReportMetric(float64(total)/float64(b.N), "ns/op")
}
