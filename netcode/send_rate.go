package netcode

import "time"

// Send rate control. Wi-Fi charges by the packet, so a client takes only the packets that it needs, and fewer when the
// channel is full. Two measurements point in opposite directions:
//
//	random loss or jitter   more snapshots, so that the interpolation delay still bridges the gaps
//	queueing delay          fewer packets of both kinds, because everyone waits for the same channel
//
// Queueing delay is the mean round trip of a short window, minus the lowest such mean. As in TCP Vegas, a client
// steers its packet budget until rate times queueing delay, its own packets in the queue, equals a small target.
// Clients on one channel see the same delay, so they settle on about the same rate, just below saturation.

const (
	queueWindow = 150 * time.Millisecond
	// targetQueueLoad is packets a second times queueing delay: half a packet in the queue.
	targetQueueLoad = 500 * time.Millisecond
	// baselineDriftTime is how long a delay lasts before it counts as a longer path instead of a queue.
	baselineDriftTime = 15 * time.Second

	// In packets a second.
	minInputRate    = 8
	minSnapshotRate = 15 // leaves a third of the default interpolation delay for jitter
	lowSnapshotRate = 20
)

// A packetBudget is hundredths of a packet a second, for both directions together. Integers keep runs deterministic.
type packetBudget int

const (
	minBudget     packetBudget = 100 * (minInputRate + minSnapshotRate)
	slowStartStep packetBudget = 900 // per window
	steeringStep  packetBudget = 30  // per window
)

// AutoRate is the pinned rate that leaves the choice to a RateController.
const AutoRate = 0

// SendRates are packets a second.
type SendRates struct{ Input, Snapshot int }

// A RateController chooses one connection's send rates from its measurements.
type RateController struct {
	Rates SendRates // in force

	rate                   TickRate
	budget, slowStartLimit packetBudget
	congested              bool // the budget was cut, and has not risen since
	idleWindowCount        int  // consecutive windows with no queue

	windowStart            time.Duration
	windowSum, windowCount time.Duration
	windowMin              time.Duration
	previousMean, baseline time.Duration // round trips
}

const unknownRoundTrip = time.Hour

// NewRateController returns a controller at the lowest rates, so that it measures its baseline before it can fill a queue.
func NewRateController(rate TickRate) RateController {
	return RateController{
		rate: rate, budget: minBudget, slowStartLimit: 200 * packetBudget(rate),
		previousMean: unknownRoundTrip, baseline: unknownRoundTrip,
	}
}

// ResetBaseline is for a known change of path, whose latency must not be taken for a queue. The rates hold until
// startTime, by when the packets of the old path must have arrived.
func (c *RateController) ResetBaseline(startTime time.Duration) {
	rates := c.Rates
	*c = NewRateController(c.rate)
	c.Rates, c.windowStart = rates, startTime
	c.budget = max(minBudget, 100*packetBudget(rates.Input+rates.Snapshot))
}

// AddSample takes the round trip of a snapshot that arrived at now.
func (c *RateController) AddSample(roundTrip, now time.Duration) {
	if now < c.windowStart {
		return
	}
	if isFirst := c.baseline == unknownRoundTrip && c.windowCount == 0; isFirst {
		c.windowStart = now
		if roundTrip < 2*time.Millisecond { // too short to hold a queue
			c.budget = c.slowStartLimit
		}
	}
	if c.windowCount == 0 || roundTrip < c.windowMin {
		c.windowMin = roundTrip
	}
	c.windowSum, c.windowCount = c.windowSum+roundTrip, c.windowCount+1
}

// Update sets c.Rates for an interpolation delay, once per frame. It keeps a pinned rate as it is.
func (c *RateController) Update(now time.Duration, link *LinkEstimator, delay time.Duration, pinned SendRates) {
	if c.windowCount > 0 && now-c.windowStart >= queueWindow {
		c.closeWindow(now, link.Jitter, c.Rates.Input+c.Rates.Snapshot)
	}
	c.Rates = c.divideBudget(link, delay, pinned)
}

func (c *RateController) closeWindow(now, jitter time.Duration, packetRate int) {
	mean := c.windowSum / c.windowCount
	if c.budget < c.slowStartLimit { // too few samples to trust the estimate
		jitter = max(jitter, min(mean, c.baseline)/10)
	}
	c.baseline = min(c.baseline, mean+2*jitter/c.windowCount) // a mean of few samples may be low by chance
	c.windowStart, c.windowSum, c.windowCount = now, 0, 0
	// Unlike a stall, a queue delays even the fastest packet, and lasts for two windows.
	queueingDelay := max(0, min(mean, c.previousMean, c.windowMin+jitter)-c.baseline)
	if draining := mean < c.previousMean-max(jitter, c.previousMean/8); !draining {
		c.updateBudget(mean, queueingDelay, jitter, packetRate)
	}
	c.baseline += queueingDelay / (baselineDriftTime / queueWindow)
	c.previousMean = mean
}

func (c *RateController) updateBudget(mean, queueingDelay, jitter time.Duration, packetRate int) {
	loadPercent := func(delay time.Duration) packetBudget {
		return packetBudget(100 * max(0, delay) * time.Duration(packetRate) / targetQueueLoad)
	}
	load, used := loadPercent(queueingDelay-jitter*5/4), 100*packetBudget(packetRate)
	inSlowStart := c.budget < c.slowStartLimit
	switch {
	case load > 300 || inSlowStart && loadPercent(mean-c.baseline-2*jitter) > 200:
		if !c.congested {
			c.slowStartLimit = used / 2
		}
		percentKept := max(50, 95-packetBudget((mean-c.baseline)/(5*time.Millisecond)))
		c.budget, c.congested, c.idleWindowCount = used*percentKept/100, true, 0
		c.windowStart += mean // the effect of the cut takes a round trip to arrive
	case load > 100:
		c.budget, c.idleWindowCount = min(c.budget, used+99)-steeringStep*(load-100)/100, 0
	case inSlowStart:
		c.budget, c.congested = min(c.budget+slowStartStep, c.slowStartLimit), false
	default:
		// The longer the queue stays empty, the faster the budget recovers.
		c.idleWindowCount++
		if load > 50 {
			c.idleWindowCount = 0
		}
		c.budget += steeringStep * (100 - load) / 100 * packetBudget(1+c.idleWindowCount/30)
		c.slowStartLimit, c.congested = 0, false
	}
	c.budget = max(minBudget, min(c.budget, 200*packetBudget(c.rate)))
}

func (c *RateController) divideBudget(link *LinkEstimator, delay time.Duration, pinned SendRates) SendRates {
	// Three snapshots in each delay bridge one loss. A link that loses or delays them needs six.
	snapshotsPerDelay, reservedRate := time.Duration(3), lowSnapshotRate
	if link.Jitter > 5*time.Millisecond {
		snapshotsPerDelay = 6
	}
	if link.Loss > 0.001 {
		snapshotsPerDelay, reservedRate = 6, lowSnapshotRate*3/2
	}
	requiredRate := max(int(c.rate)/int(max(1, c.rate.TickAt(delay/snapshotsPerDelay))), lowSnapshotRate)

	rates, budget := pinned, int(c.budget/100)
	if rates.Snapshot == AutoRate {
		// Snapshots come first: a late input delays one player, but a late snapshot freezes all of them.
		share := max(budget/2, min(reservedRate, budget-minInputRate))
		rates.Snapshot = min(requiredRate, share, int(c.rate))
	}
	if rates.Input == AutoRate {
		rates.Input = min(max(budget-rates.Snapshot, minInputRate), int(c.rate))
	}
	return rates
}
