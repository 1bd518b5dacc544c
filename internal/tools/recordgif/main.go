// Recordgif plays the real program in a pseudo-terminal and writes docs/demo.gif. Run it from the
// repository root, on Linux or macOS. The fight is live, so no two recordings are alike.
// It may import anything, and nothing imports it.
package main

import (
	"bytes"
	"cmp"
	"fmt"
	"image/gif"
	"os"
	"time"

	"github.com/alecthomas/kong"

	"lagarena/internal/ptytest"
	"lagarena/render/terminal"
)

func main() {
	var options struct {
		Output string `arg:"" default:"docs/demo.gif" help:"The file to write."`
	}
	parser := kong.Parse(&options, kong.Name("recordgif"), kong.Description("Record the README's demonstration."))
	parser.FatalIfErrorf(recordGIF(options.Output))
}

func recordGIF(output string) error {
	directory, err := os.MkdirTemp("", "lagarena-record")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(directory) }()
	binary, err := ptytest.Build("lagarena", directory)
	if err != nil {
		return err
	}
	r := &recorder{options: ptytest.Options{
		Path: binary, Env: []string{"HOME=" + directory, "XDG_CONFIG_HOME=" + directory},
		Width: columns, Height: rows, Kitty: true,
	}}
	r.recordMatch()
	r.recordLab()
	if r.err != nil {
		return r.err
	}
	animation, err := encodeAnimation(r.frames)
	if err != nil {
		return err
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, animation); err != nil {
		return err
	}
	if err := os.WriteFile(output, file.Bytes(), 0o644); err != nil {
		return err
	}
	fmt.Printf("%s: %v, %d kB\n", output, time.Duration(len(r.frames))*frameInterval, file.Len()/1000)
	return nil
}

func (r *recorder) recordMatch() {
	r.startProgram("q quit", "--listen", "127.0.0.1", "--name", "Player",
		"--map", "crossfire", "--bots", "4", "--bot-level", "easy")
	defer r.close()
	r.tapAndWait("HOLD", '1')
	player := new(autopilot)
	r.recordFrames(4*time.Second, "", player.sendInput) // until the bots have met and found weapons
	const caption = "lagarena: host a game, and bots fill in until friends come"
	r.recordUntilText("KILL: ", 2500*time.Millisecond, caption, player.sendInput)
	r.recordFrames(2500*time.Millisecond, caption, player.sendInput)
	r.tapAndWait("p panel", 'p', '8', '8', 'p')
	r.recordFrames(time.Second, "", player.sendInput)
	r.recordFrames(5*time.Second, "v: the x-ray, here on a link with 150 ms of lag and 5% loss", player.sendInput)
}

func (r *recorder) recordLab() {
	const caption = "lagarena lab: two screens and the server, and a correction step by step"
	r.startProgram("far: 150ms", "lab")
	defer r.close()
	for r.err == nil && !r.process.Screen().Contains("PAUSED") { // it stops by itself at a correction
		r.recordFrames(frameInterval, caption, nil)
		if len(r.frames) > maxFrames {
			r.err = fmt.Errorf("the lab did not stop at a correction; the screen:\n%s", r.process.Screen())
		}
	}
	for step := 0; r.err == nil && step < maxLabSteps && r.process.Screen().Contains("Enter next step"); step++ {
		stepDuration := 1200 * time.Millisecond
		if step > 3 { // each further input is replayed just as the first was
			stepDuration = 200 * time.Millisecond
		}
		r.recordFrames(stepDuration, caption, nil)
		r.err = cmp.Or(r.err, r.process.Tap(terminal.Enter))
	}
	r.recordFrames(time.Second, caption, nil)
}
