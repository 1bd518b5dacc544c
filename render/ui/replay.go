package ui

import (
	"time"

	"lagarena/game"
	"lagarena/game/match"
	"lagarena/game/recording"
	"lagarena/render"
	"lagarena/render/terminal"
)

const (
	shortSeekTicks = 5 * game.TicksPerSecond
	longSeekTicks  = 60 * game.TicksPerSecond
	// killLeadInTicks is how long before a kill or a capture a jump to it arrives.
	killLeadInTicks = 3 * game.TicksPerSecond / 2
	minReplaySpeed  = 1.0 / 8
	maxReplaySpeed  = 16
)

// A replayScreen plays a recording. replay_draw.go draws it, and replay_marks.go jumps to kills and captures.
type replayScreen struct {
	reader *recording.Reader
	zoom   render.Zoom

	position   time.Duration
	speed      float64
	paused     bool
	lastUpdate time.Time
	jumpTarget game.Tick // the mark of the last jump, or 0 after any other seek

	view           *match.View
	ranks          []render.Rank
	camera         render.Camera
	followedSlot   game.Slot
	timelineBounds rectangle // in the last frame
	isDragging     bool
	showScores     bool
	scoresScroll   render.Scroll
	dialog         Dialog // nil unless one has the focus
	notice         string // until the next key

	err  error
	done bool
}

// Replay plays reader until the user leaves. It fails if it reaches a damaged part.
func (a *App) Replay(reader *recording.Reader) error {
	screen := &replayScreen{reader: reader, zoom: a.Zoom, speed: 1}
	a.TrackMouse(true)
	defer a.TrackMouse(false)
	a.Open(screen)
	return screen.err
}

func (s *replayScreen) tick() game.Tick { return max(1, game.TickAt(s.position)) }

func (s *replayScreen) isAtEnd() bool { return s.tick() == s.reader.LastTick }

func (s *replayScreen) isRunning() bool { return !s.paused && !s.isAtEnd() && s.dialog == nil }

func (s *replayScreen) Wakeup() <-chan time.Time {
	if !s.isRunning() && s.dialog == nil {
		return nil
	}
	return time.After(time.Until(s.lastUpdate.Add(game.TickInterval)))
}

func (s *replayScreen) Update(now time.Time) bool {
	if s.isRunning() {
		// The limit discards the time that was spent paused or suspended.
		elapsed := min(now.Sub(s.lastUpdate), 4*game.TickInterval)
		s.position = min(s.position+time.Duration(float64(elapsed)*s.speed), s.reader.Duration())
		s.skipRecordedPause()
	}
	s.lastUpdate = now
	if s.err == nil && (s.view == nil || s.view.Tick != s.tick()) {
		s.view, s.err = s.reader.ReadView(s.tick())
	}
	if s.err != nil {
		return true
	}
	s.ranks = render.RankPlayers(s.view)
	s.followedSlot = selectFollowedSlot(s.ranks, s.followedSlot, 0)
	return s.done
}

// skipRecordedPause advances by a second a frame through a part in which the game was paused.
func (s *replayScreen) skipRecordedPause() {
	if s.view == nil || s.view.RoundState.Phase != game.Paused {
		return
	}
	later := min(s.tick()+game.TicksPerSecond, s.reader.LastTick)
	view, err := s.reader.ReadView(later) // Update reports an error when playback reaches it
	if err == nil && view.RoundState.Phase == game.Paused {
		s.position = game.TimeOf(later)
	}
}

func (s *replayScreen) Handle(event terminal.Event) {
	key := event.Shortcut()
	if event.Kind == terminal.KeyRepeat && (event.Key == ',' || event.Key == '.') {
		key = event.Key
	}
	switch {
	case s.dialog != nil:
		DispatchKey(&s.dialog, key)
	case key != 0:
		s.notice = ""
		s.handleKey(key)
	default:
		s.handleMouse(event)
	}
}

func (s *replayScreen) handleKey(key terminal.Key) {
	seekSteps := map[terminal.Key]game.Tick{
		terminal.Left: -shortSeekTicks, terminal.Right: shortSeekTicks,
		terminal.PageUp: -longSeekTicks, terminal.PageDown: longSeekTicks,
		terminal.Home: -s.reader.LastTick, terminal.End: s.reader.LastTick,
		',': -1, '.': 1,
	}
	if step, isSeek := seekSteps[key]; isSeek {
		s.paused = s.paused || key == ',' || key == '.'
		s.seek(s.tick() + step)
	}
	if key >= '0' && key <= '9' {
		s.seek(s.reader.LastTick * game.Tick(key-'0') / 10)
	}
	switch key {
	case ' ', 'p':
		s.togglePause()
	case '-':
		s.speed = max(s.speed/2, minReplaySpeed)
	case '+', '=':
		s.speed = min(s.speed*2, maxReplaySpeed)
	case 'n':
		s.jumpTo(s.findNextMark(recording.KillMark, s.selectedTick()), "No later kill.")
	case 'c':
		s.jumpTo(s.findNextMark(recording.CaptureMark, s.selectedTick()), "No later capture.")
	case 'b':
		s.jumpTo(s.findPreviousKill(s.selectedTick()), "No earlier kill.")
	case 'r', terminal.Enter:
		s.openKillCam()
	case terminal.Down, 'f':
		s.moveSelection(1)
	case terminal.Up:
		s.moveSelection(-1)
	case terminal.Tab:
		s.showScores = !s.showScores
	case '?':
		s.dialog = InfoDialog(drawReplayKeys)
	case terminal.Esc:
		s.done, s.showScores = !s.showScores, false
	case 'q':
		s.done = true
	}
}

// moveSelection scrolls the scoreboard if it is open, and otherwise follows another player.
func (s *replayScreen) moveSelection(step int) {
	if s.showScores {
		s.scoresScroll += render.Scroll(step)
	} else {
		s.followedSlot = selectFollowedSlot(s.ranks, s.followedSlot, step)
	}
}

// handleMouse seeks while the timeline is clicked or dragged.
func (s *replayScreen) handleMouse(event terminal.Event) {
	bounds := s.timelineBounds
	switch event.Kind {
	case terminal.MouseDown:
		s.isDragging = event.Y == bounds.y && bounds.width > 0
	case terminal.MouseMove:
	case terminal.MouseUp:
		s.isDragging = false
	default:
		return
	}
	if s.isDragging {
		s.seek(s.findTickAtColumn(event.X - bounds.x))
	}
}

// findTickAtColumn returns the first tick of a column of the timeline.
func (s *replayScreen) findTickAtColumn(column int) game.Tick {
	return 1 + s.reader.LastTick*game.Tick(column)/game.Tick(s.timelineBounds.width)
}

func (s *replayScreen) seek(tick game.Tick) {
	s.position = game.TimeOf(max(1, min(tick, s.reader.LastTick)))
	s.jumpTarget = 0
}

func (s *replayScreen) togglePause() {
	s.paused = !s.paused
	if s.isAtEnd() {
		s.seek(1)
		s.paused = false
	}
}
