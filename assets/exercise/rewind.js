// Exercise 4: lag compensation. Its lesson is: lagarena learn rewind
//
// rewind runs on the server, for each possible target of a shot. It returns the state to test the shot
// against. Times are in milliseconds. You have:
//
//   history                     the target's recent samples, oldest first; never empty.
//                               Each is {time, state}, and the newest is at serverTime.
//   serverTime                  now
//   renderTime                  the time that the shooter says their screen showed when they fired
//   MAX_REWIND                  the furthest that the server may go back: 600
//   interpolate(history, time)  a correct solution of exercise 3; lerp is there too
//
// Return the target as the shooter saw it. If that is more than MAX_REWIND ago, go back just that far.

function rewind(history, serverTime, renderTime) {
  // Replace this: it tests the shot against the present, so a perfect shot at a moving target misses.
  return history[history.length - 1].state;
}
