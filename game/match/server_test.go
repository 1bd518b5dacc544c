package match_test

import (
	"bytes"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/game/sim"
	"lagarena/netcode"
	"lagarena/netcode/netsim"
)

func newMatch(config match.ServerConfig) *sim.Match { return sim.New(config, 1, time.Second) }

func joinClient(t *testing.T, m *sim.Match, hello protocol.Hello) *sim.Client {
	t.Helper()
	client, err := m.Join(sim.ClientConfig{Hello: hello, Settings: match.DefaultSettings(netsim.LAN)})
	if err != nil {
		t.Fatal(err)
	}
	m.Run(100 * time.Millisecond)
	return client
}

func listNotices(view *match.View, kind match.NoticeKind) (texts []string) {
	for _, n := range view.Feed {
		if n.Kind == kind {
			texts = append(texts, n.Actor.Name+":"+n.Text)
		}
	}
	return texts
}

func TestNamesAreSanitizedAndUnique(t *testing.T) {
	var log bytes.Buffer
	m := newMatch(match.ServerConfig{Log: slog.New(slog.NewTextHandler(&log, nil))})
	for _, name := range []string{"Moth", "moth", "Mira", "김민준", "@\x1b[2J\u202e", "Echo", "Émile",
		"AVeryLongNameIndeed", "AVeryLongNameIndeed"} {
		joinClient(t, m, protocol.Hello{Name: name})
	}
	var got []string
	for _, entry := range m.Clients[0].View().Roster[:len(m.Clients)] {
		got = append(got, entry.Tag+" "+entry.Name)
	}
	expected := []string{
		"Mo Moth",
		"Mt moth 2",
		"Mi Mira",
		"D 김민준",
		"At (at)[2J",
		"Ec Echo",
		"Em Émile",
		"Av AVeryLongNam",
		"Ae AVeryLongN 2",
	}
	if !slices.Equal(got, expected) {
		t.Errorf("got %q", got)
	}
	if strings.ContainsAny(log.String(), "\x1b\u202e") {
		t.Errorf("the log contains %q", log.String())
	}
}

func TestMaxPlayersWithSameNameGetUniqueNamesAndTags(t *testing.T) {
	m := newMatch(match.ServerConfig{})
	for range game.MaxPlayers {
		joinClient(t, m, protocol.Hello{Name: "x"})
	}
	view, seen := m.Clients[0].View(), map[string]bool{}
	for _, entry := range view.Roster {
		seen["tag "+entry.Tag], seen[entry.Name] = true, true
	}
	if len(seen) != 2*game.MaxPlayers || view.Map.Name != "citadel" {
		t.Errorf("%d different tags and names, on %s", len(seen), view.Map.Name)
	}
}

func TestChatIsSanitizedAndRateLimited(t *testing.T) {
	m := newMatch(match.ServerConfig{})
	sender := joinClient(t, m, protocol.Hello{Name: "王小明"})
	spectator := joinClient(t, m, protocol.Hello{Spectator: true})
	m.Run(5 * time.Second)
	for range 8 {
		sender.SendEvent(
			protocol.Event{
				Chat: &protocol.Chat{From: "Someone else", Text: "안녕 @you\x1b]0;x\a\n" + strings.Repeat("!", 99)},
			},
			sender.LocalTime(m.Now),
		)
	}
	m.Run(time.Second)
	expected := slices.Repeat([]string{"王小明:안녕 (at)you]0;x " + strings.Repeat("!", 43)}, 5)
	if got := listNotices(spectator.View(), match.ChatNotice); !slices.Equal(got, expected) {
		t.Errorf("the spectator received %q", got)
	}
	if got := listNotices(sender.View(), match.ServerNotice); len(got) != 3 || !strings.Contains(got[0], "Not sent") {
		t.Errorf("the sender received %q", got)
	}
}

func TestJoiningDoesNotRefillChatRateLimit(t *testing.T) {
	m := newMatch(match.ServerConfig{})
	spectator := joinClient(t, m, protocol.Hello{Spectator: true})
	sender, err := m.Join(sim.ClientConfig{Settings: match.DefaultSettings(netsim.LAN)})
	if err != nil {
		t.Fatal(err)
	}
	for range 5 {
		sender.SendEvent(protocol.Event{Chat: &protocol.Chat{Text: "spam"}}, sender.LocalTime(m.Now))
	}
	m.Run(time.Second)
	if got := listNotices(spectator.View(), match.ChatNotice); len(got) != 1 {
		t.Errorf("the spectator received %q", got)
	}
}

func TestFullServerAdmitsSpectatorsAndReconnects(t *testing.T) {
	m := newMatch(match.ServerConfig{MaxPlayers: 1})
	first := joinClient(t, m, protocol.Hello{Name: "Moth", Token: "secret"})
	err := m.Server.CheckAdmission(protocol.Hello{Name: "Moth"})
	if err == nil || !strings.Contains(err.Error(), "full") {
		t.Errorf("a second player got %v", err)
	}
	m.Server.Arena().Players[0].Kills = 7
	spectator := joinClient(t, m, protocol.Hello{Spectator: true})
	reconnected := joinClient(t, m, protocol.Hello{Name: "Moth", Token: "secret"})
	m.Run(time.Second)
	view := spectator.View()
	if !first.View().Closed || reconnected.ServerSide.Name != "Moth" || view.Details[0].Kills != 7 ||
		len(view.Players) != 1 {
		t.Errorf("%s reconnected with %+v", reconnected.ServerSide.Name, view.Details)
	}
}

func TestTimedOutClientIsRemovedAndScoreIsSaved(t *testing.T) {
	m := newMatch(match.ServerConfig{})
	m.Remove(joinClient(t, m, protocol.Hello{Token: "secret"}))
	m.Server.Arena().Players[0].Kills = 7
	m.Run(20 * time.Second)
	if m.Server.PlayerCount() != 0 {
		t.Fatal("the client is still connected after 20s without packets")
	}
	other := joinClient(t, m, protocol.Hello{Token: "other"})
	reconnected := joinClient(t, m, protocol.Hello{Token: "secret"})
	players := m.Server.Arena().Players
	if players[other.ServerSide.Slot].Kills != 0 || players[reconnected.ServerSide.Slot].Kills != 7 {
		t.Errorf("got %+v", players)
	}
}

func TestKickedClientIsNotifiedAndCannotRejoin(t *testing.T) {
	m := newMatch(match.ServerConfig{})
	hello := protocol.Hello{Name: "Moth", Token: "secret"}
	client := joinClient(t, m, hello)
	m.Server.Kick("Moth")
	m.Run(time.Second)
	disconnect := client.View().Disconnect
	if disconnect == nil || disconnect.Reason != match.ErrKicked.Error() ||
		!errors.Is(m.Server.CheckAdmission(hello), match.ErrKicked) {
		t.Errorf("got Disconnect %+v, expected ErrKicked", disconnect)
	}
}

func TestRoundEndLoadsNextMap(t *testing.T) {
	m := newMatch(match.ServerConfig{})
	client := joinClient(t, m, protocol.Hello{})
	m.Server.Arena().Players[0].Kills = client.View().Rules.ScoreLimit
	m.Run(time.Second)
	if client.View().RoundState.Phase != game.RoundOver {
		t.Fatal("the round did not end at the score limit")
	}
	m.Run(game.TimeOf(game.IntermissionTicks))
	view := client.View()
	if view.RoundState.Phase != game.Playing || view.Map.Name != "moat" || view.Details[0].Kills != 0 ||
		view.Local.Frozen {
		t.Errorf("on %s: %+v", view.Map.Name, view.RoundState)
	}
}

// No input from one client may stop the server or affect another client.
func FuzzServer(f *testing.F) {
	inputs := protocol.InputPacket{
		NewestSeq: 30000,
		Baseline:  61,
		HasPing:   true,
		Commands:  []protocol.Command{{Fire: true, RenderTime: time.Hour}},
	}
	f.Add(
		protocol.Marshal(protocol.Hello{Name: "x", Replaceable: true}),
		inputs.Append(nil),
		protocol.Marshal(protocol.Event{Options: &protocol.ClientOptions{InterpolationDelay: -1}}),
	)
	f.Add([]byte(`{"Watch":true}`), []byte{0x80, 1, 0, 0, 0, 1},
		[]byte(`{"Chat":{"Text":"\u001b"},"Stage":{},"Bye":{}}`))
	f.Fuzz(func(t *testing.T, helloData, packet, event []byte) {
		hello, err := protocol.Unmarshal[protocol.Hello](helloData)
		if err != nil {
			return
		}
		m := newMatch(match.ServerConfig{})
		validClient := joinClient(t, m, protocol.Hello{})
		clientEnd, serverEnd := netsim.NewPipe()
		if _, err := m.Server.AddClient(serverEnd, hello); err != nil {
			return
		}
		for range 3 {
			clientEnd.Send(netcode.Message{Data: packet, Time: m.Now})
			clientEnd.Send(netcode.Message{Data: event, Reliable: true, Time: m.Now})
			m.Run(50 * time.Millisecond)
		}
		view := validClient.View()
		if view.Closed || view.SnapshotAge > 2*game.TickInterval || view.Counters.Corrections > 0 {
			t.Errorf("the other client's view is %+v", view)
		}
	})
}
