package lookahead

import (
	"cmp"
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// thrusts returns variants of a plan's orders in which a planet sends all its ships to one
// other: n of them, and a few more in which its neighbours join it.
//
// The planner passes most of these over, as it lets the enemy's ships defend every planet at
// once. The network can often see that they cannot.
func thrusts(s *engine.State, plan []engine.Order, n int) (variants [][]engine.Order) {
	all := allOutOrders(s)
	slices.SortStableFunc(all, func(a, b engine.Order) int { return cmp.Compare(punch(s, b), punch(s, a)) })
	for i, o := range all[:min(n, len(all))] {
		variants = append(variants, overridden(plan, o))
		if i < n/8 {
			variants = append(variants, overridden(plan, joining(s, o)...))
		}
	}
	return variants
}

// allOutOrders lists the orders that empty a planet of ours, unless at a neutral too strong for it.
func allOutOrders(s *engine.State) (orders []engine.Order) {
	for source, from := range s.Planets {
		if from.Owner != engine.Me || from.Ships == 0 {
			continue
		}
		for target, to := range s.Planets {
			if target != source && (to.Owner != engine.Neutral || to.Ships < from.Ships) {
				orders = append(orders, engine.Order{Source: source, Destination: target, Ships: from.Ships})
			}
		}
	}
	return orders
}

// punch is greatest for many ships on a short trip.
func punch(s *engine.State, o engine.Order) int64 {
	return 1000 * int64(o.Ships) / int64(2+s.Board.Distance(o.Source, o.Destination))
}

// joining sends to an order's target all our ships that would land by two turns after it.
func joining(s *engine.State, o engine.Order) (orders []engine.Order) {
	latest := s.Board.Distance(o.Source, o.Destination) + 2
	for source, from := range s.Planets {
		if from.Owner == engine.Me && from.Ships > 0 && source != o.Destination && s.Board.Distance(source, o.Destination) <= latest {
			orders = append(orders, engine.Order{Source: source, Destination: o.Destination, Ships: from.Ships})
		}
	}
	return orders
}

// overridden returns a plan's orders, normalized, with others in place of those from the same planets.
func overridden(plan []engine.Order, others ...engine.Order) []engine.Order {
	kept := slices.DeleteFunc(slices.Clone(plan), func(o engine.Order) bool {
		return slices.ContainsFunc(others, func(other engine.Order) bool { return other.Source == o.Source })
	})
	return engine.Normalize(append(kept, others...))
}
