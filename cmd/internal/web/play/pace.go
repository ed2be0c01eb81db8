package play

import (
	"slices"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
)

// A pace says how many turns to pass after the one that is ended. By default it is none.
type pace string

const (
	untilNews pace = "news"
	untilEnd  pace = "end"
)

// longestSkip keeps a quiet game from running out while the human waits for news.
const longestSkip = 10

// hasNews reports whether, in one turn, a planet changed hands, a fleet of the human's landed, or
// the bot launched one at a planet that it was not already due to have.
func hasNews(before, after *engine.State, orders [2][]engine.Order, human engine.Player) bool {
	bot, future := human.Opponent(), forecast.New(before)
	sameOwner := func(a, b engine.Planet) bool { return a.Owner == b.Owner }
	lands := func(f engine.Fleet) bool { return f.Owner == human && f.Remaining == 1 }
	landsAtOnce := func(o engine.Order) bool { return before.Board.Distance(o.Source, o.Destination) == 1 }
	contests := func(o engine.Order) bool {
		settled, _ := future.Settled(o.Destination)
		return settled.Owner != bot
	}
	return !slices.EqualFunc(before.Planets, after.Planets, sameOwner) ||
		slices.ContainsFunc(before.Fleets, lands) || slices.ContainsFunc(orders[human-1], landsAtOnce) ||
		slices.ContainsFunc(orders[bot-1], contests)
}
