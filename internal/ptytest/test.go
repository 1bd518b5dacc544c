package ptytest

import (
	"testing"

	"lagarena/render/terminal"
)

// Test is a Process whose most common calls fail a test instead of returning an error.
type Test struct {
	*Process
	tb testing.TB
}

// StartTest starts a program, and closes it when the test ends.
func StartTest(tb testing.TB, o Options) Test {
	tb.Helper()
	p, err := Start(o)
	t := Test{p, tb}
	t.Must(err)
	tb.Cleanup(p.Close)
	return t
}

// Must fails the test on an error, as in t.Must(t.Resize(1, 1)).
func (t Test) Must(err error) {
	t.tb.Helper()
	if err != nil {
		t.tb.Fatal(err)
	}
}

// Tap presses and releases each key in turn.
func (t Test) Tap(keys ...terminal.Key) {
	t.tb.Helper()
	t.Must(t.Process.Tap(keys...))
}

// Type taps the key for each character.
func (t Test) Type(text string) {
	t.tb.Helper()
	t.Must(t.Process.Type(text))
}

// WaitForText waits until the screen contains text.
func (t Test) WaitForText(text string) Screen {
	t.tb.Helper()
	screen, err := t.AwaitText(text)
	t.Must(err)
	return screen
}

// WaitUntil waits until the screen satisfies a condition.
func (t Test) WaitUntil(description string, condition func(Screen) bool) Screen {
	t.tb.Helper()
	screen, err := t.Await(description, condition)
	t.Must(err)
	return screen
}

// ExpectExit waits for the program to end, and requires an exit status and a restored terminal.
func (t Test) ExpectExit(status int) {
	t.tb.Helper()
	state, err := t.Wait()
	t.Must(err)
	if state.ExitCode() != status {
		t.tb.Fatalf("%v, expected status %d; the screen:\n%s", state, status, t.Screen())
	}
	t.Must(t.CheckRestored())
}
