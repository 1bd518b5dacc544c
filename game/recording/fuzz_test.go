package recording

import (
	"bytes"
	"compress/flate"
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode"

	"lagarena/game"
	"lagarena/render"        //nolint:depguard // a fuzzed file must also be safe to draw
	"lagarena/render/canvas" //nolint:depguard // likewise
)

// buildFile wraps chunkJSON in valid records, so that it reaches the decoder.
func buildFile(chunkJSON string) []byte {
	payload := bytes.NewBuffer([]byte{10, 0, 0})
	compressor := must(flate.NewWriter(payload, flate.BestSpeed))
	must(compressor.Write([]byte(chunkJSON)))
	_ = compressor.Close()
	round := Record{recordType: typeRound, arenaMap: &storedMap{"\x1b[2Jmap\xff", "S.R.B.+\n"}}
	return slices.Concat(
		encodeFileHeader(), addRecordHeader("NEXT", []byte("from a later release")),
		round.encode(), addRecordHeader(typeChunk, payload.Bytes()), encodeFooter(),
	)
}

// playFile reads and draws what the replay screen would, and fails if any text is unsafe for a terminal.
func playFile(t *testing.T, data []byte) {
	reader, err := openBytes(data)
	if err != nil {
		return
	}
	_, _ = reader.Summarize()
	for _, tick := range []game.Tick{1, 5, reader.LastTick} {
		view, err := reader.ReadView(tick)
		if err != nil {
			return
		}
		text := view.Map.Name
		for _, entry := range view.Roster {
			text += entry.Name
		}
		for _, notice := range view.Feed {
			text += notice.Text + notice.Actor.Name + notice.Target.Name
		}
		if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) }) {
			t.Fatalf("got text %q", text)
		}
		c, ranks := canvas.New(80, 23), render.RankPlayers(view)
		for _, zoom := range []render.Zoom{render.Zoom1, render.Zoom2} {
			render.Viewport{Canvas: c, Zoom: zoom, Map: view.Map}.DrawView(view)
		}
		render.DrawHeader(c, view, ranks, "")
		render.DrawFeed(c, view)
		render.DrawScoreboard(c, view, ranks)
		kills, _ := reader.FindKills(tick)
		for _, kill := range kills[:min(len(kills), 1)] {
			if serverViews, victimViews, err := reader.ReadKill(kill); err == nil {
				render.NewRecordedKillCam(serverViews, victimViews).Draw(c, 0)
				render.NewRecordedKillCam(serverViews, victimViews).Draw(c, render.KillCamTicks)
			}
		}
	}
}

func FuzzFile(f *testing.F) {
	f.Add(buildFile(`{}`))
	f.Add(readVersion1()[:3000])
	f.Fuzz(playFile)
}

func FuzzChunk(f *testing.F) {
	f.Add(`{"world":{"count":10,"fields":{"mode":[2],"phase":[1],"ticks_left":[9,9,-1]}},` +
		`"flags":[{"count":10,"fields":{"team":[1],"event":[1],"player":[63]}},null],` +
		`"players":[null,{"count":10,"name":"\u001b[2J\u202e","fields":{"x":[9000000000000000000,5,7],"health":[900,3,-9],"team":[7]}}],` +
		`"shots":[{"start":-4,"count":99,"fields":{"weapon":[1],"x":[-99999999999],"vx":[99999999999],"age":[200],"finished":[1]}}],` +
		`"events":[{"tick":4,"kind":"kill","killer":63,"victim":9,"weapon":200,"snapshot_age":65535,"interpolation_delay":65535},` +
		`{"kind":"flag","team":1,"event":5},{"kind":"chat","from":"\u0007","text":"a\nb"}]}`)
	f.Fuzz(func(t *testing.T, chunkJSON string) { playFile(t, buildFile(chunkJSON)) })
}

func TestUnknownDataIsSkipped(t *testing.T) {
	reader := must(openBytes(buildFile(`{"vehicles":[1],"events":[{"kind":"vote","votes":3}],` +
		`"players":[{"count":10,"name":"Ada","fields":{"kills":[5,3,2],"armor":[1]}}]}`)))
	view := must(reader.ReadView(10))
	if view.Roster[0].Name != "Ada" || view.Details[0].Kills != 11 || len(view.Feed) != 0 {
		t.Errorf("got %q with %d kills and feed %v, expected Ada with 11",
			view.Roster[0].Name, view.Details[0].Kills, view.Feed)
	}
}

func TestOversizedChunkIsRefused(t *testing.T) {
	for _, chunkJSON := range []string{strings.Repeat(" ", 8*maxPayloadBytes) + "{}",
		`{"shots":[` + strings.Repeat("{},", maxTracks) + "{}]}"} {
		if _, err := must(openBytes(buildFile(chunkJSON))).ReadView(1); !errors.Is(err, ErrDamaged) {
			t.Errorf("got %v, expected ErrDamaged", err)
		}
	}
}
