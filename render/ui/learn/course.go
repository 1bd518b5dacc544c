package learn

import (
	"fmt"
	"slices"
	"time"

	"lagarena/game/lesson"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/terminal"
	"lagarena/render/ui"
)

const (
	courseIntro = "How a game stays playable when every packet is late and some never arrive. Each lesson takes " +
		"two or three minutes, and builds on the one before. You guess, play the problem, play the fix, and read " +
		"the code."
	tenthIndex    = 9 // ui.Cursor has digit keys only for the items before it
	exerciseIntro = "To write four of them yourself, in JavaScript, run: "
)

// A ProgressStore keeps the names of the completed lessons between runs. The zero value keeps nothing.
type ProgressStore struct {
	Load func() ([]string, error)
	Save func(name string) error
}

// A courseScreen is the list of lessons, and the lesson that is open.
type courseScreen struct {
	hasKeyReleases bool
	zoom           render.Zoom
	cursor         ui.Cursor
	store          ProgressStore
	storeErr       error
	completed      []string    // lesson names
	lesson         *lessonView // nil at the list
	closed         bool
}

// NewCourseScreen returns the list of lessons. hasKeyReleases says whether the terminal reports key releases.
func NewCourseScreen(store ProgressStore, zoom render.Zoom, hasKeyReleases bool) ui.Screen {
	return newCourseScreen(store, zoom, hasKeyReleases)
}

func newCourseScreen(store ProgressStore, zoom render.Zoom, hasKeyReleases bool) *courseScreen {
	c := &courseScreen{store: store, zoom: zoom, hasKeyReleases: hasKeyReleases}
	if store.Load != nil {
		c.completed, c.storeErr = store.Load()
	}
	isIncomplete := func(l *lesson.Lesson) bool { return !slices.Contains(c.completed, l.Name) }
	c.cursor = ui.Cursor(max(0, slices.IndexFunc(lesson.All(), isIncomplete)))
	return c
}

// NewLessonScreen returns a screen that opens lesson.All()[index], and shows the list when that closes.
func NewLessonScreen(index int, store ProgressStore, zoom render.Zoom, hasKeyReleases bool) ui.Screen {
	c := newCourseScreen(store, zoom, hasKeyReleases)
	c.cursor = ui.Cursor(index)
	c.lesson = newLessonView(index, hasKeyReleases)
	return c
}

func (c *courseScreen) Handle(e terminal.Event) {
	if e.Kind == terminal.QueryReply {
		c.hasKeyReleases = e.Releases
	}
	if c.lesson != nil {
		c.lesson.handleEvent(e, time.Now())
		return
	}
	key := e.Shortcut()
	if key == '0' { // follows 9 on the keyboard
		c.cursor, key = ui.Cursor(tenthIndex), terminal.Enter
	}
	index, activated := c.cursor.Pick(key, len(lesson.All()))
	if activated {
		c.lesson = newLessonView(index, c.hasKeyReleases)
	}
	c.closed = key == terminal.Esc || key == 'q'
}

func (c *courseScreen) Update(now time.Time) bool {
	switch view := c.lesson; {
	case view == nil:
	case view.finished:
		c.completed = append(c.completed, view.Name)
		if c.store.Save != nil {
			c.storeErr = c.store.Save(view.Name)
		}
		c.lesson, c.cursor = nil, ui.Cursor(min(view.lessonIndex+1, len(lesson.All())-1))
	case view.closed:
		c.lesson = nil
	default:
		view.update(now)
	}
	return c.closed
}

func (c *courseScreen) Wakeup() <-chan time.Time {
	if c.lesson == nil || c.lesson.playback == nil {
		return nil
	}
	return c.lesson.playback.wakeup()
}

func (c *courseScreen) Draw(dst canvas.Canvas) {
	if c.lesson != nil && c.lesson.playback != nil {
		c.lesson.draw(centerFrame(dst, c.zoom))
		return
	}
	dst = ui.Centered(dst, ui.MinWidth, ui.MinHeight)
	if c.lesson != nil {
		c.lesson.draw(dst)
		return
	}
	dst.DrawText(0, 0, "LEARN", render.Accent)
	body := dst.Sub(1, 2, ui.MinWidth-2, ui.MinHeight-3)
	y := render.DrawParagraph(body, 0, courseIntro, render.Plain) + 1
	for i, l := range lesson.All() {
		ui.DrawMenuItem(body, y+i, i, fmt.Sprintf("%-16s", l.Title), i == int(c.cursor))
		body.DrawText(23, y+i, l.Summary, render.Faint)
		if slices.Contains(c.completed, l.Name) {
			body.DrawTextRight(ui.MinWidth-2, y+i, "done", render.Good)
		}
	}
	body.DrawText(1, y+tenthIndex, "10", render.Accent)
	y += len(lesson.All()) + 1
	writer := render.TextWriter{Canvas: body, Y: y}
	writer.Write(exerciseIntro, render.Plain).Write("lagarena exercise init DIR", render.Strong)
	if c.storeErr != nil {
		render.DrawParagraph(body, y+2, render.Capitalize(c.storeErr.Error()), render.Bad)
	}
	render.DrawKeyHelp(dst, 0, ui.MinHeight-1, "Up/Down choose  Enter open  Esc leave")
}
