package report

import (
	"encoding/json"
	"io"
	"time"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Summary is the results as they appear in JSON.
type Summary struct {
	Games     int                  `json:"games"`
	Maps      int                  `json:"maps"`
	Rules     replay.Rules         `json:"rules"`
	Seed      uint64               `json:"seed"`
	Standings []standing           `json:"standings"`
	WinTable  []matchup            `json:"win_table"`
	Absent    []tournament.Absence `json:"absent"`
	ByMap     []mapTable           `json:"by_map,omitempty"`
}

type standing struct {
	Rank  int    `json:"rank"`
	Bot   string `json:"bot"`
	Games int    `json:"games"`
	tournament.Record
	Score   float64                  `json:"score"`
	Elo     int                      `json:"elo"`
	EloLow  int                      `json:"elo_low"`
	EloHigh int                      `json:"elo_high"`
	Faults  map[replay.FaultKind]int `json:"faults"`
	Problem string                   `json:"problem,omitempty"`

	TurnTime time.Duration `json:"turn_time_ns,omitempty"`
	Forgiven int           `json:"forgiven,omitempty"`
	Doubtful int           `json:"doubtful,omitempty"`
}

type matchup struct {
	Bot      string `json:"bot"`
	Opponent string `json:"opponent"`
	tournament.Record
}

type mapTable struct {
	Map      string    `json:"map"`
	WinTable []matchup `json:"win_table"`
}

// Summarize returns the results without the tables by map.
func Summarize(r *tournament.Results) Summary {
	s := Summary{
		Games: r.Games, Maps: r.Maps, Rules: r.Rules, Seed: r.Seed,
		Standings: []standing{}, WinTable: matchups(r, r.WinTable), Absent: append([]tournament.Absence{}, r.Absent...),
	}
	timings := r.Timings()
	for i, st := range r.Standings {
		faults := map[replay.FaultKind]int{}
		for _, f := range faultKinds {
			faults[f.kind] = st.Faults[f.kind]
		}
		s.Standings = append(s.Standings, standing{
			i + 1, st.Name, st.Games(), st.Record, st.Score(), whole(st.Elo), whole(st.Low), whole(st.High), faults, st.Problem,
			st.TurnTime, timings[i].Forgiven, timings[i].Doubtful,
		})
	}
	return s
}

func matchups(r *tournament.Results, wins tournament.WinTable) []matchup {
	list := []matchup{}
	for i, records := range wins {
		for j, record := range records {
			if record.Games() > 0 {
				list = append(list, matchup{r.Standings[i].Name, r.Standings[j].Name, record})
			}
		}
	}
	return list
}

func writeJSON(w io.Writer, r *tournament.Results, byMap bool) error {
	s := Summarize(r)
	if byMap {
		for name, wins := range r.ByMap() {
			s.ByMap = append(s.ByMap, mapTable{name, matchups(r, wins)})
		}
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(s)
}
