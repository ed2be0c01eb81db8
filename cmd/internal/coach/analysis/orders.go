package analysis

import (
	"cmp"
	"slices"

	"github.com/planetwars/planetwars/engine"
)

func ordersTo(planet int, orders []engine.Order) []engine.Order {
	return slices.DeleteFunc(slices.Clone(orders), func(o engine.Order) bool { return o.Destination != planet })
}

func ordersFrom(planet int, orders []engine.Order) []engine.Order {
	return slices.DeleteFunc(slices.Clone(orders), func(o engine.Order) bool { return o.Source != planet })
}

func shipsIn(orders []engine.Order) (ships int) {
	for _, o := range orders {
		ships += o.Ships
	}
	return ships
}

// without returns the orders that are not among the others.
func without(orders, others []engine.Order) []engine.Order {
	isOther := map[engine.Order]bool{}
	for _, o := range others {
		isOther[o] = true
	}
	return slices.DeleteFunc(slices.Clone(orders), func(o engine.Order) bool { return isOther[o] })
}

// shipsOn returns how many ships the orders send on the route of another.
func shipsOn(route engine.Order, orders []engine.Order) int {
	return shipsIn(ordersFrom(route.Source, ordersTo(route.Destination, orders)))
}

// shifts returns how many more ships the better move sends on each route than the played one,
// the largest difference first. Fewer are a negative number.
func shifts(played, better []engine.Order) (shifted []engine.Order) {
	more := map[engine.Order]int{} // Its keys are routes, with no ships.
	for _, o := range better {
		more[engine.Order{Source: o.Source, Destination: o.Destination}] += o.Ships
	}
	for _, o := range played {
		more[engine.Order{Source: o.Source, Destination: o.Destination}] -= o.Ships
	}
	for route, ships := range more {
		if route.Ships = ships; ships != 0 {
			shifted = append(shifted, route)
		}
	}
	slices.SortFunc(shifted, mostShipsFirst)
	return shifted
}

func mostShipsFirst(a, b engine.Order) int {
	return cmp.Or(cmp.Compare(abs(b.Ships), abs(a.Ships)), cmp.Compare(a.Source, b.Source), cmp.Compare(a.Destination, b.Destination))
}

func triple(o engine.Order) [3]int { return [3]int{o.Source, o.Destination, o.Ships} }
