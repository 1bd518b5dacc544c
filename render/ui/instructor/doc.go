// Package instructor is the lecturer's terminal in a class: the projector view and the console in one.
// It draws only a classroom.Display and a spectator's View, so it cannot reveal what a blind trial hides.
// It may import anything but internal/cli.
package instructor
