package instructor

import (
	"fmt"
	"net/netip"
	"path/filepath"
	"slices"
	"strings"

	"lagarena/game"
	"lagarena/game/classroom"
	"lagarena/game/classroom/classserver"
	"lagarena/game/match"
	"lagarena/netcode/rtc"
	"lagarena/render"
	"lagarena/render/canvas"
	"lagarena/render/ui"
)

// A page is what fills the projector, between its header and its two last rows.
type page int

const (
	phasePage page = iota // depends on the phase
	guessPage
	joinPage
	mapPage
	namesPage
)

// A projector is the state that is drawn, apart from dialogs.
type projector struct {
	classroom.Display
	view        match.View
	address     netip.AddrPort
	sshCommand  string // empty if SSH is off
	hasPassword bool
	saveStatus  classserver.SaveStatus
	notice      string
	page        page
	zoom        render.Zoom

	history   render.ViewHistory
	finalKill render.FinalKill
}

// observeView must be called once for each new frame in p.view.
func (p *projector) observeView() {
	p.history.Record(&p.view)
	p.finalKill.Observe(&p.view, &p.history)
}

func (p *projector) nextPage() page {
	pages := []page{phasePage, joinPage, mapPage, namesPage}
	switch p.Phase {
	case classroom.FreePlay:
		pages = []page{phasePage, mapPage, namesPage}
	case classroom.Revealed:
		pages = slices.Insert(pages, 1, guessPage)
	}
	return pages[(slices.Index(pages, p.page)+1)%len(pages)]
}

func (p *projector) draw(c canvas.Canvas) {
	width, height := c.Size()
	p.drawHeader(c)
	switch body := c.Sub(0, 1, width, height-3); {
	case p.finalKill.IsPlaying() && p.Phase == classroom.FreePlay && (p.page == phasePage || p.page == mapPage):
		p.finalKill.Draw(body, p.zoom.Resolve(p.view.Map, width, height-3))
	case p.page == joinPage || p.page == phasePage && p.Phase == classroom.FreePlay:
		p.drawJoin(body)
	case p.page == mapPage:
		drawOverview(body, &p.view, p.zoom)
	case p.page == namesPage:
		p.drawNames(body.Sub(0, 1, width, height-4))
	case p.page == guessPage:
		drawQuestion(body, &p.Outcome.Guess, p.Outcome.Guesses, true)
	default:
		p.drawPhase(body)
	}
	p.drawStatus(c.Sub(0, height-2, width, 1))
	p.drawNotice(c.Sub(0, 0, width, height-1))
	render.DrawKeyHelp(c, 0, height-1, p.keyHelp())
}

func (p *projector) drawHeader(c canvas.Canvas) {
	width, _ := c.Size()
	writer := render.TextWriter{Canvas: c}
	if p.Experiment != nil {
		writer.Write(" "+render.Capitalize(p.Experiment.Name)+" ", render.Selected).Write(" ", render.Plain)
	}
	writer.Write(p.Title, render.Strong)
	if p.Paused {
		writer.Write(" ", render.Plain).Write(" PAUSED ", render.Block(render.Orange))
	} else if p.TimeLeft > 0 {
		writer.Write(" "+render.FormatCountdown(p.TimeLeft), render.Accent)
	}
	if address := p.address.String(); writer.X+len(" Join: "+address) <= width {
		c.DrawTextRight(c.DrawTextRight(width, 0, address, render.Plain), 0, "Join: ", render.Faint)
	}
}

// shortAddress omits the default port.
func (p *projector) shortAddress() string {
	if p.address.Port() == rtc.DefaultPort {
		return p.address.Addr().String()
	}
	return p.address.String()
}

func (p *projector) drawJoin(c canvas.Canvas) {
	width, height := c.Size()
	y := 1 + drawLargeText(c.Sub(0, 1, width, max(glyphHeight, height/4)), p.shortAddress(), render.Gold)
	command, hint := "lagarena join "+p.shortAddress(), "   No program? http://"+p.address.String()
	if p.hasPassword {
		command += " --password ..."
	}
	if len(command+hint) > width {
		hint = ""
	}
	writer := render.TextWriter{Canvas: c, X: max(0, width-len(command+hint)) / 2, Y: y + 1}
	writer.Write(command, render.Strong).Write(hint, render.Faint)
	if p.sshCommand != "" {
		y++
		c.DrawTextCentered(y+1, "or, with nothing installed: "+p.sshCommand, render.Strong)
	}

	const namesWidth = 38
	y += 2 + min(1, height/ui.MinHeight) // a blank row, if there is space
	drawOverview(c.Sub(0, y, width-namesWidth-2, height-y), &p.view, p.zoom)
	p.drawNames(c.Sub(width-namesWidth, y, namesWidth, height-y))
}

func (p *projector) drawPhase(c canvas.Canvas) {
	width, height := c.Size()
	switch p.Phase {
	case classroom.Ready:
		c = ui.Centered(c, width, min(height, 20))
		c.DrawTextCentered(2, p.Text, render.Good)
		seconds := strings.TrimPrefix(render.FormatCountdown(p.TimeLeft), "0:0")
		y := 5 + drawLargeText(c.Sub(0, 5, width, 10), seconds, render.Gold)
		text := "Half of you have " + p.Experiment.Name + " and half do not. Nobody knows who."
		c.DrawTextCentered(y+2, text, render.Plain)
	case classroom.Playing:
		c.DrawTextCentered(0, p.Text, render.Good)
		drawOverview(c.Sub(0, 1, width, height-1), &p.view, p.zoom)
	case classroom.Rating:
		drawRatingProgress(c, p.Question.Text, p.Tally.Total(), p.UnansweredCount)
	case classroom.Revealed:
		drawReveal(c, p.Outcome)
	default:
		drawQuestion(c, p.Question, p.Tally, p.Phase == classroom.QuestionClosed)
	}
}

// drawNames lists the newest first, so that whoever has just joined finds their name.
func (p *projector) drawNames(c canvas.Canvas) {
	width, height := c.Size()
	if len(p.Students) == 0 {
		c.DrawTextCentered(height/2, "Nobody has joined yet.", render.Faint)
		return
	}
	columnWidth, tagWidth := len("+63 more"), 0
	for _, s := range p.Students {
		columnWidth = max(columnWidth, canvas.Width(s.Name))
		if s.Group != classroom.Everyone {
			tagWidth = 2
		}
	}
	columnWidth += tagWidth + 1
	capacity := height * max(1, (width+1)/columnWidth)
	for i := range min(capacity, len(p.Students)) {
		s, x, y := p.Students[len(p.Students)-1-i], i/height*columnWidth, i%height
		if i == capacity-1 && len(p.Students) > capacity {
			c.DrawText(x, y, fmt.Sprintf("+%d more", len(p.Students)-i), render.Faint)
			break
		}
		if tagWidth > 0 {
			c.DrawText(x, y, s.Group.String(), groupStyles[s.Group])
		}
		c.DrawText(x+tagWidth, y, s.Name, p.nameStyle(s))
	}
}

var groupStyles = [...]canvas.Style{classroom.A: render.Block(render.Cyan), classroom.B: render.Block(render.Pink)}

// nameStyle has the color of the student's marker on the map.
func (p *projector) nameStyle(s classroom.StudentInfo) canvas.Style {
	for slot, player := range p.view.Players {
		if p.view.Roster[slot].Name == s.Name {
			return render.Foreground(render.PlayerColor(game.Slot(slot), player.Team))
		}
	}
	return render.Plain
}

func (p *projector) drawStatus(c canvas.Canvas) {
	width, _ := c.Size()
	status := fmt.Sprint(len(p.Students), " here")
	switch {
	case p.AckCount < len(p.Students) && p.Phase == classroom.FreePlay:
		status += fmt.Sprintf(", %d updated", p.AckCount)
	case p.Phase == classroom.QuestionOpen || p.Phase == classroom.Guessing:
		status += fmt.Sprintf(", %d answered", p.Tally.Total())
	case p.saveStatus.RowCount > 0 && p.Phase == classroom.Revealed:
		file, _ := canvas.Cut(filepath.Base(p.saveStatus.Path), 24)
		status += fmt.Sprintf(", %d rows in %s", p.saveStatus.RowCount, file)
	}
	capacity := c.DrawTextRight(width, 0, status, render.Plain) - 2
	writer := render.TextWriter{Canvas: c}
	switch settingsStyle := render.Bold(render.Orange); {
	case p.GroupSettings == nil:
		writer.Write("Blind: ", render.Plain).Write("groups and settings are hidden", settingsStyle)
	case p.Phase == classroom.Revealed:
		writer.Write(p.describeGuesses(), render.Plain)
	case p.GroupSettings[classroom.A] == p.GroupSettings[classroom.B]:
		writer.Write("Everyone: ", render.Plain)
		writer.Write(p.GroupSettings[classroom.A].Describe(capacity-10), settingsStyle)
	default:
		for _, group := range []classroom.Group{classroom.A, classroom.B} {
			writer.Write(group.String(), groupStyles[group])
			writer.Write(" "+p.GroupSettings[group].Describe(capacity/2-3)+"  ", settingsStyle)
		}
	}
}

func (p *projector) describeGuesses() string {
	guesses := p.Outcome.Guesses
	if guesses.Total() == 0 {
		return "Nobody guessed."
	}
	return fmt.Sprintf("%d of %d guessed right.", guesses[p.Outcome.Guess.CorrectChoice-1], guesses.Total())
}

// drawNotice covers the bottom rows of c with the notice or the save error, if there is one.
func (p *projector) drawNotice(c canvas.Canvas) {
	text := render.Capitalize(p.notice)
	if text == "" && p.saveStatus.Err != nil {
		text = fmt.Sprintf("Results not saved (%v). They are kept, and saved once that is put right.", p.saveStatus.Err)
	}
	width, height := c.Size()
	rows := len(canvas.Wrap(text, width))
	c = c.Sub(0, height-rows, width, rows)
	c.Fill(' ', render.Block(render.Orange))
	render.DrawParagraph(c, 0, text, render.Block(render.Orange))
}

func (p *projector) keyHelp() string {
	pause, blind := "Space pause", "b blind"
	if p.Paused {
		pause = "Space resume"
	}
	if p.Blind {
		blind = "b reveal"
	}
	switch p.Phase {
	case classroom.FreePlay:
		return "e experiment  q question  p settings  " + blind + "  " + pause + "  Tab view  ? keys"
	case classroom.QuestionOpen:
		return "Enter close the question  Tab view  ? keys  Esc menu"
	case classroom.QuestionClosed:
		return "Enter back to play  q another question  Tab view  ? keys  Esc menu"
	case classroom.Revealed:
		return "Enter back to play  Tab the guesses  e another experiment  ? keys  Esc menu"
	}
	return "Enter next step  " + pause + "  Tab view  ? keys  Esc menu"
}
