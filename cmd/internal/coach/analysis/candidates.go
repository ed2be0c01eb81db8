package analysis

import (
	"cmp"
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// A candidate is a move that might have been better than the one played.
type candidate struct {
	orders  []engine.Order
	changes int // It differs from the played move on so many routes.
	glance  Chance
}

// merit ranks a candidate that gains so much on the played move. Each change beyond the first
// must earn its place, as a move that is all new does not show what was wrong.
func (c candidate) merit(gain Chance) Chance {
	const halvedBy = 3 // So many more changes halve a gain.
	return gain * halvedBy / Chance(halvedBy+c.changes-1)
}

// edits returns the moves that differ from one in a single way: they leave out an order, or all
// those to one planet or from one, or they take a model's orders to one planet.
func edits(s *engine.State, move []engine.Order, models [][]engine.Order) (edited [][]engine.Order) {
	for _, o := range largest(move) {
		edited = append(edited, without(move, []engine.Order{o}), without(move, ordersTo(o.Destination, move)), without(move, ordersFrom(o.Source, move)))
	}
	for _, model := range models {
		for _, o := range largest(model) {
			rest := without(move, ordersTo(o.Destination, move))
			for _, added := range [][]engine.Order{{o}, ordersTo(o.Destination, model)} {
				edited = append(edited, slices.Concat(rest, added), slices.Concat(fromOtherSources(rest, added), added))
			}
		}
	}
	edited = slices.DeleteFunc(edited, func(orders []engine.Order) bool { return s.CheckOrders(engine.Me, orders) != nil })
	for i, orders := range edited {
		edited[i] = engine.Normalize(orders)
	}
	return edited
}

// largest returns the few orders of a move that send most ships.
func largest(move []engine.Order) []engine.Order {
	const most = 5
	return slices.SortedStableFunc(slices.Values(move), mostShipsFirst)[:min(len(move), most)]
}

// fromOtherSources returns the orders from planets that the others do not draw on.
func fromOtherSources(orders, others []engine.Order) []engine.Order {
	isDrawnOn := map[int]bool{}
	for _, o := range others {
		isDrawnOn[o.Source] = true
	}
	return slices.DeleteFunc(slices.Clone(orders), func(o engine.Order) bool { return isDrawnOn[o.Source] })
}

// shortlist adds moves to the best so far, other than the played one, and returns the n of most
// merit at a glance.
func shortlist(g glance, played candidate, best []candidate, moves [][]engine.Order, n int) []candidate {
	for _, orders := range moves {
		isSame := func(c candidate) bool { return slices.Equal(c.orders, orders) }
		if !isSame(played) && !slices.ContainsFunc(best, isSame) {
			best = append(best, candidate{orders, len(shifts(played.orders, orders)), g.chanceAfter(orders)})
		}
	}
	slices.SortStableFunc(best, func(a, b candidate) int {
		return cmp.Compare(b.merit(b.glance-played.glance), a.merit(a.glance-played.glance))
	})
	return best[:min(len(best), n)]
}
