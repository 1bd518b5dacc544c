// Package classroom has the logic of a class, with no screen. A Room is the server's side: it keeps the roster,
// takes the lecturer's commands and runs the experiments. A Student is one client's side, human or bot: it
// applies the settings, measures, and replies. Both messages travel as protocol.Event.Extension.
//
//	lecturer --method calls--> Room --State--> Student --Configure--> match.Client
//	                            ^------reply-----'
//
// Both messages are complete states, not deltas, so a client that joins late or reconnects needs only the
// newest. A reply can answer a question and report metrics, and nothing else. The package may import game and
// its state machines, and like them has no goroutine, socket or clock.
package classroom
