package render

import (
	"fmt"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/render/canvas"
)

const (
	bannerDuration  = 1800 * time.Millisecond
	multiKillWindow = 3 * time.Second
	minLocalStreak  = 3 // kills without a death
	minRemoteStreak = 5 // and each multiple of it
)

// A banner is a line of text that shows for bannerDuration.
type banner struct {
	text  string
	color canvas.Color
	time  time.Duration
}

// A streak counts one player's kills since their last death.
type streak struct {
	generation uint8 // of the slot
	killCount  int
}

// An announcer turns kills and scores into banners: one for the local player's kill, and one for streaks and leads.
type announcer struct {
	kill, milestone banner

	streaks        [game.MaxPlayers]streak
	multiKillCount int
	leader         string // the last player or team to lead alone
}

func (a *announcer) lookUpStreak(player match.RosterEntry) *int {
	s := &a.streaks[player.Slot]
	if s.generation != player.Generation {
		*s = streak{generation: player.Generation}
	}
	return &s.killCount
}

func (a *announcer) observeKill(view *match.View, notice *match.Notice) {
	killer, victim := notice.Actor, notice.Target
	endedStreak := *a.lookUpStreak(victim)
	*a.lookUpStreak(victim) = 0
	if killer.Slot == victim.Slot || killer.Generation == 0 {
		return
	}
	*a.lookUpStreak(killer)++
	killCount := *a.lookUpStreak(killer)
	if !view.IsLocal(killer.Slot) {
		if killCount%minRemoteStreak == 0 {
			a.milestone = banner{fmt.Sprintf("%s has %d in a row", killer.Name, killCount), Orange, view.Now}
		}
		return
	}

	if !isRecent(view, a.kill.time, multiKillWindow) {
		a.multiKillCount = 0
	}
	a.multiKillCount++
	titles := [...]string{"KILL", "DOUBLE KILL", "TRIPLE KILL", "MULTI KILL"}
	text := titles[min(a.multiKillCount, len(titles))-1] + ": " + victim.Name
	if killCount >= minLocalStreak {
		text += fmt.Sprintf(" - %d in a row", killCount)
	}
	a.kill = banner{text, Green, view.Now}
	if endedStreak >= minRemoteStreak {
		a.milestone = banner{fmt.Sprintf("You ended %s's streak of %d", victim.Name, endedStreak), Gold, view.Now}
	}
}

// observeLead announces a new sole leader. A tie changes nothing, so a leader who pulls ahead again is not announced.
func (a *announcer) observeLead(view *match.View, ranks []Rank, announce bool) {
	leader := findLeader(view, ranks)
	if leader.text == "" || leader.text == a.leader {
		return
	}
	a.leader = leader.text
	if announce {
		a.milestone = leader
	}
}

// findLeader returns the banner for the sole leader, or an empty one.
func findLeader(view *match.View, ranks []Rank) banner {
	scores := view.RoundState.TeamScores
	switch {
	case len(ranks) < 2:
	case view.Rules.Mode.HasTeams() && scores[game.Red] != scores[game.Blue]:
		team := game.Red
		if scores[game.Blue] > scores[game.Red] {
			team = game.Blue
		}
		return banner{team.String() + " takes the lead", PlayerColor(0, team), view.Now}
	case view.Rules.Mode.HasTeams() || ranks[0].Kills == ranks[1].Kills:
	case ranks[0].IsLocal:
		return banner{"You take the lead", Gold, view.Now}
	default:
		return banner{ranks[0].Name + " takes the lead", ranks[0].Color, view.Now}
	}
	return banner{}
}

// draw puts the banners at the top, or at the bottom if focus is there. At Zoom2 a kill's is three rows high.
func (a *announcer) draw(vp Viewport, view *match.View, focus game.Vec) {
	hasKill, hasNews := isRecent(view, a.kill.time, bannerDuration), isRecent(view, a.milestone.time, bannerDuration)
	killRows, width := 1, max(canvas.Width(a.kill.text)+10, canvas.Width(a.milestone.text)+4)
	if vp.Zoom == Zoom2 {
		killRows, width = 3, width+16
	}
	area := vp.PlaceOverlay(focus, width, killRows+1, AtTop)
	if hasKill {
		drawBanner(area.Sub(0, 0, width, killRows), "** "+a.kill.text+" **", a.kill.color)
	}
	if hasNews {
		drawBanner(area.Sub(0, killRows, width, 1), a.milestone.text, a.milestone.color)
	}
}

func drawBanner(c canvas.Canvas, text string, color canvas.Color) {
	_, height := c.Size()
	c.Fill(' ', Block(color))
	c.DrawTextCentered(height/2, text, Block(color))
}
