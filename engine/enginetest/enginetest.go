// Package enginetest makes random positions and orders for property tests of
// bots and simulators.
package enginetest

import (
	"math/rand/v2"

	"github.com/planetwars/planetwars/engine"
)

// RandomState returns a position of 2 to 12 planets with fleets in flight, in
// which each player owns a planet. Its numbers are small, so ties and
// three-way battles are common.
func RandomState(rng *rand.Rand) *engine.State {
	const side = 12
	n := 2 + rng.IntN(11)
	sites := make([]engine.Site, n)
	planets := make([]engine.Planet, n)
	for i, cell := range rng.Perm(side * side)[:n] {
		sites[i] = engine.Site{X: float64(cell%side) * 0.7, Y: float64(cell/side) * 0.7, Growth: rng.IntN(6)}
		planets[i] = engine.Planet{Owner: engine.Player(rng.IntN(3)), Ships: rng.IntN(30)}
	}
	homes := rng.Perm(n)
	planets[homes[0]].Owner, planets[homes[1]].Owner = engine.Player1, engine.Player2
	board, err := engine.NewBoard(sites)
	if err != nil {
		panic(err) // The sites are distinct and within the limits.
	}

	s := &engine.State{Board: board, Planets: planets}
	for age := board.LongestTrip() - 1; age >= 0; age-- {
		for route := range n * n {
			source, destination := route/n, route%n
			trip := board.Distance(source, destination)
			if trip > age && rng.IntN(3*n) == 0 {
				s.Fleets = append(s.Fleets, engine.Fleet{
					Owner: engine.Player(1 + rng.IntN(2)), Ships: 1 + rng.IntN(20),
					Source: source, Destination: destination, Trip: trip, Remaining: trip - age,
				})
			}
		}
	}
	return s
}

// RandomOrders returns legal orders for a player, which may be idle or share a
// route.
func RandomOrders(rng *rand.Rand, s *engine.State, player engine.Player) []engine.Order {
	var orders []engine.Order
	for source, p := range s.Planets {
		for left := p.Ships; p.Owner == player && rng.IntN(2) == 0; {
			ships := rng.IntN(left + 1)
			orders = append(orders, engine.Order{Source: source, Destination: rng.IntN(len(s.Planets)), Ships: ships})
			left -= ships
		}
	}
	rng.Shuffle(len(orders), func(i, j int) { orders[i], orders[j] = orders[j], orders[i] })
	return orders
}
