package protocol

// MaxStandingsRows bounds Standings.Rows.
const MaxStandingsRows = 128

// Standings are the totals of every round since the server started.
type Standings struct {
	RoundCount int           // played to the end
	Rows       []StandingRow // best first
}

// A StandingRow is one player's totals.
type StandingRow struct {
	Name string
	Bot  bool `json:",omitzero"`
	Totals
}

// Totals are a player's results over several rounds.
type Totals struct {
	Wins       uint16 `json:",omitzero"` // rounds won, alone or with a team
	Kills      uint16 `json:",omitzero"`
	Deaths     uint16 `json:",omitzero"`
	Captures   uint16 `json:",omitzero"`
	BestStreak uint16 `json:",omitzero"` // the most kills without a death
}

// Add combines other into t.
func (t *Totals) Add(other Totals) {
	t.Wins += other.Wins
	t.Kills += other.Kills
	t.Deaths += other.Deaths
	t.Captures += other.Captures
	t.BestStreak = max(t.BestStreak, other.BestStreak)
}
