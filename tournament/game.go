package tournament

import "github.com/planetwars/planetwars/tournament/replay"

// A Game is one line of a folder's games.jsonl. Its names are those at the
// time of play; its ids never change. In each pair, player 1 comes first.
type Game struct {
	ID string `json:"id"`
	replay.Result
	Seed       uint64     `json:"seed"`
	Round      int        `json:"round"` // counted from 1
	MapID      string     `json:"map_id"`
	BotIDs     [2]string  `json:"bot_ids"`
	ThinkTotal [2]float64 `json:"think_total_ms"`
	ThinkMax   [2]float64 `json:"think_max_ms"` // of one turn

	// Games from the first release lack these two.
	ThinkMaxLater [2]float64 `json:"think_max_later_ms,omitzero"` // of one turn after the first
	Forgiven      [2]int     `json:"forgiven,omitzero"`           // turns that were late within the margin
}
