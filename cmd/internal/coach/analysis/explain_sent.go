package analysis

import (
	"fmt"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
)

// faultInSending says what was wrong with the ships that were sent to a planet, if the
// better move sends it fewer and the difference matters.
func (c comparison) faultInSending(planet int) reason {
	sent := ordersTo(planet, c.played.orders)
	surplus := shipsIn(sent) - shipsIn(ordersTo(planet, c.better.orders))
	if surplus <= 0 || surplus < c.shipsMovedDifferently()/4 {
		return reason{}
	}
	kind, fault := c.judgeSending(planet, sent)
	return reason{kind, planet, surplus, fmt.Sprintf("Sent %s to %s%s.", describeShips(sent), c.describePlanet(planet), fault)}
}

// judgeSending returns a kind, and words to follow "Sent these ships to that planet".
func (c comparison) judgeSending(planet int, sent []engine.Order) (Kind, string) {
	soonest, latest := c.trips(sent)
	needed := 0 // Unless they land together, no one number says it.
	if soonest == latest {
		needed = c.idle.NeededAt(engine.Me, planet, latest)
	}
	taken := c.firstTakenBy(engine.Me, c.played.future, planet)
	lost := c.firstTakenBy(engine.Enemy, c.played.future, planet)
	wins := c.finalOwner(c.played.future, planet) == engine.Me
	isCapture := c.finalOwner(c.idle, planet) != engine.Me
	denied, playouts := c.played.theirs[planet], c.played.playouts()
	away := ", " + describeSpan(soonest, latest) + " away"
	switch {
	case soonest > c.turnsLeft:
		return Misplaced, ", too far to reach before the end of the game"
	case !wins && 0 < taken && taken < lost:
		return Overreach, fmt.Sprintf(", which enemy ships already on the way would take %s after its capture", text.Count(lost-taken, "turn"))
	case !wins:
		return TooFew, c.describeShortfall(planet, shipsIn(sent), needed)
	case isCapture && 2*denied >= playouts && c.finalOwner(c.better.future, planet) != engine.Me:
		return Overreach, fmt.Sprintf(", but the enemy could answer in time: it had the planet in %d of %d playouts", denied, playouts)
	case c.isDear(planet, taken):
		return DearNeutral, c.describePrice(planet, taken)
	case needed > 0 && shipsIn(sent) > 2*needed:
		return Misplaced, fmt.Sprintf("%s, where it needed only %s", away, text.Number(needed))
	}
	return Misplaced, away
}

func (c comparison) describeShortfall(planet, sent, needed int) string {
	aim := "take"
	if c.state.Planets[planet].Owner == engine.Me {
		aim = "save"
	}
	if needed <= sent {
		return fmt.Sprintf(", too few to %s it", aim)
	}
	return fmt.Sprintf(", where it needed %s to %s it", text.Number(needed), aim)
}

// isDear reports whether a planet that is taken in so many turns is a neutral that the better
// move does without, and that repays slowly.
func (c comparison) isDear(planet, taken int) bool {
	const quickReturn = 10 // It is in turns.
	if c.finalOwner(c.idle, planet) != engine.Neutral || c.finalOwner(c.better.future, planet) == engine.Me {
		return false
	}
	return c.idle.At(planet, taken).Ships > c.state.Board.Growth(planet)*min(quickReturn, c.turnsLeft-taken)
}

// describePrice is for a neutral that is taken in so many turns.
func (c comparison) describePrice(planet, taken int) string {
	price, growth := c.idle.At(planet, taken).Ships, c.state.Board.Growth(planet)
	words := fmt.Sprintf(", which cost %s and, with a growth of %s, ", text.Count(price, "ship"), text.Number(growth))
	if price > growth*(c.turnsLeft-taken) {
		return words + "could not repay that before the end of the game"
	}
	return words + "would not repay that for " + text.Count(taken+(price+growth-1)/growth, "turn")
}

// trips returns the shortest and the longest of some orders, in turns.
func (c comparison) trips(orders []engine.Order) (soonest, latest int) {
	soonest = c.state.Board.LongestTrip()
	for _, o := range orders {
		trip := c.state.Board.Distance(o.Source, o.Destination)
		soonest, latest = min(soonest, trip), max(latest, trip)
	}
	return soonest, latest
}

// shipsMovedDifferently sums the differences between the ships that the two moves send to each planet.
func (c comparison) shipsMovedDifferently() (ships int) {
	for planet := range c.state.Planets {
		ships += abs(c.played.future.Incoming(engine.Me, planet) - c.better.future.Incoming(engine.Me, planet))
	}
	return ships
}
