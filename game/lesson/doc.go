// Package lesson loads the lessons in assets/lessons, and runs their trials in the lab. Package grader checks a
// student's exercises with the same measurements.
//
// The text of a lesson contains no measured value and no code. It references a metric of a trial or a function, and
// the package substitutes the result or the source. Each statement in the text also has a Claim, which a test checks.
//
// The package has no screen, goroutine, socket or clock. It imports game/lab and what that imports.
package lesson
