package rundir

import (
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Game is one row of a folder's games file. Its names are those at the time of play, and its
// ids never change. In each pair, player 1 comes first.
type Game struct {
	ID string `json:"id"`
	replay.Result
	Seed       uint64     `json:"seed"`
	Round      int        `json:"round"` // Rounds count from 1.
	MapID      string     `json:"map_id"`
	BotIDs     [2]string  `json:"bot_ids"`
	ThinkTotal [2]float64 `json:"think_total_ms"`
	ThinkMax   [2]float64 `json:"think_max_ms"`

	// ThinkMaxLater leaves out the first turn, and Forgiven counts the turns that were late
	// within the margin. Games from the first release lack both.
	ThinkMaxLater [2]float64 `json:"think_max_later_ms,omitzero"`
	Forgiven      [2]int     `json:"forgiven,omitzero"`
}
