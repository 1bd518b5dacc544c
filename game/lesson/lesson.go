package lesson

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"lagarena/assets"
)

// A Lesson is one file of assets/lessons.
type Lesson struct {
	Name    string `toml:"-"` // the file name without its number and extension
	Title   string `toml:"title"`
	Summary string `toml:"summary"`
	Pages   []Page `toml:"page"`
}

// A Page is one screen of a lesson. Only Heading and Text are required.
type Page struct {
	Heading string `toml:"heading"`
	// Text holds paragraphs. A line that starts with a space is preformatted, *stars* highlight a new term,
	// and {trial.metric} is replaced by the measured value.
	Text   string  `toml:"text"`
	Claims []Claim `toml:"claims"` // the statements of Text, in a form that tests can check

	Options     []Option    `toml:"options"`      // the answers to a question in Text
	Play        TrialName   `toml:"play"`         // a trial that runs on the page, under the student's control
	StepThrough bool        `toml:"step_through"` // Play pauses at its first correction, to step through it
	ShowPending bool        `toml:"show_pending"` // Play marks the authoritative position and the pending inputs
	ShowNewest  bool        `toml:"show_newest"`  // Play marks the remote player's newest snapshot
	Compare     []TrialName `toml:"compare"`      // the columns of a table
	Metrics     []Metric    `toml:"figures"`      // the rows of that table, or the live values below Play
	Code        []CodeRef   `toml:"code"`
}

// An Option is one answer to a question. It is correct if its Claim holds.
type Option struct {
	Text  string `toml:"text"`
	Claim Claim  `toml:"claim"`
}

// A TrialName is a key of trials.
type TrialName string

// Trial returns the trial named n, or nil.
func (n TrialName) Trial() *Trial { return trials[n] }

// All returns the lessons in order.
var All = sync.OnceValue(func() []*Lesson {
	files, _ := fs.Glob(assets.Lessons, "lessons/*.toml") // the pattern is well formed
	lessons := make([]*Lesson, len(files))
	for i, file := range files {
		text, _ := assets.Lessons.ReadFile(file) // it was just listed
		_, name, _ := strings.Cut(strings.TrimSuffix(path.Base(file), ".toml"), "-")
		lessons[i] = &Lesson{Name: name}
		err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(lessons[i])
		if err != nil {
			panic(fmt.Errorf("%s: %w", file, err))
		}
	}
	return lessons
})

// Find returns the index in All of the lesson whose name or number is name.
func Find(name string) (int, bool) {
	for i, lesson := range All() {
		if strings.EqualFold(name, lesson.Name) || name == fmt.Sprint(i+1) {
			return i, true
		}
	}
	return 0, false
}

// AnswerIndex returns the index of the correct option.
func (p *Page) AnswerIndex() int {
	return slices.IndexFunc(p.Options, func(o Option) bool { return o.Claim.Check() == nil })
}

var placeholder = regexp.MustCompile(`\{\w+\.\w+\}`)

// ExpandText returns p.Text with measured values substituted, and each paragraph on one line.
func (p *Page) ExpandText() string {
	lines := strings.Split(strings.Trim(p.Text, "\n"), "\n")
	var text strings.Builder
	for i, line := range lines {
		width := 0
		if strings.HasPrefix(line, " ") {
			width = len("000 ms") // right-align the values in preformatted lines
		}
		text.WriteString(placeholder.ReplaceAllStringFunc(line, func(name string) string {
			results, metric, err := lookUpResult(strings.Trim(name, "{}"))
			if err != nil {
				return name
			}
			return fmt.Sprintf("%*s", width, results.Format(metric))
		}))
		if i+1 < len(lines) && isProse(line) && isProse(lines[i+1]) {
			text.WriteByte(' ')
		} else {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

func isProse(line string) bool { return line != "" && line[0] != ' ' }
