package tournament

import "time"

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
	duration := func(milliseconds float64) time.Duration {
		return time.Duration(milliseconds * float64(time.Millisecond))
	}
	t.Slowest = max(t.Slowest, duration(g.ThinkMax[seat]))
	t.SlowestLater = max(t.SlowestLater, duration(g.ThinkMaxLater[seat]))
	t.Forgiven += g.Forgiven[seat]
	for _, f := range g.Faults {
		if f.Doubtful && int(f.Player) == seat+1 {
			t.Doubtful++
		}
	}
}

// Timings returns the timing of each bot in the standings, in their order.
func (r *Results) Timings() []Timing {
	timings := make([]Timing, len(r.Standings))
	for bot, t := range r.ledger.timings {
		if r.ledger.records[bot].Games() > 0 {
			timings[r.rank[bot]] = t
		}
	}
	return timings
}
