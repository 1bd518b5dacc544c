package cli

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"lagarena/game"
	"lagarena/game/hosting"
)

// matchFlags gives the command that embeds it a flag for each of hosting.Specs.
type matchFlags struct {
	// Map is a marker that addMatchFlags replaces. The tag set:"omit=bots" on matchFlags leaves out that flag.
	Map string

	texts    map[*hosting.Spec][]string // each occurrence of each flag
	mapCache *fileCache
}

func (f *matchFlags) addMatchFlags(node *kong.Node) {
	index := slices.IndexFunc(node.Flags, func(flag *kong.Flag) bool { return flag.Name == "map" })
	omitted := node.Flags[index].Tag.Vars["omit"]
	f.texts = map[*hosting.Spec][]string{}
	var flags []*kong.Flag
	for _, spec := range hosting.Specs {
		if spec.Flag != "" && spec.Flag != omitted {
			flags = append(flags, f.newMatchFlag(spec))
		}
	}
	node.Flags = slices.Replace(node.Flags, index, index+1, flags...)
}

func (f *matchFlags) newMatchFlag(spec *hosting.Spec) *kong.Flag {
	decode := func(ctx *kong.DecodeContext, _ reflect.Value) error {
		text, err := popText(ctx)
		f.texts[spec] = append(f.texts[spec], text)
		if err != nil || spec == hosting.MapSpec { // matchSettings reads the files
			return err
		}
		return spec.Parse(new(hosting.DefaultSettings()), strings.TrimSpace(text))
	}
	help := spec.Help
	if spec == hosting.MapSpec {
		names := joinNames(game.BuiltinMaps(), func(m *game.Map) string { return m.Name })
		help += " Repeat it with a map file, a directory of them, or one of " + names + "."
	}
	return newDynamicFlag(spec.Flag, "Hosting", spec.Placeholder, help, decode)
}

// matchSettings parses the flags, and reads the map files.
func (f *matchFlags) matchSettings(maxPlayers int) (hosting.Settings, error) {
	settings := hosting.DefaultSettings()
	settings.MaxPlayers = maxPlayers
	for _, spec := range hosting.Specs {
		if spec == hosting.MapSpec {
			continue
		}
		for _, text := range f.texts[spec] {
			if err := spec.Parse(&settings, strings.TrimSpace(text)); err != nil {
				return settings, usageError{fmt.Errorf("--%s %w", spec.Flag, err)}
			}
		}
	}
	maps, err := loadCached(f.mapCache, strings.Join(f.texts[hosting.MapSpec], "\x00"), f.loadMaps)
	if err != nil {
		return settings, err
	}
	settings.Maps, settings.InitialMaps = maps, maps
	return settings, settings.CheckMaps()
}

// loadMaps reads the rotation of --map. A path is not trimmed, and a bad file is not a usage error.
func (f *matchFlags) loadMaps() ([]*game.Map, error) {
	var settings hosting.Settings
	for _, source := range f.texts[hosting.MapSpec] {
		if err := hosting.MapSpec.Parse(&settings, source); err != nil {
			return nil, err
		}
	}
	return settings.Maps, nil
}
