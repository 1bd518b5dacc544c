// Package gradebook prints the results of package grader: explained for a student, or as a table, CSV or
// Gradescope's JSON for an instructor.
//
// It imports game/grader and below, and render/canvas.
package gradebook
