package config

import (
	"fmt"
	"slices"
	"strings"
)

// progressFile lists the names of the completed lessons, one on each line.
const progressFile = "completed-lessons.txt"

// LoadCompletedLessons returns the names that SaveCompletedLesson has saved.
func LoadCompletedLessons() ([]string, error) {
	_, names, err := readCompletedLessons()
	return names, err
}

// SaveCompletedLesson adds name to the saved names. It reads them first, so that two running programs keep each
// other's.
func SaveCompletedLesson(name string) error {
	path, names, err := readCompletedLessons()
	if err != nil || slices.Contains(names, name) {
		return err
	}
	err = writeAtomically(path, []byte(strings.Join(append(names, name), "\n")+"\n"))
	if err != nil {
		return fmt.Errorf("cannot save your progress: %w", err)
	}
	return nil
}

func readCompletedLessons() (path string, names []string, err error) {
	path, err = FindPath(progressFile)
	if err != nil {
		return "", nil, err
	}
	text, err := readText(path)
	if err != nil {
		return "", nil, fmt.Errorf("cannot read your progress: %w", err)
	}
	return path, strings.Fields(string(text)), nil
}
