package starter

import (
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
)

// Params are the two numbers that the starters invite their authors to change.
type Params struct{ Reserve, Reach int }

// DefaultParams returns the numbers that `new` writes.
func DefaultParams() Params { return Params{Reserve: 10, Reach: 9} }

// Orders returns what every starter with those numbers plays as [engine.Me]. It needs no
// toolchain, and a test holds it to the starters.
func (p Params) Orders(s *engine.State) (orders []engine.Order) {
	future := forecast.New(s)
	for source, from := range s.Planets {
		if from.Owner != engine.Me || from.Ships <= p.Reserve {
			continue
		}
		best, bestAppeal := engine.Order{}, 0.0
		for target, to := range s.Planets {
			trip := s.Board.Distance(source, target)
			if to.Owner == engine.Me || trip > p.Reach {
				continue
			}
			ships := future.Needed(source, target)
			appeal := float64(s.Board.Growth(target)) / float64(ships+5*trip)
			if 0 < ships && ships <= from.Ships-p.Reserve && appeal > bestAppeal {
				best, bestAppeal = engine.Order{Source: source, Destination: target, Ships: ships}, appeal
			}
		}
		if best.Ships > 0 {
			future.Launch(best)
			orders = append(orders, best)
		}
	}
	return orders
}
