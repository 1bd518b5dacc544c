// Exercise 1: client-side prediction. Its lesson is: lagarena learn prediction
//
// predict is called once for each new input, 60 times a second. You have:
//
//   client.state         the player's state, which is what is rendered
//   client.pending       the inputs that the server has not acknowledged, oldest first.
//                        Each is {seq, input, state}. The game sends them for you.
//   seq                  this input's sequence number
//   move(state, input)   returns the state after one input, exactly as the server will compute it
//
// Make the input take effect at once, and add it to client.pending with the state AFTER it:
// that is what the server's snapshot will be compared with.

function predict(client, seq, input) {
  // Replace this: it sends the input, but the player does not move until the server replies.
  client.pending.push({ seq: seq, input: input, state: client.state });
}
