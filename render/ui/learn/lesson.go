package learn

import (
	"time"

	"lagarena/game/lesson"
	"lagarena/render/terminal"
	"lagarena/render/ui"
)

// idleTimeout is how long a page's playback runs without a key press before it pauses.
const idleTimeout = time.Minute

// A lessonView is the state of an open lesson.
type lessonView struct {
	*lesson.Lesson
	lessonIndex    int // in lesson.All
	hasKeyReleases bool

	pageIndex        int
	cursor           ui.Cursor
	guesses          map[int]int // the chosen option, by page index
	playback         *playback   // nil unless the page has a Play trial
	lastKeyTime      time.Time
	autoPaused       bool // paused by idleTimeout
	finished, closed bool
}

func newLessonView(index int, hasKeyReleases bool) *lessonView {
	v := &lessonView{
		Lesson:         lesson.All()[index],
		lessonIndex:    index,
		hasKeyReleases: hasKeyReleases,
		guesses:        map[int]int{},
	}
	v.openPage(0)
	return v
}

func (v *lessonView) page() *lesson.Page { return &v.Pages[v.pageIndex] }

// openPage shows v.Pages[index]. An index before the first page closes the lesson; one after the last finishes it.
func (v *lessonView) openPage(index int) {
	v.closed = index < 0
	v.finished = index == len(v.Pages)
	if v.closed || v.finished {
		return
	}
	v.pageIndex = index
	v.cursor = ui.Cursor(v.guesses[index])
	v.playback = nil
	v.lastKeyTime = time.Time{}
	v.autoPaused = false
	if page := v.page(); page.Play != "" {
		v.playback = newPlayback(page.Play.Trial().Setup, v.hasKeyReleases)
		v.playback.breakOnCorrection = page.StepThrough
		for v.playback.breakOnCorrection {
			v.playback.advance()
		}
	}
}

func (v *lessonView) handleEvent(e terminal.Event, now time.Time) {
	key, page := e.Shortcut(), v.page()
	if e.Kind == terminal.QueryReply {
		v.hasKeyReleases = e.Releases
	}
	if key != 0 {
		v.lastKeyTime = now
	}
	if v.autoPaused && key != 0 {
		v.autoPaused = false
		v.playback.setPaused(false)
		if key == 'p' {
			return
		}
	}
	// On a page with a running trial, the arrows and Space control the player.
	isStatic := v.playback == nil || page.StepThrough
	isNext := key == terminal.Enter || key == terminal.PageDown ||
		isStatic && (key == terminal.Right || key == ' ' || key == '.')
	isPrevious := key == terminal.Backspace || key == terminal.PageUp ||
		isStatic && (key == terminal.Left || key == ',')
	switch {
	case key == terminal.Esc:
		v.closed = true
	case page.StepThrough && (isNext && v.playback.stepper.moveBy(1) || isPrevious && v.playback.stepper.moveBy(-1)):
	case isPrevious:
		v.openPage(v.pageIndex - 1)
	case len(page.Options) > 0:
		guess, activated := v.cursor.Pick(key, len(page.Options))
		if activated {
			v.guesses[v.pageIndex] = guess
			v.openPage(v.pageIndex + 1)
		}
	case isNext:
		v.openPage(v.pageIndex + 1)
	case !isStatic:
		v.playback.handleEvent(e, now)
	}
}

func (v *lessonView) update(now time.Time) {
	if v.playback == nil {
		return
	}
	if v.lastKeyTime.IsZero() {
		v.lastKeyTime = now
	}
	if !v.playback.paused && now.Sub(v.lastKeyTime) > idleTimeout {
		v.playback.setPaused(true)
		v.autoPaused = true
	}
	v.playback.update(now)
}

// answeredQuestion returns the question that the current page answers, and the student's guess. A question is answered
// by the first table after it. On any other page, question is nil.
func (v *lessonView) answeredQuestion() (question *lesson.Page, guess int) {
	if len(v.page().Compare) == 0 {
		return nil, 0
	}
	for index := v.pageIndex - 1; index >= 0 && len(v.Pages[index].Compare) == 0; index-- {
		if len(v.Pages[index].Options) > 0 {
			return &v.Pages[index], v.guesses[index]
		}
	}
	return nil, 0
}
