// Package sshserver lets a guest play through ssh, with nothing installed. Each guest is an ordinary client that runs
// in the server's process and draws on the guest's terminal.
//
//	ssh client == TCP ==> rtc.Listener -> Server -> session -> terminal.Terminal -> ui.App -> realtime.Server
//	                      network check   password  pty, command                    no menu, files or dialing
//
// It accepts one session channel per connection, and only the requests that a terminal needs. It starts no process,
// and opens no socket and no file but the host key. Only internal/cli imports it.
package sshserver
