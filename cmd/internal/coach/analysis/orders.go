package analysis

import (
	"slices"

	"github.com/planetwars/planetwars/engine"
)

func ordersTo(planet int, orders []engine.Order) []engine.Order {
	return slices.DeleteFunc(slices.Clone(orders), func(o engine.Order) bool { return o.Destination != planet })
}

func ordersNotTo(planet int, orders []engine.Order) []engine.Order {
	return slices.DeleteFunc(slices.Clone(orders), func(o engine.Order) bool { return o.Destination == planet })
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
