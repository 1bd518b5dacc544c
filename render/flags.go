package render

import (
	"fmt"
	"strings"

	"lagarena/game"
	"lagarena/game/match"
)

// A flag is a pennant above its position. A carried one is a row higher, clear of the carrier's aim mark:
//
//	                                     |RED>
//	 |RED>                 |RED>
//	(|)  at its base       |  dropped    @  carried      (_)  an empty base

// listFlagTeams returns the teams that have a flag in this round.
func listFlagTeams(view *match.View) []game.Team {
	if view.Rules.Mode != game.CaptureTheFlag || view.Map == nil || !view.Map.HasFlags {
		return nil
	}
	return game.BothTeams[:]
}

func (vp Viewport) drawFlagBases(view *match.View) {
	for _, team := range listFlagTeams(view) {
		x, y := vp.Cell(vp.Map.FlagBases[team].Center())
		base := "(_)"
		if vp.Zoom == Zoom2 {
			base = "((___))"
		}
		vp.drawGlyphs(x-len(base)/2, y, base, Bold(PlayerColor(0, team)))
	}
}

// drawFlags goes over the players' marks and labels, so that a crowd hides no flag, and under their bodies, so that
// a flag hides no player.
func (vp Viewport) drawFlags(view *match.View) {
	for _, team := range listFlagTeams(view) {
		vp.drawFlag(view, team)
	}
}

func (vp Viewport) drawFlag(view *match.View, team game.Team) {
	color, name, pos := PlayerColor(0, team), strings.ToUpper(team.String()), view.FlagPos(team)
	x, y := vp.Cell(pos)
	switch {
	case vp.Zoom == Zoom2 && view.Flags[team].IsCarried():
		vp.drawLargeFlag(vp.SpriteBounds(pos).Max.X+1, y, team) // clear of the carrier's aim mark and health bar
	case vp.Zoom == Zoom2:
		vp.drawLargeFlag(x, y, team)
	case view.Flags[team].IsCarried():
		row := max(y-2, min(y, 0)) // lower at the top of the viewport
		vp.Set(x, row, '|', Strong)
		vp.DrawText(x+1, row, name+">", Block(color))
	default:
		vp.Set(x, y, '|', Strong)
		vp.Set(x, y-1, '|', Strong)
		vp.DrawText(x+1, y-1, name+">", Block(color))
	}
	width, height := vp.Size()
	vp.drawOffscreenIndicator(Sprite{Pos: pos, Generation: 1, Tag: "|" + name, Color: color}, vp.Pos(width/2, height/2))
}

// DrawObjective says on the bottom row what the local player should do in capture the flag. Call it before
// DrawEntities, so that it hides no player or shot.
func (vp Viewport) DrawObjective(view *match.View) {
	if objective := describeObjective(view); objective != "" {
		_, height := vp.Size()
		vp.DrawTextCentered(height-1, " "+objective+" ", Accent)
	}
}

// drawLargeFlag draws a flag at Zoom2, with the foot of its pole at column x of row y.
func (vp Viewport) drawLargeFlag(x, y int, team game.Team) {
	for row := range 3 {
		vp.Set(x, y-row, '|', Strong)
	}
	style := Block(PlayerColor(0, team))
	vp.DrawText(x+1, y-2, fmt.Sprintf("%-4s>", strings.ToUpper(team.String())), style)
	vp.DrawText(x+1, y-1, "FLAG>", style)
}

// describeObjective returns what the local player should do now, or "" if they can be assumed to know.
func describeObjective(view *match.View) string {
	team := view.Local.Team
	isPlaying := !view.Spectating && int(view.LocalSlot) < len(view.Details) && view.RoundState.Phase == game.Playing
	if view.Rules.Mode != game.CaptureTheFlag || team == game.NoTeam || !isPlaying {
		return ""
	}
	isCarrier := view.Flags.CarriedBy(view.LocalSlot) != game.NoTeam
	switch ownFlag := view.Flags[team]; {
	case isCarrier && ownFlag.IsAtBase():
		return "You have the flag! Run it to yours"
	case isCarrier:
		return "You have the flag, but yours must be back before you can score"
	case ownFlag.IsCarried():
		return "They have your flag! Stop the carrier"
	case ownFlag.IsDropped():
		return "Your flag is down: touch it to return it"
	case view.Flags[team.Opponent()].IsAtBase() && view.Details[view.LocalSlot].Captures == 0:
		return fmt.Sprintf("You are %s: take %s's flag and bring it to yours", team, team.Opponent())
	}
	return ""
}

// writeFlagState writes the state of a flag in the header, unless it is at its base.
func writeFlagState(writer *TextWriter, flag game.Flag) {
	switch {
	case flag.IsCarried():
		writer.Write(" ", Plain).Write("TAKEN", Block(Orange))
	case flag.IsDropped():
		writer.Write(" ", Plain).Write("DOWN", Block(Orange))
	}
}

func writeFlagNotice(writer *TextWriter, view *match.View, notice *match.Notice) {
	flagName, flagStyle := notice.FlagTeam.String()+"'s flag", Bold(PlayerColor(0, notice.FlagTeam))

	switch notice.FlagEvent {
	case game.FlagDropped: // the carrier is not named, because they may have left
		writer.Write(flagName, flagStyle).Write(" is down", Plain)
	case game.FlagTimedOut:
		writer.Write(flagName, flagStyle).Write(" is back", Plain)
	case game.FlagTaken:
		writeName(writer, view, notice.Actor, "You").Write(" took ", Plain).Write(flagName, flagStyle)
	case game.FlagReturned:
		writeName(writer, view, notice.Actor, "You").Write(" returned ", Plain).Write(flagName, flagStyle)
	case game.FlagCaptured:
		writeName(writer, view, notice.Actor, "You").Write(" ", Plain).Write(" CAPTURED ", Selected)
		writer.Write(" "+flagName, flagStyle)
	}
}
