package tournament

import (
	"time"

	"github.com/planetwars/planetwars/tournament/internal/store"
)

// A Timing is how a bot used its clock over many games. Unlike the results, it
// differs from run to run.
type Timing struct {
	Slowest      time.Duration // of any turn, start-up included
	SlowestLater time.Duration // of any turn after the first; 0 if that was not recorded
	Forgiven     int           // turns that were late, but within the margin
	Doubtful     int           // forfeits that the host may have caused
}

// Add counts a game in which the bot had the given seat, 0 or 1.
func (t *Timing) Add(g *Game, seat int) {
	(*store.Timing)(t).Add((*store.Game)(g), seat)
}

// Timings returns the timing of each bot in the standings, in their order.
func (r *Results) Timings() []Timing {
	timings := make([]Timing, len(r.Standings))
	for rank, bot := range r.ranked {
		timings[rank] = Timing(r.ledger.Tallies[bot].Timing)
	}
	return timings
}
