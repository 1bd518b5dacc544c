package main

import (
	"errors"
	"image"
	"math/rand/v2"
	"strings"

	"lagarena/internal/ptytest"
	"lagarena/render"
	"lagarena/render/terminal"
)

// An autopilot plays through the terminal alone: it steers away from walls,
// and fires at the nearest opponent.
type autopilot struct {
	heading         heading
	framesUntilTurn int
}

// A heading is a key, and the step that it takes in cells.
type heading struct {
	key  terminal.Key
	step image.Point
}

var headings = []heading{
	{'d', image.Pt(2, 0)}, {'a', image.Pt(-2, 0)}, {'s', image.Pt(0, 1)}, {'w', image.Pt(0, -1)},
	{'c', image.Pt(2, 1)}, {'z', image.Pt(-2, 1)}, {'e', image.Pt(2, -1)}, {'q', image.Pt(-2, -1)},
}

func (a *autopilot) sendInput(p *ptytest.Process) error {
	screen := p.Screen()
	self, opponents := findPlayers(screen)
	if self == (image.Point{}) { // dead, or covered by a dialog
		return nil
	}
	return errors.Join(a.steer(p, screen, self), aimAtNearest(p, self, opponents))
}

// findPlayers finds the players, which are the letters in the second row of a reverse-video block.
func findPlayers(screen ptytest.Screen) (self image.Point, opponents []image.Point) {
	for y := 1; y < rows-3; y++ {
		for x, cell := range screen.Row(y) {
			switch letter := cell.Rune(); {
			case !cell.Style.Reverse || !screen.At(x, y-1).Style.Reverse:
			case letter == '@':
				self = image.Pt(x, y)
			case 'A' <= letter && letter <= 'Z' && cell.Style.Fg != render.Gold:
				opponents = append(opponents, image.Pt(x, y))
			}
		}
	}
	return self, opponents
}

func (a *autopilot) steer(p *ptytest.Process, screen ptytest.Screen, self image.Point) error {
	a.framesUntilTurn--
	if a.framesUntilTurn > 0 && countFreeSteps(screen, self, a.heading.step) > 3 {
		return nil
	}
	best, bestScore := a.heading, -1
	for _, h := range headings {
		score := countFreeSteps(screen, self, h.step) * (1 + rand.IntN(4))
		if score > bestScore && h.step != a.heading.step.Mul(-1) {
			best, bestScore = h, score
		}
	}
	old := a.heading.key
	a.heading = best
	a.framesUntilTurn = 10 + rand.IntN(15)
	if old == 0 {
		return p.Hold(best.key)
	}
	return errors.Join(p.Release(old), p.Hold(best.key))
}

// countFreeSteps returns the number of steps before a wall, up to maxSteps.
func countFreeSteps(screen ptytest.Screen, from, step image.Point) (steps int) {
	const maxSteps = 24
	for ; steps < maxSteps; steps++ {
		position := from.Add(step.Mul(steps + 1))
		if strings.ContainsRune("_|#", screen.At(position.X, position.Y).Rune()) || position.Y < 0 {
			break
		}
	}
	return steps
}

func aimAtNearest(p *ptytest.Process, self image.Point, opponents []image.Point) error {
	const maxRange = 64 // columns
	target, nearest, button := self, maxRange*maxRange, terminal.MouseUp
	for _, opponent := range opponents {
		line := opponent.Sub(self)
		if squared := line.X*line.X + 4*line.Y*line.Y; squared < nearest {
			target, nearest, button = opponent, squared, terminal.MouseDown
		}
	}
	return p.Mouse(button, terminal.LeftButton, target.X, target.Y)
}
