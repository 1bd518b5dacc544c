package render

import (
	"fmt"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/render/canvas"
)

// Draw shows the tick that is ticksLeft before the death.
func (k *KillCam) Draw(c canvas.Canvas, ticksLeft int) {
	const explanationRows = 5
	width, height := c.Size()
	tick := k.Death.Tick - game.Tick(ticksLeft)
	view := k.findViewBefore(tick)

	victim := k.selectVictimWords()
	heading := TextWriter{Canvas: c}
	heading.Write(victim.heading+"  ", Accent).Write(fmt.Sprintf("%s's %s", k.Killer.Name, k.Death.Weapon), Strong)
	timeLeft := time.Duration(ticksLeft) * game.TickInterval
	c.DrawTextRight(width, 0, fmt.Sprintf("%d ms before the hit", game.MillisOf(timeLeft)), Plain)

	titles := [3]string{victim.subject + " saw", "The host judged", k.Killer.Name + " saw"}
	panes := DrawPanes(c.Sub(0, 1, width, height-1-explanationRows), titles)
	k.drawVictimPane(panes[0], view)
	serverViewport := k.drawDelayedPane(panes[1], view, tick, 0)
	if k.Death.Rewind > 0 {
		rewound := k.samplePlayer(view.LocalSlot, game.TimeOf(tick)-k.Death.Rewind.Duration())
		serverViewport.DrawMarker(rewound.Pos, 'o', Block(Green))
	}
	k.drawDelayedPane(panes[2], view, tick, k.Death.ViewDelay.Duration())

	DrawParagraph(c, height-explanationRows, k.explainHit(view.Roster[view.LocalSlot].Tag), Plain)
}

// drawVictimPane draws the victim's recorded view, in which its own position is predicted.
func (k *KillCam) drawVictimPane(pane canvas.Canvas, view *match.View) {
	victimAtDeath := k.findViewBefore(k.Death.Tick).Local.Pos
	vp := k.newViewport(pane, view, victimAtDeath)
	vp.DrawView(view)
	if killer := k.Death.Killer; killer != view.LocalSlot && int(killer) < len(view.Players) {
		vp.drawOffscreenIndicator(newSprite(killer, view.Players[killer], view.Roster), k.hitPos())
	}
	vp.drawOffscreenIndicator(newLocalSprite(view), victimAtDeath)
}

// drawDelayedPane draws the killer and the shots at tick, and every other player delay earlier.
func (k *KillCam) drawDelayedPane(pane canvas.Canvas, view *match.View, tick game.Tick, delay time.Duration) Viewport {
	victimAtDeath := k.samplePlayer(view.LocalSlot, game.TimeOf(k.Death.Tick)-delay).Pos
	vp := k.newViewport(pane, view, victimAtDeath)
	vp.DrawMap(view.RoundState.TakenPickups)
	serverTime := game.TimeOf(tick)
	k.drawShots(vp, tick)
	sampleSprite := func(slot game.Slot) Sprite {
		if slot == k.Death.Killer {
			return newSprite(slot, k.samplePlayer(slot, serverTime), view.Roster)
		}
		return newSprite(slot, k.samplePlayer(slot, serverTime-delay), view.Roster)
	}
	var sprites []Sprite
	flagView := match.View{Map: view.Map, Rules: view.Rules, Flags: view.Flags, Spectating: true}
	for slot := range game.Slot(len(view.Players)) {
		sprites = append(sprites, sampleSprite(slot))
		flagView.Players = append(flagView.Players, game.PlayerSnapshot{Pos: sprites[slot].Pos})
	}
	vp.drawFlags(&flagView) // a carried flag follows its carrier in this pane
	vp.DrawSprite(sprites...)
	vp.drawOffscreenIndicator(sampleSprite(k.Death.Killer), k.hitPos())
	vp.drawOffscreenIndicator(sampleSprite(view.LocalSlot), victimAtDeath)
	return vp
}

// newViewport places a fixed camera halfway between the killer and the victim, and then moves it just far
// enough to include each position that the victim had at the death. So the three panes have the same camera
// unless those positions do not fit in one, and then victimPos, which is this pane's, has priority.
func (k *KillCam) newViewport(pane canvas.Canvas, view *match.View, victimPos game.Vec) Viewport {
	const marginColumns, marginRows = 3, 2
	width, height := pane.Size()
	cellSize := Zoom1.CellSize()
	maxOffset := game.Vec{X: int32(width/2-marginColumns) * cellSize.X, Y: int32(height/2-marginRows) * cellSize.Y}

	deathTime := game.TimeOf(k.Death.Tick)
	predicted := k.findViewBefore(k.Death.Tick).Local.Pos
	authoritative := k.samplePlayer(view.LocalSlot, deathTime).Pos
	focus := k.samplePlayer(k.Death.Killer, deathTime).Pos.Add(authoritative).Scale(1, 2)
	for _, pos := range []game.Vec{predicted, authoritative, k.hitPos(), victimPos} {
		focus.X = clamp(focus.X, pos.X-maxOffset.X, pos.X+maxOffset.X)
		focus.Y = clamp(focus.Y, pos.Y-maxOffset.Y, pos.Y+maxOffset.Y)
	}
	return NewViewport(pane, view.Map, Zoom1, focus)
}

// hitPos is the position to which lag compensation rewound the victim for the fatal hit.
func (k *KillCam) hitPos() game.Vec {
	return k.samplePlayer(k.frames[0].LocalSlot, game.TimeOf(k.Death.Tick)-k.Death.Rewind.Duration()).Pos
}

// explainHit describes the lag compensation of the fatal shot.
func (k *KillCam) explainHit(victimTag string) string {
	death, victim := k.Death, k.selectVictimWords()
	intro := fmt.Sprintf("%s %s on the other screens. %s aimed at a picture %d ms old. ",
		victim.subjectIs, victimTag, k.Killer.Name, death.ViewDelay)
	switch {
	case death.Rewind == 0:
		return intro + fmt.Sprintf("The host rewound %s 0 ms: the shot met %[1]s where %s.",
			victim.object, victim.subjectWas)
	case death.Rewind < death.ViewDelay && death.Weapon != game.Rail:
		return intro + fmt.Sprintf("A slow shot loses its rewind as it flies, "+
			"so the host rewound %s %d ms, to the o, and it hit %[1]s there.", victim.object, death.Rewind)
	}
	return intro + fmt.Sprintf("The host rewound %s %d ms, to the o, and the shot hit %[1]s there. "+
		"%[3]s own screen was ahead of both.", victim.object, death.Rewind, victim.possessive)
}
