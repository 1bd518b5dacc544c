package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"lagarena/game/match"
	"lagarena/netcode/netsim"
	"lagarena/netcode/pitfall"
)

// netFlags gives the command that embeds it one flag for each of match.SettingSpecs.
type netFlags struct {
	// Link is a marker that addFlags replaces. The tag set:"link=far" on netFlags changes the default preset.
	Link string
	exerciseFlag

	TraceUp   string `group:"Link" placeholder:"FILE" help:"Shape packets to the server by a Mahimahi trace."`
	TraceDown string `group:"Link" placeholder:"FILE" help:"Shape packets from the server by a Mahimahi trace."`

	values     map[string]string // by flag name
	traceCache *fileCache
}

// addSettingsFlags is a kong.PostBuild hook.
func addSettingsFlags(parser *kong.Kong) error {
	for _, node := range append(parser.Model.Leaves(false), parser.Model.Node) {
		command, ok := node.Target.Addr().Interface().(interface{ addFlags(*kong.Node) })
		if ok {
			command.addFlags(node)
		}
		hostingCommand, ok := node.Target.Addr().Interface().(interface{ addMatchFlags(*kong.Node) })
		if ok {
			hostingCommand.addMatchFlags(node)
		}
	}
	return nil
}

func (f *netFlags) addFlags(node *kong.Node) {
	index := slices.IndexFunc(node.Flags, func(flag *kong.Flag) bool { return flag.Name == "link" })
	vars := node.Vars().CloneWith(node.Flags[index].Tag.Vars)
	f.values = map[string]string{"link": cmp.Or(vars["link"], netsim.LAN.Name)}
	var linkFlags, netcodeFlags []*kong.Flag
	for _, spec := range match.SettingSpecs {
		if spec.IsLink {
			linkFlags = append(linkFlags, f.newFlag(spec, "Link"))
		} else {
			netcodeFlags = append(netcodeFlags, f.newFlag(spec, "Netcode"))
		}
	}
	node.Flags = slices.Replace(node.Flags, index, index+1, slices.Concat(linkFlags, netcodeFlags)...)
}

// newFlag returns a flag that validates its value and stores it in f.values.
func (f *netFlags) newFlag(spec match.SettingSpec, group string) *kong.Flag {
	isBoolean := spec.Placeholder == ""
	decode := func(ctx *kong.DecodeContext, _ reflect.Value) (err error) {
		text := "true"
		if !isBoolean || ctx.Scan.Peek().Type == kong.FlagValueToken {
			text, err = popText(ctx)
		}
		if err != nil {
			return err
		}
		f.values[spec.Flag] = strings.TrimSpace(text)
		return spec.Parse(new(match.Settings), f.values[spec.Flag])
	}
	return newDynamicFlag(spec.Flag, group, cmp.Or(f.values[spec.Flag], spec.Placeholder), spec.Help, decode)
}

// newDynamicFlag returns a flag that no struct field declares. With no placeholder, it takes no value.
func newDynamicFlag(name, group, placeholder, help string, decode kong.MapperFunc) *kong.Flag {
	// kong needs a target, and its type tells the help whether the flag takes a value.
	target := reflect.ValueOf(new(string)).Elem()
	if placeholder == "" {
		target = reflect.ValueOf(new(bool)).Elem()
	}
	flag := &kong.Flag{Group: &kong.Group{Key: group, Title: group}, PlaceHolder: placeholder}
	flag.Value = &kong.Value{Flag: flag, Name: name, Help: help, Mapper: decode, Tag: new(kong.Tag), Target: target}
	return flag
}

// settings applies the flags in table order, so --rtt overrides --link wherever it is on the command line.
func (f *netFlags) settings() (match.Settings, error) {
	settings := match.DefaultSettings(netsim.LAN)
	for _, spec := range match.SettingSpecs {
		text, ok := f.values[spec.Flag]
		if !ok {
			continue
		}
		if err := spec.Parse(&settings, text); err != nil {
			return settings, err
		}
	}
	for direction, path := range [...]string{netsim.Up: f.TraceUp, netsim.Down: f.TraceDown} {
		if path == "" {
			continue
		}
		trace, err := loadCached(f.traceCache, path, func() (*netsim.Trace, error) { return loadTrace(path) })
		if err != nil {
			return settings, err
		}
		settings.Link.Traces[direction], settings.Link.Name = trace, ""
	}
	var err error
	settings.StudentCode, err = f.loadStudentCode()
	return settings, err
}

func loadTrace(path string) (*netsim.Trace, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the trace: %w", err)
	}
	defer file.Close() //nolint:errcheck // it was only read
	return netsim.ReadTrace(path, file)
}

// networkSettings is like settings, but rejects the pitfall that needs a modified server.
func (f *netFlags) networkSettings() (match.Settings, error) {
	settings, err := f.settings()
	if settings.Pitfall == pitfall.TrustClientName {
		const message = "--pitfall trust-client exists only in sim, the lab and the lessons: " +
			"a real server validates inputs"
		return settings, usageError{errors.New(message)}
	}
	return settings, err
}
