// Package learn has the lab screen and the lesson screens. It only draws and handles keys: game/lab and game/lesson
// hold the logic. It may import anything but internal/cli.
package learn
