// Package script runs a student's JavaScript behind the technique interfaces of package match.
//
// Each file has its own QuickJS engine, with a memory limit, a timeout on every call, and no access to files, the
// network or a clock. States and inputs never leave Go: JavaScript holds opaque handles, which prelude.js wraps.
//
// It imports game/match and below.
package script
