// Exercise 3: entity interpolation. Its lesson is: lagarena learn interpolation
//
// interpolate is called in each frame for each remote player, and returns their state at renderTime.
// Times are in milliseconds. You have:
//
//   buffer                 their samples, oldest first; never empty. Each is {time, state}.
//                          The gaps vary, because snapshots are lost.
//   lerp(a, b, fraction)   returns the state that is fraction (0 to 1) of the way from state a to state b
//
// Blend the two samples on either side of renderTime. If it is before the oldest sample, or after
// the newest, return that sample's state.

function interpolate(buffer, renderTime) {
  // Replace this: it jumps to each snapshot as it arrives.
  return buffer[buffer.length - 1].state;
}
