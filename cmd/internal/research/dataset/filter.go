package dataset

import (
	"fmt"
	"maps"
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
)

// Results are the words for how a game went for one of its bots.
var Results = []string{"win", "draw", "loss"}

// A Filter wants the games in which one of the bots had one of the results. An empty list
// stands for any.
type Filter struct {
	Bots    []string
	Results []string

	known map[string]bool // It has the names that have been met.
}

// seats returns those whose bot and result it wants. It is given all the names by which each
// seat's bot goes.
func (f *Filter) seats(winner engine.Player, names [2][]string) (wanted [2]bool) {
	isWanted := func(name string) bool { return slices.Contains(f.Bots, name) }
	for seat, names := range names {
		botFits := len(f.Bots) == 0 || slices.ContainsFunc(names, isWanted)
		resultFits := len(f.Results) == 0 || slices.Contains(f.Results, resultFor(seat, winner))
		wanted[seat] = botFits && resultFits
	}
	return wanted
}

func resultFor(seat int, winner engine.Player) string {
	switch winner {
	case engine.Neutral:
		return "draw"
	case engine.Player(seat + 1):
		return "win"
	default:
		return "loss"
	}
}

// meet notes the names of bots in the inputs.
func (f *Filter) meet(names ...string) {
	if len(f.Bots) == 0 {
		return
	}
	if f.known == nil {
		f.known = map[string]bool{}
	}
	for _, name := range names {
		f.known[name] = true
	}
}

// checkNames fails if a wanted bot has not been met, as a typo would silently cost its games.
func (f *Filter) checkNames() error {
	for _, name := range f.Bots {
		if !f.known[name] {
			return fmt.Errorf("no bot in these games is named %q%s", name, text.Suggest(name, slices.Sorted(maps.Keys(f.known))))
		}
	}
	return nil
}
