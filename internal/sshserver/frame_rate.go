package sshserver

import (
	"cmp"
	"math"
	"time"

	"lagarena/game"
)

const (
	minFrameRate = 5
	maxFrameRate = game.TicksPerSecond
	// frameRateIncrease is added for each keepalive that met no queue.
	frameRateIncrease = 3
	// maxQueueingDelay is above the jitter of an idle Wi-Fi channel, and well below the interpolation delay.
	maxQueueingDelay = 30 * time.Millisecond
	maxProbeCount    = 4 // for one sample
)

// A frameRateController lowers a guest's frame rate on a full channel, by additive increase and multiplicative
// decrease. Each frame is a packet, and TCP would only slow down once the queue in front of every player overflows.
type frameRateController struct {
	reduction    int // frames per second below maxFrameRate
	minRoundTrip time.Duration
	lastSample   time.Duration
	roundTrip    time.Duration // the lower of the last two samples, so that one retransmission does not count
}

// update takes one sample with probe, which measures a round trip. It repeats a slow probe and keeps the fastest:
// a queue delays every packet, but a busy CPU at either end delays only those that find the process descheduled.
func (c *frameRateController) update(probe func() (time.Duration, error)) error {
	sample := time.Duration(math.MaxInt64)
	for range maxProbeCount {
		roundTrip, err := probe()
		if err != nil {
			return err
		}
		sample = min(sample, roundTrip)
		if sample-c.minRoundTrip < maxQueueingDelay/2 {
			break
		}
	}
	c.addSample(sample)
	return nil
}

func (c *frameRateController) addSample(sample time.Duration) {
	c.roundTrip = min(sample, cmp.Or(c.lastSample, sample))
	c.minRoundTrip = min(sample, cmp.Or(c.minRoundTrip, sample))
	c.lastSample = sample
	frameRate := c.frameRate()
	switch queueingDelay := c.roundTrip - c.minRoundTrip; {
	case queueingDelay > maxQueueingDelay:
		frameRate = max(frameRate/2, minFrameRate)
	case sample-c.minRoundTrip < maxQueueingDelay/2:
		frameRate = min(frameRate+frameRateIncrease, maxFrameRate)
	}
	c.reduction = maxFrameRate - frameRate
}

func (c *frameRateController) frameRate() int { return maxFrameRate - c.reduction }
