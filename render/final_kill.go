package render

import (
	"slices"
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/render/canvas"
)

const (
	finalKillLeadIn  = time.Second
	finalKillLeadOut = 300 * time.Millisecond
	finalKillSpeed   = 0.4
)

// A FinalKill keeps a client's views around the latest kill, and replays them in slow motion when the round ends.
type FinalKill struct {
	kill      match.Notice  // zero if the round has had none
	clip      []*match.View // around kill; empty until its lead-out has passed
	roundEnd  game.Tick     // 0 during a round
	startTime time.Duration
	now       time.Duration
}

// Observe must be called after history has recorded view.
func (f *FinalKill) Observe(view *match.View, history *ViewHistory) {
	f.now = view.Now
	for _, notice := range view.Feed {
		if notice.Kind == match.KillNotice && notice.Time > f.kill.Time && view.Now-notice.Time < finalKillLeadOut {
			f.kill, f.clip = notice, nil
		}
	}
	if !slices.ContainsFunc(view.Details, func(detail match.PlayerDetail) bool { return detail.Deaths > 0 }) {
		f.kill, f.clip = match.Notice{}, nil // a new round
	}
	if f.kill.Time != 0 && len(f.clip) == 0 && view.Now-f.kill.Time >= finalKillLeadOut {
		f.clip = history.selectFrames(func(frame *match.View) bool { return frame.Now >= f.kill.Time-finalKillLeadIn })
	}

	switch {
	case view.RoundState.Phase == game.Playing:
		f.roundEnd, f.startTime = 0, 0
	case f.roundEnd == 0 && view.RoundState.Phase == game.RoundOver:
		f.roundEnd = view.Tick
	case f.roundEnd != 0 && f.startTime == 0 && len(f.clip) > 0 && view.RenderTime >= game.TimeOf(f.roundEnd):
		f.startTime = view.Now // only now has the feed shown the last kill
	}
}

// IsPending reports whether the round is over and its final kill has yet to be shown to the end.
func (f *FinalKill) IsPending() bool {
	return f.roundEnd != 0 && (f.startTime == 0 && f.kill.Time != 0 || f.findFrame() != nil)
}

// IsPlaying reports whether Draw has a frame to show.
func (f *FinalKill) IsPlaying() bool { return f.findFrame() != nil }

func (f *FinalKill) findFrame() *match.View {
	if f.startTime == 0 {
		return nil
	}
	elapsed := time.Duration(float64(f.now-f.startTime) * finalKillSpeed)
	for i := range f.clip {
		if f.clip[i].Now-f.clip[0].Now >= elapsed {
			return f.clip[i]
		}
	}
	return nil
}

// Draw draws the current frame of the replay. IsPlaying must be true.
func (f *FinalKill) Draw(c canvas.Canvas, zoom Zoom) {
	view, last := f.findFrame(), f.clip[len(f.clip)-1]
	findPos := func(slot game.Slot) game.Vec {
		if int(slot) >= len(last.Players) {
			return game.Vec{}
		}
		return last.Players[slot].Pos
	}
	victimPos := findPos(f.kill.Target.Slot)
	width, height := c.Size()
	vp := NewViewport(c, view.Map, zoom, victimPos.Add(findPos(f.kill.Actor.Slot)).Scale(1, 2))
	vp.Follow(view.Map, victimPos, width, height)

	vp.DrawMap(view.RoundState.TakenPickups)
	bannerRow := 0
	if _, localRow := vp.Cell(view.Local.Pos); !view.Spectating && localRow < 2 {
		bannerRow = height - 1
	}
	banner := "  FINAL KILL  " + f.kill.Actor.Name + " -" + f.kill.Weapon.String() + "-> " + f.kill.Target.Name + "  "
	c.DrawTextCentered(bannerRow, banner, Selected)
	vp.DrawEntities(view)
	if !view.Spectating {
		vp.drawOffscreenIndicator(newLocalSprite(view), victimPos)
	}
}
