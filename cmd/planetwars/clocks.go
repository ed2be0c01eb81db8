package main

import (
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// Clocks keep each bot's slowest turns in the games that a run plays.
type clocks struct {
	names   []string
	timings []tournament.Timing
	games   int
}

func newClocks(entrants []field.Entrant) *clocks {
	c := &clocks{timings: make([]tournament.Timing, len(entrants))}
	for _, e := range entrants {
		c.names = append(c.names, e.Name)
	}
	return c
}

// observe takes any name that is no entrant's for the first one's, as a bot in tuning is
// named after its values.
func (c *clocks) observe(g *tournament.Game) {
	c.games++
	for seat, name := range g.Bots {
		entrant := max(0, slices.Index(c.names, name))
		c.timings[entrant].Add(g, seat)
	}
}

// describe is for stderr, as it differs from run to run.
func (c *clocks) describe(rules replay.Rules) string {
	if c.games == 0 {
		return ""
	}
	return "\n" + report.Timings(c.names, c.timings, rules)
}
