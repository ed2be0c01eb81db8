// A Planet Wars bot. Change chooseOrders; model.go helps it to look ahead.
//
// Stdout is for orders only. Print anything else with package log: it goes to
// stderr and is kept in the replay, turn by turn, as is what notes.go draws.
package main

import (
	"cmp"
	"strconv"

	"github.com/planetwars/planetwars/engine"
)

// `planetwars tune` can find better values for these.
var (
	reserve = param("RESERVE", 10) // ships that stay at home
	reach   = param("REACH", 9)    // the longest trip, in turns
)

// bestOrder returns the order that buys the most growth for its ships and time.
func bestOrder(m *model, source int) (best engine.Order, found bool) {
	spare := float64(m.state.Planets[source].Ships) - max(reserve, 0)
	bestAppeal := 0.0
	var cheapest engine.Order // of those that it cannot yet afford
	for target, planet := range m.state.Planets {
		if planet.Owner == engine.Me {
			continue
		}
		trip := m.state.Board.Distance(source, target)
		if float64(trip) > reach {
			continue
		}
		ships := m.ShipsNeeded(source, target)
		appeal := float64(m.state.Board.Growth(target)) / float64(ships+5*trip)
		if ships > 0 && float64(ships) <= spare && appeal > bestAppeal {
			best = engine.Order{Source: source, Destination: target, Ships: ships}
			bestAppeal = appeal
			found = true
		}
		if float64(ships) > spare && (cheapest.Ships == 0 || ships < cheapest.Ships) {
			cheapest = engine.Order{Source: source, Destination: target, Ships: ships}
		}
	}
	if shown := cmp.Or(best, cheapest); shown.Ships > 0 {
		notes.Arrow(shown.Source, shown.Destination, "needs "+strconv.Itoa(shown.Ships))
	}
	return best, found
}

// chooseOrders has each of our planets give its best order.
func chooseOrders(state *engine.State) []engine.Order {
	m := newModel(state)
	var orders []engine.Order
	for source, planet := range state.Planets {
		if planet.Owner != engine.Me || float64(planet.Ships) <= reserve {
			continue
		}
		if order, found := bestOrder(m, source); found {
			m.Launch(order) // so that the next planet knows of this fleet
			orders = append(orders, order)
		}
	}
	return orders
}

func main() {
	play(chooseOrders)
}
