package render_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/internal/golden"
	"lagarena/render"
	"lagarena/render/canvas"
)

// newFullStandings has the widest names, and numbers as large as a long evening's.
func newFullStandings() *match.View {
	view := &match.View{LocalName: "Long name 40", Standings: protocol.Standings{RoundCount: 40}}
	for i := range uint16(game.MaxPlayers) {
		view.Standings.Rows = append(view.Standings.Rows, protocol.StandingRow{
			Name: fmt.Sprintf("Long name %02d", i), Bot: i%3 == 1,
			Wins: 24 / (i + 1), Kills: 1300 - 20*i, Deaths: 900 + i, Captures: 30 - min(30, i/2), BestStreak: 100 - i,
		})
	}
	return view
}

func drawStandings(view *match.View, scroll *render.Scroll) string {
	c := canvas.New(80, 19) // the arena of the smallest window
	render.DrawStandings(c, view, scroll)
	return c.String()
}

func TestStandingsOfAFullGameFitTheSmallestWindow(t *testing.T) {
	golden.Check(t, "standings", drawStandings(newFullStandings(), nil))
}

func TestScrollStopsAtTheFirstAndLastRows(t *testing.T) {
	for scroll, expected := range map[render.Scroll]string{-5: " 1  Long name 00", 500: "64  Long name 63"} {
		if got := drawStandings(newFullStandings(), &scroll); !strings.Contains(got, expected) {
			t.Errorf("expected %q in\n%s", expected, got)
		}
	}
}

func TestChatHistoryKeepsNoticesThatLeftTheFeedAndWrapsLongLines(t *testing.T) {
	var history render.ChatHistory
	view := &match.View{Roster: new(match.Roster)}
	sender := match.RosterEntry{Name: "Twelve chars"}
	longText := strings.Repeat("word ", 11) + "last"
	for i, text := range []string{"first", longText} {
		view.Now = time.Duration(i+1) * time.Minute
		view.Feed = []match.Notice{
			{Kind: match.KillNotice, Time: view.Now},
			{Kind: match.ChatNotice, Time: view.Now, Actor: sender, Text: text, TeamOnly: i == 1},
		}
		history.Observe(view)
		history.Observe(view)
	}
	c := canvas.New(80, 5)
	history.Draw(c, view, new(render.Scroll))
	golden.Check(t, "chat-history", c.String())
}
