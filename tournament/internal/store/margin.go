package store

import (
	"math"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// Margin says how clearly a seat won a game that has been played: from 1 for a forfeit or an
// instant knockout, through 0 for a draw, to -1. Its sign is always the result's. Stored tunings
// depend on it.
func (l *Ledger) Margin(k Key, seat int) float64 {
	game := l.GamesOn[k.Map][l.games[k]]
	return float64(float32(game.HalfPoints(seat)-1) * game.clarity)
}

// clarity is the size of a game's margin. A small lead in ships snowballs by luck, so its fourth
// root tells more than the lead itself. A win counts half if it takes every turn.
func clarity(r *replay.Result, turnLimit int) float32 {
	first, second := float64(r.Ships[0]), float64(r.Ships[1])
	if r.Reason == engine.Forfeit || first == second { // Then the ships did not decide it.
		return 1
	}
	lead := math.Abs(first-second) / (first + second)
	delay := min(float64(r.Turns)/float64(2*max(turnLimit, 1)), 0.5)
	return float32(math.Sqrt(math.Sqrt(lead)) * (1 - delay))
}
