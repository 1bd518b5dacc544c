package recording

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"

	"lagarena/game"
)

// A Summary is the output of `replay --format json`.
type Summary struct {
	Seconds  float64        `json:"seconds"`
	Complete bool           `json:"complete"`
	Rounds   []RoundSummary `json:"rounds"`
}

// A RoundSummary is the scoreboard when a round was decided or, if it never was, in its last tick.
type RoundSummary struct {
	Map          string            `json:"map"`
	Mode         game.Mode         `json:"mode"`
	StartSeconds float64           `json:"start_seconds"`
	Seconds      float64           `json:"seconds"`
	Finished     bool              `json:"finished"`
	Teams        map[string]uint16 `json:"teams,omitempty"`
	Players      []PlayerSummary   `json:"players"` // as the game's scoreboard orders them
}

// A PlayerSummary is a row of a scoreboard.
type PlayerSummary struct {
	Name     string `json:"name"`
	Team     string `json:"team,omitempty"`
	Bot      bool   `json:"bot"`
	Kills    uint16 `json:"kills"`
	Deaths   uint16 `json:"deaths"`
	Captures uint16 `json:"captures"`
}

// Summarize reads the scoreboard of every round.
func (r *Reader) Summarize() (Summary, error) {
	summary := Summary{Seconds: toSeconds(r.LastTick), Complete: r.IsComplete}
	for index, first := range r.RoundStarts {
		last := r.LastTick
		if index+1 < len(r.RoundStarts) {
			last = r.RoundStarts[index+1] - 1
		}
		for _, mark := range r.MarksBetween(first, last) {
			if mark.Kind == RoundOverMark {
				last = min(last, mark.Tick)
			}
		}
		round, err := r.summarizeRound(first, last)
		if err != nil {
			return Summary{}, err
		}
		summary.Rounds = append(summary.Rounds, round)
	}
	return summary, nil
}

// MarksBetween returns the marks from tick first to tick last, inclusive.
func (r *Reader) MarksBetween(first, last game.Tick) []Mark {
	start := sort.Search(len(r.Marks), func(i int) bool { return r.Marks[i].Tick >= first })
	end := sort.Search(len(r.Marks), func(i int) bool { return r.Marks[i].Tick > last })
	return r.Marks[start:max(start, end)]
}

func (r *Reader) summarizeRound(first, last game.Tick) (RoundSummary, error) {
	view, players, err := r.readState(last)
	if err != nil {
		return RoundSummary{}, err
	}
	round := RoundSummary{
		Map: view.Map.Name, Mode: view.Rules.Mode, Finished: view.RoundState.Phase == game.RoundOver,
		StartSeconds: toSeconds(first - 1), Seconds: toSeconds(last - first + 1),
	}
	teamNames := map[game.Team]string{}
	if view.Rules.Mode.HasTeams() {
		round.Teams = map[string]uint16{}
		for _, team := range game.BothTeams {
			teamNames[team] = strings.ToLower(team.String())
			round.Teams[teamNames[team]] = view.RoundState.TeamScores[team]
		}
	}
	for slot, p := range players {
		if p.Present() {
			row := PlayerSummary{view.Roster[slot].Name, teamNames[p.Team], p.isBot, p.Kills, p.Deaths, p.Captures}
			round.Players = append(round.Players, row)
		}
	}
	slices.SortStableFunc(round.Players, func(a, b PlayerSummary) int {
		return cmp.Or(cmp.Compare(b.Kills, a.Kills), cmp.Compare(a.Deaths, b.Deaths))
	})
	return round, nil
}

// toSeconds rounds to a millisecond.
func toSeconds(tickCount game.Tick) float64 {
	return math.Round(float64(tickCount)*1000/ticksPerSecond) / 1000
}
