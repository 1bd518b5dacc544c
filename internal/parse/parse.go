// Package parse reads values as people type them. Its errors give an example, where strconv's name a Go type.
// It imports only the standard library.
package parse

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Duration parses text such as 150ms.
func Duration(text string) (time.Duration, error) {
	duration, err := time.ParseDuration(text)
	if err == nil {
		return duration, nil
	}
	_, err = time.ParseDuration(text + "s")
	if err == nil && strings.Trim(text, "+-.0123456789") == "" {
		return 0, fmt.Errorf("%q has no unit; write %[2]sms for milliseconds or %[2]ss for seconds", text, text)
	}
	return 0, fmt.Errorf("%q is not a duration, such as 150ms, 10s or 2m", text)
}

// Integer parses a decimal integer. A leading zero does not mean octal.
func Integer(text string) (int, error) {
	value, err := strconv.Atoi(text)
	if errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("%s is out of range", text)
	}
	if err != nil {
		return 0, fmt.Errorf("%q is not an integer, such as 8", text)
	}
	return value, nil
}

// Percent parses a number with an optional percent sign.
func Percent(text string) (float64, error) {
	value, err := strconv.ParseFloat(strings.TrimRight(text, " %"), 64)
	if err != nil {
		return 0, fmt.Errorf("%q is not a percentage, such as 5 or 2.5%%", text)
	}
	return value, nil
}
