package game_test

import (
	"os"
	"testing"

	"lagarena/game"
)

// The file is trenches as first released, with every kind of terrain and pickup.
func TestMapOfFirstReleaseLoadsUnchanged(t *testing.T) {
	text, err := os.ReadFile("testdata/first-release-map.txt")
	if err != nil {
		t.Fatal(err)
	}
	m := game.MustParseMap("trenches", string(text))
	if m.Text() != string(text) || len(m.Spawns) != 12 || len(m.Pickups) != 7 || m.HasFlags {
		t.Errorf("got %d spawns, %d pickups, HasFlags %v and\n%s", len(m.Spawns), len(m.Pickups), m.HasFlags, m.Text())
	}
}
