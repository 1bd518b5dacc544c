// Lagarena is an ASCII arena shooter for terminals on a LAN, and a way to learn netcode.
package main

import (
	"os"

	"lagarena/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr)) }
