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

// worthListing returns a few of one player's mistakes: the costliest, the costliest in the
// stretch where it lost, and then the next. It leaves out any that repeats or contradicts those.
func worthListing(found []Mistake, lost *Stretch) (listed []Mistake) {
	slices.SortStableFunc(found, costliestFirst)
	for _, m := range found {
		if lost.covers(m.Player, m.Turn) && !m.contradicts(found[0]) {
			listed = slices.CompactFunc([]Mistake{found[0], m}, func(a, b Mistake) bool { return a.Turn == b.Turn })
			break
		}
	}
	for _, m := range found {
		if len(listed) < mostListed && !slices.ContainsFunc(listed, m.repeats) && !slices.ContainsFunc(listed, m.contradicts) {
			listed = append(listed, m)
		}
	}
	return listed
}

// repeats reports whether two mistakes are the same fault at the same planet, or turn on the
// same route.
func (m Mistake) repeats(other Mistake) bool {
	return m.Kind == other.Kind && m.Planet == other.Planet || [2]int(m.Order[:2]) == [2]int(other.Order[:2])
}

// contradicts reports whether one mistake's better move sends more ships to a planet and the
// other's fewer, soon after or with the planet still neutral. Each may be right on its own turn,
// but nobody can learn from the pair.
func (m Mistake) contradicts(other Mistake) bool {
	const soon = 10 // It is in turns.
	advice, otherAdvice := m.moreShips(), other.moreShips()
	for planet, ships := range advice {
		staysNeutral := m.before[planet].Owner == engine.Neutral && other.before[planet].Owner == engine.Neutral
		if cmp.Compare(ships, 0)*otherAdvice[planet] < 0 && (staysNeutral || abs(m.Turn-other.Turn) <= soon) {
			return true
		}
	}
	return false
}

// moreShips returns how many more ships the better move sends to each planet.
func (m Mistake) moreShips() []int {
	more := make([]int, len(m.before))
	for _, shift := range shifts(m.Played, m.Better) {
		more[shift.Destination] += shift.Ships
	}
	return more
}
