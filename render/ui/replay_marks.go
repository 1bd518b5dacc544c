package ui

import (
	"slices"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/recording"
	"lagarena/render"
)

// findNextMark returns the tick of the first mark of kind after tick, or 0.
func (s *replayScreen) findNextMark(kind recording.MarkKind, tick game.Tick) game.Tick {
	for _, mark := range s.reader.MarksBetween(tick+1, s.reader.LastTick) {
		if mark.Kind == kind {
			return mark.Tick
		}
	}
	return 0
}

// findPreviousKill returns the tick of the last kill before tick, or 0.
func (s *replayScreen) findPreviousKill(tick game.Tick) game.Tick {
	for _, mark := range slices.Backward(s.reader.MarksBetween(1, tick-1)) {
		if mark.Kind == recording.KillMark {
			return mark.Tick
		}
	}
	return 0
}

// selectedTick is the target of the last jump until shortly after it has played, and otherwise the current tick.
func (s *replayScreen) selectedTick() game.Tick {
	if s.jumpTarget != 0 && s.tick() < s.jumpTarget+killLeadInTicks {
		return s.jumpTarget
	}
	return s.tick()
}

// jumpTo seeks to shortly before target, and follows the player who scores there. If target is 0 it shows notFound.
func (s *replayScreen) jumpTo(target game.Tick, notFound string) {
	if target == 0 {
		s.notice = notFound
		return
	}
	view, err := s.reader.ReadView(target)
	if err != nil {
		s.err = err
		return
	}
	for _, notice := range view.Feed {
		if notice.Kind == match.KillNotice || notice.FlagEvent == game.FlagCaptured {
			s.followedSlot = notice.Actor.Slot
		}
	}
	s.seek(target - killLeadInTicks)
	s.jumpTarget = target
}

// openKillCam shows the selected kill, or else the last one, or else the first. If the tick has several, it asks which.
func (s *replayScreen) openKillCam() {
	tick := s.findPreviousKill(s.selectedTick() + 1)
	if tick == 0 {
		tick = s.findNextMark(recording.KillMark, 0)
	}
	var kills []recording.Kill
	kills, s.err = s.reader.FindKills(tick)
	view, err := s.reader.ReadView(tick)
	if err != nil || len(kills) == 0 {
		s.notice = "This recording has no kill."
		return
	}
	var items []MenuItem
	for _, kill := range kills {
		label := view.Roster[kill.Killer].Name + " -" + kill.Weapon.String() + "-> " + view.Roster[kill.Victim].Name
		items = append(items, MenuItem{label, func() { s.showKill(kill) }})
	}
	if len(items) == 1 {
		items[0].Action()
	} else {
		s.dialog = &MenuDialog{Title: "Which kill?", Items: items}
	}
}

func (s *replayScreen) showKill(kill recording.Kill) {
	serverViews, victimViews, err := s.reader.ReadKill(kill)
	if err != nil {
		s.err = err
		return
	}
	killCam := render.NewRecordedKillCam(serverViews, victimViews)
	s.dialog = &killCamDialog{killCam: killCam, exitHelp: "back to the recording"}
}
