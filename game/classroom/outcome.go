package classroom

import (
	"fmt"
	"math"
	"slices"

	"lagarena/game/metrics"
)

// A Row is one student's half.
type Row struct {
	Experiment  string
	Run, Half   int // each from 1
	Name        string
	Bot         bool
	Group       Group
	TechniqueOn bool
	Rating      int // from 1 to 5, or zero if they gave none
	Result
}

// hasTechnique is the crossover design of every experiment: A has the technique in half 1, and B in half 2.
func hasTechnique(g Group, half int) bool { return (g == A) == (half == 1) }

func formatOnOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

// A Measure is one line of the reveal.
type Measure struct {
	Label  string
	format string
	// ratio returns a row's contributions to the numerator and denominator of the mean.
	ratio func(*Row) (numerator, denominator float64)
}

// newMean returns a mean over the rows that have metrics.
func newMean(label, format string, getValue func(*Row) float64) Measure {
	return Measure{label, format, func(r *Row) (float64, float64) {
		if value := getValue(r); r.Metrics.Players > 0 && !math.IsNaN(value) {
			return value, 1
		}
		return 0, 0
	}}
}

// newNonzeroMean returns a mean that treats zero as not measured.
func newNonzeroMean(label, format string, getValue func(*Row) float64) Measure {
	return Measure{label, format, func(r *Row) (float64, float64) {
		if value := getValue(r); value > 0 {
			return value, 1
		}
		return 0, 0
	}}
}

func newScoreMean(label string) Measure {
	return newMean(label, "%.1f", func(r *Row) float64 { return float64(r.Score) })
}

var (
	response        = newMean("key to own screen", "%.0f ms", func(r *Row) float64 { return r.Metrics.Response })
	terminalLatency = newNonzeroMean("terminal's own delay", "%.0f ms", func(r *Row) float64 {
		return metrics.Millis(r.TerminalLatency)
	})
	rating             = newNonzeroMean("feel, out of 5", "%.1f", func(r *Row) float64 { return float64(r.Rating) })
	roundTrip          = newMean("round trip", "%.0f ms", func(r *Row) float64 { return r.Metrics.RoundTrip })
	stutter            = newMean("stutter", "%.0f%%", func(r *Row) float64 { return r.Metrics.Stutter })
	interpolationDelay = newMean("interpolation delay", "%.0f ms", func(r *Row) float64 {
		return max(0, r.Metrics.InterpolationDelay)
	})
	download = newMean("bytes a second", "%.0f", func(r *Row) float64 { return r.Metrics.DownBytes })
	hitsSeen = newMean("hits on own screen", "%.1f", func(r *Row) float64 {
		return float64(r.Metrics.HitsSeen)
	})
	hitsConfirmed = Measure{"hits that counted", "%.0f%%", func(r *Row) (float64, float64) {
		return 100 * float64(r.Metrics.HitsConfirmed), float64(r.Metrics.HitsSeen)
	}}
)

// formatMean formats the mean of the rows for which include is true.
func (m Measure) formatMean(rows []Row, include func(*Row) bool) string {
	var total, denominator float64
	for i := range rows {
		if row := &rows[i]; include(row) {
			numerator, weight := m.ratio(row)
			total, denominator = total+numerator, denominator+weight
		}
	}
	if denominator == 0 {
		return "-"
	}
	return fmt.Sprintf(m.format, total/denominator)
}

// An Outcome is what an experiment found. It never changes once it is revealed.
type Outcome struct {
	*Experiment
	Guesses Tally
	Rows    []Row
}

// A Tally counts the answers to a question, by choice.
type Tally [MaxChoices]int

// Total is how many answered.
func (t Tally) Total() (total int) {
	for _, count := range t {
		total += count
	}
	return total
}

func (t *Tally) add(answer int) {
	if answer > 0 {
		t[answer-1]++
	}
}

// Ratings counts the ratings of the halves played with the technique on, or off.
func (o *Outcome) Ratings(on bool) (t Tally) {
	for _, row := range o.Rows {
		if row.TechniqueOn == on {
			t.add(row.Rating)
		}
	}
	return t
}

// countPlayers counts the distinct bots, or the distinct people, in o.Rows.
func (o *Outcome) countPlayers(bot bool) int {
	names := map[string]bool{}
	for _, row := range o.Rows {
		if row.Bot == bot {
			names[row.Name] = true
		}
	}
	return len(names)
}

// selectSample returns the rows that Table averages: the people's, or the bots' if no person played.
func (o *Outcome) selectSample() []Row {
	if o.countPlayers(false) == 0 {
		return o.Rows
	}
	return slices.DeleteFunc(slices.Clone(o.Rows), func(row Row) bool { return row.Bot })
}

// DescribeSample says whose figures Table averages.
func (o *Outcome) DescribeSample() string {
	studentCount, botCount := o.countPlayers(false), o.countPlayers(true)
	switch {
	case studentCount == 0:
		return fmt.Sprintf("Figures of %s: no student played.", formatCount(botCount, "bot"))
	case botCount == 0:
		return fmt.Sprintf("Figures of %s.", formatCount(studentCount, "student"))
	}
	return fmt.Sprintf("Figures of %s, without the %s.",
		formatCount(studentCount, "student"), formatCount(botCount, "bot"))
}

func formatCount(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}

// Table sets the groups side by side, under a row of headings: the first half, the second, and both.
func (o *Outcome) Table() [][]string {
	table, sample := [][]string{{o.Name}}, o.selectSample()
	var columns []func(*Row) bool
	for half := 1; half <= 2; half++ {
		for _, group := range []Group{A, B} {
			table[0] = append(table[0], fmt.Sprint(group, " ", formatOnOff(hasTechnique(group, half))))
			columns = append(columns, func(r *Row) bool { return r.Half == half && r.Group == group })
		}
	}
	for _, on := range []bool{true, false} {
		table[0] = append(table[0], "all "+formatOnOff(on))
		columns = append(columns, func(r *Row) bool { return r.TechniqueOn == on })
	}
	for _, measure := range append([]Measure{o.Measures[0], rating}, o.Measures[1:]...) {
		line := []string{measure.Label}
		for _, column := range columns {
			line = append(line, measure.formatMean(sample, column))
		}
		table = append(table, line)
	}
	return table
}

// describeStudent tells one student their group, settings and result.
func (o *Outcome) describeStudent(name string, group Group) string {
	text, primary := fmt.Sprintf("You were in group %s.", group), o.Measures[0]
	for half, ordinal := range []string{"First", "Second"} {
		isOwnRow := func(r *Row) bool { return r.Name == name && r.Half == half+1 }
		text += fmt.Sprintf(" %s half: %s %s", ordinal, o.Name, formatOnOff(hasTechnique(group, half+1)))
		if value := primary.formatMean(o.Rows, isOwnRow); value != "-" {
			text += fmt.Sprintf(", %s %s", primary.Label, value)
		}
		text += "."
	}
	return text + " " + o.Guess.Explanation
}
