package netcode

import (
	"math"
	"time"
)

const (
	meanWindow     = 16  // samples; short, to track a clock that drifts by 1% to within 3 ms
	varianceWindow = 256 // samples; long, because the late packets that matter are rare

	outlierMargin   = 50 * time.Millisecond  // this far past three standard deviations is a stall, not jitter
	outlierHoldTime = 50 * time.Millisecond  // a packet this soon after an outlier was delayed by the same stall
	outlierTimeout  = 250 * time.Millisecond // outliers for this long mean that the latency has changed
)

// A jitterEstimator tracks the mean and variance of a transit time measured between two clocks, such as arrival time
// minus send time. It rejects outliers, or one stall would add delay for many seconds.
type jitterEstimator struct {
	mean                     time.Duration
	bias                     time.Duration // how far mean lags while the clocks drift; that is not jitter
	variance                 int64         // square microseconds
	meanCount, varianceCount int64

	inOutlierRun                      bool
	firstOutlierTime, lastOutlierTime time.Duration
}

func (e *jitterEstimator) addSample(sample, now time.Duration) {
	if e.meanCount > 0 && e.detectOutlier(sample, now) {
		if now-e.firstOutlierTime < outlierTimeout {
			return
		}
		e.meanCount = 0
	}
	e.inOutlierRun = false
	if e.meanCount > 0 {
		deviation := sample - e.mean - e.bias
		e.bias += deviation / varianceWindow
		e.varianceCount = min(e.varianceCount+1, varianceWindow)
		e.variance += (deviation.Microseconds()*deviation.Microseconds() - e.variance) / e.varianceCount
	}
	e.meanCount = min(e.meanCount+1, meanWindow)
	e.mean += (sample - e.mean) / time.Duration(e.meanCount)
}

// detectOutlier reports whether sample is an outlier, and records the run of outliers that it belongs to.
func (e *jitterEstimator) detectOutlier(sample, now time.Duration) bool {
	if (sample - e.mean).Abs() <= min(3*e.stdDev(), 2*outlierMargin)+outlierMargin {
		return e.inOutlierRun && now-e.lastOutlierTime < outlierHoldTime
	}
	if !e.inOutlierRun || now-e.lastOutlierTime > outlierTimeout {
		e.inOutlierRun, e.firstOutlierTime = true, now
	}
	e.lastOutlierTime = now
	return true
}

func (e *jitterEstimator) stdDev() time.Duration {
	// Sqrt is correctly rounded on every platform, unlike most of package math, so runs stay deterministic.
	return time.Duration(math.Sqrt(float64(e.variance))) * time.Microsecond
}
