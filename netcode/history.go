package netcode

// A History is a ring buffer with one state for each recent tick. It reuses the states' memory.
type History[S any] struct {
	rate   TickRate
	ticks  []Tick
	states []S
}

// NewHistory returns a history of the last tickCount ticks of a server that runs at rate.
func NewHistory[S any](rate TickRate, tickCount Tick) *History[S] {
	return &History[S]{rate: rate, ticks: make([]Tick, tickCount), states: make([]S, tickCount)}
}

// Record returns the entry for tick, which the caller overwrites: it still holds an older state.
func (h *History[S]) Record(tick Tick) *S {
	index := tick % Tick(len(h.ticks))
	h.ticks[index] = tick
	return &h.states[index]
}

// At returns the state of tick, or nil if it was never recorded or has been overwritten.
func (h *History[S]) At(tick Tick) *S {
	index := tick % Tick(len(h.ticks))
	if tick <= 0 || h.ticks[index] != tick {
		return nil
	}
	return &h.states[index]
}
