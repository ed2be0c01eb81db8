package report

import (
	"encoding/json"
	"io"
	"time"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Summary is the results as they appear in JSON.
type Summary struct {
	Games     int          `json:"games"`
	Maps      int          `json:"maps"`
	Rules     replay.Rules `json:"rules"`
	Seed      uint64       `json:"seed"`
	Standings []Row        `json:"standings"`
	WinTable  []Matchup    `json:"win_table,omitzero"`
	Voided    voidedGames  `json:"voided,omitempty"`
	Absent    []absence    `json:"absent"`
	Former    []Row        `json:"former,omitempty"`
	ByMap     []mapTable   `json:"by_map,omitempty"`

	Finals *rundir.Finals `json:"finals,omitempty"`
	caveats
}

// caveats say how to read the ratings.
type caveats struct {
	Anchor   string   `json:"anchor,omitempty"`
	EloZero  string   `json:"elo_zero"`
	Unplayed int      `json:"unplayed"`
	Warnings []string `json:"warnings"`
}

// A Row is a standing as it appears in JSON.
type Row struct {
	Rank  int    `json:"rank,omitempty"`
	Bot   string `json:"bot"`
	Games int    `json:"games"`
	rating.Record
	Score       float64                  `json:"score"`
	Elo         int                      `json:"elo"`
	EloLow      int                      `json:"elo_low"`
	EloHigh     int                      `json:"elo_high"`
	Provisional bool                     `json:"provisional"`
	Faults      map[replay.FaultKind]int `json:"faults"`
	Problem     string                   `json:"problem,omitempty"`

	BestRank  int `json:"best_rank,omitempty"`
	WorstRank int `json:"worst_rank,omitempty"`

	Version int      `json:"version,omitempty"`
	Panel   bool     `json:"panel,omitempty"`
	Student *Student `json:"student,omitempty"`

	TurnTime time.Duration `json:"turn_time_ns,omitempty"`
	Learns   bool          `json:"learns,omitempty"`
	Forgiven int           `json:"forgiven,omitempty"`
	Doubtful int           `json:"doubtful,omitempty"`
}

type absence struct {
	rundir.Absence
	Student *Student `json:"student,omitempty"`
}

// A Matchup is one bot's record against another.
type Matchup struct {
	Bot      string `json:"bot"`
	Opponent string `json:"opponent"`
	rating.Record
}

type mapTable struct {
	Map      string    `json:"map"`
	WinTable []Matchup `json:"win_table"`
}

// Summarize returns the results without their win tables and voided games.
func (r *Report) Summarize() Summary {
	s := Summary{
		Games: r.Games, Maps: r.Maps, Rules: r.Rules, Seed: r.Seed, Finals: r.Finals,
		Standings: []Row{}, Absent: []absence{}, caveats: r.caveats(),
	}
	for i, timing := range r.Timings() {
		row := r.describe(r.Standings[i])
		row.Forgiven, row.Doubtful = timing.Forgiven, timing.Doubtful
		s.Standings = append(s.Standings, row)
	}
	for _, former := range r.Former {
		if former.Games() > 0 {
			s.Former = append(s.Former, r.describe(former))
		}
	}
	for _, a := range r.Absent {
		s.Absent = append(s.Absent, absence{a, r.students[a.Name]})
	}
	return s
}

func (r *Report) summarizeWithTables(byMap bool) Summary {
	s := r.Summarize()
	s.WinTable, s.Voided = r.matchups(r.WinTable), r.voided
	if !byMap {
		return s
	}
	for name, wins := range r.ByMap() {
		s.ByMap = append(s.ByMap, mapTable{name, r.matchups(wins)})
	}
	return s
}

func (r *Report) caveats() caveats {
	return caveats{Anchor: r.Anchor, EloZero: r.zero(), Unplayed: r.Unplayed, Warnings: r.Warnings()}
}

func (r *Report) describe(s tournament.Standing) Row {
	faults := map[replay.FaultKind]int{}
	for _, f := range faultKinds {
		faults[f.kind] = s.Faults[f.kind]
	}
	return Row{
		Rank: s.Rank, Bot: s.Name, Games: s.Games(), Record: s.Record, Score: s.Score(),
		Elo: whole(s.Elo), EloLow: whole(s.Low), EloHigh: whole(s.High), Provisional: s.Provisional,
		Faults: faults, Problem: s.Problem, Version: s.Version, Panel: s.Panel, Student: r.students[s.Name],
		TurnTime: s.TurnTime, Learns: s.Learns, BestRank: s.BestRank, WorstRank: s.WorstRank,
	}
}

func (r *Report) matchups(wins tournament.WinTable) []Matchup {
	list := []Matchup{}
	for i, records := range wins {
		for j, record := range records {
			if record.Games() > 0 {
				list = append(list, Matchup{r.Standings[i].Name, r.Standings[j].Name, record})
			}
		}
	}
	return list
}

func writeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
