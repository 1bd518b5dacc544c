// Package config owns what persists between runs: the settings, in one TOML file that users may edit, and the
// list of completed lessons. It imports nothing else of this module.
package config
