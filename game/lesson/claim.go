package lesson

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Claim compares two operands with <, >, = (within 1%) or ~ (within 10%). An operand is a number, a
// trial.metric reference, or a product of those:
//
//	waiting.response > 10 * predicting.response
type Claim string

// Check runs the trials that c references, and returns an error if c is malformed or false.
func (c Claim) Check() error {
	operatorIndex := strings.IndexAny(string(c), "<>=~")
	if operatorIndex < 0 {
		return fmt.Errorf("claim %q has no operator, expected one of < > = ~", c)
	}
	left, err := evaluateProduct(string(c[:operatorIndex]))
	if err != nil {
		return err
	}
	right, err := evaluateProduct(string(c[operatorIndex+1:]))
	if err != nil {
		return err
	}
	isWithin := func(percent float64) bool { return math.Abs(left-right) <= math.Abs(right)*percent/100 }
	holds := map[byte]bool{'<': left < right, '>': left > right, '=': isWithin(1), '~': isWithin(10)}
	if !holds[c[operatorIndex]] {
		return fmt.Errorf("claim %q is false: %.4g %c %.4g", c, left, c[operatorIndex], right)
	}
	return nil
}

func evaluateProduct(text string) (float64, error) {
	product := 1.0
	for factor := range strings.SplitSeq(text, "*") {
		factor = strings.TrimSpace(factor)
		value, err := strconv.ParseFloat(factor, 64)
		if err != nil {
			results, metric, err := lookUpResult(factor)
			if err != nil {
				return 0, err
			}
			value = results[metric]
		}
		product *= value
	}
	return product, nil
}

// lookUpResult resolves a trial.metric reference.
func lookUpResult(name string) (Results, Metric, error) {
	trial, metric, _ := strings.Cut(name, ".")
	if TrialName(trial).Trial() == nil || Metric(metric).Label() == "" {
		return nil, "", fmt.Errorf("unknown trial or metric in %q", name)
	}
	return TrialName(trial).Trial().Results(), Metric(metric), nil
}
