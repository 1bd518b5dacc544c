// Package grader tests a student's techniques, whether they are written in Go or in JavaScript.
//
// An exercise runs small direct cases first, whose results identify the mistake, and then plays in the lab with
// the reference implementation of the other techniques. The same submission always gets the same results.
//
// It imports game/lesson, game/script and below.
package grader
