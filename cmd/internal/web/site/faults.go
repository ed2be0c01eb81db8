package site

import (
	"cmp"
	"slices"

	"github.com/planetwars/planetwars/tournament/replay"
)

// Faults is the answer of api/faults.
type Faults struct {
	Faults []Cause `json:"faults"`
}

// A Cause is one way in which a bot forfeits, with the first game that it cost.
type Cause struct {
	Bot      string       `json:"bot"`
	Games    int          `json:"games"`
	Game     Game         `json:"game"`
	Fault    replay.Fault `json:"fault"`
	Withheld bool         `json:"withheld,omitempty"`
	Mixed    bool         `json:"mixed,omitempty"`
}

// Faults returns the causes for which the ranked bots have forfeited.
func (v *View) Faults() Faults { return Faults{v.causesOf(v.isRanked)} }

// causesOf returns those of some bots, the commonest first.
func (v *View) causesOf(wanted func(bot int32) bool) []Cause {
	var causes []cause
	for _, c := range v.causes {
		if wanted(c.bot) {
			causes = append(causes, c)
		}
	}
	slices.SortStableFunc(causes, func(a, b cause) int { return cmp.Or(b.games-a.games, v.places[a.bot]-v.places[b.bot]) })
	described := []Cause{}
	for _, c := range causes {
		name := v.label(c.bot)
		described = append(described, Cause{
			Bot: v.botName(c.bot), Games: c.games, Game: v.describeGame(c.first),
			Fault: v.mask.Fault(name, c.fault), Withheld: !v.mask.Reads(name), Mixed: c.mixed,
		})
	}
	return described
}
