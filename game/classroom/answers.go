package classroom

import (
	"strconv"

	"lagarena/internal/sanitize"
)

// An Answer is one student's final choice in a poll, or their guess before an experiment.
type Answer struct {
	Name           string
	QuestionNumber int    // from 1, counting a class's polls and guesses together
	Experiment     string // empty for a poll
	Run            int    // of the experiment, as in Row
	Question       *Question
	Choice         int // from 1
}

// AnswersCSVHeader is the start of an answers file.
func AnswersCSVHeader() []byte {
	columns := []string{"name", "question_number", "question", "choice", "answer", "correct", "experiment", "run"}
	return append([]byte("\ufeff"), encodeRecord(columns)...)
}

// CSV is the answer as a line of an answers file.
func (a Answer) CSV() []byte {
	correct := ""
	if a.Question.CorrectChoice > 0 {
		correct = strconv.FormatBool(a.Choice == a.Question.CorrectChoice)
	}
	return encodeRecord([]string{
		sanitize.Cell(a.Name), strconv.Itoa(a.QuestionNumber), sanitize.Cell(a.Question.Text),
		strconv.Itoa(a.Choice), sanitize.Cell(a.Question.Choices[a.Choice-1]), correct,
		a.Experiment, formatCell(a.Run > 0, float64(a.Run), 0),
	})
}

// reportAnswers passes an open poll's or guess's answers to OnAnswer. Call it once, just before the phase changes.
func (r *Room) reportAnswers() {
	if r.phase != QuestionOpen && r.phase != Guessing || r.config.OnAnswer == nil {
		return
	}
	r.questionCount++
	answer := Answer{QuestionNumber: r.questionCount, Question: r.question}
	if r.phase == Guessing {
		answer.Experiment, answer.Run = r.trial.Name, r.runCount
	}
	for _, entry := range r.roster.entries {
		if entry.answer > 0 {
			answer.Name, answer.Choice = entry.name, entry.answer
			r.config.OnAnswer(answer)
		}
	}
}
