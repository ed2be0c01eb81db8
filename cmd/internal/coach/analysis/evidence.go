package analysis

import (
	"fmt"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
)

// Evidence is what befalls one planet for want of a shift.
type evidence struct {
	kind   Kind
	shift  engine.Order
	planet int
	words  string // They are one sentence.
}

// plainestEvidence prefers what is certain to what the playouts show, and a large shift to a
// small one. The zero value of evidence is none.
func (c comparison) plainestEvidence() evidence {
	const mostTried = 20 // A move may have thousands of orders.
	for _, find := range []func(shift engine.Order) evidence{c.loss, c.failedAttack, c.missedCapture, c.exposure, c.dearNeutral} {
		for _, shift := range c.shifts[:min(len(c.shifts), mostTried)] {
			if e := find(shift); e.kind != "" {
				return e
			}
		}
	}
	shift, planet := c.shifts[0], 0
	for other := range c.state.Planets {
		if c.moreFalls(other) > c.moreFalls(planet) {
			planet = other
		}
	}
	if c.fallsMoreOften(planet) {
		return evidence{Misplaced, shift, planet, c.countFalls(planet)}
	}
	words := fmt.Sprintf("The better move came out ahead in %d of %d playouts.", c.better.winsOver(c.played.trial), c.played.playouts())
	return evidence{Misplaced, shift, shift.Destination, words}
}

// loss finds a planet that falls to the fleets in flight, and that the shift keeps.
func (c comparison) loss(shift engine.Order) evidence {
	planet, isHelped := c.helpedBy(shift)
	played, better := c.fates(planet)
	switch {
	case !isHelped || played.isKept() || !better.isKept() || !c.playoutsAgree(planet):
		return evidence{}
	case planet == shift.Source:
		return evidence{Abandoned, shift, planet, c.compareFates(planet)}
	}
	return evidence{Undefended, shift, planet, c.compareFates(planet)}
}

// missedCapture finds a planet that the shift takes, or takes back.
func (c comparison) missedCapture(shift engine.Order) evidence {
	planet, isHelped := c.helpedBy(shift)
	played, better := c.fates(planet)
	switch {
	case !isHelped || played.endsOurs() || !better.endsOurs() || better.isKept() || !c.playoutsAgree(planet):
		return evidence{}
	case shift.Ships > 0 && len(ordersTo(planet, c.played.orders)) > 0:
		return evidence{TooFew, shift, planet, c.compareFates(planet)}
	}
	return evidence{MissedCapture, shift, planet, c.compareFates(planet)}
}

// failedAttack finds ships that were sent to a planet in vain.
func (c comparison) failedAttack(shift engine.Order) evidence {
	planet := shift.Destination
	played, better := c.fates(planet)
	landing := c.lastLanding(planet)
	switch {
	case !c.isSurplus(shift) || landing > c.turnsLeft || better.endsOurs():
		return evidence{}
	case played.neverOurs():
		sent := shipsIn(ordersTo(planet, c.played.orders))
		needed := sent + c.played.future.NeededAt(engine.Me, planet, landing)
		return evidence{TooFew, shift, planet, fmt.Sprintf("It needed %s to secure planet %d, and sent %s.", text.Number(needed), planet, text.Number(sent))}
	case !played.endsOurs():
		return evidence{Overreach, shift, planet, c.compareFates(planet)}
	case 2*c.played.theirs[planet] > c.played.playouts():
		words := fmt.Sprintf("The enemy could answer in time, and had planet %d in %d of %d playouts.", planet, c.played.theirs[planet], c.played.playouts())
		return evidence{Overreach, shift, planet, words}
	}
	return evidence{}
}

// exposure finds a planet that is safe from the fleets in flight, but not from the enemy's next.
func (c comparison) exposure(shift engine.Order) evidence {
	planet, isHelped := c.helpedBy(shift)
	if played, _ := c.fates(planet); !isHelped || !played.endsOurs() || !c.fallsMoreOften(planet) {
		return evidence{}
	}
	return evidence{Exposed, shift, planet, c.countFalls(planet)}
}

// dearNeutral finds an uncontested neutral that repays slowly, and that the better move does without.
func (c comparison) dearNeutral(shift engine.Order) evidence {
	const quickReturn = 10 // It is in turns.
	planet := shift.Destination
	played, better := c.fates(planet)
	isUncontested := c.state.Planets[planet].Owner == engine.Neutral && c.played.future.Incoming(engine.Enemy, planet) == 0
	if !c.isSurplus(shift) || !isUncontested || !played.endsOurs() || better.endsOurs() {
		return evidence{}
	}
	price, growth, taken := c.state.Planets[planet].Ships, c.state.Board.Growth(planet), played.changes[0]
	words := fmt.Sprintf("Planet %d cost %s and, with a growth of %s, ", planet, text.Count(price, "ship"), text.Number(growth))
	switch {
	case price > growth*(c.turnsLeft-taken):
		return evidence{DearNeutral, shift, planet, words + "could not repay that before the end of the game."}
	case price > growth*quickReturn:
		return evidence{DearNeutral, shift, planet, words + "would not repay that for " + text.Count(taken+(price+growth-1)/growth, "turn") + "."}
	}
	return evidence{}
}

// helpedBy returns the planet at which a shift puts more ships, and whether all the shifts do.
func (c comparison) helpedBy(shift engine.Order) (planet int, isHelped bool) {
	if shift.Ships > 0 {
		return shift.Destination, shipsIn(ordersTo(shift.Destination, c.shifts)) > 0
	}
	return shift.Source, shipsIn(ordersFrom(shift.Source, c.shifts)) < 0
}

// isSurplus reports whether a shift takes ships off a route, and enough of them to matter.
func (c comparison) isSurplus(shift engine.Order) bool {
	return -2*shift.Ships >= abs(c.shifts[0].Ships)
}

// lastLanding returns the longest trip of the played orders to a planet.
func (c comparison) lastLanding(planet int) (turns int) {
	for _, o := range ordersTo(planet, c.played.orders) {
		turns = max(turns, c.state.Board.Distance(o.Source, planet))
	}
	return turns
}

func (c comparison) fates(planet int) (played, better fate) {
	return fateOf(c.played.future, planet, c.turnsLeft), fateOf(c.better.future, planet, c.turnsLeft)
}

func (c comparison) compareFates(planet int) string {
	played, better := c.fates(planet)
	return fmt.Sprintf("With no more orders, the played move %s, while the better move %s.", played.describe(fmt.Sprint("planet ", planet)), better.describe("it"))
}

// playoutsAgree reports whether the better move has a planet when the enemy fights for it too.
func (c comparison) playoutsAgree(planet int) bool {
	return 2*c.better.ours[planet] > c.better.playouts() && c.better.ours[planet] >= c.played.ours[planet]
}

// moreFalls returns in how many more playouts the enemy has a planet after the played move.
func (c comparison) moreFalls(planet int) int {
	return c.played.theirs[planet] - c.better.theirs[planet]
}

func (c comparison) fallsMoreOften(planet int) bool {
	return 3*c.moreFalls(planet) > c.played.playouts()
}

func (c comparison) countFalls(planet int) string {
	return fmt.Sprintf("The enemy had planet %d in %d of %d playouts, against %d after the better move.", planet, c.played.theirs[planet], c.played.playouts(), c.better.theirs[planet])
}
