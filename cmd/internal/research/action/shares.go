package action

import (
	"cmp"
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// wholeShare is the share that sends all of a planet's ships.
const wholeShare = 10

// Shares is the [Form] with a target for each planet, and then the tenths of its ships that each sends.
type Shares struct {
	Planets int // No board has more.
}

// Fits implements [Form].
func (f Shares) Fits(a Action) bool { return len(a) == 2*2*f.Planets }

// AppendOrders implements [Form].
func (f Shares) AppendOrders(orders []engine.Order, a Action, t *Turn, player engine.Player) []engine.Order {
	for source, planet := range t.Planets {
		if planet.Owner != player {
			continue
		}
		share := int64(min(a.at(f.Planets+source), wholeShare))
		o := engine.Order{Source: source, Destination: a.at(source), Ships: int(int64(planet.Ships) * share / wholeShare)}
		if o.Destination < len(t.Planets) && !o.Idle() {
			orders = append(orders, o)
		}
	}
	return orders
}

// Nearest implements [Form]. It keeps each planet's largest order, and rounds that up so
// that a capture still succeeds.
func (f Shares) Nearest(orders []engine.Order, t *Turn) Action {
	a := make(Action, 2*2*f.Planets)
	for source := range f.Planets {
		var own []engine.Order
		if own, orders = cutSource(orders, source); len(own) == 0 {
			a.set(source, source)
			continue
		}
		o, ships := slices.MaxFunc(own, byShips), int64(t.Planets[source].Ships)
		a.set(source, o.Destination)
		a.set(f.Planets+source, int((int64(o.Ships)*wholeShare+ships-1)/ships))
	}
	return a
}

func byShips(a, b engine.Order) int { return cmp.Compare(a.Ships, b.Ships) }
