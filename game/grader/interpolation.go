package grader

import "lagarena/game/match"

var interpolation sampler = match.Techniques.Interpolate

// unevenSamples change speed at each sample, so that every wrong pair gives a different position.
var unevenSamples = []sample{{1000, 100}, {1050, 200}, {1150, 1000}, {1200, 1150}}

const (
	hintNewestPair = "You always blend the newest two samples. Search for the two on either side of renderTime."
	hintExactTime  = "You miss an exact timestamp. renderTime can equal a sample's time, so one comparison needs <=."
)

var interpolationCases = []directCase{
	interpolation.newCase("between two samples", samplingCase{
		[]sample{{1000, 100}, {1100, 500}}, 1020,
		"Lerp from the earlier sample to the later one, by (renderTime - earlier time) / (later time - earlier time).",
		map[float64]string{
			500: "You return the newer sample, so the player jumps. " +
				"Lerp between the two on either side of renderTime.",
			100:  "You return the older sample, so the player jumps. Lerp, by a fraction that is not rounded.",
			420:  "Your lerp runs backward. The fraction is 0 at the earlier sample, which comes first.",
			20:   "Your fraction is negative. Subtract the earlier time from renderTime, and from the later time.",
			-220: "You measure from the later sample. Subtract the earlier sample's time from renderTime.",
			300:  "You always take the midpoint. The fraction depends on renderTime.",
			8100: "Your fraction is in milliseconds. Divide it by the time between the two samples.",
			471:  "You divide absolute times. Subtract the earlier sample's time from both first.",
			580:  "You assume a fixed gap between samples. Divide by the difference of their times.",
			260:  "You assume a fixed gap between samples. Divide by the difference of their times.",
		},
	}),
	interpolation.newCase("the middle pair of four", samplingCase{
		unevenSamples, 1075, "Find the last sample at or before renderTime, and blend it with the next one.",
		map[float64]string{
			775:  hintNewestPair,
			1000: hintNewestPair,
			250:  "You always blend the oldest two samples. Search for the two on either side of renderTime.",
			200:  "You stop at the sample before renderTime. Search for the pair around it, and blend those two.",
			494:  "You blend the oldest with the newest. Blend the two neighbors on either side of renderTime.",
			550:  "You blend from the oldest sample. Blend from the last one at or before renderTime.",
		},
	}),
	interpolation.newCase("the newest pair", samplingCase{
		unevenSamples, 1160, "Your search skips the newest pair. Check the loop's bounds.", nil,
	}),
	interpolation.newCase("the oldest pair", samplingCase{
		unevenSamples, 1010, "Your search skips the oldest pair. Check the loop's bounds.", nil,
	}),
	interpolation.newCase("exactly at a sample", samplingCase{unevenSamples, 1050, hintExactTime, nil}),
	interpolation.newCase("exactly at the oldest sample", samplingCase{unevenSamples, 1000, hintExactTime, nil}),
	interpolation.newCase("after the newest sample", samplingCase{
		unevenSamples, 1300, "No sample is after renderTime: the buffer is starved. Return the newest sample's state.",
		map[float64]string{
			100: "You return the oldest sample when the buffer is starved, so the player jumps back. " +
				"Return the newest.",
			1450: "You extrapolate past the newest sample. Clamp: when the buffer is starved, return the newest.",
		},
	}),
	interpolation.newCase("exactly at the newest sample", samplingCase{unevenSamples, 1200, hintExactTime, nil}),
	interpolation.newCase("before the oldest sample", samplingCase{
		unevenSamples, 980, "No sample is before renderTime. Return the oldest sample's state.",
		map[float64]string{60: "You extrapolate before the oldest sample. Clamp: return the oldest."},
	}),
	interpolation.newCase("only one sample", samplingCase{
		[]sample{{1000, 100}}, 1000, "With only one sample there is no pair to blend. Return its state.", nil,
	}),
	interpolation.newRandomCase("The fixed cases are only examples: handle any number of samples, with any gaps."),
}
