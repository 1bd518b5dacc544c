package main

import (
	"fmt"
	"io"
)

// A table prints each Markdown row as soon as it is measured.
type table struct{ out io.Writer }

func (t table) writeHeader() {
	fmt.Fprintln(t.out, "| what | measured | target | met |\n| --- | --- | --- | --- |")
}

// writeRow prints a measurement that has no target.
func (t table) writeRow(label, measured string) {
	fmt.Fprintf(t.out, "| %s | %s | | |\n", label, measured)
}

// writeRowWithLimit prints value and limit with format. It compares them before rounding.
func (t table) writeRowWithLimit(label, format string, value, limit float64) {
	met := "**no**"
	if value <= limit {
		met = "yes"
	}
	fmt.Fprintf(t.out, "| %s | %s | ≤ %s | %s |\n",
		label, fmt.Sprintf(format, value), fmt.Sprintf(format, limit), met)
}
