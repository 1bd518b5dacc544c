package classroom

// A Question has two to MaxChoices choices.
type Question struct {
	Text          string
	Choices       []string
	CorrectChoice int    // from 1; zero for a matter of opinion
	Explanation   string // shown with the answer
}

// RatingQuestion is what is asked after each half of an experiment.
var RatingQuestion = Question{
	Text:    "How did that half feel?",
	Choices: []string{"unplayable", "poor", "all right", "good", "perfect"},
}

// Questions are the built-in questions.
var Questions = []Question{
	{Text: "How does the game feel now?", Choices: RatingQuestion.Choices},
	{
		Text:          "Prediction is off, the round trip is 150 ms. How soon do you see your own move?",
		Choices:       []string{"at once", "after about 75 ms", "after 150 ms or a little more", "after about 300 ms"},
		CorrectChoice: 3,
		Explanation:   "The key goes to the server, waits there for its tick, and the answer comes all the way back.",
	},
	{
		Text: "The server corrects a position that you predicted 10 inputs ago. What next?",
		Choices: []string{
			"ignore it", "jump there and stay", "jump there and replay the 10 inputs", "send the server your position",
		},
		CorrectChoice: 3,
		Explanation:   "The authoritative state is old. Replaying the pending inputs brings it up to the present.",
	},
	{
		Text:          "One packet of inputs is lost. When does the server get those inputs?",
		Choices:       []string{"never", "with the next packet", "a round trip later, when it asks"},
		CorrectChoice: 2,
		Explanation:   "Every packet repeats all the inputs that the server has not yet acknowledged.",
	},
	{
		Text:          "You reach cover, and then you are hit. Who was wrong?",
		Choices:       []string{"your screen", "the shooter's screen", "the server", "nobody"},
		CorrectChoice: 4,
		Explanation:   "The shooter saw you in the past, and the server tested the shot against what the shooter saw.",
	},
}
