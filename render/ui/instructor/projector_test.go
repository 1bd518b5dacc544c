package instructor

import (
	"errors"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"lagarena/game"
	"lagarena/game/classroom"
	"lagarena/game/classroom/classtest"
	"lagarena/game/match"
	"lagarena/game/protocol"
	"lagarena/internal/golden"
	"lagarena/netcode/netsim"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/terminal"
	"lagarena/render/ui"
)

// newProjectedClass returns a class, and a function that captures its projector.
func newProjectedClass(t *testing.T) (*classtest.Class, func() *projector) {
	c := classtest.New(t, 1)
	client := c.Connect(protocol.Hello{Spectator: true}, new(classroom.Student))
	return c, func() *projector {
		p := &projector{Display: c.Room.Display(), address: netip.MustParseAddrPort("192.168.1.23:9999")}
		p.view.CopyFrom(client.View())
		return p
	}
}

func renderText(draws ...func(canvas.Canvas)) string {
	c := canvas.New(ui.MinWidth, ui.MinHeight)
	for _, draw := range draws {
		draw(c)
	}
	return c.String()
}

func TestProjectorInEachPhase(t *testing.T) {
	c, capture := newProjectedClass(t)
	humans := c.AddStudents(20, false)
	c.RequireNoError(c.Room.SetSettings(classroom.B, match.DefaultSettings(netsim.Far)))
	c.Run(time.Second)
	golden.Check(t, "join", renderText(capture().draw))
	golden.Check(t, "settings", renderText(capture().draw, newSettingsDialog(&capture().Display, nil).Draw))

	c.RequireNoError(c.Room.StartExperiment(classroom.FindExperiment("prediction")))
	c.RunToPhase(classroom.Guessing)
	for n, p := range humans[:15] {
		p.Student.SetAnswer(1 + n*n%5%3)
	}
	c.Run(time.Second)
	golden.Check(t, "guess", renderText(capture().draw))
	for range 2 {
		c.RunToPhase(classroom.Playing)
		c.RunToPhase(classroom.Rating)
		for n, p := range humans {
			p.Student.SetAnswer(map[bool]int{true: 3, false: 1}[p.HasPrediction()] + n%3)
		}
	}
	c.RunToPhase(classroom.Revealed)
	golden.Check(t, "reveal", renderText(capture().draw))
}

func TestEveryPhaseAndPageDrawsAtAnySizeInASCII(t *testing.T) {
	c, capture := newProjectedClass(t)
	c.AddStudents(2, true)
	checkPages := func(phase classroom.Phase) {
		c.RunToPhase(phase)
		p := capture()
		for more := true; more; more = p.page != phasePage {
			for _, size := range [][2]int{{80, 23}, {81, 90}, {400, 23}, {240, 70}} {
				frame := canvas.New(size[0], size[1])
				p.draw(frame)
				text := frame.String()
				hasNonASCII := strings.ContainsFunc(text, func(r rune) bool { return r > '~' })
				if !strings.Contains(text, p.Title) || hasNonASCII {
					t.Errorf("page %d at %v:\n%s", p.page, size, text)
				}
			}
			p.page = p.nextPage()
		}
	}
	checkPages(classroom.FreePlay)
	c.RequireNoError(c.Room.AskQuestion(classroom.RatingQuestion))
	checkPages(classroom.QuestionOpen)
	c.Room.SkipPhase()
	checkPages(classroom.QuestionClosed)
	c.RequireNoError(c.Room.StartExperiment(classroom.FindExperiment("rewind")))
	for _, phase := range []classroom.Phase{
		classroom.Guessing, classroom.Ready, classroom.Playing, classroom.Rating, classroom.Revealed,
	} {
		checkPages(phase)
	}
}

func TestEveryQuestionAndItsAnswerFitTheSmallestScreen(t *testing.T) {
	longest := classroom.Question{
		Text:    strings.Repeat("word ", classroom.MaxQuestionWidth/5-1) + "last?",
		Choices: []string{"a", "b", "c", "d", "fifth"},
	}
	questions := append([]classroom.Question{longest}, classroom.Questions...)
	for _, e := range classroom.Experiments {
		questions = append(questions, e.Guess)
	}
	for _, q := range questions {
		p := projector{Phase: classroom.QuestionClosed, Question: &q}
		text := strings.Join(strings.Fields(renderText(p.draw)), " ")
		for _, part := range append([]string{q.Text, q.Explanation}, q.Choices...) {
			if !strings.Contains(text, part) {
				t.Errorf("%q is missing from %q", part, text)
			}
		}
	}
}

func TestLargeTextFallsBackToPlainTextWhenTooWide(t *testing.T) {
	for text, expected := range map[string]int{
		"10.0.0.1": 5, "192.168.100.123:10001": 5, "[fd00::c:e]:1234": 5, "2001:db8:1234:5678:9abc:def0:1:2": 1,
	} {
		c := canvas.New(ui.MinWidth, glyphHeight)
		if got := drawLargeText(c, text, 1); got != expected || expected == 1 && !strings.Contains(c.String(), text) {
			t.Errorf("%s is %d rows high:\n%s", text, got, c)
		}
	}
}

func TestOverviewFitsAMapOfAnyAspectRatio(t *testing.T) {
	for _, size := range [][2]int{{256, 256}, {256, 1}, {1, 256}} {
		rows := slices.Repeat([]string{strings.Repeat(".", size[0])}, size[1])
		rows[0] = "S" + rows[0][1:]
		corner := game.Tile{X: size[0] - 1, Y: size[1] - 1}.Center()
		view := match.View{
			Map: game.MustParseMap("odd", strings.Join(rows, "\n")), Roster: new(match.Roster),
			Players: []game.PlayerSnapshot{{Pos: corner, Generation: 1, Health: 1}},
		}
		text := renderText(func(c canvas.Canvas) { drawOverview(c, &view, render.AutoZoom) })
		if !strings.Contains(text, "?") {
			t.Errorf("the far corner of %v is missing:\n%s", size, text)
		}
	}
}

func TestProjectorShowsSaveError(t *testing.T) {
	var p projector
	p.saveStatus.Err = errors.New("no space left on device")
	if text := renderText(p.draw); !strings.Contains(text, "Results not saved (no space left on device)") {
		t.Error(text)
	}
}

func TestQuestionFormRequiresTwoChoices(t *testing.T) {
	f := newQuestionForm()
	enter := func(text string) *classroom.Question {
		f.handleEvent(terminal.Event{Kind: terminal.Paste, Text: text})
		asked, _ := f.handleEvent(terminal.Event{Kind: terminal.KeyDown, Key: terminal.Enter})
		return asked
	}
	submitted := enter("Which?") != nil || enter("this") != nil || enter("") != nil
	if submitted || !strings.Contains(renderText(f.draw), "at least two choices") {
		t.Fatal(renderText(f.draw))
	}
	enter("that")
	if q := enter(""); q == nil || q.Text != "Which?" || !slices.Equal(q.Choices, []string{"this", "that"}) {
		t.Errorf("asked %+v", q)
	}
}
