package cli

import (
	"cmp"
	"fmt"
	"math"
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"lagarena/game"
	"lagarena/game/bot"
	"lagarena/game/hosting"
	"lagarena/game/metrics"
	"lagarena/game/realtime"
	"lagarena/internal/sshserver"
	"lagarena/netcode/pitfall"
	"lagarena/netcode/rtc"
	"lagarena/render"
	"lagarena/render/terminal"
)

// Each group of flags is defined once, here, and embedded in the commands that accept it.

func newFlagVars() kong.Vars {
	return kong.Vars{
		"port":   fmt.Sprint(rtc.DefaultPort),
		"scene":  string(bot.Brawl),
		"length": "1m",
	}
}

func joinNames[T any](items []T, name func(T) string) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return strings.Join(names, ", ")
}

// checkRange returns a usageError unless low <= value <= high. It rejects NaN.
func checkRange[T cmp.Ordered](flag string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return usageError{fmt.Errorf("--%s must be from %v to %v, not %v", flag, low, high, value)}
}

type passwordFlag struct {
	Password string `group:"Player" env:"LAGARENA_PASSWORD" help:"The game's password."`
}

type keysFlag struct {
	Keys terminal.KeyMode `group:"Player" enum:"auto,tap,hold" default:"auto" help:"auto, tap (a tap sets you running) or hold (move while a key is down)."`
}

type zoomFlag struct {
	Zoom render.Zoom `group:"Player" default:"auto" placeholder:"auto" help:"auto, 1 or 2. auto is 2 when the whole map then fits."`
}

type listenFlag struct {
	Listen netip.Addr `group:"Hosting" placeholder:"IP" help:"Listen on this address only. On loopback, nothing is advertised or looked for."`
}

type hostingFlags struct {
	Port       int            `group:"Hosting" default:"${port}" help:"TCP and UDP port. 0 picks a free one."`
	MaxPlayers int            `group:"Hosting" default:"64" help:"The most players at once."`
	Allow      []netip.Prefix `group:"Hosting" placeholder:"CIDR" help:"Also let this network join, such as 203.0.113.0/24."`
	NoSSH      bool           `name:"no-ssh" group:"Hosting" help:"Do not let guests join with ssh."`
	listenFlag
	recordFlag
	matchFlags
}

func (f *hostingFlags) newServerConfig() (realtime.ServerConfig, hosting.Settings, error) {
	config := realtime.ServerConfig{IP: f.Listen, Port: f.Port, Allow: f.Allow, RecordPath: f.Record}
	if f.NoSSH {
		config.RefuseSSH = sshserver.RefuseConn
	} else {
		config.NewSSHServer = newSSHServer
	}
	err := cmp.Or(
		checkRange("port", f.Port, 0, math.MaxUint16),
		checkRange("max-players", f.MaxPlayers, 1, game.MaxPlayers),
	)
	if err != nil {
		return config, hosting.Settings{}, err
	}
	settings, err := f.matchSettings(f.MaxPlayers)
	config.ApplySettings(settings)
	return config, settings, err
}

func checkClockSkew(percent float64) error { return checkRange("clock-skew", percent, -50, 100) }

func checkPitfall(name pitfall.Name) error {
	if name == "" || slices.Contains(pitfall.All, name) {
		return nil
	}
	names := joinNames(pitfall.All, pitfall.Name.String)
	return usageError{fmt.Errorf("--pitfall must be one of %s, not %q", names, name)}
}

// reportFlags are shared by the commands that print a report.
type reportFlags struct {
	Scene  bot.Scene      `group:"Report" enum:"run,duel,brawl" default:"${scene}" help:"run: only move; duel: rail against a strafer; brawl: a real match."`
	For    time.Duration  `group:"Report" default:"${length}" help:"How long to play. The first 2s are not measured."`
	Format metrics.Format `group:"Report" enum:"table,json,csv" default:"table" help:"table, json or csv."`
}

func (f *reportFlags) checkDuration() error {
	return checkRange("for", f.For, metrics.WarmUp+time.Second, 24*time.Hour)
}
