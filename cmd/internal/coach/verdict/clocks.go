package verdict

import (
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// Clocks keep each bot's slowest turns in the games that a run plays.
type Clocks struct {
	names   []string
	timings []rundir.Timing
	games   int
}

// NewClocks returns clocks that have seen no game.
func NewClocks(entrants []field.Entrant) *Clocks {
	c := &Clocks{timings: make([]rundir.Timing, len(entrants))}
	for _, e := range entrants {
		c.names = append(c.names, e.Name)
	}
	return c
}

// Observe takes any name that is no entrant's for the first one's, as a bot in tuning is
// named after its values.
func (c *Clocks) Observe(g *rundir.Game) {
	c.games++
	for seat, name := range g.Bots {
		entrant := max(0, slices.Index(c.names, name))
		c.timings[entrant].Add(g, seat)
	}
}

// Describe is for stderr, as it differs from run to run.
func (c *Clocks) Describe(rules replay.Rules) string {
	if c.games == 0 {
		return ""
	}
	return "\n" + report.Timings(c.names, c.timings, rules)
}
