package netcode

import "time"

// The server applies one input per tick from each client, by its own clock, so a client gains no speed by sending
// faster. Inputs arrive with jitter, so they wait in a short buffer.
//
//	packet 8    [5 6 7 8]      ---->   buffer: 8
//	packet 9    [5 6 7 8 9]    --x
//	packet 10   [6 7 8 9 10]   ---->   buffer: 8 9 10
//
// If the buffer is empty, the server does not invent an input: the player stands still for a tick and catches up
// later. Every input is applied exactly once, which is why packet loss alone causes no misprediction.

const (
	maxCatchUpTime = 250 * time.Millisecond
	// MaxStall is the longest silence of a link after which the server still applies every input.
	MaxStall = 1250 * time.Millisecond
)

// MaxCatchUpTicks is how many missed ticks a suspended process makes up for.
func (r TickRate) MaxCatchUpTicks() Tick { return r.TickAt(maxCatchUpTime) }

// minBufferDepth and maxBufferDepth bound how long an input should wait at the server.
func (r TickRate) minBufferDepth() time.Duration { return r.Interval() / 2 }
func (r TickRate) maxBufferDepth() time.Duration { return r.TimeOf(max(3, Tick(r/6))) }

// An InputBatch is the inputs of one packet, consecutive and oldest first.
type InputBatch[I any] struct {
	Inputs    []I
	NewestSeq Seq
	SendTime  time.Duration // on the client's clock
	// Coalesced says that the client sends well under one packet per tick, so inputs wait for their packet.
	Coalesced bool
}

// A BufferStatus is the server's report to a client on that client's input buffer.
type BufferStatus struct {
	WaitTime time.Duration // how long the last applied input was buffered
	Surplus  time.Duration // WaitTime minus the depth that the link's jitter requires
}

// An InputBuffer decides which of a client's inputs the server applies, and in which tick.
type InputBuffer[I any] interface {
	PushInputs(batch InputBatch[I], arrivalTime time.Duration)
	// PopInputs returns the inputs to apply in tick. The slice is valid until the next call.
	PopInputs(tick Tick, now time.Duration) []I
	// Ack is the sequence number of the last input popped.
	Ack() Seq
	Status() BufferStatus
	// Len is how many inputs are buffered.
	Len() int
}

// JitterBuffer is the InputBuffer of an authoritative server.
type JitterBuffer[I any] struct {
	rate                   TickRate
	ring                   []bufferedInput[I] // indexed by sequence number
	consumedSeq, newestSeq Seq                // the buffer holds (consumedSeq, newestSeq], possibly with gaps
	ack                    Seq
	transit                jitterEstimator
	coalesced              bool
	lastTick               Tick
	inputBudget            Tick // a token bucket: each tick adds one, and each input takes one
	catchingUp             bool
	status                 BufferStatus
	popped                 [2]I
}

type bufferedInput[I any] struct {
	seq         Seq
	input       I
	arrivalTime time.Duration
}

// NewJitterBuffer returns an empty buffer for a server that runs at rate.
func NewJitterBuffer[I any](rate TickRate) *JitterBuffer[I] {
	capacity := rate.TickAt(rate.maxBufferDepth()+MaxStall) + 8
	return &JitterBuffer[I]{rate: rate, ring: make([]bufferedInput[I], capacity)}
}

// PushInputs stores the inputs that are new, and measures their jitter.
func (b *JitterBuffer[I]) PushInputs(batch InputBatch[I], arrivalTime time.Duration) {
	firstSeq := batch.NewestSeq - Seq(len(batch.Inputs)) + 1
	if b.newestSeq == 0 {
		b.consumedSeq = firstSeq - 1
	}
	if batch.NewestSeq > b.newestSeq {
		if b.coalesced && !batch.Coalesced {
			b.transit = jitterEstimator{} // what it measured was the old send rate, not the link
		}
		b.newestSeq, b.coalesced = batch.NewestSeq, batch.Coalesced
	}
	b.consumedSeq = max(b.consumedSeq, b.newestSeq-Seq(len(b.ring)))
	for i, input := range batch.Inputs {
		seq := firstSeq + Seq(i)
		if seq > max(b.consumedSeq, 0) && b.entry(seq).seq != seq {
			*b.entry(seq) = bufferedInput[I]{seq, input, arrivalTime}
			sampleTime := batch.SendTime - b.rate.TimeOf(Tick(batch.NewestSeq-seq))
			b.transit.addSample(arrivalTime-sampleTime, arrivalTime)
		}
	}
}

// PopInputs returns one input, none if it has not arrived, or two while catching up.
func (b *JitterBuffer[I]) PopInputs(tick Tick, now time.Duration) []I {
	if b.lastTick == 0 || b.newestSeq == 0 { // the wait for the first input is not a stall
		b.lastTick, b.inputBudget = tick-1, 0
	}
	b.inputBudget = min(b.inputBudget+tick-b.lastTick, 1+b.rate.TickAt(MaxStall))
	b.lastTick = tick
	b.discardExcessBacklog()
	inputs := b.appendNextInput(b.popped[:0], now)
	excess := b.rate.TimeOf(Tick(b.Len())) - b.targetDepth()
	b.catchingUp = b.inputBudget > 0 && (excess > b.rate.TimeOf(2) || b.catchingUp && excess > 0)
	if b.catchingUp {
		inputs = b.appendNextInput(inputs, now)
		b.status.Surplus = 0 // the server is draining the buffer, so the client need not slow down too
	}
	return inputs
}

// discardExcessBacklog drops the oldest inputs if the budget cannot catch up on them, which would be a permanent delay.
// That happens after a stall longer than MaxStall, and to a client whose clock runs fast.
func (b *JitterBuffer[I]) discardExcessBacklog() {
	depth, shortCatchUp := b.rate.TickAt(b.targetDepth()), 1+b.rate.MaxCatchUpTicks()
	if Tick(b.Len()) > depth+max(b.inputBudget+2, shortCatchUp) {
		b.consumedSeq = b.newestSeq - Seq(depth+shortCatchUp)
		b.inputBudget = min(b.inputBudget, shortCatchUp)
	}
}

func (b *JitterBuffer[I]) appendNextInput(inputs []I, now time.Duration) []I {
	if b.Len() == 0 {
		return inputs
	}
	b.consumedSeq++
	b.inputBudget--
	entry := b.entry(b.consumedSeq)
	if entry.seq != b.consumedSeq {
		return inputs // later inputs arrived without this one, so no packet will bring it
	}
	waitTime := now - entry.arrivalTime
	b.ack, b.status = entry.seq, BufferStatus{WaitTime: waitTime, Surplus: waitTime - b.targetDepth()}
	return append(inputs, entry.input)
}

func (b *JitterBuffer[I]) entry(seq Seq) *bufferedInput[I] {
	return &b.ring[max(seq, 0)%Seq(len(b.ring))]
}

// targetDepth is the wait that leaves about one input in a thousand late on this link. Jitter requires a little over
// three standard deviations. Loss barely raises the deviation but delays an input by whole ticks, so a link with any
// jitter soon gets the two ticks that bridge two lost packets.
func (b *JitterBuffer[I]) targetDepth() time.Duration {
	stdDev := b.transit.stdDev()
	forJitter, forLoss := stdDev*13/4, min(stdDev*7, b.rate.TimeOf(2))
	return min(b.rate.minBufferDepth()+max(forJitter, forLoss), b.rate.maxBufferDepth())
}

// Ack is the sequence number of the last input popped.
func (b *JitterBuffer[I]) Ack() Seq { return b.ack }

// Status describes the last input popped.
func (b *JitterBuffer[I]) Status() BufferStatus { return b.status }

// Len is how many inputs are buffered.
func (b *JitterBuffer[I]) Len() int { return int(b.newestSeq - b.consumedSeq) }
