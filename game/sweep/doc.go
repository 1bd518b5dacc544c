// Package sweep runs a simulation for every combination of some flags' values, on every core, and formats the
// reports. It treats flags as text, and the caller supplies the simulation. Of game it imports only metrics.
package sweep
