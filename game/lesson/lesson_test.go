package lesson_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lagarena/game/lab"
	"lagarena/game/lesson"
	"lagarena/netcode/pitfall"
)

func TestEveryClaimHolds(t *testing.T) {
	for _, l := range lesson.All() {
		t.Run(l.Name, func(t *testing.T) {
			t.Parallel()
			for _, page := range l.Pages {
				for _, claim := range page.Claims {
					if err := claim.Check(); err != nil {
						t.Errorf("%s: %v", page.Heading, err)
					}
				}
				if text := page.ExpandText(); strings.ContainsAny(text, "{}") {
					t.Errorf("%s has an unresolved reference: %s", page.Heading, text)
				}
				if len(page.Compare) > 0 && len(page.Claims) == 0 {
					t.Errorf("%s shows results and claims nothing of them", page.Heading)
				}
				checkOptions(t, page)
				checkMetrics(t, page)
			}
		})
	}
}

func checkOptions(t *testing.T, page lesson.Page) {
	correctCount := 0
	for _, option := range page.Options {
		if err := option.Claim.Check(); err == nil {
			correctCount++
		} else if !strings.Contains(err.Error(), "is false") {
			t.Error(err)
		}
	}
	if len(page.Options) > 0 && correctCount != 1 {
		t.Errorf("%d options are correct, expected 1", correctCount)
	}
}

func checkMetrics(t *testing.T, page lesson.Page) {
	var columns []lesson.Results
	for _, name := range page.Compare {
		columns = append(columns, name.Trial().Results())
	}
	if page.Play != "" {
		columns = append(columns, lesson.LiveResults(lab.New(page.Play.Trial().Setup).Frame()))
	}
	for _, results := range columns {
		for _, metric := range page.Metrics {
			if _, measured := results[metric]; !measured || metric.Label() == "" {
				t.Errorf("%s shows %q, which is not measured", page.Heading, metric)
			}
		}
	}
}

func TestEachLessonHasQuestionPlayTableCodeAndEngineNames(t *testing.T) {
	if len(lesson.All()) < 10 {
		t.Errorf("only %d lessons", len(lesson.All()))
	}
	for _, l := range lesson.All() {
		question := slices.IndexFunc(l.Pages, func(p lesson.Page) bool { return len(p.Options) > 1 })
		table := slices.IndexFunc(l.Pages, func(p lesson.Page) bool { return len(p.Compare) > 1 })
		code, last := l.Pages[len(l.Pages)-2], l.Pages[len(l.Pages)-1]
		if question < 0 || table < question || len(code.Code) == 0 {
			t.Fatalf("%s has its question at %d and its table at %d, or no code page", l.Name, question, table)
		}
		for _, engine := range []string{"Godot", "Unity", "Source"} {
			if !strings.Contains(last.Text, engine) {
				t.Errorf("the last page of %s does not name %s", l.Name, engine)
			}
		}
		compared := l.Pages[table].Compare
		for _, name := range compared {
			played := slices.ContainsFunc(l.Pages[question:table], func(p lesson.Page) bool { return p.Play == name })
			if !played || name.Trial().Setup.Seed != compared[0].Trial().Setup.Seed {
				t.Errorf("%s measures %s, which was not played, or not on the same seed", l.Name, name)
			}
		}
	}
}

func TestEachStandardTermIsHighlightedAtFirstUse(t *testing.T) {
	var course string
	for _, l := range lesson.All() {
		for _, page := range l.Pages {
			course += strings.ToLower(page.ExpandText())
		}
	}
	for _, term := range []string{
		"authoritative server", "latency", "round-trip time", "jitter", "udp", "tick", "snapshot", "determinism",
		"client-side prediction", "misprediction", "server reconciliation", "rubber-banding", "input redundancy",
		"head-of-line blocking", "entity interpolation", "lerp", "render time", "interpolation delay",
		"extrapolation", "lag compensation", "rollback", "lockstep", "dead reckoning", "input delay", "congestion",
		"queueing delay", "send rate",
	} {
		before, _, found := strings.Cut(course, term)
		if !found || !strings.HasSuffix(before, "*") {
			t.Errorf("the first use of %q is missing or not highlighted", term)
		}
	}
}

func TestExerciseIsOfferedBeforeAnyCode(t *testing.T) {
	for name, file := range map[string]string{
		"prediction": "predict", "reconciliation": "reconcile", "interpolation": "interpolate", "rewind": "rewind",
	} {
		index, _ := lesson.Find(name)
		pages := lesson.All()[index].Pages
		codeIndex := slices.IndexFunc(pages, func(p lesson.Page) bool { return len(p.Code) > 0 })
		offered := slices.ContainsFunc(pages[:codeIndex], func(p lesson.Page) bool {
			beforeGo, _, found := strings.Cut(p.Text, file+".go")
			return found && strings.Contains(beforeGo, file+".js")
		})
		if !offered {
			t.Errorf("%s does not offer %s.js and then %[2]s.go before its code", name, file)
		}
		for _, path := range []string{"assets/exercise/" + file + ".js", "netcode/exercise/" + file + ".go"} {
			if _, err := os.Stat(filepath.Join("../..", path)); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestEachPitfallIsShownInALesson(t *testing.T) {
	var shown []pitfall.Name
	for _, l := range lesson.All() {
		for _, page := range l.Pages {
			for _, name := range append([]lesson.TrialName{page.Play}, page.Compare...) {
				if name != "" {
					shown = append(shown, name.Trial().Setup.Settings.Pitfall)
				}
			}
		}
	}
	for _, name := range pitfall.All {
		if !slices.Contains(shown, name) {
			t.Errorf("no lesson shows %s", name)
		}
	}
}

func TestExcerptMatchesSourceFile(t *testing.T) {
	for _, l := range lesson.All() {
		for _, page := range l.Pages {
			for _, ref := range page.Code {
				excerpt, err := ref.Excerpt()
				if err != nil {
					t.Fatal(err)
				}
				file, err := os.ReadFile(filepath.Join("../..", excerpt.File))
				if err != nil {
					t.Fatal(err)
				}
				from := strings.Join(strings.Split(string(file), "\n")[excerpt.Line-1:], "\n")
				if !strings.HasPrefix(from, excerpt.Text+"\n") || excerpt.Text == "" {
					t.Errorf("%s is not at line %d:\n%s", ref, excerpt.Line, excerpt.Text)
				}
			}
		}
	}
	for _, ref := range []lesson.CodeRef{
		"netcode/predict.go ClientPredictor.Reconcile",
		"netcode/predict.go Predict",
		"netcode/predict.go ClientPredictor.Predict nothing",
		"main.go main",
	} {
		if _, err := ref.Excerpt(); err == nil {
			t.Errorf("found %s", ref)
		}
	}
}

func TestFalseOrMalformedClaimFails(t *testing.T) {
	for claim, expected := range map[lesson.Claim]string{
		"waiting.response < predicting.response": "is false",
		"waiting.response > 2 * 150":             "is false",
		"waiting.response ~ 150":                 "is false",
		"waiting.response = 200":                 "is false",
		"waiting.respond > 0":                    "unknown trial or metric",
		"0 < nobody.response":                    "unknown trial or metric",
		"waiting.response":                       "no operator",
	} {
		if err := claim.Check(); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s: %v", claim, err)
		}
	}
}
