package hosting

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lagarena/game"
	"lagarena/game/protocol"
)

const maxRotationLength = 256

// appendMaps adds to the rotation a built-in map, a map file, or the map files of a directory.
func appendMaps(s *Settings, source string) error {
	if source == "" {
		return nil
	}
	if m := game.FindMap(source); m != nil {
		if slices.Contains(s.Maps, m) {
			m = new(*m) // the rotation finds its position by pointer, so a repeat needs its own
		}
		s.Maps = append(s.Maps, m)
		return nil
	}
	paths, err := listMapFiles(source)
	if err != nil {
		return err
	}
	if count := len(s.Maps) + len(paths); count > maxRotationLength {
		return fmt.Errorf("%s makes a rotation of %d maps, over the limit of %d", source, count, maxRotationLength)
	}
	for _, path := range paths {
		m, err := readMapFile(path)
		if err != nil {
			return err
		}
		s.Maps = append(s.Maps, m)
	}
	return nil
}

// listMapFiles returns path itself or, for a directory, its *.txt files by name. It skips hidden files, such as
// the ._NAME.txt that macOS writes to a USB drive.
func listMapFiles(path string) ([]string, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no map file %q; give a path, or one of %s",
			path, joinNames(game.BuiltinMaps()))
	}
	if err != nil || !info.IsDir() {
		return []string{path}, nil // readMapFile reports any error
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, fmt.Errorf("cannot list the maps: %w", err)
	}
	var paths []string
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() && !strings.HasPrefix(name, ".") && strings.EqualFold(filepath.Ext(name), ".txt") {
			paths = append(paths, filepath.Join(path, name))
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("the directory %q has no map: a map's file name must end in .txt", path)
	}
	return paths, nil
}

func readMapFile(path string) (*game.Map, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the map: %w", err)
	}
	defer file.Close() //nolint:errcheck // it was only read
	return game.ReadMap(path, file)
}

// LoadSavedMaps reads the maps of directory, which need not exist. It skips an invalid map, and returns the first
// such error with the other maps.
func LoadSavedMaps(directory string) (maps []*game.Map, err error) {
	paths, _ := listMapFiles(directory) // a missing or empty directory is usual
	if len(paths) > maxRotationLength {
		return nil, fmt.Errorf("%s has %d maps, over the limit of %d", directory, len(paths), maxRotationLength)
	}
	for _, path := range paths {
		m, readErr := readMapFile(path)
		if readErr == nil {
			maps = append(maps, m)
		}
		err = cmp.Or(err, readErr)
	}
	return maps, err
}

// ListMaps returns the maps on which s.Mode can be played: those of the command line, the saved ones, and then the
// built-in ones.
func (s *Settings) ListMaps() []*game.Map {
	isInitial := func(m *game.Map) bool { return slices.Contains(s.InitialMaps, m) }
	ownMaps := s.filterPlayable(slices.Concat(s.InitialMaps, s.SavedMaps))
	return append(ownMaps, slices.DeleteFunc(s.Mode.BuiltinMaps(), isInitial)...)
}

// DescribeUnplayableMaps names those of the user's own or chosen maps that s.Mode cannot use, or returns "".
func (s *Settings) DescribeUnplayableMaps() string {
	var unplayable []*game.Map
	for _, m := range slices.Concat(s.chosenMaps, s.InitialMaps, s.SavedMaps) {
		if !slices.Contains(unplayable, m) && s.Mode.CheckMap(m) != nil {
			unplayable = append(unplayable, m)
		}
	}
	if unplayable == nil {
		return ""
	}
	return "This mode needs flags, an R and a B with a path between them, so it leaves out " + joinNames(unplayable) + "."
}

func (s *Settings) filterPlayable(maps []*game.Map) []*game.Map {
	return slices.DeleteFunc(slices.Clone(maps), func(m *game.Map) bool { return s.Mode.CheckMap(m) != nil })
}

// ToggleMap removes m from the rotation, or adds it at the end.
func (s *Settings) ToggleMap(m *game.Map) {
	maps := slices.Clone(s.Maps)
	if index := slices.Index(maps, m); index >= 0 {
		s.Maps = slices.Delete(maps, index, index+1)
	} else {
		s.Maps = append(maps, m)
	}
}

// adjustMaps cycles through the default rotation, the rotation of the command line, and each single map.
func adjustMaps(s *Settings, step int) {
	rotations := [][]*game.Map{nil}
	if initial := s.filterPlayable(s.InitialMaps); len(initial) > 1 {
		rotations = append(rotations, initial)
	}
	for _, m := range s.ListMaps() {
		rotations = append(rotations, []*game.Map{m})
	}
	index := slices.IndexFunc(rotations, func(rotation []*game.Map) bool { return slices.Equal(rotation, s.Maps) })
	s.Maps = cycleValue(rotations, max(0, index), step)
}

func formatMaps(s *Settings) string {
	if len(s.Maps) == 0 {
		return "all in turn"
	}
	return joinNames(s.Maps)
}

// FormatMapName returns the name of m, safe to display.
func FormatMapName(m *game.Map) string {
	return protocol.SanitizeText(m.Name, protocol.MaxMapNameWidth)
}

func joinNames(maps []*game.Map) string {
	var names []string
	for _, m := range maps {
		names = append(names, FormatMapName(m))
	}
	return strings.Join(names, ", ")
}
