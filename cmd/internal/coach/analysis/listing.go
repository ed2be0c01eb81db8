package analysis

import (
	"cmp"
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// mostListed is how many of a player's mistakes an analysis has, besides a forfeit.
const mostListed = 4

func costliestFirst(a, b Mistake) int {
	return cmp.Or(cmp.Compare(b.Cost, a.Cost), cmp.Compare(a.Turn, b.Turn))
}

// worthListing returns the costliest few of one player's mistakes, leaving out any that
// repeats a costlier one.
func worthListing(found []Mistake) (listed []Mistake) {
	slices.SortStableFunc(found, costliestFirst)
	for _, m := range found {
		if len(listed) < mostListed && !slices.ContainsFunc(listed, m.repeats) {
			listed = append(listed, m)
		}
	}
	return listed
}

// repeats reports whether two mistakes are the same fault at the same planet, or leave
// undone mostly the same orders.
func (m Mistake) repeats(other Mistake) bool {
	if m.Kind == other.Kind && m.planet == other.planet {
		return true
	}
	omitted, omittedThere := without(m.Better, m.Played), without(other.Better, other.Played)
	alike := 0
	for _, o := range omitted {
		sameRoute := func(p engine.Order) bool { return p.Source == o.Source && p.Destination == o.Destination }
		if slices.ContainsFunc(omittedThere, sameRoute) {
			alike += o.Ships
		}
	}
	return 2*alike > shipsIn(omitted)
}
