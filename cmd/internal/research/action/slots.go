package action

import (
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// An amount says how many ships a slot sends. Up to 10 it is their number, and from 11 it is 20,
// 30 and so on to 100. The rest are named, as they are in Python's Amount.
type amount int

const (
	half   amount = iota + 20 // It sends half of what is left, rounded down.
	spare                     // It sends what is left of the ships that the planet can spare.
	needed                    // It sends the ships that the target needs, or none if too few are left.
	all                       // It sends all that is left.
)

// Slots is the [Form] in which each planet has a few slots, each a target and then an amount.
// A planet plays its slots in turn, and those with the same target add up.
type Slots struct {
	Planets   int // No board has more.
	PerPlanet int
}

// Fits implements [Form].
func (f Slots) Fits(a Action) bool { return len(a) == 2*2*f.Planets*f.PerPlanet }

// AppendOrders implements [Form].
func (f Slots) AppendOrders(orders []engine.Order, a Action, t *Turn, player engine.Player) []engine.Order {
	for source, planet := range t.Planets {
		if planet.Owner != player {
			continue
		}
		from, first := sender{t, source, planet.Ships}, len(orders)
		for slot := source * f.PerPlanet; slot < (source+1)*f.PerPlanet && from.left > 0; slot++ {
			target := a.at(2 * slot)
			if target == source || target >= len(t.Planets) {
				continue
			}
			if ships := from.ships(amount(a.at(2*slot+1)), target); ships > 0 {
				orders = append(orders, engine.Order{Source: source, Destination: target, Ships: ships})
				from.left -= ships
			}
		}
		if len(orders) > first+1 {
			orders = orders[:first+len(engine.Normalize(orders[first:]))]
		}
	}
	return orders
}

// Nearest implements [Form]. It keeps each planet's largest orders. One that no amount
// matches takes further slots while there are any, and is otherwise rounded.
func (f Slots) Nearest(orders []engine.Order, t *Turn) Action {
	a := make(Action, 2*2*f.Planets*f.PerPlanet)
	for source := range f.Planets {
		slot, end := source*f.PerPlanet, (source+1)*f.PerPlanet
		for unused := slot; unused < end; unused++ {
			a.set(2*unused, source)
		}
		var own []engine.Order
		if own, orders = cutSource(orders, source); len(own) == 0 {
			continue
		}
		// The largest goes last, as it is the likeliest to be all that is left.
		own = slices.SortedStableFunc(slices.Values(own), byShips)
		own = own[max(0, len(own)-f.PerPlanet):]
		from := sender{t, source, t.Planets[source].Ships}
		for i, o := range own {
			for last := end - len(own) + i; o.Ships > 0 && from.left > 0 && slot <= last; slot++ {
				best, ships := from.bestAmount(o, slot == last)
				a.set(2*slot, o.Destination)
				a.set(2*slot+1, int(best))
				o.Ships, from.left = o.Ships-ships, from.left-ships
			}
		}
	}
	return a
}

// A sender is a planet that is playing its slots.
type sender struct {
	turn   *Turn
	planet int
	left   int // It has yet to send so many ships.
}

// ships returns what an amount would send now.
func (s sender) ships(a amount, target int) int {
	switch {
	case a <= 10:
		return min(int(a), s.left)
	case a < half:
		return min(10*int(a-9), s.left)
	case a == half:
		return s.left / 2
	case a == spare:
		sent := s.turn.Planets[s.planet].Ships - s.left
		return max(0, s.turn.future().Spare(s.planet)-sent)
	case a == needed:
		if ships := s.turn.future().Needed(s.planet, target); ships <= s.left {
			return ships
		}
		return 0
	}
	return s.left
}

// bestAmount returns the amount that sends some ships and best matches an order. Of equals it prefers
// the highest, as a named amount teaches more than a number. The sender must have ships left.
func (s sender) bestAmount(o engine.Order, mayExceed bool) (best amount, bestShips int) {
	miss := func(ships int) int { return max(ships-o.Ships, o.Ships-ships) }
	for a := all; a > 0; a-- {
		ships := s.ships(a, o.Destination)
		if ships > 0 && (mayExceed || ships <= o.Ships) && (best == 0 || miss(ships) < miss(bestShips)) {
			best, bestShips = a, ships
		}
	}
	return best, bestShips
}
