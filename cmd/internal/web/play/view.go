package play

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A view is all that a page shows. It is the View of pages/play/api.js, which describes its fields.
type view struct {
	Version   int       `json:"version"`
	Map       string    `json:"map"`
	Opponents []rung    `json:"opponents"`
	Position  *position `json:"position"`
}

type rung struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	Beaten  bool   `json:"beaten"`
}

type position struct {
	Rung    int             `json:"rung"`
	Player  engine.Player   `json:"player"`
	Turns   int             `json:"turns"`
	Limit   int             `json:"limit"`
	Recent  json.RawMessage `json:"recent"`
	Outlook outlook         `json:"outlook"`
	Ending  *ending         `json:"ending"`
}

func (s *session) view() (any, error) {
	v := view{Version: s.version, Map: s.From.Result.Map}
	for _, o := range s.Opponents {
		v.Opponents = append(v.Opponents, rung{o.Name, o.Summary, slices.Contains(s.beaten, o.Name)})
	}
	g := s.game
	if g == nil {
		return v, nil
	}
	recent, err := g.recent()
	v.Position = &position{s.rung, g.human, g.state.Turn, g.record.Rules.Turns, recent, g.outlook(nil), s.ending}
	return v, err
}

// recent returns the turns since the last stop, as the data of a game's page. They have only
// their orders, as a bot's output may tell of its plans.
func (g *game) recent() (json.RawMessage, error) {
	since := max(0, g.lastStop())
	part := replay.Replay{Start: g.stateAfter(since), Rules: g.record.Rules}
	for _, turn := range g.record.Turns[since:g.state.Turn] {
		part.Turns = append(part.Turns, replay.Turn{Orders: turn.Orders})
	}
	part.Result = replay.Result{Turns: len(part.Turns), Ships: [2]int{g.state.Ships(engine.Player1), g.state.Ships(engine.Player2)}}
	part.Result.Bots[g.human-1], part.Result.Bots[g.human.Opponent()-1] = "You", g.bot.Name
	var data bytes.Buffer
	err := viewer.FromReplay(&part, "").WriteData(&data)
	return data.Bytes(), err
}
