package rundir

import "time"

// A Timing is how a bot used its clock over many games. Unlike the results, it
// differs from run to run.
type Timing struct {
	Slowest      time.Duration // It includes start-up.
	SlowestLater time.Duration // It leaves out first turns, and is 0 if it was not recorded.
	Forgiven     int           // These turns were late, but within the margin.
	Doubtful     int           // The host may have caused these forfeits.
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
