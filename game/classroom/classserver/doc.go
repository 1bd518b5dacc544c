// Package classserver runs a classroom.Room on a realtime.Server, through that server's OnTick and OnExtension
// hooks. It owns the results and answers files. It may import anything in game and netcode, and nothing in render.
package classserver
