package render

import (
	"lagarena/game"
	"lagarena/game/match"
	"lagarena/render/canvas"
)

// NewRecordedKillCam returns the KillCam of a kill in a recording. Both slices have one view for each tick.
func NewRecordedKillCam(serverViews, victimViews []match.View) *KillCam {
	var frames []*match.View
	for index := range victimViews {
		frames = append(frames, &victimViews[index])
	}
	first := frames[0]
	return &KillCam{
		Death:       first.LastDeath,
		Killer:      first.Roster[first.LastDeath.Killer],
		frames:      frames,
		serverViews: serverViews,
	}
}

// drawShots draws the authoritative shots in tick. A recording has their positions; a client computes them.
func (k *KillCam) drawShots(vp Viewport, tick game.Tick) {
	findColor := func(owner game.Slot) canvas.Color {
		return PlayerColor(owner, k.samplePlayer(owner, game.TimeOf(tick)).Team)
	}
	for _, shot := range k.shots {
		vp.DrawShot(shot.Shot, tick, findColor(shot.Owner))
	}
	if k.serverViews != nil {
		view := &k.serverViews[tick-k.serverViews[0].Tick]
		for _, shot := range view.Shots {
			vp.drawProjectile(&shot.Projectile, view.Now-shot.FinishTime, findColor(shot.Owner))
		}
	}
}

// victimWords name the victim in a KillCam's text.
type victimWords struct{ heading, subject, subjectIs, object, subjectWas, possessive string }

func (k *KillCam) selectVictimWords() victimWords {
	if k.serverViews == nil {
		return victimWords{"WHY DID I DIE?", "You", "You are", "you", "you really were", "Your"}
	}
	name := k.frames[0].Roster[k.frames[0].LocalSlot].Name
	return victimWords{"WHY DID " + name + " DIE?", name, name + " is", name, name + " really was", name + "'s"}
}
