package store

import (
	"time"

	"github.com/planetwars/planetwars/tournament/replay"
)

// A Tally sums up one bot's games.
type Tally struct {
	ByHalfPoints [3]int // losses, draws and wins
	Faults       map[replay.FaultKind]int
	Timing       Timing
}

// Games returns the number of games.
func (t Tally) Games() int { return t.ByHalfPoints[0] + t.ByHalfPoints[1] + t.ByHalfPoints[2] }

// A Timing converts to the public type of that name, which describes the fields.
type Timing struct {
	Slowest, SlowestLater time.Duration
	Forgiven, Doubtful    int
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
