package realtime

import "runtime/debug"

// Version is the release that this program was built from, as the Go tool recorded it.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return "(unknown)"
}
