package render

import (
	"fmt"
	"strings"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/render/canvas"
)

const hitMarkerDuration = 400 * time.Millisecond

// DrawHeader draws one row: the map name, the round timer, the scores and, unless it is empty, joinAddress.
func DrawHeader(c canvas.Canvas, view *match.View, ranks []Rank, joinAddress string) {
	right, _ := c.Size()
	if joinAddress != "" {
		right = c.DrawTextRight(right, 0, joinAddress, Plain)
		right = c.DrawTextRight(right, 0, "Join: ", Faint)
	}
	writer := &TextWriter{Canvas: c.Sub(0, 0, right-1, 1)}
	writer.Write(Capitalize(view.Map.Name), Strong).Write(" ", Plain)
	if ticksLeft := view.RoundState.PhaseEndTick - view.Tick; ticksLeft > 0 && view.RoundState.Phase == game.Playing {
		writer.Write(FormatCountdown(time.Duration(ticksLeft)*time.Second/game.TicksPerSecond)+" ", Plain)
	}
	if view.Rules.Mode.HasTeams() {
		writeTeamScores(writer, view)
	} else {
		writePlayerScores(writer, view, ranks)
	}
}

func writeTeamScores(writer *TextWriter, view *match.View) {
	for _, team := range game.BothTeams {
		score := formatScore(view.RoundState.TeamScores[team], view.Rules)
		writer.Write(fmt.Sprintf(" %s %s", team, score), Bold(PlayerColor(0, team)))
		if team == view.Local.Team {
			writer.Write(" (you)", Accent)
		}
		writeFlagState(writer, view.Flags[team])
		writer.Write(" ", Plain)
	}
}

func writePlayerScores(writer *TextWriter, view *match.View, ranks []Rank) {
	for _, rank := range ranks {
		if rank.IsLocal {
			writer.Write(" "+formatOrdinal(rank.Position)+" "+formatScore(rank.Kills, view.Rules)+" ", Accent)
		}
	}
	if len(ranks) > 1 && !ranks[0].IsLocal && ranks[0].Kills > ranks[1].Kills {
		leader := ranks[0]
		writer.Write(" "+leader.Name, Foreground(leader.Color)).Write(fmt.Sprint(" leads ", leader.Kills), Plain)
	}
}

func formatScore(kills uint16, rules game.Rules) string {
	if rules.ScoreLimit == 0 {
		return fmt.Sprint(kills)
	}
	return fmt.Sprintf("%d/%d", kills, rules.ScoreLimit)
}

func formatOrdinal(n int) string {
	suffix := "th"
	if n%10 >= 1 && n%10 <= 3 && n/10 != 1 {
		suffix = [...]string{1: "st", "nd", "rd"}[n%10]
	}
	return fmt.Sprint(n, suffix)
}

// DrawStatusBar draws one row: the local player's health, weapon and dash cooldown, and the hit marker.
func DrawStatusBar(c canvas.Canvas, view *match.View, firing bool) {
	const weaponColumn, dashColumn = 20, 31
	player := &view.Local
	writer := TextWriter{Canvas: c}

	healthStyle := selectHealthStyle(player.Status)
	filled := (int(player.Health) + 9) / 10
	writer.Write("HP [", Faint).Write("##########"[:filled], healthStyle).Write("----------"[filled:], Faint)
	writer.Write("] ", Faint).Write(fmt.Sprint(player.Health), healthStyle)

	writer.X = weaponColumn
	writer.Write(strings.ToUpper(player.Weapon.String()), Bold(weaponColors[player.Weapon]))
	if player.Ammo > 0 {
		writer.Write(fmt.Sprint(" x", player.Ammo), Foreground(weaponColors[player.Weapon]))
	}

	writer.X = dashColumn
	if player.DashCooldown > 0 {
		filled = 5 * int(game.DashCooldown-min(player.DashCooldown, game.DashCooldown)) / game.DashCooldown
		writer.Write("dash ", Faint).Write("====="[:filled], Plain).Write("....."[filled:], Faint)
	} else {
		writer.Write("dash ready", Plain)
	}

	writer.Write(" ", Plain)
	if isRecent(view, view.HitConfirmTime, hitMarkerDuration) {
		writer.Write(" HIT ", Block(Green))
	} else if firing {
		writer.Write("FIRING", Accent)
	}
}

func selectHealthStyle(status game.Status) canvas.Style {
	if status.Health <= lowHealth {
		return Bad
	}
	return Good
}

// DrawLinkStatus draws the round-trip time, the packet loss and the simulated link at the right of a row.
// It returns the first column that it used.
func DrawLinkStatus(c canvas.Canvas, view *match.View) (left int) {
	right, _ := c.Size()
	if link := view.Settings.Link; !link.IsIdeal() {
		right = c.DrawTextRight(right, 0, " ("+strings.TrimSpace("sim "+link.Name)+")", Foreground(Orange))
	}
	if view.Loss > 0 {
		right = c.DrawTextRight(right, 0, fmt.Sprintf(" loss %d%%", view.Loss), Plain)
	}
	return c.DrawTextRight(right, 0, fmt.Sprintf("rtt %dms", game.MillisOf(view.RoundTrip)), Plain)
}
