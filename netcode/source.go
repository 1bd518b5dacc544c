package netcode

import "embed"

// Source holds the files that the lessons quote, so that the code they show is the code that runs.
//
//go:embed predict.go reconcile.go interpolate.go lag_compensation.go
//go:embed interpolation_clock.go input_buffer.go local_player.go send_rate.go
//go:embed pitfall/reconcile.go pitfall/reliable.go pitfall/timeline.go pitfall/trust.go
var Source embed.FS
