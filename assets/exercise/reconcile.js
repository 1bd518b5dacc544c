// Exercise 2: server reconciliation. Its lesson is: lagarena learn reconciliation
//
// reconcile is called for each new snapshot. serverState is the authoritative state after the input
// numbered ack, so it is a round trip old. You have:
//
//   client.state         the player's present state, which is what is rendered
//   client.pending       the inputs that were unacknowledged until now, oldest first.
//                        Each is {seq, input, state}, with the state that was predicted to follow it.
//   client.predicted     the state that was predicted for the input numbered ack
//   agree(a, b)          true if two states are close enough
//   move(state, input)   returns the state after one input
//
// Remove the inputs up to and including ack from client.pending. If the prediction was correct, you
// are done. If not, start from serverState, replay the remaining inputs, and store each new state.

function reconcile(client, ack, serverState) {
  // Replace this: it takes the server's old state as the present one, so the player rubber-bands.
  client.pending = client.pending.filter((step) => step.seq > ack);
  client.state = serverState;
}
