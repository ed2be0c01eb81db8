package analysis

import (
	"cmp"
	"maps"
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// A candidate is a move that might have been better than the one played.
type candidate struct {
	orders []engine.Order
	// isEdit marks the played move with only its orders to one planet changed. It is the
	// plainest advice, and shows which part of the move was wrong.
	isEdit bool
	glance Chance
}

// edits returns the played move without its orders to each planet, and with the favourite's
// orders to each planet in place of its own. It takes only the planets that are sent most.
func edits(s *engine.State, played, favourite []engine.Order) (candidates []candidate) {
	const mostOfEach = 4
	for _, target := range mainTargets(played, mostOfEach) {
		candidates = append(candidates, candidate{orders: ordersNotTo(target, played), isEdit: true})
	}
	for _, target := range mainTargets(favourite, mostOfEach) {
		orders := engine.Normalize(append(ordersNotTo(target, played), ordersTo(target, favourite)...))
		if s.CheckOrders(engine.Me, orders) == nil {
			candidates = append(candidates, candidate{orders: orders, isEdit: true})
		}
	}
	return candidates
}

// shortlist returns the n different candidates that look best, other than the played move.
// Of two that are the same, it keeps the first.
func shortlist(g glance, played []engine.Order, candidates []candidate, n int) (best []candidate) {
	for _, c := range candidates {
		isSame := func(other candidate) bool { return slices.Equal(other.orders, c.orders) }
		if !slices.Equal(c.orders, played) && !slices.ContainsFunc(best, isSame) {
			c.glance = g.chanceAfter(c.orders)
			best = append(best, c)
		}
	}
	slices.SortStableFunc(best, func(a, b candidate) int { return cmp.Compare(b.glance, a.glance) })
	return best[:min(len(best), n)]
}

// mainTargets returns up to n planets to which the orders send most ships.
func mainTargets(orders []engine.Order, n int) []int {
	ships := map[int]int{} // Its keys are targets.
	for _, o := range orders {
		ships[o.Destination] += o.Ships
	}
	targets := slices.Sorted(maps.Keys(ships))
	slices.SortStableFunc(targets, func(a, b int) int { return cmp.Compare(ships[b], ships[a]) })
	return targets[:min(len(targets), n)]
}
