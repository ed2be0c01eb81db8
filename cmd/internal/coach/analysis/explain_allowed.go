package analysis

import (
	"fmt"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
)

// faultInAllowing says how the played move lets a planet go that the better one has.
func (c comparison) faultInAllowing(planet int) reason {
	// The planet is worth its growth for about so long, twice over if the enemy has it.
	const turnsAtStake = 20
	swing := c.better.ours[planet] - c.played.ours[planet] + c.played.theirs[planet] - c.better.theirs[planet]
	ships := (1 + c.state.Board.Growth(planet)*turnsAtStake) * swing / c.played.playouts()

	isOurs := c.state.Planets[planet].Owner == engine.Me
	slips := c.finalOwner(c.played.future, planet) != engine.Me && c.finalOwner(c.better.future, planet) == engine.Me
	moreLosses := c.played.theirs[planet] - c.better.theirs[planet]
	var r reason
	switch {
	case slips && swing >= 0 && isOurs:
		r = c.lossToKnownFleets(planet)
	case slips && swing >= 0:
		r = c.missedCapture(planet)
	case 3*moreLosses > c.played.playouts():
		r = c.lossInPlayouts(planet)
	default:
		return reason{}
	}
	r.planet, r.ships = planet, max(ships, 0)
	if slips { // What is certain is the better explanation.
		r.ships = 2*r.ships + 1 + c.state.Board.Growth(planet)
	}
	return r
}

func (c comparison) lossToKnownFleets(planet int) reason {
	falls := text.Count(c.firstTakenBy(engine.Enemy, c.played.future, planet), "turn")
	fate := fmt.Sprintf("fall in %s, with %s already on the way.", falls, text.Count(c.idle.Incoming(engine.Enemy, planet), "enemy ship"))
	if c.finalOwner(c.idle, planet) == engine.Me {
		taken := text.Count(shipsIn(ordersFrom(planet, c.played.orders)), "ship")
		return reason{kind: Abandoned, words: fmt.Sprintf("Taking %s from planet %d left it to %s", taken, planet, fate)}
	}
	return reason{kind: Undefended, words: fmt.Sprintf("Did not save planet %d, which was to %s", planet, fate)}
}

func (c comparison) missedCapture(planet int) reason {
	sent, enough := ordersTo(planet, c.played.orders), shipsIn(ordersTo(planet, c.better.orders))
	switch {
	case enough <= shipsIn(sent): // The fault is in where they came from, or that they came at all.
		return reason{kind: MissedCapture, words: fmt.Sprintf("Did not secure %s, as the better move does.", c.describePlanet(planet))}
	case len(sent) > 0:
		return reason{kind: TooFew, words: fmt.Sprintf("Sent only %s to %s, which %s would have taken.", describeShips(sent), c.describePlanet(planet), text.Number(enough))}
	}
	ships := text.Count(enough, "ship")
	if c.idle.Incoming(engine.Me, planet) > 0 {
		ships = text.Count(enough, "more ship")
	}
	words := fmt.Sprintf("Passed up %s, of growth %s, which %s would have taken", c.describePlanet(planet), text.Number(c.state.Board.Growth(planet)), ships)
	enemyTakes, weTake := c.firstTakenBy(engine.Enemy, c.better.future, planet), c.firstTakenBy(engine.Me, c.better.future, planet)
	if c.state.Planets[planet].Owner == engine.Neutral && 0 < enemyTakes && enemyTakes < weTake {
		words += " after the enemy had paid for it"
	}
	return reason{kind: MissedCapture, words: words + "."}
}

func (c comparison) lossInPlayouts(planet int) reason {
	counts := fmt.Sprintf("in %d of %d playouts, against %d after the better move.", c.played.theirs[planet], c.played.playouts(), c.better.theirs[planet])
	here := c.state.Planets[planet]
	taken := shipsIn(ordersFrom(planet, c.played.orders))
	switch {
	case taken > shipsIn(ordersFrom(planet, c.better.orders)):
		return reason{kind: Exposed, words: fmt.Sprintf("Left planet %d with %s of its %s: the enemy took it %s", planet, text.Number(here.Ships-taken), text.Count(here.Ships, "ship"), counts)}
	case here.Owner == engine.Me:
		return reason{kind: Exposed, words: fmt.Sprintf("Left planet %d without enough support: the enemy took it %s", planet, counts)}
	case here.Owner == engine.Enemy:
		return reason{kind: Misplaced, words: fmt.Sprintf("The enemy then kept planet %d %s", planet, counts)}
	case c.finalOwner(c.idle, planet) == engine.Me:
		return reason{kind: Exposed, words: fmt.Sprintf("Left its capture of planet %d without enough support: the enemy took it %s", planet, counts)}
	}
	return reason{kind: Misplaced, words: fmt.Sprintf("The enemy then got neutral planet %d %s", planet, counts)}
}

// misplacement is the reason when no one planet shows what was wrong.
func (c comparison) misplacement() reason {
	wins := c.better.winsOver(c.played.trial)
	words := fmt.Sprintf("The better move came out ahead in %d of %d playouts, though no one planet shows why.", wins, c.played.playouts())
	return reason{kind: Misplaced, planet: -1, words: words}
}
