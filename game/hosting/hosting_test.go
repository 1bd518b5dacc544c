package hosting_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lagarena/game"
	"lagarena/game/hosting"
)

func TestEverySettingChangesAndIsAnnounced(t *testing.T) {
	defaults := hosting.DefaultSettings()
	for _, spec := range hosting.Specs {
		for _, step := range []int{1, -1} {
			settings := defaults
			spec.Adjust(&settings, step)
			if got, expected := settings.DescribeChanges(&defaults),
				spec.Label+" to "+spec.Format(&settings); got != expected {
				t.Errorf("step %d is announced as %q, expected %q", step, got, expected)
			}
			spec.Adjust(&settings, -step)
			if got := settings.DescribeChanges(&defaults); got != "" {
				t.Errorf("%s: step %d and its inverse leave %q", spec.Label, step, got)
			}
		}
	}
}

func TestPanelStepsNeverGiveAnUnplayableGame(t *testing.T) {
	settings := hosting.DefaultSettings()
	settings.MaxPlayers = 4
	settings.InitialMaps = []*game.Map{game.MustParseMap("plain", "S.S"), game.MustParseMap("flags", "RS.SB")}
	for index := range 2000 {
		spec := hosting.Specs[index*index/7%len(hosting.Specs)]
		spec.Adjust(&settings, 1)
		if err := settings.CheckMaps(); err != nil || settings.Bots >= settings.MaxPlayers {
			t.Fatalf("after step %d, of %s: %d bots, error %v", index, spec.Label, settings.Bots, err)
		}
	}
}

func TestLeavingCaptureTheFlagRestoresMapsWithoutFlags(t *testing.T) {
	settings := hosting.DefaultSettings()
	settings.Maps = []*game.Map{game.MustParseMap("plain", "S.S"), game.MustParseMap("flags", "RS.SB")}
	modeSpec := hosting.Specs[1]
	for _, expected := range []string{"plain, flags", "flags", "plain, flags"} {
		modeSpec.Adjust(&settings, 1)
		if got := hosting.MapSpec.Format(&settings); got != expected {
			t.Errorf("in %s the maps are %q, expected %q", settings.Mode, got, expected)
		}
	}
}

func TestAnnouncementOmitsThePassword(t *testing.T) {
	previous, settings := hosting.DefaultSettings(), hosting.DefaultSettings()
	previous.Password, settings.Password = hosting.GeneratePassword(), hosting.GeneratePassword()
	if got := settings.DescribeChanges(&previous); got != "a new password" {
		t.Errorf("got %q", got)
	}
}

func TestMapFlagBuildsARotationFromNamesFilesAndDirectories(t *testing.T) {
	directory := filepath.Join(t.TempDir(), "my [maps]")
	if err := os.MkdirAll(filepath.Join(directory, "old.txt"), 0o755); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"b.TXT": "S.S\r\n", "a.txt": "S.S", "._a.txt": "\x00\x05",
		"notes.md": "x"} {
		if err := os.WriteFile(filepath.Join(directory, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	settings := hosting.DefaultSettings()
	for _, source := range []string{"moat", directory, "Moat", filepath.Join(directory, "a.txt")} {
		if err := hosting.MapSpec.Parse(&settings, source); err != nil {
			t.Fatal(err)
		}
	}
	var current *game.Map
	var names []string
	for range 6 {
		current = settings.NextMap(current, 2)
		names = append(names, current.Name)
	}
	if got, expected := strings.Join(names, " "), "moat a b moat a moat"; got != expected {
		t.Errorf("the rotation is %q, expected %q", got, expected)
	}
}

func TestSavedMapsAreOfferedAndThoseWithoutFlagsAreNamed(t *testing.T) {
	directory := t.TempDir()
	for name, text := range map[string]string{"bad.txt": "S?", "fort.txt": "SR.BS", "pond.txt": "S..S"} {
		if err := os.WriteFile(filepath.Join(directory, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	settings := hosting.DefaultSettings()
	var err error
	settings.SavedMaps, err = hosting.LoadSavedMaps(directory)
	if err == nil || !strings.Contains(err.Error(), "bad.txt:1:2") || settings.ListMaps()[1].Name != "pond" {
		t.Errorf("got %d maps and %v, expected fort, pond and an error for bad.txt", len(settings.SavedMaps), err)
	}
	settings.Mode = game.CaptureTheFlag
	maps, note := settings.ListMaps(), settings.DescribeUnplayableMaps()
	if maps[0].Name != "fort" || maps[1].Name == "pond" || !strings.HasSuffix(note, "leaves out pond.") {
		t.Errorf("ctf lists %s and %s first, and says %q", maps[0].Name, maps[1].Name, note)
	}
	if maps, err := hosting.LoadSavedMaps(filepath.Join(directory, "missing")); maps != nil || err != nil {
		t.Errorf("a missing directory gives %v, %v", maps, err)
	}
}
