// Package student is the plugin that makes the play screen take part in a class: it shows the questions and
// the task, and hides what a blind trial must not reveal. It may import game, render and render/ui.
package student
